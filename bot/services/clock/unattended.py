"""Plays that the bot makes by itself, and tells the channel of."""

import logging
from collections.abc import Callable

import discord

from bot import wire
from bot.errors import describe
from bot.services.live.showing import Showing
from bot.services.play.announcing import Announcement, FollowUps
from bot.services.play.tables import TableService
from bot.story.view import TableView
from bot.ui.card import Card
from bot.ui.look import paged
from engine.model.table import Person, Player
from engine.play.transaction import Command
from storage.tables import TableRecord

log = logging.getLogger(__name__)


class Unattended:
    def __init__(
        self,
        client: discord.Client,
        tables: TableService,
        follow_ups: FollowUps,
        played: Callable[[TableRecord], None],
        showing: Showing,
    ) -> None:
        """`played` is told of each table that this has played at, once the channel has heard."""
        self._client = client
        self._tables = tables
        self._follow_ups = follow_ups
        self._played = played
        self._showing = showing

    async def play(
        self, record: TableRecord, player: Player, command: Command, draw: Callable[[TableView], Card]
    ) -> None:
        place, caller = record.place, Person(player.user, player.name)
        record, decision = await self._tables.play(place, caller, command, None, record.epoch)
        play = Announcement(place, caller, command, decision, self._tables.view(record, decision.entries), place)
        try:
            if decision.entries and place.is_in_reach:
                play.cards = [draw(play.view)]
                await self._follow_ups.complete(play)
                channel = self._client.get_partial_messageable(place.channel)
                async with self._showing.delivering(play) as delivery:
                    public = (card for card in play.messages(first_can_ping=True) if not card.private)
                    for index, card in enumerate(page for each in public for page in paged(each)):
                        nonce = f"{record.epoch}-{decision.entries[0].n}-{index}"
                        delivery.sent.append((card, (await channel.send(**wire.message(card), nonce=nonce)).id))
        except wire.FAILURES as error:
            # The notes tell of it too.
            log.warning("The bot's own play could not be announced in channel %s: %s", place.channel, describe(error))
        finally:
            self._played(record)
