"""The parts of the running bot that a feature may use."""

from collections.abc import Awaitable, Callable

import discord

from bot.services.background import Background, now
from bot.services.clock.deadlines import Deadlines
from bot.services.clock.outbox import Outbox
from bot.services.clock.reminders import Reminders
from bot.services.clock.settling import Settling
from bot.services.clock.unattended import Unattended
from bot.services.data.imports import Imports
from bot.services.data.library import Library
from bot.services.data.membership import Membership
from bot.services.data.search_index import SearchIndex
from bot.services.data.upkeep import Upkeep
from bot.services.data.uploads import Uploads
from bot.services.live.cards import LiveCards
from bot.services.live.contents import Contents
from bot.services.live.discards import Discards
from bot.services.live.listening import Listening
from bot.services.live.notes import Notes
from bot.services.live.showing import Showing
from bot.services.live.speakers import Speakers
from bot.services.play.announcing import FollowUps
from bot.services.play.quotas import Quotas
from bot.services.play.tables import TableService
from bot.settings import Settings
from bot.workers.pool import Workers
from engine.base.ids import ChannelId, TableId
from engine.dice.source import Dice
from storage import absence
from storage.store import Store
from storage.tables import TableRecord


class Services:
    def __init__(self, client: discord.Client, settings: Settings, dice: Dice) -> None:
        self._client = client
        self.settings = settings
        self.dice = dice
        self.background = Background()
        self.workers = Workers()
        self.store = Store(settings.folder, discord.utils.utcnow())
        self.uploads = Uploads(settings.folder.scratch, self.workers)
        self.library = Library(self.store)
        self.quotas = Quotas(self.store, settings)
        self.tables = TableService(self.store, self.workers, dice, self.quotas)
        self.index = SearchIndex(self.store, self.background)
        self.follow_ups = FollowUps()
        # The handlers of each kind of errand that one feature can hand to others.
        self.errands: dict[type, list[Callable[..., Awaitable[None]]]] = {}
        self.speakers = Speakers(client)
        self.listening = Listening(client, self.store, settings.read_messages)
        self.discards = Discards(client, self.store, self.background)
        self.notes = Notes(client, self.tables, self.background, self.discards, settings.notes_pause)
        self.live_cards = LiveCards(client, self.tables, self.background, settings.notes_pause / 3)
        self.showing = Showing(client, self.tables, self.notes, self.live_cards, self.discards)
        self.reminders = Reminders(client, self.tables, self.background)
        self.contents = Contents(client, self.tables, self.background, settings.notes_pause)
        self.outbox = Outbox(client, self.tables, self.background, self.follow_ups, self.showing)
        self.unattended = unattended = Unattended(self.tables, self.outbox, self.played)
        self.deadlines = Deadlines(self.tables, self.background, unattended)
        self.settling = Settling(self.tables, self.background, unattended)
        self.upkeep = Upkeep(self.tables, self.background, self.discards, self.index, settings)
        self.imports = Imports(self.tables, self.quotas, self.upkeep)
        self.membership = Membership(self.tables, self.upkeep)

    @property
    def application(self) -> int:
        return self._client.application_id or 0

    def start(self) -> None:
        self.upkeep.start()
        self.notes.wake_all()
        self.live_cards.wake_all()
        self.contents.wake_all()
        self.outbox.start()
        self.settling.wake()
        self.reminders.arm()
        self.deadlines.arm()

    def played(self, record: TableRecord) -> None:
        """Call this once a play has been answered. It may have moved the notes, the index, reminders and deadlines."""
        self.notes.follow(record)
        self.live_cards.wake(record)
        self.index.follow(record)
        if record.table.state.campaign:
            self.redraw(record.id)
            self.settling.wake()
        if record.table.state.settings.nudge:
            self.reminders.arm()
        if record.table.state.settings.deadline:
            self.deadlines.arm()

    def redraw(self, table: TableId) -> None:
        """Bring up to date whatever shows a table, in any of its places."""
        self.notes.wake_all(table)
        self.live_cards.wake_all(table)
        self.contents.wake(table)

    async def channel_gone(self, channel: ChannelId) -> None:
        record = self.tables.get(channel)
        await self.tables.note_absence(absence.channel_gone(channel, now()))
        if record:
            self.contents.wake(record.id)

    def release(self) -> None:
        self.background.is_closing = True
        self.workers.close()
        self.store.close()
