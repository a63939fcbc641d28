"""The chance of passing a test, where it is quick to find by trying every way that the dice can fall."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import TypeVar

from engine.base.refusal import Refusal
from engine.dice.cup import Cup
from engine.dice.expression import Notation
from engine.dice.pool import faces_of
from engine.dice.rolls import result

T = TypeVar("T")

# This runs on the loop, so it is held to about the work of 4d6 with a modifier.
WORK = 16_000


class _Fallen:
    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = iter(faces)

    def roll(self, sides: int) -> int:
        return next(self._faces)

    def draw(self, bag: Sequence[T]) -> T:
        return bag[self.roll(len(bag)) - 1]


@lru_cache(maxsize=256)
def of_success(part: Notation) -> Fraction | None:
    pools = part.pools
    if any(pool.explodes or pool.rerolls for pool in pools) or sum(pool.count for pool in pools) > 12:
        return None
    sizes = [
        size for pool in pools for size in ([6, 6] if pool.sides == "66" else [len(faces_of(pool.sides))]) * pool.count
    ]
    if prod(sizes) * len(str(part)) > WORK:
        return None
    try:
        results = (result(part, Cup(_Fallen(faces))) for faces in product(*(range(1, size + 1) for size in sizes)))
        passes = Counter(all(each.passed) for each in results)
    except Refusal:
        return None
    return Fraction(passes[True], passes.total())
