"""Giving oracles to a table, and taking them back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, cast

from engine import limits, names
from engine.action import Action
from engine.ids import Seat
from engine.oracles.events import OracleShared
from engine.oracles.oracle import Oracle
from engine.refusal import Refusal


class OracleJournal(Protocol):
    def sharers(self) -> dict[str, Seat]:
        """Who gave each of the table's oracles, by its name in plain form."""


def _require_own(action: Action, name: str, sharer: Seat | None, to: str) -> None:
    if sharer and sharer not in action.table.voices(action.seat):
        action.require_keeper(f"{to} {name}, which someone else gave this table")


@dataclass(frozen=True, slots=True)
class Share:
    oracles: Sequence[Oracle]

    def run(self, action: Action) -> None:
        if not (action.table.takes_part(action.seat) or action.is_keeper):
            raise Refusal("Only this table's players can give it an oracle.")
        if sum(len(oracle.rows) for oracle in self.oracles) > limits.ROWS_SHARED_AT_ONCE:
            raise Refusal(f"A table can be given {limits.ROWS_SHARED_AT_ONCE:,} rows at a time.")
        sharers = cast(OracleJournal, action.journal).sharers()
        if len(sharers.keys() | {names.plain(oracle.name) for oracle in self.oracles}) > limits.ORACLES:
            raise Refusal(f"A table holds {limits.ORACLES:,} oracles at most.")
        action.begin(kind="aside")
        for oracle in self.oracles:
            _require_own(action, oracle.name, sharers.get(names.plain(oracle.name)), "replace")
            action.emit(OracleShared(oracle.name, oracle))


@dataclass(frozen=True, slots=True)
class Unshare:
    names: Sequence[str]

    def run(self, action: Action) -> None:
        sharers = cast(OracleJournal, action.journal).sharers()
        action.begin(kind="aside")
        for name in self.names:
            if names.plain(name) not in sharers:
                raise Refusal(f"This table has no oracle called {name}.")
            _require_own(action, name, sharers[names.plain(name)], "remove")
            action.emit(OracleShared(name, None))
