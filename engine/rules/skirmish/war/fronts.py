"""Where a war is fought: the choice of its first battle, and the way on from each."""

from dataclasses import dataclass, replace
from random import Random

from engine.base import names
from engine.model.battle import Battle
from engine.model.board import square_name
from engine.model.war import Record, War
from engine.rules.skirmish import random_ground
from engine.rules.skirmish.random_ground import CENTRE, SIZE
from engine.rules.skirmish.scenario import ObjectivePlan, Scenario, TroopPlan
from engine.rules.skirmish.war import armies
from engine.rules.skirmish.war.armies import Army

LENGTHS = range(3, 6)
TURNS = 4
_BANNERS = ("Hart", "Crow", "Boar", "Heron", "Adder", "Otter", "Lynx", "Ram")
_PLACES = ("Mill", "Barrow", "Tollgate", "Orchard", "Quarry", "Causeway", "Abbey", "Saltpans", "Watchtower")
_ONE, _TWO, _THREE = (CENTRE,), (CENTRE - 4, CENTRE + 4), (CENTRE - 5, CENTRE, CENTRE + 5)


@dataclass(frozen=True, slots=True)
class Front:
    # With a gap for the place.
    title: str
    kind: str
    squares: tuple[int, ...]
    # The models that are lent to each side for the day, and that each gains by winning.
    hired: tuple[int, int] = (0, 0)
    rewards: tuple[int, int] = (1, 1)


OPENINGS = (
    Front("Hold the {}", "hold", _ONE),
    Front("Raid the {}", "carry", _ONE, hired=(0, 1), rewards=(2, 0)),
    Front("Storm the {}", "hold", _THREE, hired=(0, 2), rewards=(3, 0)),
)
# By who won the last battle. The loser falls back on its own country, whose people turn out for it.
_ONWARD = {
    0: Front("Advance on the {}", "hold", _THREE, hired=(0, 2)),
    1: Front("Stand at the {}", "hold", _TWO, hired=(2, 0)),
    None: Front("Race for the {}", "carry", _ONE),
}


def banners(seed: int) -> list[str]:
    return Random(seed).sample(_BANNERS, 2)


def title(front: Front, seed: int, number: int) -> str:
    places = Random(seed).sample(_PLACES, len(_PLACES))
    return front.title.format(places[OPENINGS.index(front) if front in OPENINGS else number + 1])


def _hired(side: str, models: int, others: list[TroopPlan]) -> list[TroopPlan]:
    if not models or names.exactly(name := f"{side} Levy", others):
        return []
    return [TroopPlan(name=name, side=side, models=models, speed=1, shoot=0, melee=1, shields=1)]


def _battle(front: Front, both: list[Army], war: War) -> tuple[Scenario, War]:
    plans, records = list[TroopPlan](), []
    for army, hired in zip(both, front.hired, strict=True):
        for each in army:
            if not names.exactly(each.plan.name, plans):
                plans.append(each.plan)
                records.append(Record(len(plans), each.full, each.kills, each.battles))
        plans += _hired(army[0].plan.side, hired, [each.plan for either in both for each in either])
    aim = ObjectivePlan.model_validate({"kind": front.kind, "at": [square_name(each, SIZE) for each in front.squares]})
    rows = random_ground.ground(Random(f"{war.seed} {front.title} {war.number}"), set(front.squares))
    scenario = Scenario(title=title(front, war.seed, war.number), turns=TURNS, board=rows, troop=plans, objective=[aim])
    return scenario, replace(war, records=tuple(records), rewards=front.rewards)


def opening(seed: int, front: int, length: int) -> tuple[Scenario, War]:
    both = [armies.raised(random_ground.force(Random(seed), side)) for side in banners(seed)]
    return _battle(OPENINGS[front], both, War(seed, length, ()))


def onward(battle: Battle) -> Front:
    assert battle.result
    return _ONWARD[battle.result.winner]


def following(battle: Battle) -> tuple[Scenario, War]:
    """The next battle, once this one is over. A side that has not chosen does what the bot would."""
    war, both = armies.war_of(battle), []
    for side, respite in enumerate(war.respites):
        offers = armies.offers(battle, side)
        both.append(offers[respite if respite and respite in offers else armies.best_respite(battle, side)].army)
    assert battle.result
    return _battle(onward(battle), both, War(war.seed, war.length, (), winners=(*war.winners, battle.result.winner)))


def victor(battle: Battle) -> int | None:
    """The last battle decides. If that is drawn, the earlier ones do."""
    assert battle.result
    first, second = (armies.war_of(battle).winners.count(side) for side in (0, 1))
    return battle.result.winner if battle.result.winner is not None or first == second else int(second > first)
