"""The steps of an adventure's course, which its own commands share with whatever else brings them about."""

from dataclasses import replace
from itertools import count
from typing import Any, Literal

from engine.base import limits, names
from engine.base.language import tr, tr_plural
from engine.events import adventures as events
from engine.events.tracks import TrackClosed, TrackMoved
from engine.hosting.adventures import drawing, memory, steps
from engine.hosting.adventures.own_lists import OwnLists
from engine.hosting.adventures.seeds import mark_of
from engine.hosting.adventures.sizes import Party, third_of
from engine.model.adventure import Adventure, Counted, Ending, Opening
from engine.model.scene import Character
from engine.play.consent import require_confirmation
from engine.play.transaction import Transaction
from engine.rules.scene import stage

GIVING_UP = "give up"


def current(tx: Transaction) -> Adventure:
    adventure = tx.state.game.adventure
    assert adventure
    return adventure


def change(tx: Transaction, **changes: Any) -> None:
    tx.emit(events.AdventureMoved(replace(current(tx), **changes)))


def own_lists(tx: Transaction) -> OwnLists:
    return OwnLists(tx.table, tx.journal, tx.caller.user, tx.dice)


def move_threat(tx: Transaction, by: int, *, is_told: bool = False) -> None:
    """Moves the clock on. If the step `is_told` by another event, only the clock's filling is news."""
    threat = steps.threat_of(tx.state.game)
    if not threat.is_full:
        moved = replace(threat, value=min(threat.value + by, threat.size))
        tx.emit(TrackMoved(moved, threat.value, is_silent=is_told and not moved.is_full))


def pay(tx: Transaction, read: Counted, way: Literal["res", "threat"], *, is_late: bool = False) -> None:
    hero = tx.state.game.cast[read.character]
    tx.emit(events.PricePaid(hero.id, hero.name, hero.res - 1 if way == "res" else None, is_late=is_late))
    if way == "threat":
        move_threat(tx, 1, is_told=True)


def pay_unasked(tx: Transaction, read: Counted) -> None:
    """Pays a price that its player has passed over. It goes to the threat, which takes nothing of theirs."""
    if ways := steps.ways_to_pay(tx.state.game, read):
        pay(tx, read, ways[-1], is_late=True)


def raise_obstacle(tx: Transaction, opening: Opening) -> None:
    """Makes the scene that has just started the adventure's next."""
    game = tx.state.game
    adventure = current(tx)
    is_finale = steps.is_finale_next(game)
    party = Party.of(steps.heroes(game))
    res = party.finale if is_finale else party.obstacle
    numbered = (f"{opening.obstacle[: limits.NAME - 6]} ({number})" for number in count(2))
    name = opening.obstacle
    while names.exactly(name, game.cast.values()):
        name = next(numbered)
    scene = stage.open_scene(game)
    stage.require_room(len(scene.stage) + 1)
    obstacle = Character(tx.state.characters + 1, name, "hinderer", res, res, is_obstacle=True)
    tx.emit(events.ObstacleRose(obstacle, opening.question))
    # An export of this scene alone needs the clock too.
    threat = steps.threat_of(game)
    tx.emit(TrackMoved(threat, threat.value, is_silent=True))
    change(
        tx,
        scenes=adventure.scenes + 1,
        chapter=scene.chapter,
        obstacle=obstacle.id,
        is_finale=is_finale,
        reads=(),
        question="",
        may_rest=False,
        openings=(),
        drawn=(*adventure.drawn, mark_of(opening.title))[-100:],
    )


def _take_obstacle_away(tx: Transaction, how: events.Leaving) -> None:
    for read in steps.unpaid_reads(tx.state.game):
        pay_unasked(tx, read)
    if obstacle := tx.state.game.cast.get(current(tx).obstacle):
        tx.emit(events.ObstacleLeft(obstacle.id, obstacle.name, how))


def offer_scenes(tx: Transaction) -> None:
    game = tx.state.game
    adventure = current(tx)
    if steps.is_finale_next(game):
        change(tx, openings=(drawing.finale(adventure, tx.dice),))
    else:
        change(
            tx,
            openings=drawing.openings(
                adventure, game, memory.names_met(tx.state, tx.journal, tx.entries), own_lists(tx)
            ),
        )


def leave_obstacle(tx: Transaction, how: events.Leaving) -> None:
    """Has done with a scene's obstacle, and offers what could follow."""
    _take_obstacle_away(tx, how)
    if how == "given up":
        move_threat(tx, third_of(steps.threat_of(tx.state.game).size))
    change(tx, obstacle=0, reads=(), may_rest=True)
    offer_scenes(tx)


def require_sure_of_giving_up(tx: Transaction, obstacle: Character) -> None:
    threat = steps.threat_of(tx.state.game)
    if current(tx).is_finale:
        why = tr("Give up the finale? The adventure ends in defeat.")
    else:
        why = tr_plural(
            "Give up on “{obstacle}”? “{threat}” moves on {count} step, and you go on to the next scene.",
            "Give up on “{obstacle}”? “{threat}” moves on {count} steps, and you go on to the next scene.",
            third_of(threat.size),
            obstacle=obstacle.name,
            threat=threat.name,
        )
    require_confirmation(tx, GIVING_UP, why, tr("Give up"))


def end(tx: Transaction, ending: Ending) -> None:
    adventure = current(tx)
    threat = steps.threat_of(tx.state.game)
    change(tx, reads=())
    _take_obstacle_away(tx, "ended")
    tx.emit(TrackClosed(threat, is_silent=True))
    tx.emit(events.AdventureEnded(ending, adventure.goal))
    change(tx, ending=ending, obstacle=0, question="", openings=())
