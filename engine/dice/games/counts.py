"""The games that roll a handful of dice, and count some of their faces."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb
from typing import ClassVar, Self

from engine.base.refusal import Refusal
from engine.base.text import counted
from engine.dice.cup import Cup
from engine.dice.named import GameRoll, Throw, Verdict, shown, take_pool, take_target
from engine.dice.scanner import Scanner

_KEPT = re.compile(r"\s*push(?:ed)?\b(?:\s+([16](?:,[16])*)(?![0-9]))?")


def _two_kinds(count: int, first: Fraction, second: Fraction) -> Iterator[tuple[int, int, Fraction]]:
    """How many dice show each of two kinds of face, and the chance of that."""
    for a in range(count + 1):
        for b in range(count - a + 1):
            ways = comb(count, a) * comb(count - a, b)
            yield a, b, ways * first**a * second**b * (1 - first - second) ** (count - a - b)


def _successes(count: int) -> Verdict:
    return Verdict(count, counted(count, "success", "successes"), "good")


@dataclass(frozen=True, slots=True)
class Blades(GameRoll):
    NAMES, GAME, EXAMPLE = ("blades", "bitd", "fitd"), "Blades in the Dark", "blades 3"
    count: int

    @classmethod
    def read(cls, scanner: Scanner) -> Self | None:
        return None if (count := take_pool(scanner, 0)) is None else cls(count)

    def __str__(self) -> str:
        return f"blades {self.count}"

    def in_words(self) -> str:
        if not self.count:
            return "the lower of 2d6, which can't be a critical"
        return f"the highest of {self.count}d6, where 4 is partial, 6 a success and two 6s a critical"

    def _verdict(self, sixes: int, middling: int) -> Verdict:
        if not self.count:
            # The lower die decides.
            sixes, middling = int(sixes == 2), int(sixes + middling == 2)
        if sixes:
            return Verdict(3, "Critical", "good") if sixes > 1 else Verdict(2, "Success", "good")
        return Verdict(1, "Partial success", "mixed") if middling else Verdict(0, "Bad outcome", "bad")

    def throw(self, cup: Cup) -> Throw:
        dice = [cup.roll(6) for _ in range(self.count or 2)]
        best = max(dice) if self.count else min(dice)
        verdict = self._verdict(dice.count(6), dice.count(4) + dice.count(5))
        return Throw(best, shown(dice, (die == best for die in dice)), verdict)

    def chances(self) -> Iterator[tuple[Verdict, Fraction]]:
        ways = _two_kinds(self.count or 2, Fraction(1, 6), Fraction(1, 3))
        return ((self._verdict(sixes, middling), chance) for sixes, middling, chance in ways)


class _HitsAndOnes(GameRoll):
    __slots__ = ()
    SIDES: ClassVar[int] = 6
    count: int
    need: int

    @abstractmethod
    def _verdict(self, hits: int, ones: int) -> Verdict: ...

    def _held(self) -> Sequence[int]:
        """The dice that are not rolled."""
        return ()

    def throw(self, cup: Cup) -> Throw:
        dice = [*self._held(), *(cup.roll(self.SIDES) for _ in range(self.count - len(self._held())))]
        hits = sum(die >= self.need for die in dice)
        marked = (str(die) if die >= self.need else "1✗" if die == 1 else f"({die})" for die in dice)
        verdict = self._verdict(hits, dice.count(1))
        return Throw(max(round(verdict.rank), 0), f"[{', '.join(marked)}]", verdict)

    def chances(self) -> Iterator[tuple[Verdict, Fraction]]:
        held, hit = self._held(), Fraction(self.SIDES - self.need + 1, self.SIDES)
        ways = _two_kinds(self.count - len(held), hit, Fraction(1, self.SIDES))
        return ((self._verdict(hits + held.count(6), ones + held.count(1)), chance) for hits, ones, chance in ways)


@dataclass(frozen=True, slots=True)
class Darkness(_HitsAndOnes):
    NAMES, GAME, EXAMPLE = ("wod", "v20"), "World of Darkness, 20th anniversary", "wod 6"
    SIDES = 10
    count: int
    need: int = 6

    @classmethod
    def read(cls, scanner: Scanner) -> Self | None:
        return cls(count, take_target(scanner, 2, 10) or 6) if (count := take_pool(scanner)) else None

    def __str__(self) -> str:
        return f"wod {self.count}" + f" diff {self.need}" * (self.need != 6)

    def in_words(self) -> str:
        return f"{self.count}d10 at difficulty {self.need}, where each 1 takes a success away"

    def _verdict(self, hits: int, ones: int) -> Verdict:
        if hits > ones:
            return _successes(hits - ones)
        return Verdict(-1, "Botch", "bad") if ones and not hits else Verdict(0, "Failure", "bad")


@dataclass(frozen=True, slots=True)
class Shadowrun(_HitsAndOnes):
    NAMES, GAME, EXAMPLE = ("shadowrun",), "Shadowrun, 5th edition", "shadowrun 8"
    count: int
    need: int = 5

    @classmethod
    def read(cls, scanner: Scanner) -> Self | None:
        return cls(count) if (count := take_pool(scanner)) else None

    def __str__(self) -> str:
        return f"shadowrun {self.count}"

    def in_words(self) -> str:
        return f"{self.count}d6, where 5 and 6 hit, and 1s on over half of them are a glitch"

    def _verdict(self, hits: int, ones: int) -> Verdict:
        if 2 * ones <= self.count:
            return Verdict(hits, counted(hits, "hit"), "good") if hits else Verdict(0, "No hits", "bad")
        if hits:
            return Verdict(hits - 0.25, f"{counted(hits, 'hit')}, glitch", "mixed")
        return Verdict(-1, "Critical glitch", "bad")


@dataclass(frozen=True, slots=True)
class YearZero(_HitsAndOnes):
    NAMES, GAME, EXAMPLE = ("yze", "year zero"), "Year Zero Engine, with dice pools", "yze 5"
    count: int
    # In a push, the 6s and 1s that stay.
    kept: tuple[int, ...] | None = None
    need: int = 6

    @classmethod
    def read(cls, scanner: Scanner) -> Self | None:
        if not (count := take_pool(scanner)):
            return None
        push = scanner.take(_KEPT)
        kept = tuple(map(int, re.findall("[16]", push[1] or ""))) if push else None
        if kept and len(kept) > count:
            raise Refusal(f"A push of {counted(count, 'die', 'dice')} can't keep {len(kept)}.")
        return cls(count, kept)

    def __str__(self) -> str:
        push = "" if self.kept is None else f" push {','.join(map(str, self.kept))}".rstrip()
        return f"yze {self.count}{push}"

    def in_words(self) -> str:
        if self.kept is None:
            return f"{self.count}d6, where each 6 is a success. A push rerolls all but the 6s and 1s"
        return f"a push of {self.count}d6, after which each 1 is a bane"

    def pushed(self, dice: Sequence[int]) -> Self | None:
        """The push that can follow these dice, if any."""
        kept = tuple(sorted((die for die in dice if die in (1, 6)), reverse=True))
        return replace(self, kept=kept) if self.kept is None and len(kept) < self.count else None

    def _held(self) -> Sequence[int]:
        return self.kept or ()

    def _verdict(self, hits: int, ones: int) -> Verdict:
        verdict = _successes(hits) if hits else Verdict(0, "Failure", "bad")
        if self.kept is None or not ones:
            return verdict
        return Verdict(hits - ones / 100, f"{verdict.words}, {counted(ones, 'bane')}", "mixed" if hits else "bad")
