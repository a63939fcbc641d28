"""An army between battles: who comes back, and the three things that it can do with the respite."""

from dataclasses import dataclass, replace
from random import Random

from engine.model.battle import Battle
from engine.model.war import Respite, War
from engine.rules.skirmish import points, random_ground
from engine.rules.skirmish.rulebook import RULES
from engine.rules.skirmish.scenario import TroopPlan

# With hired help, two such armies just fit in a battle.
TROOPS = MODELS = 5
_LESSONS = {"armour": 5, "charge": 1, "morale": 1, "stealth": 1}


@dataclass(frozen=True, slots=True)
class Veterans:
    plan: TroopPlan
    full: int
    kills: int = 0
    battles: int = 0

    def numbering(self, models: int) -> "Veterans":
        models = min(models, MODELS)
        return replace(self, plan=self.plan.model_copy(update={"models": models}), full=max(self.full, models))


Army = list[Veterans]


@dataclass(frozen=True, slots=True)
class Offer:
    army: Army
    # Whom it is about, and what they get.
    troop: str = ""
    models: int = 0
    rule: str = ""


def war_of(battle: Battle) -> War:
    assert battle.war
    return battle.war


def raised(plans: list[TroopPlan]) -> Army:
    return [Veterans(plan, plan.models) for plan in plans]


def reward(battle: Battle, side: int) -> int:
    return war_of(battle).rewards[side] if battle.result and battle.result.winner == side else 0


def returning(battle: Battle, side: int) -> Army:
    """Half of the fallen recover, and the winner's smallest troop grows."""
    army, records = [], {each.troop: each for each in war_of(battle).records}
    for troop in (each for each in battle.mustered() if each.side == side and each.id in records):
        models, record = battle.models_of(troop.id), records[troop.id]
        plan = TroopPlan.of(battle, troop).model_copy(update={"at": [], "numbers": [], "order": "ask"})
        veterans = Veterans(
            plan, min(record.full, MODELS), record.kills + battle.kills.get(troop.id, 0), record.battles + 1
        )
        army.append(veterans.numbering(len(models) - sum(not model.is_alive for model in models) // 2))
    # Every troop may have been removed by hand.
    army = army[:TROOPS] or raised(random_ground.force(Random(war_of(battle).seed), battle.sides[side].name, 1))
    for _ in range(reward(battle, side)):
        at = min(range(len(army)), key=lambda at: army[at].plan.models)
        army[at] = army[at].numbering(army[at].plan.models + 1)
    return army


def _recruit(army: Army, side: str, chance: Random) -> Offer | None:
    new = [each for each in random_ground.force(chance, side, None) if each.name not in (v.plan.name for v in army)]
    if len(army) >= TROOPS or not new:
        return None
    plan = new[0].model_copy(update={"models": 1})
    return Offer([*army, Veterans(plan, 1)], plan.name, 1)


def _heal(army: Army) -> Offer | None:
    missing = sum(each.full - each.plan.models for each in army)
    return Offer([each.numbering(each.full) for each in army], models=missing) if missing else None


def _train(army: Army) -> Offer | None:
    for veterans in sorted(army, key=lambda each: -each.kills):
        plan = veterans.plan
        if lessons := [key for key in _LESSONS if key not in plan.rules and (key != "morale" or plan.models > 2)]:
            taught = {key: TroopPlan.model_validate(plan.model_dump() | {key: _LESSONS[key]}) for key in lessons}
            key = max(lessons, key=lambda key: points.of_plan(taught[key]))
            trained = replace(veterans, plan=taught[key])
            return Offer(
                [trained if each is veterans else each for each in army], plan.name, rule=RULES[key](_LESSONS[key]).name
            )
    return None


def offers(battle: Battle, side: int) -> dict[Respite, Offer]:
    """They follow from the war's seed, so they are the same whenever they are shown."""
    war, army = war_of(battle), returning(battle, side)
    chance = Random(f"{war.seed} {war.number}")
    found: dict[Respite, Offer | None] = {
        "recruit": _recruit(army, battle.sides[side].name, chance),
        "heal": _heal(army),
        "train": _train(army),
    }
    return {respite: offer for respite, offer in found.items() if offer} or {"heal": Offer(army)}


def best_respite(battle: Battle, side: int) -> Respite:
    worth = {key: sum(points.of_plan(each.plan) for each in offer.army) for key, offer in offers(battle, side).items()}
    return max(worth, key=worth.__getitem__)
