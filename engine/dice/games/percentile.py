"""Call of Cthulhu, whose bonus and penalty dice are further dice of tens."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from engine.base import limits
from engine.base.rule_words import NUMBERS
from engine.base.text import counted
from engine.dice.cup import Cup
from engine.dice.named import GameRoll, Throw, Verdict, shown, take_number
from engine.dice.scanner import Scanner

MOST_EXTRA = 2
_EXTRA = re.compile(
    r"%|[\s,]*(?:with\s+)?(?:(?:([0-9]|one|two)|a)\s*)?(bonus|penalty)(?:\s+(?:die|dice))?(?:\s*([0-9])(?![0-9]))?(?![a-z])"
)


@dataclass(frozen=True, slots=True)
class Cthulhu(GameRoll):
    NAMES, GAME, EXAMPLE = ("coc", "cthulhu"), "Call of Cthulhu, 7th edition", "coc 60"
    skill: int
    # Bonus dice, or below 0 penalty dice.
    extra: int = 0

    @classmethod
    def read(cls, scanner: Scanner) -> Self | None:
        if (skill := take_number(scanner)) is None:
            return None
        extra = 0
        while found := scanner.take(_EXTRA):
            count = found[1] or found[3] or "1"
            extra += int(NUMBERS.get(count, count)) * {"bonus": 1, "penalty": -1, None: 0}[found[2]]
        limits.within("The bonus or penalty dice", abs(extra), 0, MOST_EXTRA)
        return cls(limits.within("The skill", skill, 1, 999), extra)

    def __str__(self) -> str:
        kind = "bonus" if self.extra > 0 else "penalty"
        return f"coc {self.skill}" + (f" {kind} {abs(self.extra)}".removesuffix(" 1") if self.extra else "")

    def in_words(self) -> str:
        kind = "bonus" if self.extra > 0 else "penalty"
        dice = f" with {counted(abs(self.extra), f'{kind} die', f'{kind} dice')}" if self.extra else ""
        return f"d100{dice}, where {self.skill} succeeds, {self.skill // 2} is hard and {self.skill // 5} extreme"

    def with_edge(self, is_advantage: bool) -> Self:
        extra = self.extra + (1 if is_advantage else -1)
        limits.within("The bonus or penalty dice", abs(extra), 0, MOST_EXTRA)
        return replace(self, extra=extra)

    def _verdict(self, total: int) -> Verdict:
        if total >= (96 if self.skill < 50 else 100):
            return Verdict(0, "Fumble", "bad")
        levels = ((1, "Critical"), (self.skill // 5, "Extreme"), (self.skill // 2, "Hard"), (self.skill, "Regular"))
        met = (Verdict(5 - at, f"{name} success", "good") for at, (most, name) in enumerate(levels) if total <= most)
        return next(met, Verdict(1, "Failure", "bad"))

    def throw(self, cup: Cup) -> Throw:
        # Each d10 is numbered from 0, and 00 with 0 is 100.
        units = cup.roll(10) % 10
        totals = [cup.roll(10) % 10 * 10 + units or 100 for _ in range(1 + abs(self.extra))]
        total = min(totals) if self.extra > 0 else max(totals)
        return Throw(total, shown(totals, (each == total for each in totals)), self._verdict(total))

    def chances(self) -> Iterator[tuple[Verdict, Fraction]]:
        dice = 1 + abs(self.extra)
        for units in range(10):
            totals = sorted((10 * tens + units or 100 for tens in range(10)), reverse=self.extra > 0)
            for beaten, total in enumerate(totals):
                yield self._verdict(total), Fraction((beaten + 1) ** dice - beaten**dice, 10 ** (dice + 1))
