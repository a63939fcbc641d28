"""Telling a channel what it is still owed, after a failed request or a restart, or for a play of the bot's own."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import blake2b

import discord

from bot import wire
from bot.errors import describe
from bot.services.background import Background, now
from bot.services.clock.alarm import Alarm, Work
from bot.services.live.live_messages import UNACCEPTABLE, text_of
from bot.services.live.showing import Showing
from bot.services.play.announcing import Announcement, FollowUps
from bot.services.play.owing import debt_for, must_outlast_a_crash
from bot.services.play.tables import TableService
from bot.story.view import TableView
from bot.ui.card import Card
from bot.ui.look import paged
from engine.base.ids import ChannelId
from engine.hosting.decide import Decision
from engine.hosting.waiting import cues, waits
from engine.model.table import Person
from storage import debts
from storage.debts import Debt, Kind
from storage.statements import Statements
from storage.store import NotSaved
from storage.tables import TableRecord

log = logging.getLogger(__name__)

# discord.py has tried five times already. The wait doubles with each try of ours.
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 60, 3_600
# How many of the latest messages are looked through for one that arrived after all.
LOOKED_THROUGH = 50

# It is told whether the play is still the latest. If it is not, the table no longer looks as the play left it.
Draw = Callable[[TableView, Kind, bool], Card | None]


class Outbox:
    def __init__(
        self,
        client: discord.Client,
        tables: TableService,
        background: Background,
        follow_ups: FollowUps,
        showing: Showing,
    ) -> None:
        self._client = client
        self._tables = tables
        self._store = tables.store
        self._background = background
        self._follow_ups = follow_ups
        self._showing = showing
        # What the cards say is the business of the groups feature.
        self.draw: Draw = lambda view, kind, is_latest: None
        self._alarm = Alarm(
            background,
            lambda busy: self._store.read(debts.next_due, busy),
            lambda channel: partial(self._pay_oldest, channel),
        )

    def start(self) -> None:
        if self._store.read(debts.exist):
            self._save(debts.call_in(now()))

    def account_for(self, record: TableRecord, play: Announcement, sent: Sequence[Card] | None) -> None:
        """Once a play's own request has done what it can. `sent` is what went out in public, or None for no answer."""
        assert play.command
        is_stored = must_outlast_a_crash(record, play.command, play.decision)
        lacks_card = not sent and any(not card.private for card in play.cards)
        lacks_ping = bool(play.decision.pinged or play.decision.invited) if sent is None else _lacks_ping(play, sent)
        if not (is_stored or lacks_card):
            return
        debt = debt_for(record, play.command, play.decision, play.view.now)
        if record.place.can_post and (lacks_card or lacks_ping):
            debt = replace(debt, owes_card=lacks_card and debt.owes_card)
            self._save(debts.keep(debt, now() + FIRST_WAIT_SECONDS))
        elif is_stored:
            self._background.start(self._write(self._store.write(debts.paid(debt)), arms=False))

    async def pay(self, debt: Debt, channel: ChannelId, *, is_fresh: bool = False) -> None:
        """Unless it `is_fresh`, some of it may have arrived without the bot hearing so."""
        try:
            await self._send(debt, channel, is_fresh)
        except wire.FAILURES as error:
            log.warning("A play could not be announced in channel %s: %s", channel, describe(error))
            if wire.is_passing(error):
                wait = min(FIRST_WAIT_SECONDS * 2**debt.tries, LONGEST_WAIT_SECONDS)
                await self._store.write(debts.put_off(replace(debt, tries=debt.tries + 1), now() + wait))
                self._alarm.arm()
                return
            if debt.owes_card and wire.code_of(error) in UNACCEPTABLE:
                # The ping holds no prose, so it may still be let through.
                await self.pay(replace(debt, owes_card=False), channel)
                return
        except Exception:
            # To draw it again would only fail again.
            log.exception("Unexpected error in channel %s", channel)
        await self._store.write(debts.paid(debt))

    def _save(self, write: Statements) -> None:
        self._background.start(self._write(self._store.write(write), arms=True))

    async def _write(self, saving: Awaitable[None], *, arms: bool) -> None:
        # A row that stays is looked at after the next start, and nothing that is in the channel is sent again.
        with suppress(NotSaved):
            await saving
        if arms:
            self._alarm.arm()

    async def _pay_oldest(self, channel: ChannelId) -> Work | None:
        try:
            if debt := self._store.read(debts.oldest_in, channel):
                await self.pay(debt, channel)
        except NotSaved:
            return partial(self._pay_oldest, channel)
        return None

    async def _send(self, debt: Debt, channel_id: ChannelId, is_fresh: bool) -> None:
        channel = self._client.get_partial_messageable(channel_id)
        arrived = [] if is_fresh else await self._sent_since(channel, debt.at)
        record = self._tables.get(channel_id)
        if not (record and record.id == debt.table and record.place.is_in_reach):
            return
        play = await self._announcement(record, debt)
        if any(_is_the_card(message, play) for message in arrived):
            play.cards = []
        if play.ping and any(_holds(message, play.ping) for message in arrived):
            play.ping = None
        async with self._showing.delivering(play) as delivery:
            public = (card for card in play.messages(first_can_ping=True) if not card.private)
            for index, card in enumerate(page for each in public for page in paged(each)):
                seed = f"{record.epoch} {debt.key} {index} {bool(play.cards)}"
                nonce = blake2b(seed.encode(), digest_size=10).hexdigest()
                may_attach = not record.place.guild or discord.Permissions(record.place.rights).attach_files
                options = wire.message(card if may_attach else replace(card, file=None, picture=None))
                delivery.sent.append((card, (await channel.send(**options, nonce=nonce)).id))

    async def _announcement(self, record: TableRecord, debt: Debt) -> Announcement:
        """As much of it as still holds."""
        table, view = record.table, self._tables.view(record)
        entries = [each for each in view.journal.entries(debt.first - 1, debt.last + 1) if not each.undone]
        is_latest = not view.journal.has_play_here_after(debt.last)
        # Someone who has played since needs no telling.
        unseen = {seat for seat, player in table.roster.items() if player.turn_here <= debt.last}
        unseen = {seat for seat in unseen if not table.is_away(seat, view.now)}
        due = (wait for wait in (*waits(table), *cues(table)) if (wait.seat, wait.chapter, wait.round) in debt.pinged)
        invited = [seat for seat in debt.invited if entries and seat in unseen]
        decision = Decision(table, entries, invited, [wait for wait in due if wait.seat in unseen], was_player=True)
        player = table.roster.get(entries[-1].seat) if entries else None
        caller = Person(player.user, player.name) if player else Person(0, "Someone")
        view = replace(view, entries=entries)
        play = Announcement(record.place, caller, None, decision, view, record.place)
        card = self.draw(view, debt.kind, is_latest and bool(player)) if debt.owes_card and entries else None
        # A notebook's page is owed by itself, and tells a player's own play.
        if card and not (debt.kind == "answer" and card.is_told and self._showing.is_in_notebook(record)):
            play.cards = [card]
        await self._follow_ups.complete(play, is_latest=is_latest and bool(play.cards))
        return play

    async def _sent_since(self, channel: discord.PartialMessageable, at: int) -> list[discord.Message]:
        try:
            ours = [each async for each in channel.history(limit=LOOKED_THROUGH) if each.author == self._client.user]
        except discord.Forbidden:
            # Without Read Message History, only the nonce guards against a repeat.
            return []
        # `at` was read just after the play, and in whole seconds.
        return [each for each in ours if (each.edited_at or each.created_at).timestamp() >= at - 1]


def _lacks_ping(play: Announcement, sent: Sequence[Card]) -> bool:
    return bool(play.ping and not {user for card in sent for user in card.pings}.issuperset(play.ping.pings))


def _holds(message: discord.Message, ping: Card) -> bool:
    return ping.content in message.content


def _is_the_card(message: discord.Message, play: Announcement) -> bool:
    """A card holds a line's number, a round or a turn, so no other play's has the same words."""
    if not play.cards:
        return False
    options = wire.message(paged(replace(play.cards[0]))[0])
    expected = [options["content"] or "", *(part for embed in options["embeds"] for part in text_of(embed))]
    found = "\n".join([message.content, *(part for embed in message.embeds for part in text_of(embed))])
    return any(expected) and all(part in found for part in expected)
