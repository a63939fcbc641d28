"""The smallest discord.py bot that answers /roll with the d20 package, and stores nothing."""

import os

import d20
import discord

from tests.standin.launch import aim_at_stand_in

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def roll(interaction: discord.Interaction, dice: str):
    await interaction.response.send_message(str(d20.roll(dice)))


aim_at_stand_in()
client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
