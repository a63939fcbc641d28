"""The only markup that a player's prose keeps: balanced *italic* and **bold**."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from operator import eq

from engine.text import EMOJI

_INNER = r"(?=[^\s*])[^*]*?(?<=[^\s*])"
_ITALIC = rf"\*(?P<italic>{_INNER})\*"
_BOLD = r"\*\*(?P<bold>(?=[^\s*])(?:[^*]|\*[^\s*][^*]*(?<!\s)\*(?!\*))*?(?<=[^\s*]))\*\*"
# An asterisk that touches a figure or a Latin letter on its outer side is arithmetic, as in 2*3*4.
_EMPHASIS = re.compile(rf"(?<![*0-9A-Za-z)])(?:\*\*\*(?P<both>{_INNER})\*\*\*|{_BOLD}|{_ITALIC})(?![*0-9A-Za-z(])")
# What a line that is too long may be cut between.
_UNIT = re.compile(rf"{EMOJI.pattern}|[^\s<]{{1,200}}\s*|.", re.S)

Marks = dict[str, tuple[str, str]]
ASTERISKS: Marks = {"italic": ("*", "*"), "bold": ("**", "**"), "both": ("***", "***")}
# Some text, and the styles that it is in, outermost first.
Piece = tuple[str, tuple[str, ...]]
Escape = Callable[[str], str]


def _pieces(words: str, styles: tuple[str, ...] = ()) -> Iterator[Piece]:
    at = 0
    for found in _EMPHASIS.finditer(words):
        style = str(found.lastgroup)
        yield words[at : found.start()], styles
        yield from _pieces(found[style], (*styles, style))
        at = found.end()
    yield words[at:], styles


def _lines(words: str) -> list[list[Piece]]:
    lines: list[list[Piece]] = [[]]
    for text, styles in _pieces(words):
        first, *others = text.split("\n")
        lines[-1].append((first, styles))
        lines += [[(other, styles)] for other in others]
    return lines


def _cut(line: list[Piece], escape: Escape, longest: int) -> Iterator[list[Piece]]:
    part: list[Piece] = []
    size = 0
    for text, styles in line:
        part.append(("", styles))
        # Each piece also costs its marks.
        size += 6 * len(styles)
        for unit in _UNIT.finditer(text):
            size += (length := len(escape(unit[0])) + 1)
            if size > longest:
                yield part
                part, size = [("", styles)], length
            part[-1] = (part[-1][0] + unit[0], styles)
    yield part


def _marked(line: list[Piece], escape: Escape, marks: Marks) -> str:
    """Marks do not work next to a space on their inner side, so spaces at the ends of a line go outside them."""
    whole = "".join(text for text, _ in line)
    start, end = len(whole) - len(whole.lstrip()), len(whole.rstrip())
    out, at = [escape(whole[:start])], 0
    opened: tuple[str, ...] = ()
    for text, styles in line:
        inner, at = whole[max(at, start) : min(at + len(text), end)], at + len(text)
        if inner:
            kept = sum(takewhile(bool, map(eq, opened, styles)))
            out += [marks[style][1] for style in reversed(opened[kept:])]
            out += [*(marks[style][0] for style in styles[kept:]), escape(inner)]
            opened = styles
    return "".join([*out, *(marks[style][1] for style in reversed(opened)), escape(whole[max(start, end) :])])


def emphasised(words: str, escape: Escape, marks: Marks = ASTERISKS, longest: int = 0) -> str:
    """Mark up the emphasis, and escape everything else. Each line stands alone: "*a\\nb*" becomes "*a*\\n*b*".

    A line that would come out longer than `longest` is cut into several.
    """
    if "*" not in words and (not longest or 2 * len(words) < longest):
        return escape(words)
    out = []
    for line in _lines(words):
        marked = _marked(line, escape, marks)
        is_too_long = longest and len(marked) > longest
        out += [_marked(part, escape, marks) for part in _cut(line, escape, longest)] if is_too_long else [marked]
    return "\n".join(out)
