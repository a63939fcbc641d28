"""Keeping each campaign's pinned contents page up to date."""

import logging
from collections.abc import Callable
from dataclasses import replace

import discord

from bot import wire
from bot.errors import describe
from bot.services.background import Background
from bot.services.live import live_messages
from bot.services.live.pacing import Pace, Pacer
from bot.services.play.tables import TableService
from bot.story.view import TableView
from bot.ui.card import Card
from engine.base.ids import TableId
from storage import campaigns
from storage.campaigns import ContentsPage
from storage.store import NotSaved
from storage.tables import Place, TableRecord

log = logging.getLogger(__name__)


class Contents:
    def __init__(self, client: discord.Client, tables: TableService, background: Background, pause: float) -> None:
        self._client = client
        self._tables = tables
        self._pacer = Pacer(background, pause, self._deliver)
        # What the page says is the business of the campaigns feature.
        self.card: Callable[[TableView], Card] | None = None

    def wake(self, table: TableId) -> None:
        self._pacer.wake(table)

    def wake_all(self) -> None:
        self._pacer.sweep(lambda: self._tables.store.read(campaigns.with_contents))

    async def _deliver(self, table: TableId, pace: Pace) -> None:
        if not (self.card and (page := self._tables.store.read(campaigns.contents_page, table))):
            return
        async with self._tables.holding(Place(page.channel)) as record:
            if not (record and record.id == table and record.place.is_in_reach):
                return
            card = self.card(self._tables.view(record))
        try:
            await self._show(record, page, card, pace)
            pace.failures = 0
        except (*wire.FAILURES, NotSaved) as error:
            log.warning("The contents page in channel %s is behind: %s", page.channel, describe(error))
            pace.failed(error)

    async def _show(self, record: TableRecord, was: ContentsPage, card: Card, pace: Pace) -> None:
        channel, page, checksum = self._client.get_partial_messageable(was.channel), was, live_messages.checksum(card)
        try:
            if page.shown != checksum:
                pace.requests += 1
                if not await live_messages.edit(channel, card, page.message):
                    page = ContentsPage(page.channel, await live_messages.post(channel, card, f"c{page.message}"))
                page = replace(page, shown=checksum)
            if record.place.can_pin and not page.pinned:
                # It is tried once, since a channel that is full of pins would refuse it every time.
                page = replace(page, pinned=True)
                await channel.get_partial_message(page.message).pin()
        finally:
            if page != was:
                await self._tables.store.write(campaigns.save_contents(record.id, was, page))
