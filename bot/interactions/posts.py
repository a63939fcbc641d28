"""An ordinary message as a request, and the ways to answer one."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from hashlib import blake2b
from typing import Literal

import discord

from bot import languages, wire
from bot.errors import describe
from bot.interactions import places
from bot.interactions.context import Context
from bot.services.data.pictures import attached_to
from bot.services.hub import Services
from bot.services.play.announcing import Announcement
from bot.ui.card import Card
from bot.ui.look import paged
from bot.ui.reactions import KEPT, ROLL
from engine.base import limits
from engine.base.decoding import decoded
from engine.base.ids import UserId
from engine.base.language import tr, tr_plural
from engine.base.refusal import Refusal
from engine.base.text import mentions_named
from engine.events.scene import LineWritten
from engine.hosting.posts import FollowEdit, FromPost
from engine.model.table import Person
from engine.play.transaction import Command
from storage.places import post_reference
from storage.tables import Place, TableRecord

log = logging.getLogger(__name__)

# Discord's clients send a post of over 2,000 characters as a file of this name.
OVERFLOW = "message.txt"
# In bytes, with room for what is out of character.
_LONGEST_OVERFLOW = 8 * limits.PROSE
# An answer that is not stored with a play is tried again after each of these.
_AGAIN_SECONDS = (60, 600, 3_600)


# What has the bot look at a post: its arrival, an edit, or a tap on the bot's reaction under it.
Occasion = Literal["post", "edit", "tap"]


async def written_in(message: discord.Message) -> str:
    """All of a message's words: its own, those that it forwards, and those that were too many for a message."""
    parts = [message.content, *(forwarded.content for forwarded in message.message_snapshots)]
    for file in (each for each in message.attachments if each.filename == OVERFLOW):
        if file.size > _LONGEST_OVERFLOW:
            why = tr_plural(
                "That post is too long to keep. The most is {count} character, so send it in parts.",
                "That post is too long to keep. The most is {count} characters, so send it in parts.",
                limits.PROSE,
            )
            raise Refusal(why)
        try:
            parts.append(await asyncio.to_thread(decoded, await file.read()))
        except wire.FAILURES:
            why = tr("I could not read that long post. Hold it, and pick Apps, then Add to journal.")
            raise Refusal(why) from None
    return "\n\n".join(filter(None, parts))


def words_of(message: discord.Message, services: Services, written: str | None = None) -> str:
    """Without the mention of the bot, and with other mentions as names."""
    content, guild = message.content if written is None else written, message.guild
    for mention in services.listening.mentions(guild):
        content = (
            content.strip().removeprefix(mention).lstrip(",:") if content.lstrip().startswith(mention) else content
        )
        content = content.replace(f" {mention}", "").replace(mention, "")

    def name_of(id: int) -> str | None:
        known = guild and (guild.get_role(id) or guild.get_channel_or_thread(id))
        name = known.name if known and known.name != places.HIDDEN else None
        return next((user.display_name for user in message.mentions if user.id == id), name)

    return mentions_named(content, name_of).strip()


def _may(place: Place, right: str) -> bool:
    return not place.guild or getattr(discord.Permissions(place.rights), right)


def may_mark(place: Place) -> bool:
    """Says whether the bot has the rights to put a reaction on a post."""
    return _may(place, "add_reactions") and _may(place, "read_message_history")


@dataclass(slots=True)
class PostRequest:
    id: int
    place: Place
    caller: Person
    key: int | None
    epoch: str | None = None
    is_press: bool = False
    is_post: bool = True
    # The post itself is still there to copy.
    typed: list[str] = field(default_factory=list)

    @property
    def user(self) -> UserId:
        return self.caller.user


class PostContext(Context):
    def __init__(
        self, message: discord.Message, place: Place, caller: Person, services: Services, *, occasion: Occasion = "post"
    ) -> None:
        super().__init__(services)
        self.message = message
        self.post_pictures = attached_to(message)
        self.post = post_reference(place.guild, place.channel, message.id)
        self.request = PostRequest(message.id, place, caller, message.id if occasion == "post" else None)
        # Discord does not say what language a post's author reads, and every answer to one is public.
        state = self.record.table.state
        self.callers_language = languages.of_game(state) if state.entry else places.language_of_server(message.guild)
        # The bot never answers another bot, so a proxy's post is kept in silence.
        self._is_mute = message.webhook_id is not None or not place.can_post
        # A nonce has 25 characters at most.
        version = f"{message.id} {message.edited_at if occasion == 'edit' else ''}"
        self._is_a_tap = occasion == "tap"
        if self._is_a_tap:
            version += f"tap {self.record.table.state.entry}"
        self._nonce = blake2b(version.encode(), digest_size=10).hexdigest()
        self._sent: list[tuple[Card, int]] = []
        self.address = services.listening.address_of(message)

    @cached_property
    def is_kept(self) -> bool:
        """Whether its author's posts here are kept without being addressed to the bot."""
        is_theirs = not self.place.guild or self.record.table.takes_part(self.seat)
        return is_theirs and self.services.listening.keeps_posts(self.place)

    @property
    def is_passing_mention(self) -> bool:
        """An onlooker who is taken for a player would have every later post kept."""
        listening = self.services.listening
        is_spoken_to = self.message.content.lstrip().startswith(listening.mentions(self.message.guild))
        return not (self.is_kept or is_spoken_to) and bool(self.place.guild) and listening.keeps_posts(self.place)

    async def words(self) -> str:
        return words_of(self.message, self.services, await written_in(self.message))

    @property
    def existing(self) -> TableRecord | None:
        return self.services.tables.at(self.place)

    async def commit(self, command: Command) -> Announcement:
        is_whole = self._is_a_tap or isinstance(command, FollowEdit | FromPost)
        return await super().commit(command if is_whole else FromPost(self.post, command))

    async def send(self, cards: Sequence[Card], *, edit: bool = False) -> None:
        """There are no private replies to a post, so a refusal or a question is seen by all."""
        await self._send_in_time([page for each in cards for page in paged(each)], _AGAIN_SECONDS)

    async def _send_in_time(self, cards: Sequence[Card], waits: Sequence[int]) -> bool:
        """Returns False if a request failed in such a way that Discord may have taken it."""
        may_reply = _may(self.place, "read_message_history")
        count = len(self._sent)
        try:
            for card in () if self._is_mute else cards:
                options = wire.message(card, may_attach=self.place.may_attach)
                # Only a play's messages are on record. Any other is known for what it is by being a reply.
                if may_reply and not (self._sent and self.is_saved):
                    options["reference"] = self.message.to_reference(fail_if_not_exists=False)
                sent = await self.message.channel.send(**options, nonce=f"{self._nonce}-{len(self._sent) + 1}")
                self._sent.append((card, sent.id))
        except wire.FAILURES as error:
            log.warning("A reply to a post failed in channel %s: %s", self.place.channel, describe(error))
            if waits and wire.is_passing(error):
                rest = partial(self._send_again, cards[len(self._sent) - count :], waits[1:])
                self.services.background.later(waits[0], rest)
            return not wire.is_passing(error)
        return True

    async def _send_again(self, cards: Sequence[Card], waits: Sequence[int]) -> None:
        self.speak_to_all()
        await self._send_in_time(cards, waits)

    @property
    def replies(self) -> list[int]:
        return [id for _, id in self._sent]

    async def announce(self, announcement: Announcement, *, edit: bool = False) -> None:
        """With no card, a reaction says that the post was kept. Under a turn with no die, it offers one."""
        await self.services.follow_ups.complete(announcement)
        announcement.offers = [offer for offer in announcement.offers if not offer.private or not self.place.guild]
        answer = self._answer_to(announcement)
        looks = self.services.channels.looks
        answer.fitting = await looks.fit(answer.record, announcement)
        if answer.fitting.is_only_a_receipt or self._is_mute:
            announcement.cards = []
        line = announcement.view.entries[-1].first(LineWritten) if announcement.view.entries else None
        if line and not (line.is_rolled or line.inline):
            await self._react(ROLL)
        elif not (announcement.cards or self._is_a_tap):
            await self._react(KEPT)
        count = len(self._sent)
        outgoing = [page for each in looks.outgoing(announcement, first_can_ping=True) for page in paged(each)]
        # What fails here is left to the channel's loop.
        answer.is_in_doubt = not await self._send_in_time(outgoing, ())
        answer.sent = self._sent[count:]
        answer.was_tried = True

    @property
    def can_mark(self) -> bool:
        return not self._is_mute and may_mark(self.place)

    @property
    def replied_to(self) -> str:
        """The post that this one replies to, as the journal refers to it."""
        to = self.message.reference and self.message.reference.message_id
        return post_reference(self.place.guild, self.place.channel, to) if to else ""

    async def _react(self, mark: str) -> None:
        try:
            if self.can_mark:
                await self.message.add_reaction(mark)
        except wire.FAILURES as error:
            log.info("A reaction failed in channel %s: %s", self.place.channel, describe(error))
