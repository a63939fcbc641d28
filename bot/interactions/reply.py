"""Answering one interaction within Discord's three seconds, whatever becomes of the token."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord

from bot import wire
from bot.errors import describe
from bot.interactions import reopening
from bot.ui.card import Card, Form
from bot.ui.look import paged
from engine.base.language import Language, speaking, tr

log = logging.getLogger(__name__)

T = TypeVar("T")

# Just after a wait for the table's lock gives up, so that its refusal is still private and prompt.
DEFER_SECONDS = 2.1
ALREADY_ANSWERED = 40060
TOKEN_DEAD = (10062, 50027)


class Reply:
    def __init__(self, interaction: discord.Interaction, language: Language) -> None:
        """`language` is the caller's."""
        self.interaction = interaction
        self._language = language
        self.is_private = False
        # The ids of the new messages that everyone can see. `sent` has the edited one too, each with its card.
        self.posted: list[int] = []
        self.sent: list[tuple[Card, int]] = []
        self._first_public: discord.Message | None = None
        # Discord made a public reply private, or took no reply at all because the thread is closed.
        self.was_hidden = self.was_shut_out = False
        # Discord would not take what a message held.
        self.was_refused = False
        # A request failed in such a way that Discord may have taken it all the same.
        self.is_in_doubt = False
        self._deferring: asyncio.Task[None] | None = None
        self._has_begun = False
        # A "thinking" message is showing, and the next card will take its place.
        self._is_thinking = False
        self._timer = asyncio.get_running_loop().call_later(DEFER_SECONDS, self._start_deferring)

    def close(self) -> None:
        self._timer.cancel()

    @property
    def can_ping(self) -> bool:
        """A mention in a deferred reply notifies nobody."""
        return not (self._deferring or self._has_begun)

    async def defer(self) -> None:
        self._start_deferring()
        await self._settle()

    async def form(self, form: Form) -> None:
        await self._settle()
        self._has_begun, reopening.OPENED[self.interaction.id] = True, form
        await self.interaction.response.send_modal(wire.modal(form, self.interaction.id))

    async def send(
        self, cards: Sequence[Card], *, edit: bool = False, channel: discord.abc.Messageable | None = None
    ) -> None:
        """Sends some cards. `edit` puts the first in place of the pressed one.

        With a `channel`, only the first answers the interaction. The other public ones are posted there, each with a
        nonce, as is the first if the token fails. A follow-up would have no nonce to guard against a repeat.
        """
        await self._settle()
        has_a_token = True
        for index, card in enumerate(page for each in cards for page in self._laid_out(each, paged)):
            is_an_edit = edit and not index
            is_the_answer = has_a_token and (is_an_edit or self._is_thinking or not self._has_begun)
            if channel and not (card.private or is_the_answer):
                if await self._post(channel, card):
                    continue
                if self.is_in_doubt:
                    return
            if not has_a_token:
                continue
            try:
                await self._send(card, is_an_edit)
            except wire.FAILURES as error:
                has_a_token = await self._has_arrived(card, is_an_edit, error)
                if self.was_refused or self.is_in_doubt or not (has_a_token or channel):
                    return
                if channel and not (has_a_token or card.private or await self._post(channel, card)):
                    return

    def _laid_out(self, card: Card, lay_out: Callable[[Card], T]) -> T:
        """Laying out adds a few words, such as More. Those of a private card are in the caller's language."""
        if not card.private:
            return lay_out(card)
        with speaking(self._language):
            return lay_out(card)

    async def _has_arrived(self, card: Card, is_an_edit: bool, error: Exception) -> bool:
        """Finds out whether a card got there although its request failed, and notes it if so."""
        # discord.py tries again after a 5xx, and is then told that the first try had arrived.
        has_arrived = wire.code_of(error) == ALREADY_ANSWERED
        if not has_arrived:
            log.warning("A reply failed in channel %s: %s", self.interaction.channel_id, describe(error))
        if has_arrived or wire.is_passing(error):
            try:
                message = await self.interaction.original_response()
            except wire.FAILURES as second:
                self.is_in_doubt = has_arrived or wire.is_passing(second)
                return has_arrived
            if not has_arrived and (is_an_edit or message.flags.loading or message.id in self.posted):
                self.is_in_doubt = True
                return False
            self._note(card, message.id, message.flags.ephemeral)
            return True
        if wire.code_of(error) == wire.THREAD_ARCHIVED:
            self.was_shut_out = True
        elif isinstance(error, discord.HTTPException) and error.status in (400, 413) and error.code not in TOKEN_DEAD:
            await self._apologise(error)
        return False

    async def send_directly(self, cards: Sequence[Card]) -> None:
        """In a DM, as the last way of giving someone their words back."""
        with suppress(*wire.FAILURES):
            for card in cards:
                await self.interaction.user.send(**wire.message(card))

    async def withdraw(self) -> None:
        """Take away a deferred reply, when the answer has been given some other way."""
        await self._settle()
        with suppress(*wire.FAILURES):
            if self._is_thinking:
                await self.interaction.delete_original_response()
                self._is_thinking = False

    async def fold(self) -> None:
        """Empty the private card that was pressed, which is how it is answered before it is taken away."""
        await self.send([Card(content="…", private=True)], edit=True)

    async def dismiss(self) -> None:
        """Take away the card that was folded."""
        with suppress(*wire.FAILURES):
            await self.interaction.delete_original_response()

    async def picture_address(self) -> tuple[int, str] | None:
        """The first public message of the reply, and where Discord keeps that card's picture."""
        with suppress(*wire.FAILURES):
            if self.posted:
                message = self._first_public or await self.interaction.original_response()
                addresses = [each.url for each in message.attachments]
                addresses += [embed.thumbnail.url or "" for embed in message.embeds]
                # Without its query string, Discord keeps an address fresh for as long as the message is there.
                return next(((message.id, url.partition("?")[0]) for url in addresses if url.startswith("http")), None)
        return None

    async def revise(self, card: Card) -> None:
        """Change the first message of the reply."""
        with suppress(*wire.FAILURES):
            await self.interaction.edit_original_response(**wire.message(card, editing=True))
            self._is_thinking = False

    async def _send(self, card: Card, edit: bool) -> None:
        interaction, is_first = self.interaction, not self._has_begun
        # An edit is as private as the message that it changes, whatever the card says.
        is_ephemeral = bool(interaction.message and interaction.message.flags.ephemeral) if edit else card.private
        message = self._laid_out(card, partial(wire.message, editing=edit, is_ephemeral=is_ephemeral))
        self._has_begun = True
        if is_first and edit:
            await interaction.response.edit_message(**message)
        elif is_first:
            response = await interaction.response.send_message(**message, ephemeral=card.private)
            self._note(card, response.message_id, response.is_ephemeral())
        elif edit:
            await interaction.edit_original_response(**message)
        else:
            if self._is_thinking and card.private != self.is_private:
                # The "thinking" message stays as public as the defer was, so it makes way for a new one.
                await interaction.edit_original_response(content="…")
                await interaction.delete_original_response()
                self._is_thinking = False
            if self._is_thinking:
                in_its_place = self._laid_out(card, partial(wire.message, editing=True, is_ephemeral=card.private))
                sent: discord.Message = await interaction.edit_original_response(**in_its_place)
            else:
                sent = await interaction.followup.send(**message, ephemeral=card.private, wait=True)
            self._first_public = self._first_public if self.posted else sent
            self._note(card, sent.id, sent.flags.ephemeral)
            self._is_thinking = False
        if edit and interaction.message and not is_ephemeral:
            self.sent.append((card, interaction.message.id))

    async def _apologise(self, error: discord.HTTPException) -> None:
        """Discord refused what the message held. The token is still good for one that holds nothing."""
        self.was_refused = True
        with speaking(self._language):
            is_blocked = error.code == wire.AUTOMOD
            why = tr("AutoMod blocked my reply.") if is_blocked else tr("Discord would not take my reply.")
            stands = tr("Whatever you did in the game still counts, and /undo takes it back.")
        self._has_begun = self.interaction.response.is_done()
        with suppress(*wire.FAILURES):
            await self._send(Card(content=f"{why} {stands}", private=True), False)

    async def _post(self, channel: discord.abc.Messageable, card: Card) -> bool:
        may_attach = self.interaction.guild_id is None or self.interaction.app_permissions.attach_files
        options = wire.message(card, may_attach=may_attach)
        try:
            posted = await channel.send(**options, nonce=f"{self.interaction.id}-{len(self.sent)}")
        except wire.FAILURES as error:
            log.warning("A card could not be posted in channel %s: %s", self.interaction.channel_id, describe(error))
            self.is_in_doubt |= wire.is_passing(error)
            return False
        self._first_public = self._first_public if self.posted else posted
        self._note(card, posted.id)
        return True

    def _note(self, card: Card, message: int | None, is_ephemeral: bool = False) -> None:
        self.was_hidden |= is_ephemeral and not card.private
        if message and not (card.private or is_ephemeral):
            self.posted.append(message)
            self.sent.append((card, message))

    async def _settle(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    def _start_deferring(self) -> None:
        if self.can_ping:
            self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # A button or a form on a message defers silently, which leaves both an edit and a new card open.
        self._has_begun, self._is_thinking = True, self.interaction.message is None
        try:
            await self.interaction.response.defer(ephemeral=self.is_private, thinking=self._is_thinking)
        except wire.FAILURES as error:
            log.warning("A defer failed in channel %s: %s", self.interaction.channel_id, describe(error))
