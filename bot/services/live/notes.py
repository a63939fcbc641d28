"""Keeping each table's running notes up to date in its channel.

What is behind is in the database, so nothing is lost to a restart. Only the pacing is in memory.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from typing import Any
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from bot import wire
from bot.errors import describe
from bot.services.background import Background, now
from bot.services.live import live_messages
from bot.services.live.discards import Discards
from bot.services.live.pacing import Pace, Pacer
from bot.services.play.tables import TableService
from bot.story.view import TableView
from bot.ui import notebook, notes
from bot.ui.blocks import Block
from bot.ui.card import Button, Card
from bot.ui.more import More
from bot.ui.notes import Drawn
from engine.base.ids import ChannelId, TableId
from storage import absence, cards, copies, pages
from storage.pages import Page
from storage.store import NotSaved
from storage.tables import Place, TableRecord

log = logging.getLogger(__name__)

# Discord allows about three edits of old messages in six seconds, in each channel.
REQUESTS = 3
# How many of the latest messages are looked through for a stray copy of a page.
STRAYS_WITHIN = 50
NO_RIGHT = (50001, 50013)
PLACE_GONE = (10003, 10004)


class Notes:
    def __init__(
        self, client: discord.Client, tables: TableService, background: Background, discards: Discards, pause: float
    ) -> None:
        self._discards = discards
        self._client = client
        self._tables = tables
        self._pacer = Pacer(background, pause, self._deliver)
        # Where Discord refused the notes although the bot's rights looked enough, and whether a player has been told.
        self.refused_in = LRUCache[ChannelId, bool](1_024)
        # The buttons under a notebook's open page are the business of the scenes feature.
        self.controls: Callable[[TableView], list[Button]] = lambda view: []
        self._turns: WeakValueDictionary[ChannelId, asyncio.Lock] = WeakValueDictionary()
        # Where a copy of a notebook's page may have been posted and not recorded, as a crash can leave one.
        self.untidy = set(tables.store.read(pages.channels_behind))

    def turn(self, channel: ChannelId) -> asyncio.Lock:
        """Held while a channel's pages are being changed, by this service or by the answer to a play."""
        return self._turns.setdefault(channel, asyncio.Lock())

    async def drawn(
        self, view: TableView, page: Page, hints: Sequence[Block] = (), *, is_played_on: bool = False
    ) -> Drawn:
        if page.kind == "silent":
            return Drawn([], False, None)
        extent: dict[str, Any] = {"chapter": page.chapter, "first": page.first, "before": page.before}
        weight = view.journal.weight(**extent)
        if page.kind == "notes":
            return await self._tables.draw(view, weight, partial(notes.page, **extent))
        state, read = view.table.state, view.journal.read
        # Between plays, the page keeps the controls until a card takes them.
        is_open = is_played_on or (
            read(pages.is_latest_notebook, state, page) and not read(cards.has_controls, state.place)
        )
        drawn = await self._tables.draw(view, weight, partial(notebook.page, **extent, is_open=is_open, hints=hints))
        page.has_controls = is_open and not drawn.next_first
        if page.has_controls:
            drawn.cards[-1].more = More("story", is_on_page=True)
        return drawn

    def follow(self, record: TableRecord) -> None:
        """After a play. A notebook's page is usually the answer itself, and then there is nothing left to do."""
        place, store = record.place.channel, self._tables.store
        if (
            record.look == "posts"
            or place in self.untidy
            or store.read(pages.behind, record.id, record.table.state.place)
        ):
            self.wake(place)

    def wake(self, channel: ChannelId) -> None:
        self._pacer.wake(channel)

    def wake_all(self, table: TableId | None = None) -> None:
        """Wherever the notes are behind, at one table or at all of them."""
        self._pacer.sweep(partial(self._tables.store.read, pages.channels_behind, table), table)

    async def _deliver(self, channel: ChannelId, pace: Pace) -> None:
        try:
            async with self.turn(channel):
                await self._tidy(channel)
                await self._catch_up(channel, pace)
            pace.failures = 0
        except (*wire.FAILURES, NotSaved) as error:
            log.warning("The notes in channel %s are behind: %s", channel, describe(error))
            pace.failed(error)
            if wire.code_of(error) in NO_RIGHT:
                self.refused_in.setdefault(channel, False)
            if wire.code_of(error) in PLACE_GONE:
                await self._tables.note_absence(absence.channel_gone(channel=channel, now=now()))

    async def _catch_up(self, channel: ChannelId, pace: Pace) -> None:
        while found := await self._behind(channel):
            # A page that has just been shown and is behind again waits for the pause.
            if pace.requests >= REQUESTS or pace.again:
                pace.again = True
                break
            await self._show(*found, pace)
            if pace.requests:
                self.refused_in.pop(channel, None)

    async def _tidy(self, channel: ChannelId) -> None:
        """Delete any copy of a notebook's page that is not the one on record."""
        record = self._tables.get(channel) if channel in self.untidy else None
        if record and record.look == "notebook":
            with suppress(discord.Forbidden):
                async for message in self._client.get_partial_messageable(channel).history(limit=STRAYS_WITHIN):
                    is_a_page = any(more.is_on_page for more in wire.routes_on(message, More))
                    is_ours = message.author == self._client.user
                    if is_ours and is_a_page and not self._tables.store.read(pages.is_page, record.id, message.id):
                        # The copy on record may have been deleted to make way for this one.
                        await self._tables.store.write(pages.doubt(record.id, record.table.state.place))
                        with suppress(discord.NotFound):
                            await message.delete()
        self.untidy.discard(channel)

    async def _behind(self, channel: ChannelId) -> tuple[TableRecord, Page] | None:
        # Under the lock, or a play could be in the database and not yet in the record.
        async with self._tables.holding(Place(channel)) as record:
            if not (record and record.place.is_in_reach):
                return None
            page = self._tables.store.read(pages.behind, record.id, record.table.state.place)
        return (record, page) if page else None

    async def _show(self, record: TableRecord, page: Page, pace: Pace) -> None:
        view = self._tables.view(record)
        drawn = await self.drawn(view, page)
        if page.has_controls:
            drawn.cards[-1].buttons = self.controls(view)
        channel, is_shown = self._client.get_partial_messageable(record.place.channel), False
        try:
            for index, card in enumerate(drawn.cards):
                checksum = live_messages.checksum(card)
                while index >= len(page.messages) or page.messages[index][1] != checksum:
                    if pace.requests >= REQUESTS:
                        return
                    pace.requests += 1
                    await self._put(record, page, index, card, checksum)
            while len(page.messages) > len(drawn.cards):
                with suppress(discord.NotFound):
                    await channel.get_partial_message(page.messages[-1][0]).delete()
                page.messages.pop()
                page.moves += 1
            await self._pin(channel, page, page.messages[0][0] if drawn.is_live else 0, record.place.can_pin)
            is_shown = True
        finally:
            # Even after a failure, so that a message that was posted is not posted again.
            await self._tables.store.write(
                pages.save(table=record.id, page=page, is_shown=is_shown, next_first=drawn.next_first)
            )
            if (now_here := self._tables.get(channel.id)) is None or now_here.id != record.id:
                # The table was erased, or the channel left it, while this page was on its way.
                await self._tables.store.write(copies.discard(channel.id, (id for id, _ in page.messages)))
                self._discards.wake()

    async def _put(self, record: TableRecord, page: Page, index: int, card: Card, checksum: int) -> None:
        """Have one of a page's messages show a card, or find that the message has gone."""
        channel = self._client.get_partial_messageable(record.place.channel)
        if index == len(page.messages):
            await self._take_next_message(record, page)
        id = page.messages[index][0] if index < len(page.messages) else 0
        try:
            if not id:
                # Discord answers a repeated nonce with the earlier message. A page's second message can be deleted and
                # needed again, so its nonce includes the page's revision.
                seed = f"{record.epoch} {page.first} {index} {page.moves} {index and page.wanted}"
                id = await live_messages.post(channel, card, blake2b(seed.encode(), digest_size=10).hexdigest())
            elif not await live_messages.edit(channel, card, id):
                del page.messages[index]
                page.moves += 1
                return
        except discord.HTTPException as error:
            if error.code not in live_messages.UNACCEPTABLE:
                raise
            # Sending the same words again would only be refused again, and hold up the later pages.
            log.warning("A page of notes was refused in channel %s: %s", channel.id, describe(error))
        page.messages[index : index + 1] = [[id, checksum]]

    async def _take_next_message(self, record: TableRecord, page: Page) -> None:
        """A new message would land below the later pages. They each move down by one instead."""
        store = self._tables.store
        if later := store.read(pages.next_message, record.id, page):
            first, message = later
            grown = replace(page, messages=[*page.messages, [message, 0]])
            await store.write(
                [
                    *pages.give_up_first_message(record.id, page.chapter, first),
                    *pages.save(record.id, grown, False, None),
                ]
            )
            page.messages = grown.messages

    async def _pin(self, channel: discord.PartialMessageable, page: Page, wanted: int, may: bool) -> None:
        """Only the live page is pinned, so that a long game never uses up the channel's pins."""
        if page.pinned == wanted or page.pin_refused:
            return
        page.pin_refused = not may
        try:
            if may and page.pinned:
                with suppress(discord.NotFound):
                    await channel.get_partial_message(page.pinned).unpin()
                page.pinned = 0
            if may and wanted:
                await channel.get_partial_message(wanted).pin()
                page.pinned = wanted
        except discord.HTTPException as error:
            if wire.is_passing(error):
                raise
            log.info("The notes in channel %s could not be pinned: %s", channel.id, describe(error))
            page.pin_refused = error.code != wire.MESSAGE_GONE
