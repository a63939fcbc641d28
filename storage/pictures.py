"""The addresses of characters' pictures that are on the bot's own cards."""

from engine.base.ids import TableId
from storage.database import Connection
from storage.statements import Statements


def address(db: Connection, table: TableId, name: str) -> str | None:
    row = db.execute("SELECT address FROM pictures WHERE table_id = ? AND name = ?", (table, name)).fetchone()
    return row[0] if row else None


def keep(table: TableId, name: str, message: int, address: str) -> Statements:
    yield (
        "REPLACE INTO pictures SELECT id, ?, ?, ? FROM tables WHERE id = ? AND is_placed",
        (name, message, address, table),
    )


def is_on(db: Connection, message: int) -> bool:
    return db.execute("SELECT 1 FROM pictures WHERE message = ?", (message,)).fetchone() is not None


def drop_on(message: int) -> Statements:
    yield "DELETE FROM pictures WHERE message = ?", (message,)


def drop_all(table: TableId) -> Statements:
    yield "DELETE FROM pictures WHERE table_id = ?", (table,)
