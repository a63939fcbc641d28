"""The addresses of characters' pictures that are on the bot's own cards."""

from engine.base.ids import ChannelId, TableId
from storage.database import Connection
from storage.statements import Statements


def address(db: Connection, table: TableId, name: str) -> str | None:
    row = db.execute("SELECT address FROM pictures WHERE table_id = ? AND name = ?", (table, name)).fetchone()
    return row[0] if row else None


def keep(table: TableId, name: str, channel: ChannelId, message: int, address: str) -> Statements:
    yield (
        "REPLACE INTO pictures SELECT id, ?, ?, ?, ? FROM tables WHERE id = ? AND is_placed",
        (name, message, address, channel, table),
    )


def is_on(db: Connection, message: int) -> bool:
    return db.execute("SELECT 1 FROM pictures WHERE message = ?", (message,)).fetchone() is not None


def drop_on(message: int) -> Statements:
    yield "DELETE FROM pictures WHERE message = ?", (message,)


def drop_all(table: TableId) -> Statements:
    yield "DELETE FROM pictures WHERE table_id = ?", (table,)


def drop_in(channel: ChannelId) -> Statements:
    """A channel's threads go with it. So does any picture of their tables whose channel is not known."""
    gone = "FROM places WHERE channel = ?1 AND is_in OR parent = ?1"
    yield f"DELETE FROM pictures WHERE channel IN (SELECT ?1 UNION SELECT channel {gone})", (channel,)
    yield f"DELETE FROM pictures WHERE channel = 0 AND table_id IN (SELECT table_id {gone})", (channel,)
