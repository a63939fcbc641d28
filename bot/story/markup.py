"""The markup that a player's prose keeps: whatever Discord would show as formatted, and rolled dice.

Only what is balanced counts, and each row is closed by itself, so one entry's marks can never reach the next.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from operator import eq

from engine.base.text import EMOJI, SPOILER, without_brackets

_INNER = r"(?=[^\s*])[^*]*?(?<=[^\s*])"
_ITALIC = rf"\*(?P<italic>{_INNER})\*"
_BOLD = r"\*\*(?P<bold>(?=[^\s*])(?:[^*]|\*[^\s*][^*]*(?<!\s)\*(?!\*))*?(?<=[^\s*]))\*\*"
_LOW_ITALIC = r"(?<![\w\\*])_(?P<low>[^\s_*](?:[^_*]*[^\s_*])?)_(?![\w*])"
# An asterisk that touches a figure or a Latin letter on its outer side is arithmetic, as in 2*3*4.
_EMPHASIS = re.compile(
    rf"(?<![*0-9A-Za-z)])(?:\*\*\*(?P<both>{_INNER})\*\*\*|{_BOLD}|{_ITALIC})(?![*0-9A-Za-z(])|{_LOW_ITALIC}"
    r"|~~(?=[^\s~])(?P<struck>(?s:.+?))~~|__(?=_?[^\s_])(?P<underlined>(?s:.+?))__(?!_)"
)
# Code cannot hold what would pass for a roll, or the edge of a spoiler, which would be left open to view.
_CODE = r"(?:[^`|⟦🎲⚀-⚅]|\|(?!\|))"
_ADDRESS = r"https?://[^\s<>|*\\`⟦\"\[\]()]{1,500}(?:\([\w%.,'-]{1,80}\))?"
_FENCE = re.compile(rf"```(?:[a-z+#]{{1,12}}\n|\n)?({_CODE}+?)\n?```")
# Marks mean nothing inside these. A note and a tag are Obsidian's.
_WHOLE = re.compile(
    r"(?P<roll>⟦[^⟦⟧`\n]{1,400}⟧)"
    r"|(?P<escaped>\\(?!\|\|)[!-/:-@\[-`{-~])"
    rf"|(?P<code>(?<!`)(?:```{_CODE}+```|``{_CODE}+``|`{_CODE}+`)(?!`))"
    rf"|(?P<masked>(?<![\[!])\[(?![^\[\]]*://)[^\[\]\n|`⟦]{{1,200}}\]\((?:<{_ADDRESS}>|{_ADDRESS})\))"
    rf"|(?P<bare><{_ADDRESS}>)"
    r"|(?P<time><t:-?[0-9]{1,10}(?::[tTdDfFsSR])?>)"
    r"|(?P<link>\bhttps?://[^\s<>|*\\`⟦\"\[\]()]{1,500}(?:\([\w%.,'-]{1,80}\)|(?<![.,:;!?'_~”’])))"
    rf"|(?P<emoji>(?a:{EMOJI.pattern})|(?<![\w:]):(?!game_die)(?:[a-z][a-z0-9_]{{1,40}}|[+-]1):)"
    r"|(?P<note>(?<!!)\[\[[^\[\]\n<>`$%\\|]{1,150}(?:\|[^\[\]\n<>`$%\\|]{1,100})?\]\])"
    r"|(?P<tag>(?<!\S)#[^\W\d_](?:[\w/-]{0,60}[^\W_])?)"
)
_BLOCK = re.compile(
    r"(?P<quote>>(?:>>)? )?"
    r"(?:(?P<indent> {0,12})(?P<marker>[-*+]|[0-9]{1,3}[.)]) +(?=\S)|(?:(?P<bold>#{1,3})|(?P<italic>-#)) +(?=\S))?"
)
_TIME_FORMATS = {"t": "%H:%M UTC", "T": "%H:%M:%S UTC", "d": "%Y-%m-%d", "D": "%Y-%m-%d"}
_MAY_BE_MARKED = re.compile(r"[*_|\n:⟦\[#~`\\]|^\s*[->+0-9]")
# What a row that is too long may be cut between.
_UNIT = re.compile(r"\S{1,200}\s*|.", re.S)
_DEEPEST_LIST = 3
_STARS = {"bold", "italic", "both"}

Escape = Callable[[str], str]
Marks = Mapping[str, tuple[str, str]]
ASTERISKS: Marks = {"italic": ("*", "*"), "bold": ("**", "**"), "both": ("***", "***"), "struck": ("~~", "~~")}


@dataclass(frozen=True, slots=True)
class Dialect:
    """How one format writes prose. Whatever kind of thing `shows` leaves out is escaped like any text."""

    escape: Escape
    marks: Marks
    shows: Mapping[str, Escape]

    def show(self, kind: str, text: str) -> str:
        if kind == "note" and kind not in self.shows:
            return self.escape(without_brackets(text))
        return self.shows.get(kind, self.escape)(text)


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    is_quote: bool = False
    # "-" or a number with its full stop, for an item of a list, and how deep that list is.
    marker: str = ""
    depth: int = 0
    # A heading is set in bold and small print in italics, since neither can stand among the bot's own rows.
    style: str = ""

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


def _without_marks(text: str, kind: str) -> tuple[str, str]:
    match kind:
        case "escaped":
            return text[1], "text"
        case "code":
            return text.strip("`"), kind
        case "bare":
            return text[1:-1], "link"
    return text, kind


def label_and_address(masked: str) -> tuple[str, str]:
    label, _, address = masked[1:-1].partition("](")
    return label, address.strip("<>")


def in_utc(timestamp: str) -> str:
    """Discord shows one in each reader's own time, which a file cannot."""
    seconds, _, style = timestamp[3:-1].partition(":")
    moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=int(seconds))
    return moment.strftime(_TIME_FORMATS.get(style, "%Y-%m-%d %H:%M UTC"))


def _unmarked(words: str, styles: tuple[str, ...]) -> Iterator[_Piece]:
    at = 0
    for found in _WHOLE.finditer(words):
        yield words[at : found.start()], styles, "text"
        text, kind = _without_marks(found[0], str(found.lastgroup))
        yield text, styles, kind
        at = found.end()
    yield words[at:], styles, "text"


def _blocks(words: str) -> tuple[list[Row], str]:
    """How each line is set, and the words without the marks that say so."""
    blocks: list[Row] = []
    bare, is_all_quoted, indents = [], False, list[int]()
    fenced = _FENCE.sub(lambda fence: re.sub(".", "\0", fence[0]), words) if "```" in words else words
    for line, shadow in zip(words.split("\n"), fenced.split("\n"), strict=True):
        found = _BLOCK.match(shadow)
        assert found
        is_all_quoted |= found["quote"] == ">>> "
        marker, indent = found["marker"] or "", len(found["indent"] or "")
        indents = [*(each for each in indents if each < indent), indent] if marker else []
        marker = f"{marker[:-1]}." if marker[:-1] else marker and "-"
        style, depth = next(filter(found.group, ("bold", "italic")), ""), min(len(indents[1:]), _DEEPEST_LIST)
        blocks.append(Row("", is_all_quoted or bool(found["quote"]), marker, depth, style))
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
        for unit in _UNIT.findall(text) if kind in ("text", "code") else [text]:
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
    blocks, bare = _blocks(_FENCE.sub(r"```\1```", words) if "```" in words else words)
    out = []
    for block, line in zip(blocks, _lines(bare), strict=True):
        if block.style:
            line = [
                (text, styles if _STARS & {*styles} else (*styles, block.style), kind) for text, styles, kind in line
            ]
        texts = [_marked(line, dialect)]
        if longest and len(texts[0]) > longest:
            texts = [_marked(part, dialect) for part in _cut(line, dialect, longest)]
        out.append(Row(texts[0], block.is_quote, block.marker, block.depth))
        out += [Row(text, block.is_quote) for text in texts[1:]]
    return out
