"""The games whose verdict is the band that a total falls in."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Self

from engine.dice import bands
from engine.dice.bands import OPEN, Band
from engine.dice.cup import Cup
from engine.dice.named import GameRoll, Grade, Throw, Verdict, plus, take_bonus, take_number, take_target
from engine.dice.pool import Pool, faces_of
from engine.dice.scanner import Scanner

_LADDER = "Horrifying Catastrophic Terrible Poor Mediocre Average Fair Good Great Superb Fantastic Epic Legendary"


class _Banded(GameRoll):
    __slots__ = ()
    bonus: int

    @abstractmethod
    def _pool(self) -> Pool: ...

    @abstractmethod
    def _bands(self) -> Sequence[tuple[Band, Grade]]: ...

    def _verdict(self, total: int) -> Verdict:
        return next(
            Verdict(rank, band.words, grade)
            for rank, (band, grade) in enumerate(self._bands())
            if bands.holding([band], total)
        )

    def throw(self, cup: Cup) -> Throw:
        total, working = self._pool().roll(cup)
        total += self.bonus
        sum_shown = f"{plus(self.bonus, ' ')} = {plus(total).lstrip('+') or 0}"
        return Throw(total, working + sum_shown, self._verdict(total))

    def chances(self) -> Iterator[tuple[Verdict, Fraction]]:
        pool = self._pool()
        ways = Counter(sum(sorted(dice)[pool.kept]) for dice in product(faces_of(pool.sides), repeat=pool.count))
        return ((self._verdict(total + self.bonus), Fraction(count, ways.total())) for total, count in ways.items())


@dataclass(frozen=True, slots=True)
class Apocalypse(_Banded):
    NAMES, GAME, EXAMPLE = ("pbta",), "Powered by the Apocalypse", "pbta +1"
    bonus: int
    edge: str = ""

    @classmethod
    def read(cls, scanner: Scanner) -> Self:
        return cls(take_bonus(scanner, take_number(scanner) or 0))

    def __str__(self) -> str:
        return " ".join(filter(None, ("pbta", plus(self.bonus), self.edge)))

    def in_words(self) -> str:
        dice = {"": "2d6", "adv": "the best two of 3d6", "dis": "the worst two of 3d6"}[self.edge]
        return f"{dice}{plus(self.bonus)}, where 7 is a weak hit and 10 a strong one"

    def with_edge(self, is_advantage: bool) -> Self:
        return replace(self, edge="adv" if is_advantage else "dis")

    def _pool(self) -> Pool:
        return Pool(3, 6, select=("kh" if self.edge == "adv" else "kl", 2)) if self.edge else Pool(2, 6)

    def _bands(self) -> Sequence[tuple[Band, Grade]]:
        return (
            (Band(-OPEN, 6, "Miss"), "bad"),
            (Band(7, 9, "Weak hit"), "mixed"),
            (Band(10, OPEN, "Strong hit"), "good"),
        )


@dataclass(frozen=True, slots=True)
class Fate(_Banded):
    NAMES, GAME, EXAMPLE = ("fate",), "Fate Condensed", "fate +2"
    bonus: int
    target: int | None = None

    @classmethod
    def read(cls, scanner: Scanner) -> Self:
        return cls(take_bonus(scanner, take_number(scanner) or 0), take_target(scanner, -20, 20))

    def __str__(self) -> str:
        against = "" if self.target is None else f"vs {plus(self.target).lstrip('+') or 0}"
        return " ".join(filter(None, ("fate", plus(self.bonus), against)))

    def in_words(self) -> str:
        read = "on the ladder" if self.target is None else f"against {self.target}, where three more is with style"
        return f"4dF{plus(self.bonus)}, {read}"

    def _pool(self) -> Pool:
        return Pool(4, "F")

    def _bands(self) -> Sequence[tuple[Band, Grade]]:
        if (target := self.target) is not None:
            return (
                (Band(-OPEN, target - 1, "Failure"), "bad"),
                (Band(target, target, "Tie"), "mixed"),
                (Band(target + 1, target + 2, "Success"), "good"),
                (Band(target + 3, OPEN, "Success with style"), "good"),
            )
        rungs = [Band(total, total, name) for total, name in enumerate(_LADDER.split(), -4)]
        ladder = [Band(-OPEN, -5, "Below Horrifying"), *rungs, Band(9, OPEN, "Beyond Legendary")]
        return [(band, "neither") for band in ladder]


@dataclass(frozen=True, slots=True)
class Coin(_Banded):
    NAMES = ("coin", "coin flip", "coin toss", "flip a coin", "toss a coin", "heads or tails")
    GAME, EXAMPLE = "A coin", "coin"
    bonus: int = 0

    @classmethod
    def read(cls, scanner: Scanner) -> Self:
        return cls()

    def __str__(self) -> str:
        return "coin"

    def in_words(self) -> str:
        return ""

    def throw(self, cup: Cup) -> Throw:
        return _Banded.throw(self, cup)._replace(working="")

    def _pool(self) -> Pool:
        return Pool(1, 2)

    def _bands(self) -> Sequence[tuple[Band, Grade]]:
        return (Band(1, 1, "Heads"), "neither"), (Band(2, 2, "Tails"), "neither")
