"""The real bot and a scratch database, on SimCord's local page."""

import asyncio
import signal
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import cast

import discord
import simcord

from bot.client import Rollnote
from bot.settings import Settings
from engine.dice.source import Dice
from engine.scene.scenes import EXAMPLE_CAST, EXAMPLE_TITLE

# Long enough for a forecast, and shorter than any of the bot's idle timers, which SimCord would wait out.
SETTLE_SECONDS = 50


@asynccontextmanager
async def demo(
    port: int | None = None, dice: Dice | None = None, *, wolves: bool = True
) -> AsyncIterator[simcord.Preview]:
    with tempfile.TemporaryDirectory(prefix="rollnote-demo-") as folder:
        # The page shows a later edit only on refresh, so the notes do not pause.
        settings = Settings.model_construct(data=Path(folder), notes_pause=0, backups=0, read_messages=True)
        bot = Rollnote(settings, dice, shard_count=1)
        try:
            async with simcord.run(bot, settle_timeout=SETTLE_SECONDS, check_errors=False) as env:
                guild = env.create_guild("Rollnote demo")
                channel = guild.create_text_channel("campfire", topic="Type / for commands. Try /help, /line or /r.")
                players = [guild.add_member(env.create_user(name)) for name in ("Ann", "Bob")]
                with env.time_context():
                    await cast(discord.ClientUser, bot.user).edit(username="Rollnote")
                await env.settle()
                await players[0].slash(channel, "settings", posts=True)
                if wolves:
                    await players[0].slash(channel, "scene start", title=EXAMPLE_TITLE, cast=EXAMPLE_CAST)
                async with env.preview(channel, viewers=players, layout="channel", port=port) as preview:
                    yield preview
        finally:
            bot.release()


async def serve(port: int | None, open_browser: bool) -> None:
    async with demo(port) as preview:
        print(
            f"The demo is at {preview.url}\nSwitch between Ann and Bob under “Viewing as”. Ctrl+C stops it.",
            flush=True,
        )
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        closed = asyncio.create_task(preview.wait_closed())
        for number in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, closed.cancel)
        await asyncio.wait((closed,))
