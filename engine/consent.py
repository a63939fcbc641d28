"""Acts that take a second yes: the caller's own, after a warning, or that of the player whom they touch."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.action import Action, Command, MayBeLong
from engine.event import Seated, Signed
from engine.ids import EntryId, Seat
from engine.journal import AnyEvent
from engine.refusal import Question, Reading, Refusal, Stale
from engine.table import Table

AS_KEEPER = "keeper"


class Caution(Question):
    """The caller may go on, by running the command again inside `Confirmed`."""


class NeedsAgreement(Refusal):
    """Another player must agree, by running the command inside `Agreed`. `events` would lead to `table`."""

    def __init__(self, why: str, seat: Seat, events: Sequence[AnyEvent], table: Table) -> None:
        super().__init__(why, seat, events, table)
        self.seat, self.events, self.table = seat, events, table

    def __str__(self) -> str:
        return str(self.args[0])


def require_confirmation(action: Action, what: str, question: str, label: str) -> None:
    """`what` names the warning, since one command can meet several."""
    if what not in action.confirmed:
        raise Caution(question, [Reading(label, action.confirmed | {what})])


def require_standing_in(action: Action, seat: Seat | None, why: str) -> None:
    """One ordinary tap never acts for someone else. A keeper may, after a confirmation, and is named."""
    if seat is None or seat in (action.seat, action.agreed_by):
        return
    if not action.is_keeper:
        raise Refusal(why)
    name = action.table.roster[seat].name
    require_confirmation(
        action, AS_KEEPER, f"{why} As a keeper you can act for {name}, and will be named.", "Act for them"
    )
    action.signature = Signed(action.seat, seat, "keeper")


def _require_unchanged(action: Action, seen: EntryId) -> None:
    battle = action.state.game.battle
    if seen != (battle.revision if battle else 0):
        raise Stale("The battle has moved on since that was asked, so nothing was changed.")


def _sign(action: Action) -> None:
    if action.signature and action.entries:
        events = action.entries[0].events
        events.insert(sum(isinstance(event, Seated) for event in events), action.signature)


@dataclass(frozen=True, slots=True)
class Confirmed(MayBeLong):
    command: Command
    what: frozenset[str]
    # The battle's revision when the question was asked.
    seen: EntryId

    def run(self, action: Action) -> None:
        _require_unchanged(action, self.seen)
        action.confirmed = self.what
        self.command.run(action)
        _sign(action)


@dataclass(frozen=True, slots=True)
class Agreed(MayBeLong):
    """Run by whoever agrees. The command is judged as the proposer's own."""

    command: Command
    proposer: Seat
    seen: EntryId

    def run(self, action: Action) -> None:
        _require_unchanged(action, self.seen)
        if self.proposer not in action.table.roster:
            raise Stale("Whoever proposed that has left the table.")
        agreeing, action.is_keeper = action.seat, False
        action.seat, action.agreed_by = self.proposer, agreeing
        self.command.run(action)
        action.seat, action.signature = agreeing, Signed(self.proposer, agreeing, "agreed")
        action.update_player(joined=action.player.joined or action.state.entry)
        _sign(action)
