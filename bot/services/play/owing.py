"""Working out what a channel will be owed for a play, so that it can be saved with the play."""

from engine.hosting.campaign import KeepUp
from engine.hosting.deadlines import MissDeadline
from engine.hosting.decide import Decision
from engine.hosting.departure import Depart
from engine.play.transaction import Command
from storage.debts import Debt, Kind
from storage.tables import TableRecord

_KINDS: dict[type, Kind] = {MissDeadline: "deadline", KeepUp: "kept_up", Depart: "departure"}


def debt_for(record: TableRecord, command: Command, decision: Decision, at: int) -> Debt:
    entries, state = decision.entries, record.table.state
    return Debt(
        record.id,
        state.place,
        _KINDS.get(type(command), "answer"),
        entries[0].n if entries else state.entry + 1,
        state.entry,
        at,
        owes_card=bool(entries),
        pinged=tuple((wait.seat, wait.chapter, wait.round) for wait in decision.pinged),
        invited=tuple(decision.invited),
    )


def must_outlast_a_crash(record: TableRecord, command: Command, decision: Decision) -> bool:
    """A play in a scene that pings nobody needs no row, since its page of notes is stored as behind already."""
    battle, entries = record.table.game.battle, decision.entries
    has_the_only_card = type(command) in _KINDS or (battle and any(each.chapter == battle.chapter for each in entries))
    return record.place.can_post and bool(decision.pinged or decision.invited or (entries and has_the_only_card))
