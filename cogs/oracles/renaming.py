"""Keeping new oracles beside older ones of the same names."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.transfer.readers.read import Read
from cogs.shared.replacing import free_name
from engine.base import fields, limits, names
from engine.model.oracle import CALL, Oracle, Row


def set_apart(read: Read, had: Iterable[str]) -> Read:
    """Those that clash get a number. The new ones go on calling each other, and not the old."""
    old = set(map(names.plain, had))
    taken, renamed = old | {names.plain(oracle.name) for oracle in read.oracles}, dict[str, str]()
    for oracle in (each for each in read.oracles if names.plain(each.name) in old):
        renamed[names.plain(oracle.name)] = name = free_name(oracle.name, taken, limits.TITLE)
        taken.add(names.plain(name))

    def called(name: str) -> str:
        return renamed.get(names.plain(name), name)

    def redirected(call: re.Match[str]) -> str:
        return call[0].replace(call[1], called(call[1]), 1)

    def row(was: Row) -> Row:
        text = CALL.sub(redirected, was.text) if "{" in was.text else was.text
        return replace(was, text=text) if text != was.text and len(text) <= fields.ORACLE_ROW else was

    def oracle_of(was: Oracle) -> Oracle:
        return replace(was, name=called(was.name), rows=tuple(map(row, was.rows)))

    return Read(list(map(oracle_of, read.oracles)), [(called(name), note) for name, note in read.notes])
