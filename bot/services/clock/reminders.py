"""Reminders. Their times are in the database, and one timer is set for the earliest."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import discord

from bot import wire
from bot.errors import describe
from bot.services.background import Background, now
from bot.services.clock.alarm import Alarm, Work
from bot.services.play.tables import TableService
from bot.story.view import TableView
from bot.ui.card import Card
from engine.base.ids import ChannelId, Seat
from engine.hosting import waiting
from engine.model.table import Table
from storage import tables as records
from storage.store import NotSaved
from storage.tables import Place

log = logging.getLogger(__name__)


class Reminders:
    def __init__(self, client: discord.Client, tables: TableService, background: Background) -> None:
        self._client = client
        self._tables = tables
        # What a reminder says is the business of the feature that answers its buttons.
        self.card: Callable[[TableView, Sequence[Seat]], Card | None] | None = None
        self._alarm = Alarm(background, lambda busy: tables.store.read(records.next_reminder, busy), self._work_for)

    def arm(self) -> None:
        self._alarm.arm()

    def _work_for(self, channel: ChannelId) -> Work:
        roster = record.table.roster if (record := self._tables.get(channel)) else {}
        due = {seat: player.remind_at for seat, player in roster.items() if 0 < player.remind_at <= now()}
        return partial(self._remind, channel, due, is_sent=False)

    async def _remind(self, channel: ChannelId, due: dict[int, int], *, is_sent: bool) -> Work | None:
        """Send, and then record it. Through an outage it is tried for as long as it is due."""
        try:
            if not (is_sent or await self._send(channel, due)):
                return partial(self._remind, channel, due, is_sent=False)
            await self._record(channel, due)
        except NotSaved:
            return partial(self._remind, channel, due, is_sent=True)
        return None

    @staticmethod
    def _still_due(table: Table, due: dict[int, int]) -> list[int]:
        return [seat for seat, player in table.roster.items() if due.get(seat) == player.remind_at]

    async def _send(self, channel: ChannelId, due: dict[int, int]) -> bool:
        """False if it is worth trying again."""
        record = self._tables.get(channel)
        if not (record and record.place.is_in_reach):
            return True
        if self.card and (card := self.card(self._tables.view(record), self._still_due(record.table, due))):
            try:
                # By id, since an archived thread is in no cache. The nonce covers a crash before the recording.
                nonce = f"{record.epoch}{min(due.values())}"
                await self._client.get_partial_messageable(channel).send(**wire.message(card), nonce=nonce)
            except wire.FAILURES as error:
                log.warning("A reminder failed in channel %s: %s", channel, describe(error))
                return not wire.is_passing(error)
        return True

    async def _record(self, channel: ChannelId, due: dict[int, int]) -> None:
        async with self._tables.holding(Place(channel)) as record:
            if record:
                table = record.table
                nudge = table.state.settings.nudge
                sent = {
                    seat: waiting.reminded(table.roster[seat], nudge, now()) for seat in self._still_due(table, due)
                }
                await self._tables.save_roster(
                    record, replace(record, table=replace(table, roster=table.roster | sent))
                )
