"""What a troop costs. Sides of equal cost should win about equally often, on open ground with no objective."""

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import resources
from math import exp

from engine.model.battle import Battle, Troop
from engine.rules.skirmish.rulebook import rules_of
from engine.rules.skirmish.scenario import TroopPlan


@cache
def weights() -> dict[str, float]:
    return tomllib.loads(resources.files(__package__).joinpath("points.toml").read_text("utf-8"))


def cost_by(weight: Mapping[str, float], troop: Troop, models: int) -> float:
    """What it deals and what it can take multiply, as in Lanchester's square law."""
    inches = (troop.speed + troop.melee) * troop.move / 4
    closing = weight["melee"] + weight["closing"] * inches / (inches + weight["pace"])
    shots, blows = troop.shoot * (7 - troop.shoot_on) / 3, troop.melee * (7 - troop.melee_on) / 3 * closing
    armed = (shots ** weight["blend"] + blows ** weight["blend"]) ** (1 / weight["blend"])
    # Magic is the troop's, however many models it has.
    attacks = weight["idle"] + armed + weight["magic"] * troop.magic / models
    nimble = weight["speed"] * troop.speed / (troop.speed + 2) + weight["frail"] / troop.shields
    rules = sum(weight.get(rule.KEY, 1) * rule.worth(troop) for rule in rules_of(troop))
    size = models ** weight["models"] * troop.shields ** weight["shields"] * attacks ** weight["attacks"]
    return float(weight["scale"] * size * exp(nimble + rules))


@lru_cache(maxsize=4_096)
def cost(troop: Troop, models: int) -> int:
    return max(round(cost_by(weights(), troop, models)), 1)


def of_plan(plan: TroopPlan) -> int:
    return cost(plan.troop(0, 0, None), plan.models)


def of_side(battle: Battle, side: int) -> int:
    return sum(cost(troop, len(battle.models_of(troop.id))) for troop in battle.mustered() if troop.side == side)
