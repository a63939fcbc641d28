"""Which of the automatic player's models go for which objective."""

from typing import Literal

from engine.base.ids import SquareSet
from engine.model.battle import Battle, Model
from engine.rules.skirmish.objectives import goals_of
from engine.rules.skirmish.rulebook import shot_range

# How many go: "enough" is one more than the enemy has near.
Commitment = Literal["none", "enough", "all"]


def hunted(battle: Battle, side: int) -> list[Model]:
    """The models of a side that an objective makes targets of."""
    return [model for goal in goals_of(battle) for model in goal.quarry(battle) if model.side == side]


def errand(battle: Battle, model: Model) -> SquareSet:
    return next(filter(None, (goal.errand(battle, model) for goal in goals_of(battle))), 0)


def _zone_for(battle: Battle, model: Model, zones: list[SquareSet], commitment: Commitment) -> SquareSet:
    walks = {zone: battle.board.walk_into(zone) for zone in sorted(zones, reverse=bool(model.side))}
    rivals = dict.fromkeys(walks, 0)
    for enemy in battle.living(1 - model.side):
        rivals[min(walks, key=lambda zone: walks[zone][enemy.at])] += 1
    busy = {each.number for each in hunted(battle, model.side)}
    free = [each for each in battle.living(model.side) if each.number not in busy]
    trips = sorted(((zone, each) for each in free for zone in rivals), key=lambda trip: walks[trip[0]][trip[1].at])
    sent = dict.fromkeys(rivals, 0)
    # One to each first, since an empty objective is a free point.
    for wanted in (dict.fromkeys(rivals, 0), rivals):
        for zone, each in trips:
            if each.number not in busy and sent[zone] <= wanted[zone]:
                if each is model:
                    return zone
                sent[zone] += 1
                busy.add(each.number)
    return 0 if commitment == "enough" else min(rivals, key=lambda zone: walks[zone][model.at])


def post(battle: Battle, model: Model, commitment: Commitment) -> SquareSet:
    """Where a model with no errand of its own should be. Nowhere leaves it to fight."""
    if zones := [zone for goal in goals_of(battle) if (zone := goal.zone(battle))]:
        return _zone_for(battle, model, zones, commitment)
    troop, quarry = battle.troops[model.troop], hunted(battle, 1 - model.side)
    if quarry and (commitment != "enough" or troop.melee or shot_range(troop)):
        nearest = min(quarry, key=lambda each: battle.board.gap(model.at, each.at))
        return battle.board.around[nearest.at] & battle.board.ground
    return 0
