"""Putting on record what has been sent, by the loop or in answer to a request.

Nothing is locked while a request is on its way. So each of these reads the record again under the table's lock, and
works out what to save from whatever has happened meanwhile.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.services.channel.looks import Fitting
from bot.services.channel.requests import checksum
from bot.services.play.announcing import Announcement
from bot.services.play.news import News
from bot.ui import pictures
from bot.ui.card import Card
from storage import messages
from storage.database import Connection
from storage.messages import Message
from storage.statements import Statement, Statements
from storage.tables import TableRecord


@dataclass(slots=True)
class Answer:
    """What has been sent in public for one request, or for one piece of news."""

    record: TableRecord
    # None if nothing was played, as when a battle is shown again.
    play: Announcement | None = None
    news: Message | None = None
    fitting: Fitting = field(default_factory=Fitting)
    # Each card with the id of its message.
    sent: list[tuple[Card, int]] = field(default_factory=list)
    # False if the request ended before it had tried to send anything.
    was_tried: bool = False
    # A request failed in such a way that Discord may have taken it all the same.
    is_in_doubt: bool = False
    # It was found in the channel, and may no longer be true.
    is_unseen: bool = False


def _stale(message: Message) -> Message:
    return replace(message, wanted=message.wanted + 1)


def _to_delete(message: Message) -> Message:
    return messages.to_delete(message.table_id, message.channel, message.id, message.kind)


def _save(was: Sequence[Message], now: Sequence[Message]) -> list[Statement]:
    """Replaces some rows with others, and has each message that is left with no row deleted."""
    keys = {(each.kind, each.key, each.part) for each in now}
    ids = {each.id for each in now}
    dropped = [each for each in was if (each.kind, each.key, each.part) not in keys]
    deleted = [_to_delete(each) for each in was if each.id and each.id not in ids]
    return [*messages.drop(dropped), *messages.put([*now, *deleted])]


def page_shown(db: Connection, before: Sequence[Message], after: Sequence[Message]) -> list[Statement]:
    """Saves a page's messages. `before` is how they stood when it was drawn."""
    head = before[0]
    present = messages.parts(db, head.table_id, head.kind, head.key)
    ids = [each.id for each in present]
    has_changed = [(each.id, each.checksum) for each in present] != [(each.id, each.checksum) for each in before]
    if not present or (has_changed and max(ids) > max(each.id for each in after)):
        # The page has gone, or a newer copy has taken its place.
        known = {*ids, *(each.id for each in before)}
        return list(messages.put(_to_delete(each) for each in after if each.id and each.id not in known))
    is_urgent = present[0].is_urgent and present[0].wanted > after[0].shown
    tries = max(present[0].tries, after[0].tries) + any(id and id not in (each.id for each in after) for id in ids)
    saved = [replace(after[0], wanted=present[0].wanted, is_urgent=is_urgent, tries=tries), *after[1:]]
    if has_changed and any(each.id in ids for each in after):
        # Two requests have edited one message, and it is not known which came last.
        saved = [replace(each, checksum=0) for each in saved]
        saved[0] = _stale(saved[0])
    return _save(present, saved)


def single_shown(db: Connection, before: Message, after: Message | None, *, is_there: bool) -> list[Statement]:
    """Saves a message that has been edited, or with no `after` is to be deleted or was not there."""
    present = messages.one(db, before.table_id, before.kind, before.key, before.part)
    if present is None or present.id != before.id:
        return []
    if after is None:
        return _save([present], []) if is_there else list(messages.drop([present]))
    if present.checksum != before.checksum:
        return list(messages.put([_stale(replace(present, checksum=0))]))
    is_urgent = present.is_urgent and present.wanted > before.wanted
    return list(messages.put([replace(present, shown=before.wanted, checksum=after.checksum, is_urgent=is_urgent)]))


def unrecorded_found(db: Connection, record: TableRecord, found: Mapping[int, str]) -> list[Statement]:
    """Has some messages deleted, each with the kind that it was. What they were meant to be gets a new nonce."""
    channel = record.place.channel
    pending = [replace(each, tries=each.tries + 1) for each in messages.still_to_post(db, channel)]
    deleted = [messages.to_delete(record.id, channel, id, was) for id, was in found.items()]
    return list(messages.put([*pending, *deleted]))


def _row_for(answer: Answer, card: Card, id: int, taken: Sequence[Message]) -> Message:
    record = answer.record
    last = record.table.state.entry
    entries = answer.play.view.entries if answer.play else ()
    first = entries[0].n if entries else last + 1
    key = entries[-1].n if entries else last
    play_ping = answer.play.ping if answer.play else None
    row = Message(record.id, "reply", key, id, record.place.channel, id, first=first, controls=card.live_row)
    row = replace(row, has_picture=card.picture is not None, checksum=0 if card.keeps_text else checksum(card))
    if card.pings and answer.news and (card.blocks or card.keeps_text or card is play_ping):
        row = replace(row, body=answer.news.body)
    if card is play_ping and answer.news:
        return replace(row, kind="ping", key=answer.news.key, first=answer.news.first)
    own = replace(row, kind="speech" if card.is_spoken else "card", key=card.entry, part=card.part)
    is_taken = any((each.kind, each.key, each.part) == (own.kind, own.key, own.part) for each in taken)
    return replace(own, first=min(first, card.entry)) if card.entry and not is_taken else row


def _take_controls(db: Connection, answer: Answer, rows: list[Message], game: str) -> list[Message]:
    """Leaves a game's controls on one message: that of the latest play. Returns the older rows that lose them."""
    holders = messages.with_controls(db, answer.record.id, answer.record.place.channel, game)
    others = [each for each in holders if all(each.id != row.id for row in rows)]
    is_late = any(each.kind != "page" and each.key > answer.record.table.state.entry for each in others)
    takers = [at for at, row in enumerate(rows) if row.controls == game]
    for at in takers if is_late else takers[:-1]:
        rows[at] = _stale(replace(rows[at], controls=""))
    return [] if is_late else [_stale(replace(each, controls="")) for each in others]


def _is_replaced(older: Message, answer: Answer) -> bool:
    """Says whether a card that has lost its controls is to go altogether."""
    return older.kind == "reply" and any(0 < card.replaces_since <= older.key for card, _ in answer.sent)


def _left_to_send(answer: Answer, news: Message) -> Message | None:
    """Gives some news without what has just been sent of it, or None if that is all of it."""
    play = answer.play
    assert play
    told = News.read(news.body)
    public = [card for card in play.cards if not card.private]
    lacks_card = bool(public) and not any(card.entry == public[-1].entry for card, _ in answer.sent)
    pinged = {user for card, _ in answer.sent for user in card.pings}
    if answer.was_tried:
        lacks_ping = play.ping is not None and not pinged.issuperset(play.ping.pings)
    else:
        lacks_ping = bool(told.pinged or told.invited)
    if not (lacks_card or lacks_ping):
        return None
    return replace(news, body=replace(told, needs_card=told.needs_card and lacks_card).written())


def _page_sent(db: Connection, answer: Answer, *, stays_stale: bool) -> list[Statement]:
    before = answer.fitting.page
    head = replace(before[0], controls="story", shown=before[0].wanted - stays_stale)
    sent = [(card, id) for card, id in answer.sent if card.is_a_page]
    if not sent or (answer.play and len(sent) < sum(card.is_a_page for card in answer.play.cards)):
        # The loop will bring the copy that is on record up to date.
        return list(messages.put(_to_delete(replace(head, id=id)) for _, id in sent))
    after = [replace(head, id=id, checksum=checksum(card)) for card, id in sent]
    after[1:] = [
        replace(each, part=at, controls="", wanted=0, shown=0, pinned=0) for at, each in enumerate(after[1:], 1)
    ]
    holders = messages.with_controls(db, head.table_id, head.channel, "story")
    older = (each for each in holders if (each.kind, each.key) != (head.kind, head.key))
    return [*messages.put(_stale(replace(each, controls="")) for each in older), *page_shown(db, before, after)]


def _rows_sent(answer: Answer, present: TableRecord, *, is_urgent: bool) -> list[Message]:
    """Makes a row for each card but a page. It is stale if what it shows may have changed since it was drawn."""
    has_moved_on = is_urgent or present.table.state.entry > answer.record.table.state.entry
    rows: list[Message] = []
    for card, id in answer.sent:
        if not card.is_a_page:
            row = _row_for(answer, card, id, rows)
            may_have_changed = answer.is_unseen or (has_moved_on and (row.kind != "reply" or row.controls or is_urgent))
            rows.append(_stale(replace(row, is_urgent=is_urgent)) if may_have_changed else row)
    if answer.fitting.page:
        return [_stale(replace(row, controls="")) if row.controls == "story" else row for row in rows]
    return rows


def _cards_sent(db: Connection, answer: Answer, rows: list[Message]) -> list[Statement]:
    """Saves the rows of an answer's cards, in place of any that they supersede."""
    games = {row.controls for row in rows} - {""}
    retired = [each for game in games for each in _take_controls(db, answer, rows, game)]
    # A message that was edited in place is on record already, perhaps under another key.
    replaced = [each for row in rows for each in messages.with_id(db, row.id) if each.kind not in ("page", "gone")]
    replaced += filter(None, (messages.one(db, row.table_id, row.kind, row.key, row.part) for row in rows))
    outdated = [each for each in retired if _is_replaced(each, answer)]
    return _save([*replaced, *outdated], [*rows, *(each for each in retired if each not in outdated)])


def _cards_changed(db: Connection, play: Announcement, record: TableRecord, rows: list[Message]) -> Statements:
    """Marks the cards that are untrue now that a play's own have been sent."""
    for entry in play.view.entries:
        stands_apart = entry.anchor != entry.n and any((row.kind, row.key) == ("card", entry.n) for row in rows)
        if stands_apart and (line := messages.one(db, record.id, "card", entry.anchor)):
            # The line's card may have been drawn with this addition, before it had a card of its own.
            yield from messages.mark_again(line)
    for row in rows if play.command is None else ():
        late = play.view.journal.entry(row.key) if row.kind == "card" else None
        if late and play.view.journal.passage(late)[-1].n > late.n:
            # A late card is drawn with all that was added to it since, and some of that may have a card of its own.
            yield from messages.mark_again(row)
    if play.command is None and not any(row.controls for row in rows):
        # A late card has no controls, so whichever card has them must show the present ones.
        yield from messages.mark_controls(record.place.channel)


def answered(db: Connection, answer: Answer, present: TableRecord | None, *, is_doubtful: bool) -> list[Statement]:
    """Saves what an answer has sent, and whatever of its news it has not.

    While a channel `is_doubtful`, its page stays stale, so that another crash still has the channel looked through.
    """
    record = answer.record
    if present is None or present.id != record.id:
        # The table was erased, or the channel left it, while this was on its way.
        return list(messages.put(messages.to_delete(record.id, record.place.channel, id) for _, id in answer.sent))
    news = answer.news and messages.one(db, record.id, "news", answer.news.key, answer.news.part)
    rows = _rows_sent(answer, present, is_urgent=bool(news and news.is_urgent))
    write = _cards_sent(db, answer, rows)
    if answer.fitting.page:
        # A page links to a picture that was sent with it, whose id was not known when the page was drawn.
        lacks_a_link = any(pictures.by_itself(card) for card, _ in answer.sent)
        write += _page_sent(db, answer, stays_stale=is_doubtful or lacks_a_link)
    if answer.play:
        write += _cards_changed(db, answer.play, record, rows)
    if news:
        left = _left_to_send(answer, news)
        write += messages.put([left]) if left else messages.drop([news])
    return write
