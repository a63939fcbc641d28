"""What a command says about the person who gave it: whether they play here, and when they last had their turn."""

from collections.abc import Sequence

from engine.events import scene
from engine.events.dice import SideRoll
from engine.events.journal import AnyEvent
from engine.events.oracles import Invention
from engine.events.table import CampaignNamed, Seated
from engine.hosting.games import GAMES
from engine.model.table import Player, Table
from engine.play.transaction import Transaction


def _is_roll(event: AnyEvent) -> bool:
    if isinstance(event, scene.LineWritten):
        return event.is_rolled
    return isinstance(event, SideRoll | scene.LineRolled | scene.Rerolled)


def _only_looks_on(before: Table, tx: Transaction, events: Sequence[AnyEvent]) -> bool:
    """Rolling dice does not make a player, and nor does moderating a game that others play."""
    if all(entry.kind == "aside" for entry in tx.entries) and any(isinstance(e, SideRoll | Invention) for e in events):
        return True
    starts_the_game = not before.players() and any(e.kind == "play" or e.first(CampaignNamed) for e in tx.entries)
    moderates = tx.caller.manages and not starts_the_game and not tx.table.holds_anything(tx.seat)
    return moderates and not any(isinstance(event, scene.Worded) for event in events)


def record(before: Table, tx: Transaction) -> None:
    was, player = before.roster.get(tx.seat) or Player(tx.seat, 0, ""), tx.player
    events = [event for entry in tx.entries for event in entry.events if not isinstance(event, Seated)]
    if not events:
        return
    if tx.is_unattended:
        tx.update_player(joined=was.joined, last=was.last)
        return
    joined = was.joined or (0 if _only_looks_on(before, tx, events) else player.joined)
    took_turn = any(game.is_turn(event, tx) for game in GAMES for event in events)
    tx.update_player(
        joined=joined,
        turn=player.last if took_turn else was.turn,
        turn_here=player.last if took_turn else was.turn_here,
        rolled=player.last if any(map(_is_roll, events)) else was.rolled,
        missed=0 if took_turn else was.missed,
    )
