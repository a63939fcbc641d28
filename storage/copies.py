"""Posted copies of the notes, and the messages that are to be deleted because they hold removed words."""

from collections.abc import Iterable

from engine.base.ids import ChannelId, ChapterId, TableId
from storage.database import Connection
from storage.statements import Statements


def remember(table: TableId, chapter: ChapterId, channel: ChannelId, messages: Iterable[int]) -> Statements:
    return (("INSERT OR IGNORE INTO copies VALUES (?, ?, ?, ?)", (table, chapter, each, channel)) for each in messages)


def out_of_reach(db: Connection, table: TableId) -> list[tuple[ChapterId, ChannelId]]:
    """The chapters that have running notes or a copy in a channel where the bot cannot post."""
    query = (
        "SELECT chapter, channel FROM copies JOIN places USING (table_id, channel) WHERE table_id = ?1 "
        "AND NOT can_post "
        "UNION SELECT chapter, channel FROM pages JOIN chapters c USING (table_id, chapter) "
        "JOIN places p ON p.table_id = ?1 AND p.number = c.place WHERE c.table_id = ?1 AND messages != '[]' "
        "AND NOT can_post"
    )
    return db.execute(query, (table,)).fetchall()


def discard(channel: ChannelId, messages: Iterable[int]) -> Statements:
    return (("INSERT OR IGNORE INTO discards VALUES (?, ?)", (channel, message)) for message in messages)


def discard_copies(table: TableId, chapter: ChapterId, since: int = 0) -> Statements:
    """Those that were posted after the message `since`."""
    where = "FROM copies WHERE table_id = ? AND chapter = ? AND message > ?"
    yield f"INSERT OR IGNORE INTO discards SELECT channel, message {where}", (table, chapter, since)
    yield f"DELETE {where}", (table, chapter, since)


def discard_all_notes(table: TableId) -> Statements:
    yield "INSERT OR IGNORE INTO discards SELECT channel, message FROM copies WHERE table_id = ?", (table,)
    yield (
        "INSERT OR IGNORE INTO discards SELECT channel, json_extract(value, '$[0]') "
        "FROM pages JOIN chapters c USING (table_id, chapter) JOIN places p ON p.table_id = ?1 AND p.number = c.place, "
        "json_each(messages) WHERE c.table_id = ?1 AND p.gone_at IS NULL AND json_extract(value, '$[0]')",
        (table,),
    )


def next_discard(db: Connection, after: ChannelId) -> tuple[ChannelId, int] | None:
    """The newest goes first, since that is the one that is pinned and in sight."""
    query = "SELECT channel, message FROM discards WHERE channel > ? ORDER BY channel, message DESC LIMIT 1"
    found: tuple[ChannelId, int] | None = db.execute(query, (after,)).fetchone()
    return found


def discarded(channel: ChannelId, message: int | None = None) -> Statements:
    """With no message, gives up on the whole channel."""
    yield "DELETE FROM discards WHERE channel = ?1 AND (?2 IS NULL OR message = ?2)", (channel, message)
