"""Fit the weights in points.toml to simulated battles: pip install -e '.[fit]' && python -m tests.fit_points"""

import math
import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from engine.rules.skirmish import buying, muster, points
from engine.rules.skirmish.forecast import Forecast
from engine.rules.skirmish.rulebook import RULES
from engine.rules.skirmish.scenario import Scenario, TroopPlan
from engine.rules.skirmish.scenario_file import built_in

FILE = Path(points.__file__).with_suffix(".toml")
# The benchmark checks the result on seeds below these.
SEEDS, BATTLES = range(1_000, 4_000), 4
HEADING = "# Written by tests/fit_points.py. A rule with no weight here costs its own guess.\n"


def random_troop(chance, name, side):
    stats = {"models": chance.randint(1, 5), "speed": chance.randint(1, 5), "shoot": chance.randint(0, 4)}
    stats |= {"melee": chance.randint(1, 4), "magic": chance.choice([0, 0, 0, 2]), "shields": chance.randint(1, 4)}
    if chance.random() < 0.5:
        key = chance.choice(sorted(RULES))
        stats[key] = chance.choice(
            [each for each in RULES[key].VALUES if abs(each - RULES[key].USUAL) <= 3 and each != 2]
        )
    return TroopPlan(name=name, side=side, **stats)


def random_pair(seed, spread=0.0):
    """Two warbands on the ford's ground, with the second bought to the first one's price, give or take."""
    chance = random.Random(seed)
    troops = [random_troop(chance, f"{side}{n}", side) for side in "AB" for n in range(chance.randint(1, 3))]
    battle = muster.battle_from(Scenario(board=built_in("ford").board, troop=troops))
    return buying.matched(battle, 1, math.exp(chance.uniform(-spread, spread)))


def first_sides_share(battle, battles, seed):
    forecast = Forecast()
    for _ in range(battles):
        forecast.play_one(battle, seed)
    return (forecast.winners[0] + forecast.winners[None] / 2) / battles


def trial(seed):
    battle = random_pair(seed, 0.3)
    troops = [(troop, len(battle.models_of(troop.id))) for troop in battle.mustered()]
    return troops, first_sides_share(battle, BATTLES, seed)


def misses(values, keys, trials):
    """The signed root of each trial's deviance, so that least squares finds the likeliest weights."""
    weights, found = dict(zip(keys, values, strict=True)) | {"scale": 1}, []
    for troops, won in trials:
        first, second = (sum(points.cost_by(weights, *each) for each in troops if each[0].side == s) for s in (0, 1))
        chance = min(max(1 / (1 + (second / first) ** weights["slope"]), 1e-4), 1 - 1e-4)
        deviance = sum(p * math.log(p / q) for p, q in ((won, chance), (1 - won, 1 - chance)) if p)
        found.append(math.copysign(math.sqrt(max(deviance, 0)), won - chance))
    return found


def fitted(trials):
    from scipy.optimize import least_squares

    start = {"slope": 8} | dict.fromkeys(RULES, 1) | points.weights()
    keys = [key for key in start if key != "scale"]
    # So that chance cannot make an advantage cheaper than going without it.
    least = [-math.inf if key == "frail" else 0.3 if key in (*RULES, "blend") else 0.01 for key in keys]
    found = least_squares(
        misses,
        [max(start[key], low) for key, low in zip(keys, least, strict=True)],
        bounds=(least, math.inf),
        args=(keys, trials),
        ftol=1e-4,
    )
    weights = dict(zip(keys, map(float, found.x), strict=True))
    sisters = built_in("ford").troop[0]
    return {"scale": 100 / points.cost_by(weights | {"scale": 1}, sisters.troop(0, 0, None), sisters.models)} | weights


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        weights = fitted(list(pool.map(trial, SEEDS, chunksize=50)))
    FILE.write_text(HEADING + "".join(f"{key} = {value:.4f}\n" for key, value in weights.items()), "utf-8")
