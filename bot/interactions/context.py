"""What a cog's handler is given: the request, its table, and the ways to answer."""

import json
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any, TypeVar, cast

import discord

from bot import languages
from bot.interactions import places, reopening
from bot.interactions.confirming import Confirm, Yes, stored_option
from bot.interactions.reply import Reply
from bot.interactions.request import AnsweredRequest, AnyRequest, Request
from bot.services.background import now
from bot.services.channel.looks import Fitting
from bot.services.channel.records import Answer
from bot.services.hub import Services
from bot.services.play.announcing import Announcement
from bot.story.view import SeatView, TableView
from bot.ui.card import Button, Card, File
from bot.ui.question import Choice, answer_buttons, cancel
from bot.ui.refusal import refusal
from bot.ui.route import ANYWHERE, Route
from engine.base import names
from engine.base.ids import ChapterId, Seat, UserId
from engine.base.language import N_, Language, current_language, hold_language, speaking, tr
from engine.base.refusal import Question, Refusal, UnknownName
from engine.model.table import Person
from engine.play.consent import Caution, revision
from engine.play.rights import Rights
from engine.play.transaction import Command
from storage import pictures, questions
from storage.store import NotSaved
from storage.tables import Place, TableRecord

T = TypeVar("T")
Draw = Callable[[TableView], Card]
UNSEEN = N_(
    "That was saved, but only you can see it, because this server keeps the replies of outside apps private. "
    "Others can read it with /catchup. To play in the open, ask a moderator to add Rollnote to the server."
)

# One of the bits of an id that say which of Discord's machines made it. With it turned, an id keeps its time.
_ANOTHER_ID = 1 << 21


class Context(ABC):
    """What is the same whether the player used a command or wrote a post."""

    request: AnyRequest
    # What only the caller sees is in this.
    callers_language: Language

    def __init__(self, services: Services) -> None:
        self._played_at: TableRecord | None = None
        # What has been played and sent here, until it is put on record.
        self._answers: list[Answer] = []
        self._is_answering = False
        self.services = services
        # The pictures on the post that this request is about.
        self.post_pictures: list[discord.Attachment] = []

    @property
    @abstractmethod
    def existing(self) -> TableRecord | None:
        """The table here, if anything has been played at it, or else the campaign that this thread would join."""

    @abstractmethod
    async def send(self, cards: Sequence[Card], *, edit: bool = False) -> None:
        """`edit` puts the first card in place of the pressed one."""

    @abstractmethod
    async def announce(self, announcement: Announcement, *, edit: bool = False) -> None:
        """Send what was saved, with whatever follows it."""

    @property
    def place(self) -> Place:
        return self.request.place

    @property
    def caller(self) -> Person:
        return self.request.caller

    @property
    def record(self) -> TableRecord:
        return self.existing or TableRecord(self.place)

    @property
    def seat(self) -> Seat | None:
        return self.record.table.seat_of(self.request.user)

    @property
    def view(self) -> TableView:
        return self.services.tables.view(self.record)

    @property
    def rights(self) -> Rights:
        return Rights.of(self.record.table, self.caller, now())

    @property
    def can_mark(self) -> bool:
        """Whether the request is a post that the bot may put a reaction on."""
        return False

    @property
    def is_saved(self) -> bool:
        return self._played_at is not None

    @property
    def games_language(self) -> Language:
        """What everyone sees is in this. Away from a game, it is the caller's."""
        existing = self.existing
        return languages.of_game(existing.table.state) if existing else self.callers_language

    def speak_to_all(self) -> None:
        """Goes on in the game's language. Call it just before drawing a public card, unless `commit` came first."""
        hold_language(self.games_language)

    def speak_to_caller(self) -> None:
        """Goes on in the caller's language, in which each request starts."""
        hold_language(self.callers_language)

    def for_the_game(self, make: Callable[[], T]) -> T:
        """Makes words that are to go into the story, such as a drawn name. A refusal is still worded for the caller."""
        language = self.games_language
        if language is not current_language():
            with suppress(Refusal), speaking(language):
                return make()
        return make()

    async def ask(self, question: str, choices: Sequence[Choice]) -> None:
        """Ask what was meant. The question is saved first, so its buttons outlast a restart."""
        cards = refusal(question, self.request.typed)
        cards[0].buttons = await self.answers_for(self.caller.user, choices)
        await self.send(cards)

    async def ask_of_form(self, question: Question, form: Route, field: str) -> None:
        """Each reading is what one of a form's fields would hold, and its button sends the form again with that."""
        values = cast(Request, self.request).values
        await self.ask(
            str(question), [Choice(each.label, form, values | {field: each.meaning}) for each in question.readings]
        )

    async def answers_for(self, user: UserId, choices: Sequence[Choice]) -> list[Button]:
        """Save a question that only one person can answer, and return its buttons."""
        # An answer is acted on once, by its question's id. A request that has made a play has used up its own.
        id = self.request.id ^ _ANOTHER_ID if self.is_saved else self.request.id
        typed = self.request.typed
        epoch = self.existing.epoch if self.existing else ANYWHERE
        body = json.dumps({"typed": typed, "choices": [(choice.route.id(epoch), choice.values) for choice in choices]})
        await self.services.store.write(questions.keep(id, user, self.place.channel, now(), body, self.caller.user))
        return answer_buttons(id, choices)

    async def refuse(self, why: str, link: str = "") -> None:
        await self.send(refusal(why, self.request.typed, link))

    async def refuse_what_was_typed(self, why: str) -> None:
        """For what could be put right and sent again."""
        await self.refuse(why)

    def explain_unknown(self, why: UnknownName) -> str:
        """Words the refusal of a name that the table does not know."""
        return str(why)

    async def ask_for_a_yes(self, caution: Caution) -> None:
        """Asks whether to go on. A request that cannot be run again is refused with the warning."""
        await self.refuse(str(caution))

    def _with_any_yes(self, command: Command) -> Command:
        return command

    async def notify(self, hook: object) -> None:
        """Runs each feature's listener for a hook, one after another."""
        for listener in self.services.listeners[type(hook)]:
            await listener(self, hook)

    async def say_it_was_seen(self) -> None:
        """For a request that has been acted on already. A second delivery needs no answer."""
        return

    async def show(self, card: Card, *, edit: bool = False) -> None:
        await self.send([card], edit=edit)

    async def play(self, command: Command, draw: Draw, *, edit: bool = False) -> None:
        """Save a command's result, and answer with its card."""
        announcement = await self.commit(command)
        card = draw(announcement.view)
        if card.private and current_language() is not self.callers_language:
            with speaking(self.callers_language):
                card = draw(announcement.view)
        announcement.cards = [card]
        announcement.draw_receipt = draw
        await self.announce(announcement, edit=edit)

    async def commit(self, command: Command) -> Announcement:
        """Decides and saves, and goes on in the game's language. Give the result its cards, and `announce` it."""
        hold_language(self.callers_language)
        if self.place.obstacle == "closed":
            raise Refusal(tr("This thread is locked and archived, so nothing was saved. Ask a moderator to reopen it."))
        tables, request, before = self.services.tables, self.request, self.existing
        await self._record_answers()
        self._begin_answering()
        meant = self._with_any_yes(command)
        played = await tables.play(self.place, self.caller, meant, request.key, request.epoch, request.id)
        record = played.record
        decision = played.decision
        self._played_at = record
        hold_language(languages.of_game(record.table.state))
        if decision.rewritten:
            self.services.upkeep.follow_rewriting(record.id, [entry.anchor for entry in decision.rewritten])
        view = tables.view(record, decision.entries)
        place_before = before.place if before and not before.is_joining else None
        announcement = Announcement(self.place, self.caller, command, decision, view, place_before)
        announcement.callers_language = self.callers_language
        self._answers.append(Answer(record, announcement, played.news))
        return announcement

    def _answer_to(self, announcement: Announcement) -> Answer:
        return next(each for each in self._answers if each.play is announcement)

    def _begin_answering(self) -> None:
        if not self._is_answering:
            self._is_answering = True
            self.services.channels.begin_answer(self.place.channel)

    async def _record_answers(self) -> None:
        while self._answers:
            await self.services.channels.record(self._answers.pop(0))

    async def close(self) -> None:
        """Records what was sent, and leaves the rest to the channel's loop, whatever became of the reply."""
        try:
            await self._record_answers()
        finally:
            if self._is_answering:
                self.services.channels.end_answer(self.place.channel)
            if self._played_at:
                self.services.played(self._played_at)


def _name_at_the_table(interaction: discord.Interaction, services: Services, user: UserId) -> str | None:
    record = places.table_of(interaction, services.tables)
    seat = record.table.seat_of(user) if record else None
    return record.table.roster[seat].name if record and seat else None


class CommandContext(Context):
    """Gives a handler the request and its table, and the ways to play a command and to answer."""

    request: Request

    def __init__(self, request: Request, services: Services) -> None:
        super().__init__(services)
        self.request = request
        self.interaction = request.interaction
        self.callers_language = places.language_of(request.interaction, services.tables)
        self.reply = Reply(request.interaction, self.callers_language)
        # Not a method, or this and all that it holds would wait for the garbage collector.
        request.seated = partial(_name_at_the_table, request.interaction, services)
        # Set by an answer that saves no play, after which its question can't be answered again.
        self.is_settled = False

    @property
    def existing(self) -> TableRecord | None:
        return places.table_of(self.interaction, self.services.tables)

    async def send(self, cards: Sequence[Card], *, edit: bool = False) -> None:
        count = len(self.reply.sent)
        await self.reply.send(cards, edit=edit)
        if any(card.live_row for card in cards):
            self._begin_answering()
            self._answers.append(Answer(self.record, sent=self.reply.sent[count:]))

    def has_notes_below(self, chapter: ChapterId) -> bool:
        """Says whether a chapter's running notes stand below the message that was pressed."""
        pressed = self.interaction.message
        return pressed is not None and self.services.channels.has_notes_below(self.record, chapter, pressed.id)

    def own_view(self) -> SeatView:
        """For a handler that acts on the caller's secrets. From here on, even a slow answer is private."""
        self.reply.is_private = True
        return SeatView.widening(self.view, self.seat, self.request.user)

    async def draw_for_caller(self, draw: Callable[[SeatView], Card], weight: int = 0) -> Card:
        """The one way for a card to see the caller's secrets. `weight` is how much of the journal it reads."""
        with speaking(self.callers_language):
            card = await self.services.tables.draw(self.own_view(), weight, draw, self.caller.user)
        card.private = card.is_for_a_seat = True
        return card

    @asynccontextmanager
    async def waiting(self, card: Card, if_stopped: Card) -> AsyncIterator[None]:
        """Show a card that says to wait. Only the caller is told of a failure, so the card must not outlive one."""
        await self.show(card)
        try:
            yield
        except Exception:
            await self.reply.revise(if_stopped)
            raise

    async def refuse(self, why: str, link: str = "") -> None:
        await super().refuse(why, link)
        if self.reply.was_shut_out and self.request.typed:
            await self.reply.send_directly(refusal(why, self.request.typed))

    async def refuse_what_was_typed(self, why: str) -> None:
        is_open = self.request.is_form and self.place.obstacle != "closed"
        if is_open and (again := reopening.choice(self.interaction.custom_id or "", self.request.values)):
            with suppress(NotSaved):
                await self.ask(why, [again])
                return
        await self.refuse(why)

    def explain_unknown(self, why: UnknownName) -> str:
        # Only a command's refusal is private, so only it may speak of the caller's screen.
        screen = self.own_view().journal.screen
        hidden = names.matching(why.typed, [*screen.named("character"), *screen.named("track")])
        if hidden:
            return tr(
                "{name} is still hidden on your screen. Change or reveal that from /gm screen.", name=hidden[0].name
            )
        return str(why)

    async def ask_for_a_yes(self, caution: Caution) -> None:
        request, state = self.request, self.record.table.state
        again: dict[str, Any] = {"values": request.values, "choices": request.choices}
        if request.command:
            name, options = request.command
            again |= {"command": name, "options": {key: stored_option(value) for key, value in options.items()}}
        elif request.route:
            again["route"] = request.route
        else:
            await super().ask_for_a_yes(caution)
            return
        choices = []
        for reading in caution.readings:
            yes = Yes(sorted(reading.meaning), revision(state.game), state.entry)
            choices.append(Choice(reading.label, Confirm(), again | {"yes": asdict(yes)}))
        await self.ask(str(caution), [*choices, cancel()])

    def _with_any_yes(self, command: Command) -> Command:
        return self.request.yes.to(command) if self.request.yes else command

    async def say_it_was_seen(self) -> None:
        if isinstance(self.request, AnsweredRequest):
            await self.refuse(tr("That has been answered already, so nothing changed."))
        elif self.request.is_form:
            await self.refuse(tr("That form was saved already, so nothing changed."))

    async def announce(self, announcement: Announcement, *, edit: bool = False) -> None:
        channels = self.services.channels
        answer = self._answer_to(announcement)
        await self.services.follow_ups.complete(announcement)
        pressed = self.interaction.message
        answer.fitting = await channels.looks.fit(answer.record, announcement, pressed.id if pressed else None)
        if answer.fitting.is_only_a_receipt:
            announcement.translate_receipt()
        count = len(self.reply.sent)
        await self._speak(answer)
        try:
            await self._send_play(announcement, answer.fitting, edit=edit or answer.fitting.edit)
        finally:
            answer.sent += self.reply.sent[count:]
            answer.was_tried = True
            answer.is_in_doubt |= self.reply.is_in_doubt
        hold_language(self.callers_language)
        if self.reply.was_refused or self.reply.was_hidden:
            # To send again what Discord has refused for its words, or kept private, would get round that.
            announcement.cards = []
        if self.reply.was_hidden and (announcement.place_before is None or len(announcement.view.table.roster) > 1):
            await self.reply.send([Card(content=tr(UNSEEN), private=True)])

    async def _send_play(self, announcement: Announcement, fitting: Fitting, *, edit: bool) -> None:
        """Sends a play's messages. A panel or a question that it came from is taken away, or shows its result."""
        request = self.request
        place = self.place
        channel = self.interaction.client.get_partial_messageable(place.channel) if place.can_post else None
        closes = not edit and (request.is_on_panel or isinstance(request, AnsweredRequest)) and request.is_press
        cards = announcement.cards
        if closes and request.is_ephemeral and cards and cards[0].private:
            if fitting.is_only_a_receipt and not fitting.is_out_of_sight:
                del cards[0]
            else:
                closes = False
                edit = True
        if closes:
            await self.reply.fold()
        can_ping = closes or (self.reply.can_ping and not edit)
        outgoing = self.services.channels.looks.outgoing(announcement, first_can_ping=can_ping)
        await self.reply.send(outgoing, edit=edit, channel=channel)
        if closes:
            await self.reply.dismiss()

    async def _speak(self, answer: Answer) -> None:
        """Posts a speech under its character's own name, in place of its card, where the bot may."""
        assert answer.play
        speakers = self.services.channels.speakers
        card = next((each for each in answer.play.cards if each.voice), None)
        if not (card and card.voice and speakers.may_speak(self.place, card.voice.name)):
            return
        address = self.services.store.read(pictures.address, answer.record.id, card.voice.face.name)
        if address:
            self.reply.is_private = True
            await self.reply.defer()
        else:
            await self.show(card.voice.introduction)
            address = await self.remember_picture(card.voice.face)
        started = time.monotonic()
        id = await speakers.speak(self.place, card.voice.name, address, card.voice.message)
        # A webhook takes no nonce, and discord.py sends again after a second if Discord answers with a 5xx.
        answer.is_in_doubt = id is None or time.monotonic() - started >= 1
        if id:
            answer.play.cards.remove(card)
            answer.sent.append((replace(card.voice.message, entry=card.entry, is_spoken=True), id))
            await self.reply.withdraw()

    async def remember_picture(self, picture: File) -> str | None:
        """Note where Discord keeps the picture on the card that has just been sent, for speech to use."""
        found = await self.reply.picture_address() if self.place.guild and self.place.member else None
        if found:
            with suppress(NotSaved):
                await self.services.store.write(pictures.keep(self.record.id, picture.name, self.place.channel, *found))
        return found and found[1]

    async def close(self) -> None:
        self.reply.close()
        await super().close()
