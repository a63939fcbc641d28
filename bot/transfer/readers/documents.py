"""Markdown and plain text, which can hold many tables among their prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.token import Token

from bot.transfer.readers import grids, keys, lists
from bot.transfer.readers.draft import Draft, cleaned
from engine.base.text import listed

_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n)(?:.*\n)*?---\n")
# Obsidian's name for the block above.
_BLOCK_ID = re.compile(r"^\^[\w-]+$", re.M)


@dataclass(slots=True)
class _Section:
    """The lines under a heading, up to a table or the next heading."""

    titles: list[str]
    lines: list[str] = field(default_factory=list)
    table: grids.Grid | None = None


def _cells(tokens: Iterator[Token]) -> grids.Grid:
    grid: grids.Grid = []
    for token in tokens:
        if token.type == "table_close":
            break
        if token.type == "tr_open":
            grid.append([])
        elif token.type == "inline":
            grid[-1].append(token.content)
    return grid


def _sections(text: str) -> Iterator[_Section]:
    lines, at, headings = text.split("\n"), 0, dict[str, str]()
    # Without lists, a table is found even where it is indented under an item.
    parser = (
        MarkdownIt("commonmark").enable("table").disable(["inline", "list", "code", "html_block", "fence", "reference"])
    )
    tokens = iter(parser.parse(text))
    for token in tokens:
        if token.map and token.type in ("heading_open", "table_open"):
            section = _Section(list(headings.values()), lines[at : token.map[0]])
            at = token.map[1]
            if token.type == "table_open":
                section.table = _cells(tokens)
            elif token.markup in "=-" and at - token.map[0] > 2:
                # A rule under a list does not make the list a heading.
                section.lines += lines[token.map[0] : at - 1]
            else:
                headings = {level: title for level, title in headings.items() if level < token.tag}
                headings[token.tag] = cleaned(next(tokens).content).strip("*_ ")
            yield section
    yield _Section(list(headings.values()), lines[at:])


def _as_lists(sections: list[_Section]) -> list[Draft]:
    return [draft for section in sections for draft in lists.plain(section.lines, section.titles)]


def drafts(text: str) -> tuple[list[Draft], list[str]]:
    """And what was left out. Bullets and sentences only count where there is nothing more like a table."""
    sections, found = list(_sections(_BLOCK_ID.sub("", _FRONT_MATTER.sub("", text)))), list[Draft]()
    plain: list[_Section] = []
    for section in sections:
        section.lines = [line for line in section.lines if not line.startswith("```")]
        numbered = list(lists.numbered(section.lines, section.titles))
        found += numbered
        if not (numbered or section.table or lists.has_bullets(section.lines)) and lists.is_a_plain_list(section.lines):
            plain.append(section)
        if section.table:
            above = next(filter(str.strip, reversed(section.lines)), "")
            titles = [*section.titles, *filter(None, [lists.title_of(above)])]
            found += filter(None, [grids.draft_of(section.table, titles, keys.die_in(above), has_header=True)])
    bulleted = [section for section in sections if lists.has_bullets(section.lines)]
    if found:
        names = [section.titles[-1] for section in bulleted if section.titles]
        note = f"Bullets were taken for prose{f', under {listed(names, 3)}' if names else ''}."
        return found + _as_lists(plain), [note] * bool(bulleted)
    return _as_lists([each for each in sections if not bulleted or each in bulleted or each in plain]), []
