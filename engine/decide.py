"""The one way in to the rules."""

from dataclasses import dataclass, field

from engine import attendance, waiting
from engine.action import Action, Command
from engine.dice.source import Dice
from engine.ids import EntryId
from engine.journal import Entry, Journal
from engine.skirmish import planning, reporting
from engine.skirmish.state import Orders
from engine.table import Person, Table


@dataclass(slots=True)
class Decision:
    table: Table
    entries: list[Entry]
    invited: list[int]
    pinged: list[waiting.Wait]
    then: Command | None = None
    # Whether the caller was one of the table's players before this.
    was_player: bool = False
    sealed: dict[EntryId, tuple[Orders, ...]] = field(default_factory=dict)


def decide(
    table: Table, command: Command, caller: Person, now: int, dice: Dice, journal: Journal, *, in_parts: bool = False
) -> Decision:
    """What a command makes of a table. The table passed in is never changed.

    With `in_parts`, a long run of draws stops at a turn's end, and `then` is the command that goes on with it.
    """
    action = Action(table, caller, now, dice, journal)
    action.in_parts = in_parts
    command.run(action)
    planning.play_if_ready(table.game.battle, action)
    reporting.report(table.game.battle, action)
    attendance.record(table, action)
    if action.seat > action.state.seats and action.seat not in table.roster:
        # A newcomer who left nothing in the journal takes no seat.
        del action.table.roster[action.seat]
    pinged = waiting.update(table, action)
    invited = waiting.invitations(action)
    return Decision(action.table, action.entries, invited, pinged, action.then, action.is_player, action.sealed)
