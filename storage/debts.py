"""What channels are owed for plays that have been saved: their cards and their pings."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter

from engine.base.ids import ChannelId, ChapterId, EntryId, PlaceId, Seat, TableId
from storage.database import Connection
from storage.places import LIVE
from storage.statements import Statements

# The answer to a person's own play, or one of the plays that the bot makes by itself.
Kind = Literal["answer", "deadline", "kept_up", "departure"]
_KEY = "table_id = ? AND place = ? AND last = ? AND kind = ?"


@dataclass(frozen=True, slots=True)
class Debt:
    """It holds no words. What is owed is drawn from the journal when it is sent, so it follows undo and removal."""

    table: TableId
    place: PlaceId
    kind: Kind
    # The play's entries. If it left none, `first` is past `last`.
    first: EntryId
    last: EntryId
    at: int
    owes_card: bool
    # The seat, the chapter and the round of each wait that earned a ping.
    pinged: tuple[tuple[Seat, ChapterId, int], ...] = ()
    invited: tuple[Seat, ...] = ()
    tries: int = 0

    @property
    def key(self) -> tuple[TableId, PlaceId, EntryId, Kind]:
        return self.table, self.place, self.last, self.kind


_DEBT = TypeAdapter(Debt)


def keep(debt: Debt, due: int = 0) -> Statements:
    """The table may have been erased since the play."""
    query = "REPLACE INTO debts SELECT id, ?2, ?3, ?4, ?5, ?6 FROM tables WHERE id = ?1 AND is_placed"
    yield query, (*debt.key, due, _DEBT.dump_json(debt).decode())


def paid(debt: Debt) -> Statements:
    yield f"DELETE FROM debts WHERE {_KEY}", debt.key


def exist(db: Connection) -> bool:
    return db.execute("SELECT 1 FROM debts").fetchone() is not None


def call_in(now: int) -> Statements:
    """At a start, when no request is still answering."""
    yield "UPDATE debts SET due = ?", (now,)


_WITH_PLACE = f"FROM debts d CROSS JOIN places p ON p.table_id = d.table_id AND p.number = d.place WHERE {LIVE} AND due"


def next_due(db: Connection, but: Collection[ChannelId]) -> tuple[int, ChannelId] | None:
    rows = db.execute(f"SELECT due, p.channel {_WITH_PLACE} ORDER BY due")
    return next((row for row in rows if row[1] not in but), None)


def oldest_in(db: Connection, channel: ChannelId) -> Debt | None:
    """A channel's debts are paid in order, whichever of them has fallen due."""
    row = db.execute(f"SELECT body {_WITH_PLACE} AND p.channel = ? ORDER BY d.last LIMIT 1", (channel,)).fetchone()
    return _DEBT.validate_json(row[0]) if row else None


def put_off(debt: Debt, due: int) -> Statements:
    """With it, everything else that its channel is owed."""
    yield "UPDATE debts SET due = ? WHERE table_id = ? AND place = ? AND due", (due, debt.table, debt.place)
    yield from keep(debt, due)


def forgive_older(than: int) -> Statements:
    yield "DELETE FROM debts WHERE json_extract(body, '$.at') < ?", (than,)
