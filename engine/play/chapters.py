"""Which chapter an entry goes in."""

from engine.base.ids import ChapterId
from engine.events.table import InterludeBegan
from engine.play.transaction import Transaction


def interlude(tx: Transaction) -> ChapterId:
    """The chapter for what comes between scenes, which is opened if need be."""
    if not tx.state.interlude:
        entry = tx.begin(kind="aside")
        entry.chapter = entry.n
        tx.emit(InterludeBegan(tx.state.interludes + 1))
    return tx.state.interlude


def current_chapter(tx: Transaction) -> ChapterId:
    """Where the story is now being told: the open scene, a battle that is being fought, or else an interlude."""
    scene, battle = tx.state.game.scene, tx.state.game.battle
    if scene:
        return scene.chapter
    return battle.chapter if battle and battle.turn and not battle.result else interlude(tx)


def begin_in_scene(tx: Transaction) -> None:
    """Start an entry that goes in the notes of the open scene or interlude, if there is one."""
    scene = tx.state.game.scene
    tx.begin(scene.chapter if scene else tx.state.interlude)
