"""Finding a small change of numbers that makes a battle fair.

The points say which changes are worth trying. Only played battles say whether one is fair.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from math import copysign, log, sqrt

from engine.base.refusal import Refusal
from engine.model.battle import Battle
from engine.rules.skirmish.buying import (
    Changes,
    Numbers,
    bought,
    changed,
    changes_between,
    neighbours,
    numbers_of,
    total,
)
from engine.rules.skirmish.forecast import Forecast

# A first side's share of the decided battles that is further than this from a half is lopsided.
FAIR = 0.08
# The search aims closer, to leave room for chance.
NEAR = 0.03
BATCH, SURE = 12, 500
# A guess at how far the log odds of winning move for each unit of `_strength`.
SLOPE = 4.0
# A trial that misses by this much only says who is ahead, and not by how much.
SWEEP = 0.45
# In log odds, what it is worth to change one number by one less.
STEP_COST = 0.02
DEPTH = 60


def share(forecast: Forecast) -> float:
    """The first side's, with a drawn battle as half a win."""
    return (forecast.winners[0] + forecast.winners[None] / 2) / max(forecast.battles, 1)


def is_lopsided(forecast: Forecast) -> bool:
    return abs(share(forecast) - 0.5) > FAIR


def _strength(battle: Battle, numbers: Numbers) -> float:
    """The first side's lead in points."""
    return 2 * log(max(total(battle, numbers, 0), 1) / max(total(battle, numbers, 1), 1))


def _steps(numbers: Numbers, start: Numbers) -> int:
    return sum(abs(a - b) for now, was in zip(numbers, start, strict=True) for a, b in zip(now, was, strict=True))


@dataclass(slots=True)
class _Trial:
    numbers: Numbers
    changes: Changes
    battle: Battle
    forecast: Forecast = field(default_factory=Forecast)

    def play_some(self, seed: int, is_out_of_time: Callable[[], bool]) -> None:
        enough = self.forecast.battles + BATCH
        self.forecast.play_until(self.battle, seed, lambda: self.forecast.battles >= enough or is_out_of_time())

    @property
    def lead(self) -> float:
        """In log odds, drawn a little towards evens so that a clean sweep is finite."""
        wins, count = share(self.forecast) * self.forecast.battles, self.forecast.battles
        return log((wins + 0.5) / (count - wins + 0.5))

    @property
    def error(self) -> float:
        return 0.5 / sqrt(max(self.forecast.battles, 1))

    @property
    def miss(self) -> float:
        return abs(share(self.forecast) - 0.5)


def _likely_lead(numbers: Numbers, strength: float, trials: list[tuple[_Trial, float]]) -> float:
    """What some trials, each with its strength, say of other numbers. A near and well-played one counts for more."""
    total = weights = 0.0
    for trial, own in trials:
        weight = ((4 * trial.error) ** 2 + 0.2 * _steps(numbers, trial.numbers)) ** -2
        total, weights = total + weight * (trial.lead + SLOPE * (strength - own)), weights + weight
    return total / weights


class Search:
    def __init__(self, battle: Battle, sides: Collection[int], seed: int) -> None:
        """`sides` are those whose numbers may change."""
        self._battle, self._sides, self._seed = battle, sides, seed
        self._start = numbers_of(battle)
        self._trials = {self._start: _Trial(self._start, {}, battle)}
        self._trying: _Trial | None = self._trials[self._start]

    def run(self, is_out_of_time: Callable[[], bool]) -> None:
        """Search until done, or until told. It can be called again to go on."""
        while (trial := self._trying) and not is_out_of_time():
            trial.play_some(self._seed, is_out_of_time)
            if trial.miss > NEAR + trial.error or (trial.forecast.battles >= SURE and trial.miss > NEAR):
                self._trying = (self._on_equal_points() if len(self._trials) == 1 else None) or self._next()
            elif trial.forecast.battles >= SURE:
                self._trying = None

    @property
    def is_done(self) -> bool:
        return self._trying is None

    def best(self) -> tuple[Changes, Forecast]:
        best = min(self._trials.values(), key=lambda each: each.miss + 2 * each.error)
        return best.changes, best.forecast

    def _next(self) -> _Trial | None:
        """Go on from the fairest trial so far. Of several clean sweeps, the latest has come furthest."""
        played = [each for each in self._trials.values() if each.forecast.battles]
        base = min(reversed(played), key=lambda each: min(each.miss + each.error / 2, SWEEP))
        goal = self._strength(base.numbers) + self._change_wanted(base, played)
        numbers = base.numbers
        steps: list[Numbers] = []
        for _ in range(DEPTH):
            gap = goal - self._strength(numbers)
            steps = sorted(self._neighbours(numbers), key=lambda each: abs(goal - self._strength(each)))
            is_far = steps and abs(gap) / 3 < (goal - self._strength(steps[0])) * copysign(1, gap) < abs(gap)
            if not is_far:
                break
            numbers = steps[0]
        # Where one step is too coarse, two that pull opposite ways can be finer.
        near = {numbers, *steps, *(second for first in steps for second in self._neighbours(first))}
        telling = [(each, self._strength(each.numbers)) for each in played if each.miss < SWEEP]

        def unfairness(numbers: Numbers) -> float:
            own = self._strength(numbers)
            lead = _likely_lead(numbers, own, telling) if base.miss < SWEEP else SLOPE * (goal - own)
            return abs(lead) + STEP_COST * _steps(numbers, self._start)

        untried = sorted(near - self._trials.keys(), key=lambda each: (unfairness(each), each))
        return next(filter(None, map(self._trial, untried)), None)

    def _change_wanted(self, base: _Trial, played: list[_Trial]) -> float:
        """In strength: towards a trial that the other side won, or else towards where the rough measure is even."""
        own = self._strength(base.numbers)
        across = [
            (self._strength(each.numbers) - own) * base.lead / (base.lead - each.lead)
            for each in played
            if each.lead * base.lead < 0 and (self._strength(each.numbers) - own) * base.lead < 0
        ]
        if across:
            return min(across, key=abs)
        by_slope = -base.lead / SLOPE
        return -own if base.miss >= SWEEP and own * base.lead > 0 and abs(own) > abs(by_slope) else by_slope

    def _strength(self, numbers: Numbers) -> float:
        return _strength(self._battle, numbers)

    def _neighbours(self, numbers: Numbers) -> Iterator[Numbers]:
        return neighbours(self._battle, numbers, self._start, self._sides)

    def _on_equal_points(self) -> _Trial | None:
        """The first thing to try, if the side that is winning is also the dearer one."""
        side = max(self._sides, default=0)
        numbers = bought(self._battle, side, total(self._battle, self._start, 1 - side))
        agrees = self._trials[self._start].lead * self._strength(self._start) > 0
        return self._trial(numbers) if agrees and side in self._sides and numbers not in self._trials else None

    def _trial(self, numbers: Numbers) -> _Trial | None:
        changes = changes_between(self._start, numbers)
        try:
            self._trials[numbers] = _Trial(numbers, changes, changed(self._battle, changes))
        except Refusal:
            # The board has no room for so many.
            return None
        return self._trials[numbers]
