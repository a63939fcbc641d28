"""Keeping the messages of single plays true: an outcome joins its line, and a row of controls goes once it is spent."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import discord

from bot import wire
from bot.errors import describe
from bot.services.background import Background
from bot.services.live import live_messages
from bot.services.live.pacing import Pace, Pacer
from bot.services.play.tables import TableService
from bot.story.view import TableView
from bot.ui.card import Card
from bot.ui.look import paged
from engine.base.ids import ChannelId, EntryId, TableId
from storage import cards
from storage.store import NotSaved
from storage.tables import Place, TableRecord

log = logging.getLogger(__name__)

# Discord allows about five edits in five seconds in each channel, and the notes need some of those.
REQUESTS = 3


class LiveCards:
    def __init__(self, client: discord.Client, tables: TableService, background: Background, pause: float) -> None:
        self._client = client
        self._tables = tables
        self._pacer = Pacer(background, pause, self._deliver)
        # The card of an entry as it now stands, with the live controls or without. None if it has been undone.
        self.draw: Callable[[TableView, EntryId, bool], Card | None] | None = None

    async def remember(self, record: TableRecord, sent: Sequence[tuple[Card, int]]) -> None:
        """`sent` has each public card with the id of its message."""
        place = record.table.state.place
        kept = [(id, card.entry, card.live_row) for card, id in sent if card.entry or card.live_row]
        if kept and record.is_stored and not record.is_joining:
            with suppress(NotSaved):
                await self._tables.store.write(each for card in kept for each in cards.keep(record.id, place, *card))
            self.wake(record)

    def wake(self, record: TableRecord) -> None:
        if record.place.can_post and self._tables.store.read(cards.behind, record.id, record.table.state.place):
            self._pacer.wake(record.place.channel)

    def wake_all(self, table: TableId | None = None) -> None:
        self._pacer.sweep(partial(self._tables.store.read, cards.channels_behind, table), table)

    async def _deliver(self, channel: ChannelId, pace: Pace) -> None:
        try:
            while pace.requests < REQUESTS and (found := await self._behind(channel)):
                pace.requests += 1
                await self._show(*found)
            pace.failures, pace.again = 0, pace.again or pace.requests == REQUESTS
        except (*wire.FAILURES, NotSaved) as error:
            log.warning("A card in channel %s is behind: %s", channel, describe(error))
            pace.failed(error)

    async def _behind(self, channel: ChannelId) -> tuple[TableRecord, cards.Posted] | None:
        async with self._tables.holding(Place(channel)) as record:
            if not (record and record.place.is_in_reach):
                return None
            posted = self._tables.store.read(cards.behind, record.id, record.table.state.place)
        return (record, posted) if posted else None

    async def _show(self, record: TableRecord, posted: cards.Posted) -> None:
        channel = self._client.get_partial_messageable(record.place.channel)
        card = Card(keeps_text=True)
        if (posted.entry or posted.live_row) and self.draw:
            if (drawn := self.draw(self._tables.view(record), posted.entry, bool(posted.live_row))) is None:
                with suppress(discord.NotFound):
                    await channel.get_partial_message(posted.message).delete()
                await self._tables.store.write(cards.forget(record.id, posted.message))
                return
            card = paged(drawn)[0]
        try:
            is_there = await live_messages.edit(channel, card, posted.message)
        except discord.HTTPException as error:
            if error.code not in live_messages.UNACCEPTABLE:
                raise
            is_there = False
        is_kept = is_there and (posted.entry or posted.live_row)
        await self._tables.store.write(
            cards.shown(record.id, posted) if is_kept else cards.forget(record.id, posted.message)
        )
