"""The only requests by which the bot posts, edits, pins or deletes a message of its own accord."""

import logging
import zlib
from contextlib import suppress
from dataclasses import replace
from hashlib import blake2b

import discord

from bot import wire
from bot.errors import describe
from bot.services.channel.speakers import Speakers
from bot.ui import look
from bot.ui.card import Card
from engine.base.language import tr
from storage.messages import Message
from storage.tables import Place

log = logging.getLogger(__name__)

ANOTHER_BOTS = 50005
# An invalid body, AutoMod, and the harmful links filter. Sending the same words again would only be refused again.
UNACCEPTABLE = (50035, wire.AUTOMOD, 240000)


def checksum(card: Card) -> int:
    """Sums up all that a card shows, once it has been paged."""
    controls = "".join(button.id + button.label for button in look.buttons(card))
    words = "".join(look.laid_out(card.blocks))
    picture = "".join(file.name for file in (card.picture, card.file) if file)
    return zlib.crc32(f"{card.colour}{card.content}{card.speaker}{picture}{words}{controls}".encode())


def nonce(message: Message, which: object) -> str:
    """Makes the nonce of one of a key's messages.

    Discord answers a repeated nonce with the earlier message, even if that has been deleted. So `tries` rises, and is
    saved, before any message that may have had this nonce is deleted.
    """
    seed = f"{message.table_id} {message.kind} {message.key} {message.part} {message.at} {message.tries} {which}"
    return blake2b(seed.encode(), digest_size=10).hexdigest()


def _text_of(embeds: list[discord.Embed]) -> list[tuple[str, str]]:
    return [((embed.description or "").strip(), embed.footer.text or "") for embed in embeds]


class Requests:
    def __init__(self, client: discord.Client, speakers: Speakers) -> None:
        self._client = client
        self._speakers = speakers

    async def post(self, place: Place, card: Card, nonce: str, *, is_silent: bool = False) -> int:
        options = wire.message(card, may_attach=place.may_attach)
        channel = self._client.get_partial_messageable(place.channel)
        posted = await channel.send(**options, nonce=nonce, silent=is_silent)
        if is_silent and posted.embeds and _text_of(posted.embeds) != _text_of(options["embeds"]):
            # The nonce matched a post from just before a crash, which shows an older page.
            try:
                await posted.edit(**wire.message(card, editing=True, may_attach=place.may_attach))
            except discord.HTTPException as error:
                if error.code != wire.MESSAGE_GONE:
                    raise
                # Someone has deleted it since. Its id makes a new nonce that is the same after another crash.
                return await self.post(place, card, str(posted.id), is_silent=True)
        return posted.id

    async def edit(self, place: Place, message: Message, card: Card) -> bool:
        """Has a message show a card. Returns False if the message is beyond editing."""
        options = wire.message(card, editing=True, may_attach=place.may_attach)
        if not card.keeps_text:
            # A picture that an embed no longer shows would otherwise appear under it, at its full size.
            options.setdefault("attachments", [])
        elif message.body and not message.controls:
            # A ping rode on this card, and the game has moved on.
            options["content"] = None
        try:
            try:
                return await self._edit(place, message, options)
            except discord.HTTPException as error:
                if error.code != wire.THREAD_ARCHIVED:
                    raise
            # Only a new message reopens a thread. The old one must change too, for it may hold removed words.
            channel = self._client.get_partial_messageable(place.channel)
            knock = await channel.send(tr("Updating the notes…"), silent=True)
            try:
                for file in options.get("attachments", ()):
                    file.reset()
                return await self._edit(place, message, options)
            finally:
                await knock.delete()
        except discord.HTTPException as error:
            if error.code in (wire.MESSAGE_GONE, ANOTHER_BOTS):
                return False
            raise

    async def _edit(self, place: Place, message: Message, options: wire.Json) -> bool:
        if message.kind == "speech":
            return await self._speakers.edit(place, message.id, options)
        await self._message(message.channel, message.id).edit(**options)
        return True

    async def delete(self, message: Message) -> None:
        """Deletes a message, which also unpins it."""
        try:
            if not (message.body == "speech" and await self._speakers.delete(message.channel, message.id)):
                await self._message(message.channel, message.id).delete()
        except discord.HTTPException as error:
            if error.code != wire.MESSAGE_GONE:
                raise

    async def pin(self, place: Place, head: Message, wanted: int) -> Message:
        """Moves a key's pin to the message `wanted`, or takes it away. Returns its first part as it then is."""
        if head.pinned == wanted or head.pin_refused:
            return head
        if not place.can_pin:
            return replace(head, pin_refused=True)
        try:
            if head.pinned:
                with suppress(discord.NotFound):
                    await self._message(place.channel, head.pinned).unpin()
                head = replace(head, pinned=0)
            if wanted:
                await self._message(place.channel, wanted).pin()
            return replace(head, pinned=wanted)
        except discord.HTTPException as error:
            if wire.is_passing(error):
                raise
            log.info("A page in channel %s could not be pinned: %s", place.channel, describe(error))
            # A channel that is full of pins would refuse it every time.
            return replace(head, pin_refused=error.code != wire.MESSAGE_GONE)

    def _message(self, channel: int, id: int) -> discord.PartialMessage:
        # By id, since an archived thread is in no cache.
        return self._client.get_partial_messageable(channel).get_partial_message(id)
