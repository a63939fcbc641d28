"""Reading the whole database, to find damage that SQLite's own quick check passes."""

import sqlite3
from pathlib import Path

from pydantic import ValidationError

from engine.events.journal import Replay
from storage import codec, database
from storage.database import Connection, StorageError
from storage.journal import StoredJournal


def _fault(db: Connection, table: int, state: bytes) -> str | None:
    replay = Replay()
    try:
        for *columns, checksum in db.execute(
            f"SELECT {codec.CHECKED_COLUMNS} FROM entries WHERE table_id = ?", (table,)
        ):
            if codec.entry_checksum(*columns) != checksum:
                return f"entry {columns[1]} has changed since it was saved"
        for entry in StoredJournal(db, table).entries():
            replay.step(entry)
        places = db.execute("SELECT number, state FROM places WHERE table_id = ? AND state IS NOT NULL", (table,))
        elsewhere = {number: codec.place_from(text) for number, text in places if number != replay.state.place}
        folded = replay.state, {number: there for number, (there, _) in replay.elsewhere.items()}
        return (
            None if folded == (codec.STATE.validate_json(state), elsewhere) else "its state does not match its journal"
        )
    except (ValidationError, LookupError, ValueError, sqlite3.OperationalError):
        return "an entry or its state cannot be read"


def audit(path: Path) -> int:
    """Returns how many tables were read. Raises StorageError for the first damage found."""
    with database.in_present_format(path) as readable, database.snapshot(readable) as db:
        verdict = db.execute("PRAGMA integrity_check(1)").fetchone()[0]
        tables = db.execute("SELECT table_id, max(channel) FROM places GROUP BY table_id").fetchall()
        for table, channel in tables if verdict == "ok" else ():
            (state,) = db.execute("SELECT CAST(state AS BLOB) FROM tables WHERE id = ?", (table,)).fetchone()
            if fault := _fault(db, table, state):
                verdict = f"in channel {channel}, {fault}"
                break
    if verdict != "ok":
        raise StorageError(f"{path} is damaged: {verdict}. Put a backup in its place with: rollnote restore FILE")
    return len(tables)
