"""Posting and editing the messages that the bot keeps up by itself."""

import zlib

import discord

from bot import wire
from bot.ui import look
from bot.ui.card import Card

ANOTHER_BOTS = 50005
# An invalid body, AutoMod, and the harmful links filter.
UNACCEPTABLE = (50035, wire.AUTOMOD, 240000)


def checksum(card: Card) -> int:
    return zlib.crc32(f"{card.colour}{''.join(look.laid_out(card.blocks))}".encode())


async def post(channel: discord.PartialMessageable, card: Card, nonce: str) -> int:
    posted = await channel.send(**wire.message(card), nonce=nonce, silent=True)
    shows = [((embed.description or "").strip(), embed.footer.text or "") for embed in posted.embeds]
    body, footer = look.laid_out(card.blocks)
    if shows and shows != [(body.strip(), footer)]:
        # The nonce matched a post from just before a crash, which shows an older page.
        await posted.edit(**wire.message(card))
    return posted.id


async def edit(channel: discord.PartialMessageable, card: Card, id: int) -> bool:
    """False if that message is beyond editing."""
    message = channel.get_partial_message(id)
    try:
        await message.edit(**wire.message(card))
    except discord.HTTPException as error:
        if error.code in (wire.MESSAGE_GONE, ANOTHER_BOTS):
            return False
        if error.code != wire.THREAD_ARCHIVED:
            raise
        # Only a new message reopens a thread. The old page must change too, for it may hold erased words.
        knock = await channel.send("Updating the notes…", silent=True)
        try:
            await message.edit(**wire.message(card))
        except discord.NotFound:
            return False
        finally:
            await knock.delete()
    return True
