"""The names that a table's passages have brought up. Each is checked against its passage before it is shown."""

from collections.abc import Iterable

from engine.base import names
from engine.base.ids import EntryId, TableId
from engine.events.codex import NAME
from storage import words
from storage.database import Connection
from storage.statements import Statements


def keep(table: TableId, anchor: EntryId, found: Iterable[str]) -> Statements:
    query = "INSERT OR IGNORE INTO names SELECT table_id, ?, ?, ? FROM indexed WHERE table_id = ?"
    return ((query, (names.plain(name), anchor, name, table)) for name in found)


def listing(db: Connection, table: TableId) -> dict[str, str]:
    """Each as it was first spelled, by its plain form."""
    query = "SELECT key, name, min(anchor) FROM names WHERE table_id = ? GROUP BY key"
    return {key: name for key, name, _ in db.execute(query, (table,))}


def anchors(db: Connection, table: TableId, key: str) -> list[EntryId]:
    query = "SELECT anchor FROM names WHERE table_id = ? AND key = ? ORDER BY anchor"
    return [row[0] for row in db.execute(query, (table, key))]


def unindexed(db: Connection, table: TableId) -> list[EntryId]:
    """The passages that may bring up a name, among the few that the index has not seen."""
    named = f"SELECT n FROM refs WHERE table_id = ?1 AND kind = '{NAME}' AND n > ?2"
    where = f"table_id = ?1 AND n > ?2 AND (instr(events, '[[') OR n IN ({named}))"
    query = f"SELECT DISTINCT anchor FROM entries WHERE {where}"
    return [row[0] for row in db.execute(query, (table, words.through(db, table)))]


def first_from(db: Connection, table: TableId, key: str) -> EntryId:
    """Where the next name in the alphabet was brought up, going round from Z to A. 0 if there is none."""
    query = "SELECT anchor FROM names WHERE table_id = ? AND key >= ? LIMIT 1"
    row = db.execute(query, (table, key)).fetchone() or db.execute(query, (table, "")).fetchone()
    return int(row[0]) if row else 0
