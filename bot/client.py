"""The Discord client, and the parts that it holds together."""

import json
import logging
from contextlib import suppress
from hashlib import sha256
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import discord
from cachetools import FIFOCache
from discord import app_commands
from discord.ext import commands

from bot import descriptions, languages, wire
from bot.errors import describe
from bot.interactions import places
from bot.interactions.router import Router
from bot.services.background import now
from bot.services.hub import Services
from bot.settings import Settings
from bot.ui import faces
from bot.ui.card import Card
from bot.ui.marks import MARKS
from engine.base.language import ENGLISH, N_, hold_language, tr
from engine.dice.read import FACES
from engine.dice.source import Dice, FairDice
from storage import absence, database
from storage.store import NotSaved

log = logging.getLogger(__name__)


def _extensions() -> tuple[str, ...]:
    """Every module of commands in a feature's folder. They are found by name, since the bot imports no feature."""
    features = (each.name for each in iter_modules(import_module("cogs").__path__, "cogs.") if each.ispkg)
    modules = (each.name for name in features for each in iter_modules(import_module(name).__path__, f"{name}."))
    return tuple(name for name in modules if name.endswith("commands"))


COGS = _extensions()
RECENT_INTERACTIONS = 2_048
FINISH_SECONDS = 3.0
OUT_OF_DATE = N_("Your app’s list of commands is out of date, so nothing was changed. Restart it and try again.")
_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)

# The bot has no voice features, so the missing voice libraries are not worth a warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _mentions(commands: list[app_commands.AppCommand]) -> dict[str, str]:
    """How each slash command is made tappable, by its full name."""
    found: dict[str, str] = {}
    for command in commands:
        inner = [each.qualified_name for each in command.options if isinstance(each, app_commands.AppCommandGroup)]
        found |= {name: f"</{name}:{command.id}>" for name in inner or [command.name]}
    return found


class _Tree(app_commands.CommandTree["Rollnote"]):
    async def interaction_check(self, interaction: discord.Interaction["Rollnote"], /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            hold_language(places.language_of(interaction, interaction.client.services.tables))
        return interaction.client.is_first_delivery(interaction)

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        """Only what goes wrong before a handler starts comes here."""
        log.error("A command could not be read in channel %s", interaction.channel_id, exc_info=error)
        hold_language(languages.of_reader(interaction.locale.value) or ENGLISH)
        card = Card(content=tr(OUT_OF_DATE))
        with suppress(*wire.FAILURES):
            await interaction.response.send_message(**wire.message(card), ephemeral=True)


class Rollnote(commands.AutoShardedBot):
    """Connects to Discord, loads every feature, and holds the services that they share."""

    def __init__(self, settings: Settings, dice: Dice | None = None, shard_count: int | None = None) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, messages=True, reactions=True, message_content=settings.read_messages),
            allowed_mentions=wire.NOBODY,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            max_messages=None,
            max_ratelimit_timeout=30,
            shard_count=shard_count,
        )
        self.settings = settings
        self.dice = dice or FairDice()
        self.services = Services(self, settings, self.dice)
        self.router = Router(self.services, self.tree)
        # discord.py does not document its parsers, so a test pins what they are relied on to do.
        self.services.listening.screen(self._connection.parsers)
        self._recent = FIFOCache[int, None](RECENT_INTERACTIONS)

    async def load_cogs(self) -> None:
        for name in COGS:
            await self.load_extension(name)

    async def setup_hook(self) -> None:
        await self.load_cogs()
        MARKS.faces, MARKS.has_commands_in_embeds = {}, True
        MARKS.commands = _mentions(await self._sync_if_changed())
        await self.services.channels.doubt_edits()
        self.services.start()
        self.services.background.start(self._fetch_dice())

    async def close(self) -> None:
        await self.services.background.finish(FINISH_SECONDS)
        await super().close()

    def release(self) -> None:
        """Let go of the database and the workers. This comes after `close`, or in place of it."""
        self.services.release()

    def is_first_delivery(self, event: discord.Interaction | discord.Message) -> bool:
        """Discord may deliver an event twice. Plays are also checked in the database, which outlasts a restart."""
        if event.id in self._recent:
            return False
        self._recent[event.id] = None
        return True

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        # The tree answers slash commands, and a second task for each is a measurable part of a roll's cost.
        # discord.py does not document this method, so a test pins what it is relied on to do.
        if event == "message":
            # At once, so that a post reaches its handler before any edit or deletion of it does.
            if self.is_first_delivery(args[0]):
                super().dispatch("post", *args)
                super().dispatch(event, *args)
        elif event != "interaction" or args[0].type in _ROUTED:
            super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _ROUTED and self.is_first_delivery(interaction):
            await self.router.dispatch(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands."""

    async def on_ready(self) -> None:
        log.info("Connected as %s, in %d servers", self.user, len(self.guilds))
        # A server in an outage is still listed, so one that is missing has removed the bot.
        for guild in self.services.store.read(absence.guilds_joined) - {guild.id for guild in self.guilds}:
            await self.services.tables.note_absence(absence.guild_gone(guild=guild, now=now()))

        gone = self.services.store.read(absence.guilds_gone)
        for returned in (guild for guild in self.guilds if guild.id in gone):
            await self.on_guild_join(returned)
        self.dispatch("guilds_listed", self.guilds)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.tables.note_absence(absence.guild_gone(guild=guild.id, now=now()))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.tables.note_absence(absence.guild_back(guild=guild.id))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.channel_gone(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.services.channel_gone(event.thread_id)

    async def _sync_if_changed(self) -> list[app_commands.AppCommand]:
        """Returns the commands as Discord has them."""
        ours = self.tree.get_commands()
        described = [self.application_id, [c.to_dict(self.tree) for c in ours], *descriptions.checksums()]
        digest = sha256(json.dumps(described).encode()).hexdigest()
        if self.services.store.read(database.fact, "commands") == digest:
            # Something else may have used the same token since.
            with suppress(*wire.FAILURES):
                theirs = await self.tree.fetch_commands()
                if {command.name for command in theirs} == {command.name for command in ours}:
                    return theirs
        theirs = await descriptions.sync(self.tree)
        log.info("Synced %d commands", len(ours))
        with suppress(NotSaved):
            await self.services.store.write(database.set_fact(name="commands", value=digest))
        return theirs

    async def _fetch_dice(self) -> None:
        """Upload the faces of a die as the application's emojis, unless it has them. Cards do without until then."""
        try:
            emojis = {emoji.name: emoji for emoji in await self.fetch_application_emojis()}
            for face in range(1, 7):
                if (name := faces.name(face)) not in emojis:
                    picture = await self.services.workers.paint(faces.picture, face)
                    emojis[name] = await self.create_application_emoji(name=name, image=picture)
            MARKS.faces = {character: str(emojis[faces.name(face)]) for face, character in enumerate(FACES, 1)}
        except discord.RateLimited as error:
            self.services.background.later(error.retry_after, self._fetch_dice)
        except wire.FAILURES as error:
            log.info("Dice are shown as plain characters, since the emojis could not be had: %s", describe(error))
