"""Leaving a battle's result in the scene that it was fought in."""

from engine.action import Action
from engine.skirmish.events import BattleReported
from engine.skirmish.state import Battle


def _survivors(battle: Battle, side: int) -> tuple[str, int, int]:
    models = [m for m in battle.models.values() if m.side == side and not battle.troops[m.troop].removed]
    return battle.sides[side].name, len(battle.living(side)), len(models)


def report(before: Battle | None, action: Action) -> None:
    """It is an aside, so that one undo takes back the battle's end and the report with it."""
    scene, battle = action.state.game.scene, action.state.game.battle
    if not (scene and before and battle and battle.result) or before.result or before.chapter != battle.chapter:
        return
    if battle.result.ending != "abandoned":
        winner = None if battle.result.winner is None else battle.sides[battle.result.winner].name
        action.begin(scene.chapter, kind="aside")
        action.emit(
            BattleReported(battle.revision, battle.title, winner, (_survivors(battle, 0), _survivors(battle, 1)))
        )
