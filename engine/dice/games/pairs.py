"""The games that set dice of different meanings beside each other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise, product
from typing import Self

from engine.base.text import counted
from engine.dice.cup import Cup
from engine.dice.named import GameRoll, Grade, Throw, Verdict, plus, take_bonus, take_number, take_target
from engine.dice.pool import Pool
from engine.dice.scanner import D, Scanner

_TRAIT_DIE = re.compile(rf"\s*(?:1?{D})?(4|6|8|10|12)(?![0-9a-z])")
# The chart's last bar is for this many raises or more.
RAISES_CHARTED = 3
_HITS: tuple[tuple[str, Grade], ...] = (("Miss", "bad"), ("Weak hit", "mixed"), ("Strong hit", "good"))


def _is(total: int) -> str:
    return f" = {plus(total).lstrip('+') or 0}"


@dataclass(frozen=True, slots=True)
class Savage(GameRoll):
    NAMES, GAME, EXAMPLE = ("savage", "savage worlds", "swade"), "Savage Worlds, Adventure Edition", "savage d8"
    sides: int
    bonus: int = 0
    target: int = 4

    @classmethod
    def read(cls, scanner: Scanner) -> Self | None:
        die = scanner.take(_TRAIT_DIE)
        return cls(int(die[1]), take_bonus(scanner), take_target(scanner, 1, 99) or 4) if die else None

    def __str__(self) -> str:
        return f"savage d{self.sides}{plus(self.bonus)}" + f" vs {self.target}" * (self.target != 4)

    def in_words(self) -> str:
        return f"the higher of a d{self.sides} and the wild d6, which both ace, needing {self.target}"

    def _verdict(self, total: int) -> Verdict:
        raises = (total - self.target) // 4
        if raises < 0:
            return Verdict(-1, "Failure", "bad")
        return Verdict(raises, f"Success, {counted(raises, 'raise')}" if raises else "Success", "good")

    def throw(self, cup: Cup) -> Throw:
        (trait, first), (wild, second) = (Pool(1, sides, explodes=True).roll(cup) for sides in (self.sides, 6))
        first, second = first[1:-1], second[1:-1]
        dice, total = (
            f"[{first}, ({second})]" if trait >= wild else f"[({first}), {second}]",
            max(trait, wild) + self.bonus,
        )
        verdict = Verdict(-2, "Critical failure", "bad") if trait == wild == 1 else self._verdict(total)
        return Throw(total, dice + plus(self.bonus, " ") + _is(total), verdict)

    def _under(self, total: int) -> Fraction:
        """The chance of a total below this, with no critical failure."""

        def below(sides: int) -> Fraction:
            aces, rest = divmod(max(total - self.bonus - 1, 0), sides)
            return 1 - Fraction(sides - rest, sides ** (aces + 1))

        return max(below(self.sides) * below(6) - Fraction(1, 6 * self.sides), Fraction())

    def chances(self) -> Iterator[tuple[Verdict, Fraction]]:
        critical, steps = Fraction(1, 6 * self.sides), range(self.target, self.target + 4 * RAISES_CHARTED + 1, 4)
        yield Verdict(-2, "Critical failure", "bad"), critical
        yield self._verdict(self.target - 1), self._under(self.target)
        yield from ((self._verdict(low), self._under(high) - self._under(low)) for low, high in pairwise(steps))
        yield Verdict(RAISES_CHARTED, f"{RAISES_CHARTED} raises or more", "good"), 1 - critical - self._under(steps[-1])


@dataclass(frozen=True, slots=True)
class Ironsworn(GameRoll):
    NAMES, GAME, EXAMPLE = ("ironsworn", "starforged"), "Ironsworn", "ironsworn +2"
    bonus: int

    @classmethod
    def read(cls, scanner: Scanner) -> Self:
        return cls(take_bonus(scanner, take_number(scanner) or 0))

    def __str__(self) -> str:
        return f"ironsworn {plus(self.bonus)}".rstrip()

    def in_words(self) -> str:
        return f"d6{plus(self.bonus)}, which counts as 10 at most, must beat each of two d10s"

    def _throw(self, action: int, first: int, second: int) -> Throw:
        score = min(action + self.bonus, 10)
        beaten, is_match = (score > first) + (score > second), first == second
        words, grade = _HITS[beaten]
        verdict = Verdict(beaten + is_match * (beaten - 1) / 2, words + ", a match" * is_match, grade)
        return Throw(score, f"[{action}]{plus(self.bonus, ' ')}{_is(score)} vs [{first}, {second}]", verdict)

    def throw(self, cup: Cup) -> Throw:
        return self._throw(cup.roll(6), cup.roll(10), cup.roll(10))

    def chances(self) -> Iterator[tuple[Verdict, Fraction]]:
        return ((self._throw(*dice).verdict, Fraction(1, 600)) for dice in product(range(1, 7), *[range(1, 11)] * 2))


@dataclass(frozen=True, slots=True)
class Daggerheart(GameRoll):
    NAMES, GAME, EXAMPLE = ("daggerheart",), "Daggerheart", "daggerheart +1"
    bonus: int
    target: int | None = None
    # 1 adds a d6, and -1 takes one away.
    edge: int = 0

    @classmethod
    def read(cls, scanner: Scanner) -> Self:
        return cls(take_bonus(scanner, take_number(scanner) or 0), take_target(scanner, 1, 99))

    def __str__(self) -> str:
        parts = ("daggerheart", plus(self.bonus), self.target and f"vs {self.target}", ("", "adv", "dis")[self.edge])
        return " ".join(part for part in parts if part)

    def in_words(self) -> str:
        return "the first d12 is Hope and the second Fear, and a pair is a critical"

    def with_edge(self, is_advantage: bool) -> Self:
        return replace(self, edge=1 if is_advantage else -1)

    def _throw(self, hope: int, fear: int, extra: int) -> Throw:
        total, feeling = hope + fear + self.bonus + self.edge * extra, "Hope" if hope > fear else "Fear"
        if hope == fear:
            verdict = Verdict(4, "Critical success", "good")
        elif self.target is None:
            verdict = Verdict(hope > fear, f"With {feeling}", "neither")
        elif total >= self.target:
            verdict = Verdict(2 + (hope > fear), f"Success with {feeling}", "good" if hope > fear else "mixed")
        else:
            verdict = Verdict(hope > fear, f"Failure with {feeling}", "bad")
        d6 = f" {'+' if self.edge > 0 else '−'} [{extra}]" if self.edge else ""
        return Throw(total, f"[{hope}, {fear}]{plus(self.bonus, ' ')}{d6}{_is(total)}", verdict)

    def throw(self, cup: Cup) -> Throw:
        return self._throw(cup.roll(12), cup.roll(12), cup.roll(6) if self.edge else 0)

    def chances(self) -> Iterator[tuple[Verdict, Fraction]]:
        return ((self._throw(*dice).verdict, Fraction(1, 864)) for dice in product(*[range(1, 13)] * 2, range(1, 7)))
