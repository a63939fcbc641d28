import discord
from discord.app_commands import Choice

from bot.interactions.autocomplete import services_of
from bot.interactions.places import table_of
from bot.services.data.shelves import Listed
from bot.ui.card import OPTIONS
from engine.base import names
from engine.base.text import shortened

ALL_FROM = "All from "


def _listing(interaction: discord.Interaction) -> list[Listed]:
    services = services_of(interaction)
    return services.library.shelf(interaction.user.id, table_of(interaction, services.tables)).listing()


def matching(interaction: discord.Interaction, typed: str) -> list[str]:
    return [each.name for each in names.ranked(typed, _listing(interaction))[:OPTIONS]]


async def oracle(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=name, value=name) for name in matching(interaction, typed)]


async def oracle_or_file(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    files = dict.fromkeys(shortened(ALL_FROM + each.source, 100) for each in _listing(interaction) if each.source)
    found = [name for name in files if names.key(typed) in names.key(name)][:5] + matching(interaction, typed)
    return [Choice(name=name, value=name) for name in found[:OPTIONS]]
