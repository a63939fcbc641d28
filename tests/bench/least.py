"""The least bot that could keep a journal: /line commits one row, answers, and edits its notes."""

import os
import random

import aiosqlite
import discord

from tests.standin.launch import aim_at_stand_in

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)
notes = {}


@client.event
async def setup_hook():
    client.db = await aiosqlite.connect("least.db")
    await client.db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE lines (channel, action, die)")


@tree.command()
async def line(interaction: discord.Interaction, action: str):
    channel, die = interaction.channel_id, random.randint(1, 6)
    await client.db.execute("INSERT INTO lines VALUES (?, ?, ?)", (channel, action, die))
    await client.db.commit()
    await interaction.response.send_message(f"{action}: {die}")
    message, text = notes.get(channel, (None, ""))
    embed = discord.Embed(description=f"{text}\n{action}: {die}")
    send = message.edit if message else client.get_partial_messageable(channel).send
    notes[channel] = await send(embed=embed), embed.description


aim_at_stand_in()
client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
