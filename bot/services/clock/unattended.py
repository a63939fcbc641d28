"""Plays that the bot makes by itself."""

from collections.abc import Callable
from contextlib import suppress

from bot.services.background import now
from bot.services.clock.outbox import Outbox
from bot.services.play.owing import debt_for, must_outlast_a_crash
from bot.services.play.tables import TableService
from engine.model.table import Person, Player
from engine.play.transaction import Command
from storage.store import NotSaved
from storage.tables import TableRecord


class Unattended:
    def __init__(self, tables: TableService, outbox: Outbox, played: Callable[[TableRecord], None]) -> None:
        """`played` is told of each table that this has played at, once the channel has heard."""
        self._tables = tables
        self._outbox = outbox
        self._played = played

    async def play(self, record: TableRecord, player: Player, command: Command) -> None:
        place, caller = record.place, Person(player.user, player.name)
        record, decision = await self._tables.play(place, caller, command, None, record.epoch)
        try:
            if must_outlast_a_crash(record, command, decision):
                # The play stands even if its debt cannot be struck off.
                with suppress(NotSaved):
                    await self._outbox.pay(debt_for(record, command, decision, now()), place.channel, is_fresh=True)
        finally:
            self._played(record)
