"""Lists in plain text: numbered, with bullets, a line each, or with commas."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from cogs.oracles.readers import keys
from cogs.oracles.readers.draft import Draft, cleaned
from engine.oracles.die import Die
from engine.oracles.oracle import Span

_BULLET = re.compile(r"\s*(?:[-*+–—]\s+(?:\[[ x]\]\s+)?|[•·◦▪]\s*)")
_KEYED = re.compile(
    rf"\s*(?:[-*•]\s+)?[*_(\[]{{0,2}}({keys.RANGE})(?![0-9])[*_]{{0,2}}"
    rf"(?:(\.(?![0-9])|:(?![0-9])|[)\]]|\s*[=|\t]|\s+{keys.DASH}\s)[*_]{{0,2}}\s*|\s+)(\S.*)"
)
_NEXT_NUMBER = re.compile(r"[,;]?\s+(?=[0-9]{1,3}(?:[-–][0-9]{1,3})?[.)] )")
_COMMA = re.compile(r'\s*[,，、]\s*(?![^()]*\))(?=(?:[^"]*"[^"]*")*[^"]*$)')
_LONGEST_TITLE = 60


@dataclass(slots=True)
class _Run:
    """Lines that each begin with a key."""

    before: str
    rows: list[tuple[tuple[Span, ...], str]] = field(default_factory=list)
    marked: int = 0

    def is_a_table(self) -> bool:
        """With no mark after them, numbers could be part of the results, as in "3 wolves"."""
        spans = [span for row in self.rows for span in row[0]]
        if 2 * self.marked > len(self.rows):
            return len(self.rows) > 1
        follow = sum(after[0] - before[1] in (1, 5) for before, after in pairwise(spans))
        return len(self.rows) > 1 and 3 * follow >= 2 * (len(spans) - 1) and keys.likely_die(spans) is not None


def title_of(line: str) -> str:
    """What a short line above a list calls it."""
    title = re.sub(r"^Table\s*[-:–]\s*|\(?\b(?:[Rr]oll )?[0-9]*[dD][0-9%]+\)?", "", cleaned(line).strip("#*_ ")).strip(
        "*_:-–— "
    )
    is_title = len(title) <= _LONGEST_TITLE and not re.search(r"[.!?]", title)
    return " ".join(title.split()) if is_title else ""


def _runs(lines: Sequence[str]) -> Iterator[_Run]:
    run, last, is_after_blank = _Run(""), "", False
    for line in lines:
        found = _KEYED.fullmatch(line)
        spans = (
            keys.spans(found[1])
            if found and not (run.rows and line.startswith("   ") and not last.startswith(" "))
            else None
        )
        if found and spans:
            starts_again = (
                run.rows and spans[0][0] <= run.rows[0][0][0][0] and (is_after_blank and spans != run.rows[-1][0])
            )
            if starts_again or not run.rows:
                yield run
                run = _Run("" if run.rows else last)
            run.rows.append((spans, found[3]))
            run.marked += bool(found[2] or not found[1].isdigit())
            last = line
        elif (
            line.strip() and run.rows and (line[0].isspace() or not (is_after_blank or line.rstrip(" *").endswith(":")))
        ):
            run.rows[-1] = run.rows[-1][0], f"{run.rows[-1][1]} {line.strip()}"
        elif line.strip():
            yield run
            run, last = _Run(""), line
        is_after_blank = not line.strip()
    yield run


def numbered(lines: Sequence[str], titles: list[str]) -> Iterator[Draft]:
    filled = [line for line in lines if line.strip()]
    if len(filled) <= 2:
        lines = [part for line in filled for part in _NEXT_NUMBER.split(line)]
    for run in filter(_Run.is_a_table, _runs(lines)):
        # In Markdown every item can be numbered 1.
        is_unnumbered = len({spans for spans, _ in run.rows}) == 1
        rows = [(None if is_unnumbered else spans, cleaned(words)) for spans, words in run.rows]
        title, die = title_of(run.before), keys.die_in(run.before)
        is_stated = len(run.before) <= _LONGEST_TITLE and "." not in run.before
        yield Draft(
            [*titles, *filter(None, [title])],
            rows,
            die if is_stated else None,
            die or keys.die_in(" ".join(titles[-1:])),
        )


def has_bullets(lines: Sequence[str]) -> bool:
    return sum(bool(_BULLET.match(line)) for line in lines) > 1


def _items(lines: list[str]) -> list[str]:
    if has_bullets(lines):
        items: list[str] = []
        for line in lines:
            if found := _BULLET.match(line):
                items.append(line[found.end() :])
            elif items and line[0].isspace():
                items[-1] += line
        return items
    if len(lines) > 1 and not all(line.rstrip().endswith(",") for line in lines[:-1]):
        return lines
    line = " ".join(lines).strip()
    items = line.split(";") if ";" in line else line.split("\t") if "\t" in line else _COMMA.split(line)
    return [item.strip().strip('"') for item in [*items[:-1], re.sub(r"^\s*(?:and|or) |\.$", "", items[-1])]]


def plain(lines: Sequence[str], titles: list[str]) -> Iterator[Draft]:
    """A line that ends with a colon, or that only names a die and a title, starts another list."""
    filled = [line for line in lines if line.strip(" -=_*\t")]
    if len(filled) == 1 and (found := re.fullmatch(r"([^:,]{1,60}:)\s+(.*[,;].*)", filled[0])):
        filled = list(found.groups())
    groups: list[tuple[str, list[str]]] = [("", [])]
    for at, line in enumerate(filled):
        die = keys.die_in(line) if not at else None
        names_the_die = die and len(Die.read(die).values()) == len(_items(filled[1:] or [""]))
        is_above_bullets = not at and has_bullets(filled)
        if not _BULLET.match(line) and (line.rstrip(" *").endswith(":") or names_the_die or is_above_bullets):
            groups.append((line, []))
        else:
            groups[-1][1].append(line)
    for heading, own in groups:
        if own:
            rows: list[tuple[tuple[Span, ...] | None, str]] = [(None, cleaned(item)) for item in _items(own)]
            named = [*titles, *filter(None, [title_of(heading)])]
            yield Draft(named, rows, keys.die_in(heading), keys.die_in(" ".join(titles[-1:])))
