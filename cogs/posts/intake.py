"""The one way in for an ordinary message. One that is meant for the bot is kept, asked about or refused."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.story.view import TableView
from bot.ui.card import Card
from cogs.dice import service as dice_service
from cogs.dice.routes import RollAsMeant
from cogs.posts import cards, pictures, service
from cogs.shared.sheet_rolls import sheet_rolls
from engine.base.language import tr
from engine.base.refusal import Question, Refusal
from engine.base.rule_words import asks_for_help
from engine.dice.request import Request
from engine.dice.typed.tray import SavedRoll
from engine.dice.typed.understanding import understand
from engine.events.scene import LineWritten
from engine.hosting import post_rules, post_words, posts
from engine.hosting.post_rules import Writer, Writing
from engine.hosting.posts import FollowEdit
from engine.model.scene import Character
from engine.rules.scene import rounds
from engine.rules.scene.lines import WriteLine
from engine.rules.scene.prose import Narrate, Say, WriteOutcome

if TYPE_CHECKING:
    from bot.interactions.posts import PostContext
    from bot.services.hub import Services

# No roll is longer than this, so that prose is not put through the dice parser.
LONGEST_ROLL = 100
# How long after a post a proxy bot may still be repeating it.
PROXY_SECONDS = 15
_OPENS_WITH_DICE = re.compile(r"[0-9]*d[0-9%]", re.I)
_ASKS_FOR_DICE = re.compile(
    r"(?:(?:please|pls|can you|could you),? ){0,2}(?:roll|lance) (?:me )?(?:an? |un )?"
    r"(.+?)(?: for me)?(?:,? (?:please|pls))?[.!?]*",
    re.I,
)
_MISSENT_COMMAND = re.compile(r"/[a-z]+(?:\s|$)")


async def take_in(ctx: "PostContext", services: "Services") -> None:
    typed, table = await ctx.words(), ctx.record.table
    words, offers = post_words.in_character(typed), _introduction(ctx)
    if ctx.post_pictures and not typed:
        await _keep_pictures_alone(ctx, offers)
    elif not words:
        await ctx.send([Card(content=why)] if (why := _why_wordless(ctx, typed)) else [])
    elif ctx.message.webhook_id and (character := posts.proxied(table.game, ctx.message.author.name)):
        await _keep_proxied(ctx, services, character, posts.untagged(table.game, character, words))
    elif ctx.address == "mention" and asks_for_help(words):
        await ctx.send([Card(content=tr(cards.MENTIONED))])
    elif _MISSENT_COMMAND.match(words):
        await ctx.send([Card(content=tr(cards.NOT_A_COMMAND))])
    elif question := post_rules.question_in(words):
        await dice_service.ask(ctx, question, is_wanted=not ctx.place.guild)
        await ctx.send(offers)
        await pictures.say_if_left_out(ctx)
    elif ctx.address and _OPENS_WITH_DICE.match(words) and len(words) <= LONGEST_ROLL:
        await _roll(ctx, services, words)
        await pictures.say_if_left_out(ctx)
    elif request := _only_dice(ctx, services, words):
        await dice_service.roll(ctx, services, request)
        await pictures.say_if_left_out(ctx)
    else:
        await _write(ctx, words, offers)


def _introduction(ctx: "PostContext") -> list[Card]:
    return [] if ctx.place.guild or ctx.view.journal.has_posts() else [cards.first_in_dm()]


def _why_wordless(ctx: "PostContext", typed: str) -> str:
    """Nothing for an aside or a file among kept posts, which was never meant for the journal."""
    if ctx.address and not (ctx.message.content or ctx.message.attachments or ctx.message.stickers):
        return tr(cards.UNREAD_REPLY) if ctx.address == "reply" else tr(cards.ROLE_MENTIONED)
    if ctx.address == "mention" and not typed:
        return tr(cards.MENTIONED)
    return "" if typed or (ctx.place.guild and not ctx.address) else tr(cards.NO_WORDS)


async def _keep_pictures_alone(ctx: "PostContext", offers: list[Card]) -> None:
    """Keeps them as narration. They are never a turn, since nothing says that they are more than a reaction."""
    if ctx.address == "reply" and not ctx.is_kept:
        await service.ask_if_meant(ctx, ctx.post, "")
    elif ctx.address or ctx.is_kept:
        await service.write(ctx, ctx.post, Narrate(""), offers=offers)


async def _write(ctx: "PostContext", words: str, offers: list[Card]) -> None:
    view = ctx.view
    writer = Writer(view.table, ctx.seat, view.now)
    command = post_rules.meaning(words, writer, is_addressed=ctx.address == "mention")
    if command is None:
        return
    if ctx.place.guild and not ctx.address and posts.has_a_proxys_tag(view.game, words):
        # The proxy is about to delete this and post it again. With no proxy, the words are kept all the same.
        command = Narrate(words)
    if isinstance(command, WriteOutcome):
        command = replace(command, line=_line_replied_to(ctx))
    if isinstance(command, WriteLine) and command.is_prose and command.who is None:
        await service.ask_whom_they_play(ctx, ctx.post, command)
    elif isinstance(command, WriteLine) and ctx.is_passing_mention:
        await service.ask_to_join(ctx, ctx.post, command)
    elif ctx.address == "reply" and not ctx.is_kept and _is_only_narration(view, command):
        await service.ask_if_meant(ctx, ctx.post, words)
    elif isinstance(command, WriteLine | Say) and (named := post_rules.doubtful_name(words, writer)):
        await service.keep_and_ask_who(ctx, ctx.post, command, named, offers)
    else:
        await service.write(ctx, ctx.post, command, offers=offers)


def _is_only_narration(view: TableView, command: Writing) -> bool:
    if not isinstance(command, Narrate):
        return False
    return not (command.is_a_turn and rounds.gm_would_end_it(view.table, view.journal, view.now))


def _line_replied_to(ctx: "PostContext") -> int | None:
    kept = ctx.view.journal.post(ctx.replied_to) if ctx.replied_to else None
    line = kept and kept.first(LineWritten)
    return line.line if line else None


async def _keep_proxied(ctx: "PostContext", services: "Services", character: Character, words: str) -> None:
    last = ctx.view.journal.last_play()
    if last and ctx.view.now - last.at <= PROXY_SECONDS and posts.is_reposted(last, character, words):
        await services.upkeep.repost(ctx.record.id, last.post, ctx.post)
        await ctx.commit(FollowEdit(ctx.post, words))
    elif ctx.is_kept:
        writer = Writer(ctx.view.table, ctx.seat, ctx.view.now)
        await service.write(ctx, ctx.post, post_rules.as_proxied(words, character, writer))


def _require_public(ctx: "PostContext", request: Request) -> None:
    if request.is_private and ctx.place.guild:
        why = tr("Everyone would see my reply, so nothing was rolled. For a secret roll, use /r.")
        way = tr("To roll in public, put the words after a #, as in d20 # secret door.")
        raise Refusal(f"{why} {way}")


def _with_own_rolls(ctx: "PostContext", services: "Services", words: str) -> tuple[Request, SavedRoll | None]:
    user = ctx.caller.user
    # The answer to a post is public, so it must not show what is on a screen.
    return replace(sheet_rolls(ctx.view, user), screen=None).understand(services.library.tray(user), words)


async def _roll(ctx: "PostContext", services: "Services", words: str) -> None:
    try:
        request, _ = _with_own_rolls(ctx, services, words)
    except Question as question:
        await dice_service.ask_which(ctx, question, RollAsMeant(False))
    else:
        _require_public(ctx, request)
        await dice_service.roll(ctx, services, request)


def _only_dice(ctx: "PostContext", services: "Services", words: str) -> Request | None:
    """A saved roll's name only counts in a post that is addressed to the bot."""
    if len(words) > LONGEST_ROLL:
        return None
    if ctx.address and (asked := _ASKS_FOR_DICE.fullmatch(words)):
        words = asked[1]
    try:
        request, saved = _with_own_rolls(ctx, services, words) if ctx.address else (understand(words), None)
    except Refusal:
        return None
    is_only_dice = request == saved.request if saved else (request.notation or request.difference) and not request.label
    if is_only_dice or (ctx.address and (saved or request.notation) and "[[" not in words):
        _require_public(ctx, request)
    # A bare number or a sum is more likely a piece of the story.
    is_a_game = request.notation and request.notation.game
    is_clear = (ctx.address or any(map(str.isdigit, words))) if is_a_game else "d" in str(request).lower()
    return request if is_only_dice and (saved or is_clear) else None
