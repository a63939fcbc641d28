"""The numbers beside a table's rows, and the die that they are for."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import product

from engine.model.oracle import PATTERN, Span
from engine.rules.oracles.die import BASE, Die

# Stands for the die's own end, in "12+" and "3 or less".
OPEN = 10**9
DASH = "[-‐‑‒–—―−~]{1,2}"
RANGE = rf"[0-9]{{1,5}}(?:\s*(?:{DASH}|to|\.\.)\s*[0-9]{{1,5}}|\+|-(?=:)| or (?:more|higher|less|lower))?"
_NUMBER = "([-+−–]?[0-9]{1,5})(?:[.,]0+)?"
_RANGE = re.compile(rf"([<≤>≥]=?)?\s*{_NUMBER}(?:\s*(?:{DASH}?|to|\.\.)\s*{_NUMBER}|\s*(\+|{DASH}|or \w+))?[.):]?")
_DIE = re.compile(
    r"(?<![\w.])([0-9]{0,2})[dw]([0-9]{1,5}|%)((?:\s?;\s?1?d[0-9]{1,2}){0,2}|[+-][0-9]{1,3}(?![0-9d]))(?![\w+])", re.I
)
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)


def _span(text: str) -> Span | None:
    if not (found := _RANGE.fullmatch(text.strip())):
        return None
    sign, low, high, tail = found.groups("")
    # A doubled dash is one dash, unless the range starts below zero.
    low, high = (re.sub("[−–]", "-", each) for each in (low, high if low[0] in "-−–" else high.lstrip("-−–")))
    if min(int(low), int(high or 0)) < -1_000:
        return None
    if (sign or tail) and not high:
        is_upward, strictly = sign[:1] in (">", "≥") or tail in ("+", "or more", "or higher"), sign in ("<", ">")
        return (int(low) + strictly, OPEN) if is_upward else (-OPEN, int(low) - strictly)
    # On percentile dice, 00 is the highest roll.
    is_highest = not int(high or low) and (int(low) > 0 if high else len(low) > 1)
    top = 10 ** len(high or low) if is_highest else int(high or low)
    bottom = int(low) if high else top
    return (bottom, top) if bottom <= top else None


def spans(key: str) -> tuple[Span, ...] | None:
    """None for what is no key."""
    key = unicodedata.normalize("NFKC", key).strip(" *_`'").lower()
    if ";" in key:
        parts = [_span(part) for part in key.split(";")]
        ranges = [part for part in parts if part and part[0] > 0 and part[1] <= 100]
        if len(ranges) != len(parts) or len(parts) > 3:
            return None
        *leading, (low, high) = ranges
        starts = [
            sum(face * BASE ** (len(faces) - at) for at, face in enumerate(faces))
            for faces in product(*(range(a, b + 1) for a, b in leading))
        ]
        return tuple((start + low, start + high) for start in starts) if len(starts) <= 100 else None
    found = [_span(key)] if _span(key) else [_span(part) for part in re.split(r",|\bor\b|/|&", key)[:20]]
    # A spreadsheet turns 1-3 into a date such as 01/03/2024, which is not three keys.
    is_date = re.fullmatch(r"[0-9]+/[0-9]+/[0-9]+", key)
    return tuple(filter(None, found)) if all(found) and not is_date else None


def die_in(text: str) -> str | None:
    """The last die that some text names, as an oracle stores it."""
    if fudge := re.search(r"\b([1-9])df\b", text, re.I):
        return f"{fudge[1]}d3-{2 * int(fudge[1])}".removeprefix("1")
    for count, sides, rest in reversed(_DIE.findall(text)):
        rest = re.sub(r";\s?1?", ";", rest.lower().replace(" ", ""))
        name = f"{count if count not in ('', '1') else ''}d{'100' if sides in ('%', '00') else sides}{rest}"
        if re.fullmatch(PATTERN, name) and len(Die.read(name).sides) * max(Die.read(name).sides) <= 10_000:
            return name
    return None


def ends(keys: Sequence[Span]) -> Span:
    bounds = [bound for span in keys for bound in span if abs(bound) != OPEN]
    return min(bounds), max(bounds)


def fits(name: str, keys: Sequence[Span]) -> bool:
    values, (low, high) = Die.read(name).values(), ends(keys)
    is_open_below, is_open_above = (any(span[side] == end for span in keys) for side, end in ((0, -OPEN), (1, OPEN)))
    return (values[0] == low or (is_open_below and values[0] < low)) and (
        values[-1] == high or (is_open_above and values[-1] > high)
    )


def allows_for_modifiers(name: str, keys: Sequence[Span]) -> bool:
    """Whether rows run past both ends of a die, as "0" and "7+" do on a d6 that is rolled with a bonus."""
    values, (low, high) = Die.read(name).values(), ends(keys)
    is_open = any(end == OPEN for _, end in keys)
    return (low < values[0] and high > values[-1]) or (is_open and low <= values[0] and high > values[-1])


def likely_die(keys: Sequence[Span]) -> str | None:
    """The die that runs from the first key to the last, if there is a usual one."""
    low, high = ends(keys)
    if low == 1 and high <= 10_000:
        return f"d{high}"
    if low == 0 and high < 10_000:
        return f"d{high + 1}-1"
    named = ["d66", "d666", "d44", "d88", *(f"{count}d{sides}" for sides in _USUAL_SIDES for count in (2, 3, 4))]
    return next((name for name in [*named, "d6;d6"] if fits(name, keys)), None)
