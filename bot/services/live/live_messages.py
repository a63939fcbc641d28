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
    controls = "".join(button.id + button.label for button in look.buttons(card)) if card.more else ""
    return zlib.crc32(f"{card.colour}{''.join(look.laid_out(card.blocks))}{controls}".encode())


def text_of(embed: discord.Embed) -> tuple[str, str]:
    return (embed.description or "").strip(), embed.footer.text or ""


async def post(channel: discord.PartialMessageable, card: Card, nonce: str) -> int:
    options = wire.message(card)
    posted = await channel.send(**options, nonce=nonce, silent=True)
    if posted.embeds and list(map(text_of, posted.embeds)) != list(map(text_of, options["embeds"])):
        # The nonce matched a post from just before a crash, which shows an older page.
        await posted.edit(**wire.message(card, editing=True))
    return posted.id


async def edit(channel: discord.PartialMessageable, card: Card, id: int) -> bool:
    """False if that message is beyond editing."""
    message = channel.get_partial_message(id)
    try:
        await message.edit(**wire.message(card, editing=True))
    except discord.HTTPException as error:
        if error.code in (wire.MESSAGE_GONE, ANOTHER_BOTS):
            return False
        if error.code != wire.THREAD_ARCHIVED:
            raise
        # Only a new message reopens a thread. The old page must change too, for it may hold erased words.
        knock = await channel.send("Updating the notes…", silent=True)
        try:
            await message.edit(**wire.message(card, editing=True))
        except discord.NotFound:
            return False
        finally:
            await knock.delete()
    return True
