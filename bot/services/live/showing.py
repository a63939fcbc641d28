"""Where the answer to a play goes: onto a notebook's page, onto the card of the line that it adds to, or below."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace

import discord

from bot import wire
from bot.errors import describe
from bot.services.live import live_messages
from bot.services.live.cards import LiveCards
from bot.services.live.discards import Discards
from bot.services.live.notes import Notes
from bot.services.play.announcing import Announcement
from bot.services.play.tables import TableService
from bot.ui.blocks import Hint
from bot.ui.card import Card
from storage import cards, copies, pages
from storage.store import NotSaved
from storage.tables import TableRecord

log = logging.getLogger(__name__)

# How long an answer waits for the notes to finish a request of their own.
PATIENCE_SECONDS = 1.0


@dataclass(slots=True)
class Delivery:
    # The first card takes the place of the message that was pressed.
    edit: bool = False
    # Whoever sends the cards lists here each one that went out in public, with the id of its message.
    sent: list[tuple[Card, int]] = field(default_factory=list)


class Showing:
    def __init__(
        self, client: discord.Client, tables: TableService, notes: Notes, live_cards: LiveCards, discards: Discards
    ) -> None:
        self._client = client
        self._tables = tables
        self._notes = notes
        self._live_cards = live_cards
        self._discards = discards

    def is_in_notebook(self, record: TableRecord) -> bool:
        state = record.table.state
        return record.look == "notebook" and bool(self._tables.store.read(pages.open_notebook, record.id, state))

    @asynccontextmanager
    async def delivering(self, play: Announcement, pressed: int | None = None) -> AsyncIterator[Delivery]:
        """Fit a play's cards to its table's look. Send them inside this, which then records where they went."""
        record, delivery = self._tables.get(play.place.channel), Delivery()
        public = [card for card in play.cards if not card.private]
        card = next((card for card in public if card.is_told), public[0] if public else None)
        if record is None or card is None:
            yield delivery
        elif card.is_told and self.is_in_notebook(record):
            async with self._on_the_page(play, card, pressed, delivery):
                yield delivery
        else:
            if card.amends:
                self._join_its_line(play, card, pressed, delivery)
            yield delivery
            await self._live_cards.remember(record, delivery.sent)

    def _join_its_line(self, play: Announcement, card: Card, pressed: int | None, delivery: Delivery) -> None:
        """A card that says what was added to a line is only shown in public if the line's own cannot be changed."""
        view, draw = play.view, self._live_cards.draw
        posted = view.journal.read(cards.of_entry, card.amends)
        if posted and posted.message == pressed and draw and (whole := draw(view, posted.entry, bool(posted.live_row))):
            play.cards[play.cards.index(card)], delivery.edit = whole, True
        elif view.journal.read(cards.can_be_changed, card.amends):
            card.private, card.buttons, card.more = True, [], None
            play.is_acknowledged_only = True

    @asynccontextmanager
    async def _on_the_page(
        self, play: Announcement, card: Card, pressed: int | None, delivery: Delivery
    ) -> AsyncIterator[None]:
        channel, turn = play.place.channel, self._notes.turn(play.place.channel)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await turn.acquire()
        except TimeoutError:
            # The notes are waiting on Discord, and will show this play when they can.
            card.private = True
            yield
            return
        try:
            # A later play may have been saved while this one waited, and the page must not go back.
            record = self._tables.get(channel)
            page = record and self._tables.store.read(pages.open_notebook, record.id, record.table.state)
            if not (record and page):
                yield
                return
            is_latest = record.table.state.entry == play.view.table.state.entry
            page, shown = await self._open_page(record, page, card if is_latest else None)
            at = play.cards.index(card)
            play.cards[at : at + 1] = shown
            delivery.edit = at == 0 and len(shown) == 1 and [pressed] == [id for id, _ in page.messages]
            checksums = list(map(live_messages.checksum, shown))
            was_untidy = channel in self._notes.untidy
            self._notes.untidy.add(channel)
            if page.shown >= page.wanted and not delivery.edit:
                # After a crash, only a page that is behind is looked at for stray copies.
                page.wanted += 1
                with suppress(NotSaved):
                    await self._tables.store.write(pages.touch(record.id, page.chapter, page.first))
            yield
            above = sum(not each.private for each in play.cards[:at])
            await self._live_cards.remember(record, delivery.sent[:above])
            if len(sent := delivery.sent[above:]) >= len(shown):
                messages = [[id, each] for (_, id), each in zip(sent, checksums, strict=False)]
                # It stays behind until earlier strays are gone, or another crash would leave them for good.
                await self._adopt(record, page, messages, is_shown=not was_untidy)
                if not was_untidy:
                    self._notes.untidy.discard(channel)
        finally:
            turn.release()

    async def _open_page(
        self, record: TableRecord, page: pages.Page, card: Card | None
    ) -> tuple[pages.Page, list[Card]]:
        """The page to play on, which is a new one if the last is full. It takes the card's hints and controls."""
        view = self._tables.view(record)
        hints = [block for block in card.blocks if isinstance(block, Hint)] if card else []
        while (drawn := await self._notes.drawn(view, page, hints, is_played_on=True)).next_first:
            await self._tables.store.write(pages.save(record.id, page, False, drawn.next_first))
            page = self._tables.store.read(pages.holding, record.id, page.chapter) or page
        last = drawn.cards[-1]
        last.buttons = card.buttons if card else self._notes.controls(view)
        if card and card.more:
            last.more = replace(card.more, is_on_page=True)
        return page, drawn.cards

    async def _adopt(self, record: TableRecord, page: pages.Page, messages: list[list[int]], *, is_shown: bool) -> None:
        """The answer is the page now, and the older copy goes. One that cannot be deleted waits for the next play."""
        channel, kept = self._client.get_partial_messageable(record.place.channel), {id for id, _ in messages}
        self._discards.wake()
        left = []
        for id in (id for id, _ in page.messages if id and id not in kept):
            try:
                await channel.get_partial_message(id).delete()
            except wire.FAILURES as error:
                if wire.code_of(error) != wire.MESSAGE_GONE:
                    log.warning("An old page could not be deleted in channel %s: %s", channel.id, describe(error))
                    left.append(id)
        page.messages = messages
        place = record.table.state.place
        write = [*pages.save(record.id, page, is_shown, None), *cards.retire(record.id, place, "story")]
        with suppress(NotSaved):
            await self._tables.store.write([*write, *copies.discard(channel.id, left)])
