"""The markup that a player's prose keeps: emphasis, spoilers, quotes, lists, links, emoji and rolled dice.

Only what is balanced counts, and each row is closed by itself, so one entry's marks can never reach the next.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import takewhile
from operator import eq

from engine.base.text import EMOJI, SPOILER

_INNER = r"(?=[^\s*])[^*]*?(?<=[^\s*])"
_ITALIC = rf"\*(?P<italic>{_INNER})\*"
_BOLD = r"\*\*(?P<bold>(?=[^\s*])(?:[^*]|\*[^\s*][^*]*(?<!\s)\*(?!\*))*?(?<=[^\s*]))\*\*"
_LOW_ITALIC = r"(?<![\w\\*])_(?P<low>[^\s_*](?:[^_*]*[^\s_*])?)_(?![\w*])"
# An asterisk that touches a figure or a Latin letter on its outer side is arithmetic, as in 2*3*4.
_EMPHASIS = re.compile(
    rf"(?<![*0-9A-Za-z)])(?:\*\*\*(?P<both>{_INNER})\*\*\*|{_BOLD}|{_ITALIC})(?![*0-9A-Za-z(])|{_LOW_ITALIC}"
)
# Marks mean nothing inside these. A note and a tag are Obsidian's.
_WHOLE = re.compile(
    r"(?P<roll>⟦[^⟦⟧`\n]{1,400}⟧)"
    r"|(?P<link>\bhttps?://[^\s<>|*\\`⟦\"\[\]()]{1,500}(?:\([\w%.,'-]{1,80}\)|(?<![.,:;!?'_~”’])))"
    rf"|(?P<emoji>(?a:{EMOJI.pattern})|(?<![\w:]):(?!game_die)(?:[a-z][a-z0-9_]{{1,40}}|[+-]1):)"
    r"|(?P<note>(?<!!)\[\[[^\[\]\n<>`$%\\|]{1,150}(?:\|[^\[\]\n<>`$%\\|]{1,100})?\]\])"
    r"|(?P<tag>(?<!\S)#[^\W\d_](?:[\w/-]{0,60}[^\W_])?)"
)
_BLOCK = re.compile(r"(?P<quote>>(?:>>)? )?(?:(?P<indent> {0,12})(?P<marker>[-*+]|[0-9]{1,3}[.)]) +(?=\S))?")
_MAY_BE_MARKED = re.compile(r"[*_|\n:⟦\[#]|^\s*[->+0-9]")
# What a row that is too long may be cut between.
_UNIT = re.compile(r"\S{1,200}\s*|.", re.S)
_DEEPEST_LIST = 3

Escape = Callable[[str], str]
Marks = Mapping[str, tuple[str, str]]
ASTERISKS: Marks = {"italic": ("*", "*"), "bold": ("**", "**"), "both": ("***", "***")}


@dataclass(frozen=True, slots=True)
class Dialect:
    """How one format writes prose. Whatever kind of thing `shows` leaves out is escaped like any text."""

    escape: Escape
    marks: Marks
    shows: Mapping[str, Escape]

    def show(self, kind: str, text: str) -> str:
        return self.shows.get(kind, self.escape)(text)


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    is_quote: bool = False
    # "-" or a number with its full stop, for an item of a list, and how deep that list is.
    marker: str = ""
    depth: int = 0

    @property
    def is_plain(self) -> bool:
        return not (self.is_quote or self.marker)


# Some text, the styles that it is in with the outermost first, and its kind.
_Piece = tuple[str, tuple[str, ...], str]


def _masked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: "\0" * len(found[0]), text)


def _pieces(words: str, shadow: str, styles: tuple[str, ...] = ()) -> Iterator[_Piece]:
    """`shadow` is the same text, with whatever must stay whole masked."""
    at = 0
    # Emphasis must not end inside a spoiler, which would then be left open to view.
    for found in _EMPHASIS.finditer(_masked(SPOILER, shadow)):
        group = str(found.lastgroup)
        style, inner = "italic" if group == "low" else group, slice(*found.span(group))
        yield from _unemphasised(words[at : found.start()], shadow[at : found.start()], styles)
        yield from _pieces(words[inner], shadow[inner], styles if style in styles else (*styles, style))
        at = found.end()
    yield from _unemphasised(words[at:], shadow[at:], styles)


def _unemphasised(words: str, shadow: str, styles: tuple[str, ...]) -> Iterator[_Piece]:
    at = 0
    for found in SPOILER.finditer(shadow):
        yield from _unmarked(words[at : found.start()], styles)
        yield from _pieces(words[slice(*found.span(1))], found[1], (*styles, "spoiler"))
        at = found.end()
    yield from _unmarked(words[at:], styles)


def _unmarked(words: str, styles: tuple[str, ...]) -> Iterator[_Piece]:
    at = 0
    for found in _WHOLE.finditer(words):
        yield words[at : found.start()], styles, "text"
        yield found[0], styles, next(kind for kind, text in found.groupdict().items() if text)
        at = found.end()
    yield words[at:], styles, "text"


def _blocks(words: str) -> tuple[list[Row], str]:
    """How each line is set, and the words without the marks that say so."""
    blocks: list[Row] = []
    bare, is_all_quoted, indents = [], False, list[int]()
    for line in words.split("\n"):
        found = _BLOCK.match(line)
        assert found
        is_all_quoted |= found["quote"] == ">>> "
        marker, indent = found["marker"] or "", len(found["indent"] or "")
        indents = [*(each for each in indents if each < indent), indent] if marker else []
        marker = f"{marker[:-1]}." if marker[:-1] else marker and "-"
        blocks.append(Row("", is_all_quoted or bool(found["quote"]), marker, min(len(indents[1:]), _DEEPEST_LIST)))
        bare.append(line[found.end() :])
    return blocks, "\n".join(bare)


def _lines(words: str) -> list[list[_Piece]]:
    lines: list[list[_Piece]] = [[]]
    for text, styles, kind in _pieces(words, _masked(_WHOLE, words)):
        first, *others = text.split("\n")
        lines[-1].append((first, styles, kind))
        lines += [[(other, styles, kind)] for other in others]
    return lines


def _cut(line: list[_Piece], dialect: Dialect, longest: int) -> Iterator[list[_Piece]]:
    part: list[_Piece] = []
    size = 0
    for text, styles, kind in line:
        part.append(("", styles, kind))
        # Each piece also costs its marks.
        size += 6 * len(styles)
        for unit in _UNIT.findall(text) if kind == "text" else [text]:
            size += (length := len(dialect.show(kind, unit)) + 1)
            if size > longest:
                yield part
                part, size = [("", styles, kind)], length
            part[-1] = (part[-1][0] + unit, styles, kind)
    yield part


def _marked(line: list[_Piece], dialect: Dialect) -> str:
    """Marks do not work next to a space on their inner side, so spaces at the ends of a line go outside them."""
    whole, marks = "".join(piece[0] for piece in line), dialect.marks
    start, end = len(whole) - len(whole.lstrip()), len(whole.rstrip())
    out, at = [dialect.escape(whole[:start])], 0
    opened: tuple[str, ...] = ()
    for text, styles, kind in line:
        inner, at = whole[max(at, start) : min(at + len(text), end)], at + len(text)
        if inner:
            kept = sum(takewhile(bool, map(eq, opened, styles)))
            out += [marks[style][1] for style in reversed(opened[kept:])]
            out += [*(marks[style][0] for style in styles[kept:]), dialect.show(kind, inner)]
            opened = styles
    return "".join([*out, *(marks[style][1] for style in reversed(opened)), dialect.escape(whole[max(start, end) :])])


def rows(words: str, dialect: Dialect, longest: int = 0) -> list[Row]:
    """Prose marked up, with everything else escaped. Each row stands alone: "*a\\nb*" becomes "*a*" and "*b*".

    A row that would come out longer than `longest` is cut into several.
    """
    if not _MAY_BE_MARKED.search(words) and (not longest or 2 * len(words) < longest):
        return [Row(dialect.escape(words))]
    blocks, bare = _blocks(words)
    out = []
    for block, line in zip(blocks, _lines(bare), strict=True):
        texts = [_marked(line, dialect)]
        if longest and len(texts[0]) > longest:
            texts = [_marked(part, dialect) for part in _cut(line, dialect, longest)]
        out.append(Row(texts[0], block.is_quote, block.marker, block.depth))
        out += [Row(text, block.is_quote) for text in texts[1:]]
    return out
