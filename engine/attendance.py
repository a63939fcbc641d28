"""What an action says about the person who took it: whether they play here, and when they last had their turn."""

from collections.abc import Sequence

from engine.action import Action
from engine.dice.events import SideRoll
from engine.event import CampaignNamed, Seated
from engine.journal import AnyEvent
from engine.oracles.events import Invention
from engine.scene import events as scene
from engine.skirmish import events as skirmish
from engine.table import Player, Table

_ANSWERS = skirmish.TokenDrawn | skirmish.TokenSpent | skirmish.Moved | skirmish.Attacked | skirmish.Declared


def _is_turn(event: AnyEvent, action: Action) -> bool:
    """A line or an answer, after which its player has seen all that came before."""
    if isinstance(event, scene.OutcomeWritten):
        return event.by_another
    if isinstance(event, scene.Passed):
        character = action.state.game.cast.get(event.character)
        return bool(character and action.table.plays_character(character) == action.seat)
    return isinstance(
        event, scene.LineWritten | scene.Narrated | scene.Spoke | _ANSWERS | skirmish.MagicKept | skirmish.PlanSealed
    )


def _is_roll(event: AnyEvent) -> bool:
    if isinstance(event, scene.LineWritten):
        return event.is_rolled
    return isinstance(event, SideRoll | scene.LineRolled | scene.Rerolled)


def _only_looks_on(before: Table, action: Action, events: Sequence[AnyEvent]) -> bool:
    """Rolling dice does not make a player, and nor does moderating a game that others play."""
    if all(entry.kind == "aside" for entry in action.entries) and any(
        isinstance(e, SideRoll | Invention) for e in events
    ):
        return True
    starts_the_game = not before.players() and any(e.kind == "play" or e.first(CampaignNamed) for e in action.entries)
    moderates = action.caller.manages and not starts_the_game and not action.table.holds_anything(action.seat)
    return moderates and not any(isinstance(event, scene.Worded) for event in events)


def record(before: Table, action: Action) -> None:
    was, player = before.roster.get(action.seat) or Player(action.seat, 0, ""), action.player
    events = [event for entry in action.entries for event in entry.events if not isinstance(event, Seated)]
    if not events:
        return
    if action.is_unattended:
        action.update_player(joined=was.joined, last=was.last)
        return
    joined = was.joined or (0 if _only_looks_on(before, action, events) else player.joined)
    took_turn = any(_is_turn(event, action) for event in events)
    action.update_player(
        joined=joined,
        turn=player.last if took_turn else was.turn,
        turn_here=player.last if took_turn else was.turn_here,
        rolled=player.last if any(map(_is_roll, events)) else was.rolled,
        missed=0 if took_turn else was.missed,
    )
