"""Telling a channel of a play that no request has answered, or finding that its answer did arrive."""

import logging
from collections.abc import Sequence

import discord

from bot import wire
from bot.errors import describe
from bot.services.background import now
from bot.services.channel import records, recovery
from bot.services.channel.delivery import Delivery
from bot.services.channel.drawing import Drawings
from bot.services.channel.looks import Looks, is_on_a_page, pictures_apart
from bot.services.channel.records import Answer
from bot.services.channel.requests import UNACCEPTABLE, Requests, nonce
from bot.services.play.news import News
from bot.services.play.tables import TableService
from bot.ui.card import Card
from bot.ui.look import paged
from bot.ui.more import More
from storage import messages, pages
from storage.messages import Message
from storage.tables import TableRecord

log = logging.getLogger(__name__)


class LateNews:
    def __init__(
        self, tables: TableService, drawings: Drawings, looks: Looks, requests: Requests, delivery: Delivery
    ) -> None:
        self._tables = tables
        self._store = tables.store
        self._drawings = drawings
        self._looks = looks
        self._requests = requests
        self._delivery = delivery
        self._started_at = now()

    async def _late_answer(self, record: TableRecord, row: Message) -> Answer:
        play = await self._drawings.news(record, row)
        answer = Answer(record, play, row, was_tried=True)
        if News.read(row.body).cause == "answer" and is_on_a_page(play):
            play.cards = pictures_apart(record, play.cards)
        if (await self._looks.fit(record, play)).page:
            # The page is stale too, and is edited where it stands.
            play.cards = [card for card in play.cards if not card.is_a_page]
        return answer

    async def announce(self, record: TableRecord, row: Message) -> None:
        """Tells a channel of a play of the bot's own, or of one whose request could not."""
        try:
            answer = await self._late_answer(record, row)
        except Exception:
            # To draw it again would only fail again.
            log.exception("Unexpected error in channel %s", row.channel)
            await self._store.write(messages.drop([row]))
            return
        assert answer.play
        public = [card for card in self._looks.outgoing(answer.play, first_can_ping=True) if not card.private]
        try:
            for index, card in enumerate(sheet for each in public for sheet in paged(each)):
                id = await self._requests.post(record.place, card, nonce(row, (index, bool(answer.play.cards))))
                answer.sent.append((card, id))
        except wire.FAILURES as error:
            if wire.is_passing(error):
                raise
            log.warning("A play could not be announced in channel %s: %s", row.channel, describe(error))
            # A ping holds no prose, so it may still be let through where its card was not.
            if not (answer.play.cards and wire.code_of(error) in UNACCEPTABLE):
                answer.play.ping = None
            answer.play.cards = []
        finally:
            await self._save(answer)

    async def _save(self, answer: Answer) -> None:
        channel = answer.record.place.channel
        await self._delivery.save(
            answer.record.id, lambda db: records.answered(db, answer, self._tables.get(channel), is_doubtful=False)
        )

    async def recover(self, record: TableRecord, ours: Sequence[discord.Message]) -> None:
        """Puts on record the answers that arrived unrecorded, and has the other messages deleted."""
        unrecorded = [each for each in ours if not self._store.read(messages.with_id, each.id)]
        pending = self._store.read(messages.still_to_post, record.place.channel)
        found = recovery.find(unrecorded, pending, self._started_at)
        kept = []
        for row in (each for each in pending if each.kind == "news" and each.part in found.answers):
            message = found.answers[row.part]
            if answer := await self._adopted(record, row, message):
                kept.append(answer)
            else:
                found.others.append(message)
        if found.others:
            kinds = {each.id: "speech" * recovery.is_speech(each) for each in found.others}
            await self._delivery.save(record.id, lambda db: records.unrecorded_found(db, record, kinds))
        for answer in kept:
            await self._save(answer)

    async def _adopted(self, record: TableRecord, row: Message, message: discord.Message) -> Answer | None:
        """Takes a message for the card of its news. None if it must make way for a new one."""
        view = self._tables.view(record)
        entry = view.journal.entry(row.key)
        page = view.journal.read(pages.holding, entry.chapter, entry.n) if entry else None
        starts_a_page = page and page.kind == "notebook" and not message.components
        if starts_a_page or (entry and entry.undone):
            return None
        answer = await self._late_answer(record, row)
        assert answer.play
        public = [card for card in answer.play.cards if not card.private]
        games = ["battle" if more.about == "battle" else "story" for more in wire.routes_on(message, More)]
        is_latest = not view.journal.has_play_here_after(row.key)
        card = Card(entry=public[0].entry if public else 0, pings=message.raw_mentions, keeps_text=True)
        card.live_row = "battle" if "battle" in games and is_latest else "story" if games and is_latest else ""
        # A ping can only be taken off an embed, or off a card that is drawn again.
        if card.pings and not (message.embeds or self._looks.is_drawn_again(view, card.entry)):
            return None
        card.picture = public[0].picture if public else None
        answer.sent.append((card, message.id))
        answer.is_unseen = bool(card.entry or (games and not is_latest))
        return answer
