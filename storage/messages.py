"""The one record of the public messages that show a journal, and of what is still to be sent, changed or deleted.

A message is stale while `wanted` is above `shown`. A play raises `wanted` in its own transaction, and whoever brings
the message up to date sets `shown` to the `wanted` that they drew it for.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Literal

from engine.base.ids import ChannelId, ChapterId, EntryId, TableId
from engine.events.oracles import QUOTES
from storage.database import Connection
from storage.places import LIVE
from storage.statements import Statements

# | Kind     | Is                                                   | Key              | Part                   |
# | page     | A page of notes or of the notebook                   | Its first entry  | Counted from 0         |
# | contents | A campaign's contents page                           | 0                | 0                      |
# | card     | A play's card, which goes if the play is undone      | Its entry        | Counted from 0         |
# | speech   | The same, under a character's own name               | Its entry        | 0                      |
# | reply    | Any other card of a play, which stays as it was sent | The last entry   | Its id                 |
# | ping     | A ping or a reminder, which goes once it is answered | The last entry   | Its id                 |
# | copy     | Notes that were posted once, and are not kept up     | Its id           | 0                      |
# | news     | A play that its channel has yet to be told of        | The last entry   | The id of its request  |
# | gone     | A message that is to be deleted                      | Its id           | 0                      |
Kind = Literal["page", "contents", "card", "speech", "reply", "ping", "copy", "news", "gone"]

# The order of delivery, as the index `messages_stale` has it.
REMOVALS, NEWS, PAGES, CARDS = range(4)
_RANK = (
    "CASE WHEN is_urgent OR kind = 'gone' THEN 0 WHEN kind = 'news' THEN 1 WHEN kind IN ('page', 'contents') THEN 2 "
    "ELSE 3 END"
)
_STALE = "messages INDEXED BY messages_stale WHERE wanted > shown"
_WITH_CONTROLS = "messages INDEXED BY messages_with_controls"
_KEY = "table_id = ? AND kind = ? AND key = ?"
_PASSAGE = (
    "SELECT ?2 AS n UNION ALL "
    "SELECT n FROM entries INDEXED BY entries_amending WHERE table_id = ?1 AND anchor = ?2 AND anchor != n"
)
# No play that holds words has more entries than this.
_LONGEST_PLAY = 64


@dataclass(slots=True)
class Message:
    """One row. It is never changed in place, and is only not frozen since that would triple the cost of reading one."""

    table_id: TableId
    kind: Kind
    key: int
    part: int
    channel: ChannelId
    # Discord's id, or 0 while it is not posted.
    id: int = 0
    # A page's or a copy's.
    chapter: ChapterId = 0
    # A play's messages show the entries from this one to their key.
    first: EntryId = 0
    # The game whose live controls it holds.
    controls: str = ""
    has_picture: bool = False
    wanted: int = 0
    shown: int = 0
    # Of what it shows now, or 0 if that is not known.
    checksum: int = 0
    # It shows words or a picture that have been removed.
    is_urgent: bool = False
    # The id of the message that was pinned for this key.
    pinned: int = 0
    pin_refused: bool = False
    # How often it has had to be posted afresh, or its deletion has been refused.
    tries: int = 0
    # No message that was posted for this key is older than this time.
    at: int = 0
    # Whom news or a ping is for. A message that is to be deleted has the kind that it was.
    body: str = ""

    @property
    def rank(self) -> int:
        if self.is_urgent or self.kind == "gone":
            return REMOVALS
        return {"news": NEWS, "page": PAGES, "contents": PAGES}.get(self.kind, CARDS)


_NAMES = [each.name for each in fields(Message)]
_COLUMNS = ", ".join(_NAMES)
_row = attrgetter(*_NAMES)
_PUT = f"REPLACE INTO messages ({_COLUMNS}) VALUES ({', '.join('?' * len(_NAMES))})"


def _found(db: Connection, source: str, *values: object) -> list[Message]:
    return [Message(*row) for row in db.execute(f"SELECT {_COLUMNS} FROM {source}", values)]


def parts(db: Connection, table: TableId, kind: Kind, key: int) -> list[Message]:
    """Lists the messages of one key, in order."""
    return _found(db, f"messages WHERE {_KEY} ORDER BY part", table, kind, key)


def one(db: Connection, table: TableId, kind: Kind, key: int, part: int = 0) -> Message | None:
    return next(iter(_found(db, f"messages WHERE {_KEY} AND part = ?", table, kind, key, part)), None)


def of_kind(db: Connection, table: TableId, kind: Kind) -> list[Message]:
    return _found(db, "messages WHERE table_id = ? AND kind = ?", table, kind)


def with_id(db: Connection, id: int) -> list[Message]:
    return _found(db, "messages INDEXED BY messages_by_id WHERE id != 0 AND id = ?", id)


def with_controls(db: Connection, table: TableId, channel: ChannelId, game: str) -> list[Message]:
    where = "controls != '' AND channel = ? AND table_id = ? AND controls = ?"
    return _found(db, f"{_WITH_CONTROLS} WHERE {where}", channel, table, game)


def next_stale(db: Connection, channel: ChannelId, ranks: Collection[int], but: Collection[Kind]) -> Message | None:
    """Finds the message that a channel should have next, among some ranks and leaving out some kinds."""
    if not ranks:
        # SQLite finds no plan for an empty list with a named index.
        return None
    kinds = ", ".join(f"'{kind}'" for kind in but)
    where = f"channel = ? AND {_RANK} IN ({', '.join(map(str, ranks))}) AND kind NOT IN ({kinds})"
    order = f"{_RANK}, CASE WHEN id THEN -key ELSE key END"
    return next(iter(_found(db, f"{_STALE} AND {where} ORDER BY {order} LIMIT 1", channel)), None)


def has_stale(db: Connection, channel: ChannelId) -> bool:
    return db.execute(f"SELECT 1 FROM {_STALE} AND channel = ?", (channel,)).fetchone() is not None


def still_to_post(db: Connection, channel: ChannelId) -> list[Message]:
    """Lists the stale keys for which the bot may have posted something that is not on record."""
    return _found(db, f"{_STALE} AND channel = ? AND kind IN ('news', 'page', 'contents')", channel)


def stale_channels(db: Connection, table: TableId | None = None) -> list[ChannelId]:
    """Lists the channels where there is something to do that the bot may do, for one table or for all."""
    in_reach = f"SELECT 1 FROM places p WHERE p.channel = messages.channel AND can_post AND {LIVE}"
    query = f"SELECT DISTINCT channel FROM {_STALE} AND (?1 IS NULL OR table_id = ?1)"
    return [row[0] for row in db.execute(f"{query} AND (kind = 'gone' OR is_urgent OR EXISTS ({in_reach}))", (table,))]


def removals_left(db: Connection, table: TableId) -> dict[ChannelId, int]:
    """Counts, in each channel, a table's messages that still show what has been removed."""
    query = f"SELECT channel, count(*) FROM {_STALE} AND table_id = ? AND id AND {_RANK} = 0 GROUP BY channel"
    return dict(db.execute(query, (table,)).fetchall())


def put(messages: Iterable[Message]) -> Statements:
    """Saves messages as they are given. Read them and call this under their table's lock."""
    return ((_PUT, _row(message)) for message in messages)


def drop(messages: Iterable[Message]) -> Statements:
    """Takes messages off the record, and leaves the channel as it is."""
    query = f"DELETE FROM messages WHERE {_KEY} AND part = ?"
    return ((query, (each.table_id, each.kind, each.key, each.part)) for each in messages)


def to_delete(table: TableId, channel: ChannelId, id: int, was: str = "") -> Message:
    """Makes the row by which a message is deleted."""
    return Message(table, "gone", id, 0, channel, id, wanted=1, body=was)


def delete_where(where: str, values: tuple[object, ...]) -> Statements:
    """Takes some messages off the record, and has them deleted from their channels."""
    yield (
        "INSERT OR IGNORE INTO messages (table_id, kind, key, channel, id, wanted, body) "
        f"SELECT table_id, 'gone', id, channel, id, 1, kind FROM messages WHERE kind != 'gone' AND id AND {where}",
        values,
    )
    yield f"DELETE FROM messages WHERE kind != 'gone' AND {where}", values


def delete(message: Message) -> Statements:
    return delete_where(f"{_KEY} AND part = ?", (message.table_id, message.kind, message.key, message.part))


def delete_all(table: TableId) -> Statements:
    return delete_where("table_id = ?", (table,))


def delete_copies(table: TableId, chapter: ChapterId, since: int = 0) -> Statements:
    """Deletes the posted copies of a chapter's notes that came after the message `since`."""
    return delete_where("table_id = ? AND kind = 'copy' AND key > ? AND chapter = ?", (table, since, chapter))


def remove_chapter(table: TableId, chapter: ChapterId) -> Statements:
    """Deletes the cards of a chapter's plays, and any posted copies of its notes."""
    entries = "SELECT n FROM entries WHERE table_id = ?1 AND chapter = ?2"
    where = f"table_id = ?1 AND kind IN ('card', 'speech', 'reply') AND key IN ({entries})"
    yield from delete_where(where, (table, chapter))
    yield from delete_copies(table, chapter)


def delete_contents(table: TableId) -> Statements:
    return delete_where("table_id = ? AND kind = 'contents'", (table,))


def forget_table(table: TableId) -> Statements:
    yield "DELETE FROM messages WHERE table_id = ? AND kind != 'gone'", (table,)


def forget_channel(channel: ChannelId) -> Statements:
    """Gives up the deletions in a channel that has gone."""
    yield f"DELETE FROM {_STALE} AND channel = ? AND kind = 'gone'", (channel,)


def expire_news(before: int) -> Statements:
    yield f"DELETE FROM {_STALE} AND kind = 'news' AND at < ?", (before,)


def leave_channel(table: TableId, channel: ChannelId) -> Statements:
    """Stops keeping up a table's messages in a channel. Its pages become copies, which a removal can still delete."""
    here = "table_id = ?1 AND channel = ?2"
    yield (
        "INSERT OR IGNORE INTO messages (table_id, kind, key, channel, id, chapter) "
        f"SELECT table_id, 'copy', id, channel, id, chapter FROM messages WHERE {here} AND kind = 'page' AND id",
        (table, channel),
    )
    yield f"DELETE FROM messages WHERE {here} AND kind IN ('page', 'news')", (table, channel)


def mark(table: TableId, kind: Kind) -> Statements:
    """Marks every message of a kind as stale."""
    yield "UPDATE messages SET wanted = wanted + 1 WHERE table_id = ? AND kind = ?", (table, kind)


def forget_checksums(channel: ChannelId | None = None) -> Statements:
    """Forgets what each stale message shows, with the other parts of its page, in one channel or in all."""
    stale = f"SELECT table_id, kind, key FROM {_STALE} AND (?1 IS NULL OR channel = ?1)"
    yield f"UPDATE messages SET checksum = 0 WHERE (table_id, kind, key) IN ({stale}) AND checksum", (channel,)


def mark_again(message: Message) -> Statements:
    key = (message.table_id, message.kind, message.key, message.part)
    yield f"UPDATE messages SET wanted = wanted + 1 WHERE {_KEY} AND part = ?", key


def mark_contents_with(channel: ChannelId) -> Statements:
    """Marks the contents page of the table that a channel is part of."""
    tables = "SELECT table_id FROM places WHERE channel = ? AND is_in"
    yield f"UPDATE messages SET wanted = wanted + 1 WHERE table_id IN ({tables}) AND kind = 'contents'", (channel,)


def mark_controls(channel: ChannelId, *, only_on_pages: bool = False) -> Statements:
    """Marks whatever holds the story's controls."""
    where = "controls != '' AND channel = ? AND controls = 'story' AND (kind = 'page' OR NOT ?)"
    yield f"UPDATE {_WITH_CONTROLS} SET wanted = wanted + 1 WHERE {where}", (channel, only_on_pages)


def mark_adventures_left(since: int, until: int) -> Statements:
    """Marks the live page of each adventure that was last played between two times."""
    tables = "SELECT id FROM tables WHERE played_at > ? AND played_at <= ? AND instr(state, '\"adventure\":{')"
    where = f"controls != '' AND kind = 'page' AND table_id IN ({tables})"
    yield f"UPDATE {_WITH_CONTROLS} SET wanted = wanted + 1 WHERE {where}", (since, until)


def retire_controls(channel: ChannelId, game: str) -> Statements:
    where = "controls != '' AND channel = ? AND controls = ?"
    yield f"UPDATE {_WITH_CONTROLS} SET controls = '', wanted = wanted + 1 WHERE {where}", (channel, game)


def mark_passage(table: TableId, anchor: EntryId) -> Statements:
    """Marks the cards of a passage: its line's, and those of any additions that stand apart."""
    where = f"table_id = ?1 AND kind IN ('card', 'speech') AND key IN ({_PASSAGE})"
    yield f"UPDATE messages SET wanted = wanted + 1 WHERE {where}", (table, anchor)


def quoting(column: str) -> str:
    """Gives a query for a column of the entries that quote from the passage ?2 of the table ?1."""
    return (
        f"SELECT {column} FROM refs r CROSS JOIN entries USING (table_id, n) "
        f"WHERE r.table_id = ?1 AND r.kind = '{QUOTES}' AND r.subject IN ({_PASSAGE})"
    )


def mark_removed(table: TableId, anchor: EntryId) -> Statements:
    """Marks as urgent every message of a play that shows, or quotes, a passage that has lost some words."""
    showing = (
        f"SELECT m.kind, m.key, m.part FROM ({_PASSAGE} UNION ALL {quoting('n')}) e CROSS JOIN messages m "
        "ON m.table_id = ?1 AND m.kind IN ('card', 'speech', 'reply', 'news') "
        f"AND m.key BETWEEN e.n AND e.n + {_LONGEST_PLAY} AND m.first <= e.n"
    )
    where = f"table_id = ?1 AND (kind, key, part) IN ({showing})"
    yield f"UPDATE messages SET wanted = wanted + 1, is_urgent = 1 WHERE {where}", (table, anchor)


def mark_pictures_removed(table: TableId) -> Statements:
    """Marks as urgent every message that has a character's picture, since it is not known whose each one is."""
    yield "UPDATE messages SET wanted = wanted + 1, is_urgent = 1 WHERE table_id = ? AND has_picture", (table,)


def pin_again(table: TableId, channel: ChannelId) -> Statements:
    where = "table_id = ? AND kind IN ('page', 'contents') AND channel = ? AND part = 0 AND pin_refused"
    yield f"UPDATE messages SET pin_refused = 0, wanted = wanted + 1 WHERE {where}", (table, channel)
