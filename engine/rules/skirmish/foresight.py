"""Who is likely to die, in what is left of this turn and in the next, if everyone stays where they are.

It reads the board and counts the bag, as a player can. Shields return, so hits only count where enough land together.
"""

from collections import Counter
from functools import cache
from math import exp

from engine.model.battle import Battle
from engine.rules.skirmish import legal, points, posts
from engine.rules.skirmish.rulebook import saving

# What the next turn counts for beside this one, and a hit that may kill nobody beside a kill.
NEXT_TURN, STRAY = 0.5, 0.2
# What an objective's quarry is worth, in models of its cost.
QUARRY = 3
STEPS = 8


@cache
def _kills(steps: int, shields: int) -> float:
    """The chance of a kill from a mean number of hits, given in STEPS to a hit."""
    mean, survives, term = steps / STEPS, 0.0, 1.0
    for hits in range(shields):
        survives, term = survives + term, term * mean / (hits + 1)
    return 1 - exp(-mean) * survives + STRAY * mean / shields


class Foresight:
    """For one model's move. Only that model's square may change between calls."""

    def __init__(self, battle: Battle, side: int) -> None:
        self._battle, self._side, self._bag = battle, side, Counter(battle.bag)
        self._living = battle.living(0), battle.living(1)
        quarry = [*posts.hunted(battle, 0), *posts.hunted(battle, 1)]
        self._worth, self._passes = {}, {}
        for model in (*self._living[0], *self._living[1]):
            troop, count = battle.troops[model.troop], len(battle.models_of(model.troop))
            worth = points.cost(troop, count) / count * (QUARRY if model in quarry else 1)
            self._worth[model.number] = -worth if model.side == side else worth
            self._passes[model.number] = (rule.save - 1) / 6 if (rule := saving(troop)) and rule.save else 1.0
        self.unit = sum(map(abs, self._worth.values())) / len(self._worth)

    def lead(self, extra: dict[int, float]) -> float:
        """The enemy's likely losses less the side's own, in points. `extra` holds hits that some models take first."""
        battle, bag, board = self._battle, self._bag, self._battle.board
        now, later = dict.fromkeys(self._worth, 0.0) | extra, dict.fromkeys(self._worth, 0.0)
        for side in (0, 1):
            for model in self._living[side]:
                troop, gaps = battle.troops[model.troop], board.gaps_from(model.at)
                if troop.shoot and (targets := legal.shot_targets(battle, model)):
                    chance, _, number = max(
                        (
                            (7 - legal.shot_need(battle, model, board.cover(model.at, each.at), each)) / 6,
                            -each.shields,
                            each.number,
                        )
                        for each in targets
                    )
                    now[number] += chance * bag[troop.id, "shoot"]
                    later[number] += chance * troop.shoot
                if troop.melee:
                    gap, _, number = min(
                        (max(gaps[each.at], 2), each.shields, each.number) for each in self._living[1 - side]
                    )
                    moves, chance = (gap > 2) * (0.5 + (gap**0.5 - 1) / (troop.move or 0.01)), (7 - troop.melee_on) / 6
                    now[number] += chance * _blows(bag[troop.id, "melee"], bag[troop.id, "speed"], moves)
                    later[number] += chance * _blows(troop.melee, troop.speed, moves)
        total = 0.0
        for model in (*self._living[0], *self._living[1]):
            number, steps = model.number, STEPS * self._passes[model.number]
            dies = _kills(round(steps * now[number]), model.shields)
            dies_later = _kills(round(steps * later[number]), battle.troops[model.troop].shields)
            total += self._worth[number] * (dies + NEXT_TURN * max(1 - dies, 0) * dies_later)
        return total


def _blows(melee: int, speed: int, moves: float) -> float:
    """The melee tokens that are left once some moves have been made, by whichever tokens come first."""
    return melee * max(1 - moves / (melee + speed), 0) if melee else 0
