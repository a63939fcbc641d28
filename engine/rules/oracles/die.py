"""The die that an oracle is rolled on."""

import re
from dataclasses import dataclass
from itertools import product

from engine.dice.source import Dice
from engine.model.oracle import SUM

# Dice that are read one after another, as in 3;5, are one number in this base.
BASE = 1_000
_DIGITS = {"d44": (4, 4), "d66": (6, 6), "d88": (8, 8), "d666": (6, 6, 6)}


@dataclass(frozen=True, slots=True)
class Die:
    """A sum such as 2d6+1, or dice that are read as digits, such as d66 and d6;d6."""

    sides: tuple[int, ...]
    bonus: int = 0
    # 0 for a sum.
    base: int = 0

    @classmethod
    def read(cls, text: str) -> "Die":
        """`text` must fit PATTERN."""
        if text in _DIGITS:
            return cls(_DIGITS[text], base=10)
        if ";" in text:
            return cls(tuple(int(part[1:]) for part in text.split(";")), base=BASE)
        found = re.fullmatch(SUM, text)
        assert found
        return cls((int(found[2]),) * int(found[1] or 1), int(found[3] or 0))

    def _value(self, faces: tuple[int, ...]) -> int:
        if not self.base:
            return sum(faces) + self.bonus
        return sum(face * self.base**place for place, face in enumerate(reversed(faces)))

    def values(self) -> list[int]:
        """Everything that it can roll, in order."""
        if self.base:
            return [self._value(faces) for faces in product(*(range(1, sides + 1) for sides in self.sides))]
        return list(range(len(self.sides) + self.bonus, sum(self.sides) + self.bonus + 1))

    def roll(self, dice: Dice) -> int:
        return self._value(tuple(map(dice.roll, self.sides)))

    def shown(self, value: int) -> str:
        if self.base != BASE:
            return str(value)
        return ";".join(str(value // BASE**place % BASE) for place in reversed(range(len(self.sides))))
