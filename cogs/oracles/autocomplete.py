import discord
from discord.app_commands import Choice

from bot.ui.card import OPTIONS
from cogs.shared.autocomplete import oracles_at, oracles_matching
from engine.base import names
from engine.base.text import shortened

ALL_FROM = "All from "


async def oracle(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=name, value=name) for name in oracles_matching(interaction, typed)]


async def oracle_or_file(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    files = dict.fromkeys(shortened(ALL_FROM + each.source, 100) for each in oracles_at(interaction) if each.source)
    found = [name for name in files if names.key(typed) in names.key(name)][:5] + oracles_matching(interaction, typed)
    return [Choice(name=name, value=name) for name in found[:OPTIONS]]
