"""Rows of cells, from a Markdown table or a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from bot.transfer.readers import keys
from bot.transfer.readers.draft import Draft, cleaned
from engine.base.text import shortened

Grid = list[list[str]]

# Headings that say nothing about which table this is.
PLAIN_HEADINGS = frozenset(
    ["", "result", "results", "effect", "entry", "item", "text", "description", "outcome", "value"]
)
_KEY_HEADING = re.compile(
    r"(?:dice:? ?)?(?:[0-9]*[dw][0-9%;d+ -]+|roll|range|die|dice|#|no\.?|number|min|max|from|to|low|high)(?: "
    r"?\(?(?:roll|[0-9]*d[0-9%]+)\)?)?",
    re.I,
)
_WEIGHTS = ("weight", "chance", "odds")


def _bare(cell: str) -> str:
    return cell.strip(" *_")


def _is_mostly_keys(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(filled) and 2 * sum(keys.spans(cell) is not None for cell in filled) >= len(filled)


def _split_header(grid: Grid, has_header: bool) -> tuple[list[str], list[str], Grid]:
    """Any titles above the table, its header, and its rows. A header can be empty, with the real one below it."""
    titles: list[str] = []
    while len(grid) > 2 and sum(map(bool, grid[0])) == 1 < sum(map(bool, grid[-1])) and not keys.spans(grid[0][0]):
        if len(grid[0]) > 1 and not grid[0][0] and keys.spans(grid[1][0]):
            break
        titles.append(next(filter(None, grid[0])))
        grid = grid[1:]
    if len(grid) > 2 and _KEY_HEADING.fullmatch(_bare(grid[1][0])) and not keys.spans(grid[0][0]):
        # Of two rows of headings, the lower names the columns.
        grid = grid[1:]
    first = list(map(_bare, grid[0]))
    if any(map(_is_mostly_keys, zip(*grid[1:], strict=True))):
        is_header = not any(keys.spans(cell) for cell in first[:1]) and not all(keys.spans(cell) for cell in first[-1:])
    else:
        is_header = has_header or any(
            cell.lower() in (*PLAIN_HEADINGS, "name") or _KEY_HEADING.fullmatch(cell) for cell in first if cell
        )
    return (titles, first, grid[1:]) if is_header else (titles, [""] * len(first), grid)


def _key_columns(header: list[str], body: Grid) -> list[int]:
    """A long table is often folded, with its keys in several columns."""
    columns = list(zip(*body, strict=True))
    named = [at for at, cell in enumerate(header) if _KEY_HEADING.fullmatch(cell)]
    numbered = [at for at, cells in enumerate(columns) if _is_mostly_keys(cells) and header[at].lower() not in _WEIGHTS]
    first = named[0] if named and len(header) > 1 else 0 if 0 in numbered and len(header) > 1 else None
    if first is None:
        return []
    starts = {keys.spans(cell) for cell in columns[first]}
    alike = [at for at in numbered if first + 1 < at < len(header) - 1 and header[at] == header[first]]
    return [first, *(at for at in alike if starts.isdisjoint(map(keys.spans, filter(None, columns[at]))))]


def _result(header: Sequence[str], cells: Sequence[str]) -> str:
    """The first column, and then each of the others under its heading."""
    filled = [(heading, cell) for heading, cell in zip(header, cells, strict=True) if cell.strip("-–— ")]
    filled.sort(key=lambda pair: pair[0].lower() not in ("result", "name"))
    return " · ".join(
        f"{heading}: {cell}" if at and heading.lower() not in PLAIN_HEADINGS else cell
        for at, (heading, cell) in enumerate(filled)
    )


def _weights(cells: Sequence[str]) -> list[int] | None:
    """As whole numbers in the same proportion. A blank is 1."""
    if not all(re.fullmatch(r"(?:[0-9]{0,4}[.,]?[0-9]{1,2} ?%?)?", cell) for cell in cells):
        return None
    exact = [Fraction(cell.rstrip("% ").replace(",", ".") or 1) for cell in cells]
    scale = lcm(*(each.denominator for each in exact))
    return [int(each * scale) for each in exact]


def _weighted(header: list[str], body: Grid, at: int, draft: Draft) -> None:
    cells, total = [row[at] for row in body], 0
    weights = _weights(cells)
    if weights is None:
        draft.notes.append(f"Its {header[at]} column is not all numbers, so every row is as likely.")
        draft.rows += [(None, _result(header, row)) for row in body]
        return
    draft.notes += [f"A blank {header[at]} counts as 1."] * (not all(cells))
    for row, weight in zip(body, weights, strict=True):
        result = _result(header[:at] + header[at + 1 :], row[:at] + row[at + 1 :])
        draft.rows.append((((total + 1, total + weight),) if weight else (), result))
        total += weight


def _keyed(header: list[str], body: Grid, starts: list[int], draft: Draft) -> None:
    unread = []
    for start, end in zip(starts, [*starts[1:], len(header)], strict=True):
        has_two_ends = header[start].lower() in ("min", "from", "low") and end > start + 2
        own = [at for at in range(0 if start == starts[0] else start, end) if not start <= at <= start + has_two_ends]
        for row in body:
            key = f"{row[start]}-{row[start + 1]}" if has_two_ends and row[start + 1] else row[start]
            result = _result([header[at] for at in own], [row[at] for at in own])
            if spans := keys.spans(key):
                draft.rows.append((spans, result))
            elif key or result:
                unread.append(key or result)
    if unread:
        are = "row is" if len(unread) == 1 else "rows are"
        draft.notes.append(
            f"{len(unread)} {are} left out, for want of a key that I can read, such as “{shortened(unread[0], 30)}”."
        )


def draft_of(cells: Grid, titles: list[str], mentioned: str | None, *, has_header: bool) -> Draft | None:
    has_header &= bool(cells and any(cells[0]))
    grid = [row for row in ([cleaned(cell) for cell in row] for row in cells) if any(row)]
    if not grid:
        return None
    width = max(map(len, grid))
    used = [at for at in range(width) if any(at < len(row) and row[at] for row in grid[1:] or grid)]
    # A column of empty results is kept if it is the only one, so that the table is refused for that.
    used = used if len(used) > 1 or not any(grid[0][1:]) else list(range(width))
    above, header, body = _split_header(
        [[row[at] if at < len(row) else "" for at in sorted({0, *used} if grid[0][0] else used)] for row in grid],
        has_header,
    )
    body = [row for row in body if list(map(_bare, row)) != header]
    starts = _key_columns(header, body) if body else []
    named = [
        cell
        for at, cell in enumerate(header)
        if at not in starts and cell.lower() not in _WEIGHTS and not _KEY_HEADING.fullmatch(cell)
    ]
    own = named[:1] if len(set(named)) == 1 and named[0].lower() not in PLAIN_HEADINGS else []
    stated = keys.die_in(header[starts[0]]) if starts else None
    draft = Draft([*titles, *above[:1], *own], [], stated, keys.die_in(" ".join(above)) or mentioned)
    weights = [at for at, cell in enumerate(header) if cell.lower() in _WEIGHTS]
    if starts:
        _keyed(header, body, starts, draft)
    elif weights:
        _weighted(header, body, weights[0], draft)
    else:
        draft.rows += [(None, _result(header, row)) for row in body]
    return draft


def spreadsheet(text: str, *, is_certain: bool) -> Grid | None:
    """Unless the file's name says that it is one, it takes a column of keys to tell one from a list with commas."""
    text, best = re.sub(r"\A\"?sep=.\"?\n", "", text), None
    for delimiter in "\t;,|":
        try:
            grid = [
                row for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True) if any(row)
            ]
        except csv.Error:
            continue
        widths = Counter(len(row) for row in grid if len(row) > 1)
        is_keyed = len(grid) > 1 and _is_mostly_keys([row[0] if len(row) > 1 else "?" for row in grid])
        score = (is_keyed, max(widths.values(), default=0))
        if 2 * score[1] > len(grid) or is_keyed:
            best = max(best or (score, grid, delimiter), (score, grid, delimiter), key=lambda each: each[0])
    if best and (is_certain or best[0][0]):
        return _rejoined(best[1], best[2])
    return [[", ".join(row)] for row in csv.reader(io.StringIO(text), skipinitialspace=True)] if is_certain else None


def _rejoined(grid: Grid, delimiter: str) -> Grid:
    """A last cell that was typed with the delimiter in it, and no quotation marks, is put together again."""
    width = next(len(row) for row in grid if len(row) > 1)
    return [
        [*row[: width - 1], f"{delimiter} ".join(filter(None, row[width - 1 :]))] if len(row) > width else row
        for row in grid
    ]
