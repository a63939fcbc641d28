"""A roll that goes by its game's name, such as "blades 3". The games themselves are in `games`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from typing import ClassVar, Literal, NamedTuple, Self

from engine.base import limits
from engine.base.refusal import Refusal
from engine.dice.cup import Cup
from engine.dice.scanner import AGAINST, MINUS, PLUS, Scanner, number

Grade = Literal["good", "mixed", "bad", "neither"]
MOST_DICE, MOST_BONUS = 40, 99
_NUMBER = re.compile(r"\s*([0-9]+)(?:\s*(?:dice|d)\b)?(?![0-9a-z])")
_TERM = re.compile(rf"\s*(?:(\+|{PLUS})|-|{MINUS})\s*([0-9]+)(?![0-9a-z])")
_TARGET = re.compile(rf"[\s,]*(?:{AGAINST}\.?|dc|tn|diff(?:iculty)?)[\s:=]*\+?(-?[0-9]+)(?![0-9a-z])")


class Verdict(NamedTuple):
    # Verdicts are charted from the lowest rank to the highest.
    rank: float
    words: str
    grade: Grade


class Throw(NamedTuple):
    total: int
    working: str
    verdict: Verdict


class GameRoll(ABC):
    """A subclass is a frozen dataclass of what was typed after the game's name."""

    __slots__ = ()
    # The first is the one that a card shows.
    NAMES: ClassVar[tuple[str, ...]]
    # With its edition, where editions differ.
    GAME: ClassVar[str]
    EXAMPLE: ClassVar[str]

    @classmethod
    @abstractmethod
    def read(cls, scanner: Scanner) -> Self | None:
        """From what follows the name. None if something that it needs is not there."""

    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def in_words(self) -> str: ...

    @abstractmethod
    def throw(self, cup: Cup) -> Throw: ...

    @abstractmethod
    def chances(self) -> Iterable[tuple[Verdict, Fraction]]:
        """Exact. A verdict can come more than once."""

    def with_edge(self, is_advantage: bool) -> Self:
        raise Refusal(f"{self.GAME} has no advantage or disadvantage. Change the number instead.")

    def roll(self, cup: Cup) -> tuple[int, str]:
        return self.throw(cup)[:2]


def take_number(scanner: Scanner) -> int | None:
    return number(found[1]) if (found := scanner.take(_NUMBER)) else None


def take_bonus(scanner: Scanner, start: int = 0) -> int:
    """Any terms such as +2 -1, added up."""
    while term := scanner.take(_TERM):
        start += number(term[2]) * (1 if term[1] else -1)
    return limits.within("The bonus", start, -MOST_BONUS, MOST_BONUS)


def take_pool(scanner: Scanner, least: int = 1) -> int | None:
    """A number of dice, which may be a sum such as 3+2."""
    count = take_number(scanner)
    return None if count is None else limits.within("The dice", take_bonus(scanner, min(count, 99)), least, MOST_DICE)


def take_target(scanner: Scanner, least: int, most: int) -> int | None:
    found = scanner.take(_TARGET)
    return limits.within("The difficulty", int(found[1][:9]), least, most) if found else None


def plus(bonus: int, gap: str = "") -> str:
    """Such as "+2", or nothing for 0."""
    return f"{gap}{'+' if bonus > 0 else '−'}{gap}{abs(bonus)}" if bonus else ""


def shown(dice: Iterable[int], counts: Iterable[bool]) -> str:
    return f"[{', '.join(str(die) if does else f'({die})' for die, does in zip(dice, counts, strict=True))}]"


def verdict_chances(roll: GameRoll) -> dict[Verdict, Fraction]:
    found: dict[Verdict, Fraction] = {}
    for verdict, chance in roll.chances():
        found[verdict] = found.get(verdict, Fraction()) + chance
    return {verdict: chance for verdict, chance in sorted(found.items()) if chance}
