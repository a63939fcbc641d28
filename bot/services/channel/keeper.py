"""The loop that keeps each channel true, and the way in for whatever answers a request."""

import logging
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from functools import partial

import discord
from cachetools import LRUCache

from bot import languages, wire
from bot.errors import describe
from bot.services.background import Background, now
from bot.services.channel import records, recovery
from bot.services.channel.delivery import Delivery
from bot.services.channel.drawing import Drawings
from bot.services.channel.late_news import LateNews
from bot.services.channel.looks import Looks
from bot.services.channel.pacing import Pace, Pacer
from bot.services.channel.records import Answer
from bot.services.channel.requests import Requests, checksum
from bot.services.channel.speakers import Speakers
from bot.services.play.announcing import FollowUps
from bot.services.play.tables import TableService
from bot.ui.card import Card
from engine.base.ids import ChannelId, ChapterId, TableId
from engine.base.language import hold_language
from storage import absence, messages, pages
from storage.messages import CARDS, NEWS, PAGES, REMOVALS, Kind, Message
from storage.store import NotSaved
from storage.tables import Place, TableRecord

log = logging.getLogger(__name__)

NO_RIGHT = (50001, 50013)
PLACE_GONE = (10003, 10004)
_POSTING: tuple[Kind, ...] = ("news", "page", "contents")
# After so many removals in a row, one other message has a turn, so that a long erase does not stall a new game.
REMOVALS_IN_A_ROW = 5
# The part of the pause for which the record of a message waits, to share another table's commit.
PATIENCE = 0.01


class ChannelKeeper:
    def __init__(
        self, client: discord.Client, tables: TableService, background: Background, follow_ups: FollowUps, pause: float
    ) -> None:
        self._client = client
        self._tables = tables
        self._store = tables.store
        self.speakers = Speakers(client)
        self._drawings = Drawings(tables, follow_ups)
        self.registry = self._drawings.registry
        self._requests = Requests(client, self.speakers)
        self._pacer = Pacer(background, pause, lambda id: self._store.read(messages.has_stale, id), self._work)
        self._delivery = Delivery(tables, self._drawings, self._requests, self._pacer.spend, pause * PATIENCE)
        self.looks = Looks(tables, self._drawings)
        self._news = LateNews(tables, self._drawings, self.looks, self._requests, self._delivery)
        # How many requests in each channel have saved a play, or may be about to, and have yet to record its answer.
        self._answering = Counter[ChannelId]()
        # Where something may have been posted and not recorded. A crash leaves that only where a key is stale.
        self._doubtful = set(self._store.read(messages.stale_channels))
        # Where Discord refused a page although the bot's rights looked enough, and whether a player has been told.
        self.refused_in = LRUCache[ChannelId, bool](1_024)

    def wake(self, channel: ChannelId) -> None:
        self._pacer.wake(channel)

    def wake_all(self, table: TableId | None = None) -> None:
        """Wakes every channel that has a stale message, of one table or of any."""
        self._pacer.sweep(partial(self._store.read, messages.stale_channels, table), table)

    async def doubt_edits(self, channel: ChannelId | None = None) -> None:
        """Has stale messages edited whatever the record says that they show, in one channel or in all.

        An edit may have arrived unrecorded, and an undo would then seem to leave nothing to change.
        """
        with suppress(NotSaved):
            await self._store.write(messages.forget_checksums(channel))

    async def removals_left(self, tables: Collection[TableId], seconds: float) -> dict[ChannelId, int]:
        """Waits a little for removed words to leave the channels, and counts the messages that still show some."""

        def left() -> Counter[ChannelId]:
            return sum((Counter(self._store.read(messages.removals_left, table)) for table in tables), Counter())

        for table in tables:
            self.wake_all(table)
        await self._pacer.wait_for(left(), seconds)
        return left()

    def begin_answer(self, channel: ChannelId) -> None:
        """Has the loop leave news and pages to a request, whose reply is the first way to deliver them."""
        self._answering[channel] += 1

    def end_answer(self, channel: ChannelId) -> None:
        self._answering[channel] -= 1
        if not self._answering[channel]:
            del self._answering[channel]
        self.wake(channel)

    async def record(self, answer: Answer) -> None:
        """Puts an answer on record. Whatever of it did not reach the channel is left to the loop."""
        record = answer.record
        channel = record.place.channel
        if answer.is_in_doubt:
            self._doubtful.add(channel)
            await self.doubt_edits(channel)
        if not (record.is_stored and not record.is_joining and (answer.sent or answer.news)):
            return
        try:
            await self._delivery.save(
                record.id,
                lambda db: records.answered(
                    db, answer, self._tables.get(channel), is_doubtful=channel in self._doubtful
                ),
            )
        except NotSaved as error:
            log.warning("An answer in channel %s could not be recorded: %s", channel, describe(error))
            self._doubtful.add(channel)

    async def post(self, record: TableRecord, card: Card, request: int) -> int:
        """Posts a card that belongs to no play, puts it on record, and returns its id. Raises what the request does."""
        self.begin_answer(record.place.channel)
        try:
            id = await self._requests.post(record.place, card, str(request))
            await self.record(Answer(record, sent=[(card, id)]))
            return id
        finally:
            self.end_answer(record.place.channel)

    async def try_to_post(self, record: TableRecord, card: Card, request: int) -> int | None:
        """Does as `post`, but returns None if Discord does not take the card."""
        try:
            return await self.post(record, card, request)
        except wire.FAILURES as error:
            log.warning("A card could not be posted in channel %s: %s", record.place.channel, describe(error))
            return None

    async def keep_copy(self, record: TableRecord, chapter: ChapterId, ids: Collection[int]) -> None:
        """Records a posted copy of a chapter's notes, so that a removal can delete it."""
        rows = [Message(record.id, "copy", id, 0, record.place.channel, id, chapter) for id in ids]
        try:
            await self._store.write(messages.put(rows))
        except NotSaved as error:
            log.error("A copy of the notes in channel %s could not be recorded: %s", record.place.channel, error)

    def contents_link(self, table: TableId) -> str | None:
        """Gives a link to a campaign's contents page, if the bot keeps one up."""
        page = self._store.read(messages.one, table, "contents", 0)
        home = self._tables.get(page.channel) if page else None
        return f"{home.place.link}/{page.id}" if page and home and home.place.is_in_reach else None

    async def keep_contents(self, record: TableRecord, card: Card, id: int) -> None:
        """Makes a message the campaign's contents page, in place of any other."""
        row = Message(
            record.id, "contents", 0, 0, record.place.channel, id, wanted=1, checksum=checksum(card), at=now()
        )
        await self._delivery.save(record.id, lambda db: [*messages.delete_contents(record.id), *messages.put([row])])
        self.wake_all(record.id)

    async def delete(self, table: TableId, channel: ChannelId, ids: Collection[int]) -> None:
        """Has some of the bot's own messages deleted."""
        await self._store.write(messages.put(messages.to_delete(table, channel, id) for id in ids))
        self.wake(channel)

    def has_notes_below(self, record: TableRecord, chapter: ChapterId, message: int) -> bool:
        return self._store.read(pages.newest_message, record.id, chapter) > message

    async def _work(self, pace: Pace) -> None:
        """Delivers a channel's stale messages until none is left that may go now."""
        # A kind that Discord has refused is left until the next wake, and holds up no other.
        refused: set[Kind] = set()
        removals = 0
        has_shown_a_page = False
        has_done_any = False
        pace.is_stuck = False
        while found := await self._next(pace, refused, skips_removals=removals == REMOVALS_IN_A_ROW):
            record, row = found
            if record:
                hold_language(languages.of_game(record.table.state))
            removals = removals + 1 if row.rank == REMOVALS else 0
            requests = pace.requests
            try:
                await self._deliver(record, row, pace)
            except (*wire.FAILURES, NotSaved) as error:
                await self._note_failure(row, error)
                refused.add(row.kind)
                if wire.is_passing(error):
                    self._pacer.back_off(pace, error)
                    return
            else:
                has_done_any = True
                if row.rank == PAGES and pace.requests != requests:
                    has_shown_a_page = True
                    self.refused_in.pop(pace.channel, None)
        pace.failures = 0
        pace.is_stuck = bool(refused) and not has_done_any
        if has_shown_a_page:
            self._pacer.rest_pages(pace)

    async def _next(
        self, pace: Pace, refused: Collection[Kind], *, skips_removals: bool
    ) -> tuple[TableRecord | None, Message] | None:
        if not self._store.read(messages.has_stale, pace.channel):
            return None
        # Under the lock, or a play could be in the database and not yet in the record.
        async with self._tables.holding(Place(pace.channel)) as record:
            if record and not record.place.member:
                return None
            ranks = [REMOVALS]
            if record is None or record.place.is_in_reach:
                ranks += [NEWS, CARDS] if pace.has_room else [NEWS]
                ranks += [PAGES] if pace.has_room and not pace.are_pages_resting else []
            but = [*refused, *(_POSTING if pace.channel in self._answering else ())]
            row = self._store.read(messages.next_stale, pace.channel, ranks[1:], but) if skips_removals else None
            row = row or self._store.read(messages.next_stale, pace.channel, ranks, but)
        return (record, row) if row else None

    async def _deliver(self, record: TableRecord | None, row: Message, pace: Pace) -> None:
        if row.kind == "gone":
            await self._delivery.delete(row)
        elif not (record and record.id == row.table_id and record.place.is_in_reach):
            await self._delivery.give_up(row)
        elif row.kind in _POSTING and row.channel in self._doubtful:
            await self._recover(record)
        elif row.kind == "news":
            await self._news.announce(record, row)
        elif row.kind in _POSTING:
            await self._delivery.page(record, row, pace)
        else:
            await self._delivery.single(record, row, pace)

    async def _note_failure(self, row: Message, error: Exception) -> None:
        if not (row.kind == "gone" and wire.code_of(error) in PLACE_GONE):
            log.warning("A message in channel %s is behind: %s", row.channel, describe(error))
        if row.kind in _POSTING and wire.is_passing(error):
            self._doubtful.add(row.channel)
        if wire.is_passing(error):
            await self.doubt_edits(row.channel)
        if row.kind == "page" and wire.code_of(error) in NO_RIGHT:
            self.refused_in.setdefault(row.channel, False)
        if wire.code_of(error) in PLACE_GONE:
            await self._tables.note_absence(absence.channel_gone(row.channel, now()))

    async def _recover(self, record: TableRecord) -> None:
        channel = record.place.channel
        latest = await recovery.latest_messages(self._client, channel)
        # What a request has just sent is not on record yet. The loop is woken again when it is.
        if channel not in self._answering:
            self._doubtful.discard(channel)
            ours = [each for each in latest if each.author == self._client.user or self.speakers.is_own(each)]
            await self._news.recover(record, ours)
