"""The messages of single plays: which entry each one shows, and which one holds a game's live controls."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.base.ids import ChannelId, EntryId, PlaceId, TableId
from engine.events.journal import Entry
from engine.model.state import State
from storage import pages
from storage.database import Connection
from storage.places import LIVE
from storage.statements import Statements

_LIVE_ROW = "table_id = ?1 AND place = ?2 AND live_row != ''"


@dataclass(frozen=True, slots=True)
class Posted:
    message: int
    place: PlaceId
    entry: EntryId
    live_row: str
    behind: int


_COLUMNS = "message, place, entry, live_row, behind"


def touch(table: TableId, entry: Entry) -> Statements:
    """Mark the cards of an entry's passage: its line's, and those of any additions that stand apart."""
    added = "SELECT n FROM entries INDEXED BY entries_amending WHERE table_id = ?1 AND anchor = ?2 AND anchor != n"
    query = "UPDATE cards INDEXED BY cards_by_entry SET behind = behind + 1 WHERE table_id = ?1 AND entry > 0"
    yield f"{query} AND entry IN (SELECT ?2 UNION ALL {added})", (table, entry.anchor)


def follow(table: TableId, entries: Sequence[Entry], before: State) -> Statements:
    """Mark the cards that some amendments have changed. The live controls may have changed too."""
    for entry in (each for each in entries if each.anchor != each.n):
        yield from touch(table, entry)
        query = f"UPDATE cards INDEXED BY cards_live SET behind = behind + 1 WHERE {_LIVE_ROW} AND live_row = 'story'"
        yield query, (table, entry.place)
        if entry.kind == "undo" and before.game.battle and entry.anchor == before.game.battle.chapter:
            yield from retire(table, entry.place, "battle")


def retire(table: TableId, place: PlaceId, row: str, but: int = 0) -> Statements:
    """A game's controls have moved to a newer message."""
    query = f"UPDATE cards INDEXED BY cards_live SET live_row = '', behind = behind + 1 WHERE {_LIVE_ROW}"
    yield f"{query} AND live_row = ?3 AND message != ?4", (table, place, row, but)


def keep(table: TableId, place: PlaceId, message: int, entry: EntryId, row: str) -> Statements:
    """The table may have been erased while the card was on its way."""
    yield from retire(table, place, row, message) if row else ()
    yield from pages.touch_controls(table) if row == "story" else ()
    query = "REPLACE INTO cards SELECT id, ?, ?, ?, ?, 0 FROM tables WHERE id = ? AND is_placed"
    yield query, (message, place, entry, row, table)


def shown(table: TableId, card: Posted) -> Statements:
    yield "UPDATE cards SET behind = behind - ? WHERE table_id = ? AND message = ?", (card.behind, table, card.message)


def forget(table: TableId, message: int) -> Statements:
    yield "DELETE FROM cards WHERE table_id = ? AND message = ?", (table, message)


def of_entry(db: Connection, table: TableId, entry: EntryId) -> Posted | None:
    query = f"SELECT {_COLUMNS} FROM cards INDEXED BY cards_by_entry WHERE table_id = ? AND entry > 0 AND entry = ?"
    row = db.execute(query, (table, entry)).fetchone()
    return Posted(*row) if row else None


def has_controls(db: Connection, table: TableId, place: PlaceId) -> bool:
    """Whether a card has the story's live controls."""
    query = f"SELECT 1 FROM cards INDEXED BY cards_live WHERE {_LIVE_ROW} AND live_row = 'story'"
    return db.execute(query, (table, place)).fetchone() is not None


def can_be_changed(db: Connection, table: TableId, entry: EntryId) -> bool:
    """Whether an entry has a card, in a place where the bot can edit it unasked."""
    query = f"SELECT 1 FROM places p WHERE table_id = ? AND number = ? AND can_post AND {LIVE}"
    return bool((card := of_entry(db, table, entry)) and db.execute(query, (table, card.place)).fetchone())


def behind(db: Connection, table: TableId, place: PlaceId) -> Posted | None:
    """The newest first, since that is the one in sight."""
    query = f"SELECT {_COLUMNS} FROM cards INDEXED BY cards_behind WHERE table_id = ? AND place = ? AND behind > 0"
    row = db.execute(f"{query} ORDER BY message DESC LIMIT 1", (table, place)).fetchone()
    return Posted(*row) if row else None


def channels_behind(db: Connection, table: TableId | None = None) -> list[ChannelId]:
    query = (
        "SELECT DISTINCT p.channel FROM cards c INDEXED BY cards_behind CROSS JOIN places p "
        f"ON p.table_id = c.table_id AND p.number = c.place WHERE behind > 0 AND can_post AND {LIVE}"
    )
    rows = db.execute(f"{query} AND c.table_id = ?", (table,)) if table else db.execute(query)
    return [row[0] for row in rows]
