"""A battle's objectives, and its score."""

from collections.abc import Iterator
from functools import lru_cache

from engine.events.skirmish import Scored
from engine.model.battle import Battle, Objective, ObjectiveKind
from engine.rules.skirmish.goals.carry import Carry
from engine.rules.skirmish.goals.escape import Escape
from engine.rules.skirmish.goals.goal import Goal, Mark
from engine.rules.skirmish.goals.hold import Hold
from engine.rules.skirmish.goals.kill import Kill

_GOALS: dict[ObjectiveKind, type[Goal]] = {"hold": Hold, "escape": Escape, "kill": Kill, "carry": Carry}


@lru_cache(maxsize=64)
def _goals(objectives: tuple[Objective, ...]) -> tuple[Goal, ...]:
    return tuple(_GOALS[each.kind](index, each) for index, each in enumerate(objectives))


def goals_of(battle: Battle) -> tuple[Goal, ...]:
    return _goals(battle.objectives)


def marks(battle: Battle) -> list[Mark]:
    return [mark for goal in goals_of(battle) for mark in goal.marks(battle)] if battle.rows else []


def owed(battle: Battle, is_over: bool) -> Iterator[Scored]:
    """What brings the score up to date. A change by hand can take points away."""
    for goal in goals_of(battle):
        due, has = goal.points(battle, is_over), battle.points.get(goal.index, (0, 0))
        yield from (Scored(goal.index, side, due[side] - has[side]) for side in (0, 1) if due[side] != has[side])


def leader(battle: Battle) -> int | None:
    first, second = battle.score
    return None if first == second else int(second > first)


def is_decided(battle: Battle) -> bool:
    return leader(battle) is not None and all(goal.is_settled(battle) for goal in goals_of(battle))
