"""Leaving a battle's result in the scene that it was fought in."""

from engine.events.skirmish import BattleReported
from engine.model.battle import Battle
from engine.play.transaction import Transaction


def _survivors(battle: Battle, side: int) -> tuple[str, int, int]:
    models = [m for m in battle.models.values() if m.side == side and not battle.troops[m.troop].removed]
    return battle.sides[side].name, sum(model.is_alive for model in models), len(models)


def report(before: Battle | None, tx: Transaction) -> None:
    """It is an aside, so that one undo takes back the battle's end and the report with it."""
    scene, battle = tx.state.game.scene, tx.state.game.battle
    if not (scene and before and battle and battle.result) or before.result or before.chapter != battle.chapter:
        return
    # A scene that was itself fought out is told more than this.
    if battle.result.ending != "abandoned" and battle.scene != scene.chapter:
        winner = None if battle.result.winner is None else battle.sides[battle.result.winner].name
        tx.begin(scene.chapter, kind="aside")
        tx.emit(BattleReported(battle.revision, battle.title, winner, (_survivors(battle, 0), _survivors(battle, 1))))
