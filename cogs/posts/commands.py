import re
from contextlib import suppress
from functools import partial

import discord
from discord.ext.commands import Cog as DiscordCog

from bot.client import Rollnote
from bot.interactions import places
from bot.interactions.answering import answer
from bot.interactions.cog import Cog, message_command, pressed
from bot.interactions.context import CommandContext
from bot.interactions.posts import PostContext, reference, words_of
from bot.services.background import now
from bot.ui.card import Card
from cogs.posts import cards, routes, service
from cogs.shared import errands
from engine.base.ids import ChannelId
from engine.base.refusal import Question, Refusal
from engine.dice.request import Request
from engine.dice.typed.tray import understand_with
from engine.events.scene import LineWritten
from engine.hosting import posts
from engine.hosting.posts import FollowEdit, FromPost, Unchanged
from engine.model.scene import Character
from engine.model.table import Person, Table
from engine.rules.scene.lines import WriteLine
from engine.rules.scene.prose import Say
from storage import pictures, questions
from storage.tables import Place

# No roll is longer than this, so that prose is not put through the dice parser.
LONGEST_ROLL = 100
# How long after a post a proxy bot may still be repeating it.
PROXY_SECONDS = 15
_OPENS_WITH_DICE = re.compile(r"[0-9]*d[0-9%]", re.I)
_MISSENT_COMMAND = re.compile(r"/[a-z]+(?:\s|$)")


def _player_of(table: Table, character: Character | None) -> Person | None:
    player = table.roster.get((character and table.plays_character(character)) or 0)
    return Person(player.user, player.name) if player else None


def _require_public(ctx: PostContext, request: Request) -> None:
    if request.is_private and ctx.place.guild:
        raise Refusal("A reply to a post can't be private, so nothing was rolled. Use /r for that.")


class Posts(Cog):
    @message_command("Make this my line")
    async def make_line(self, ctx: CommandContext, message: discord.Message) -> None:
        """Makes your own post a line, and reads a die for it."""
        post, words, character, author = self._target(ctx, message)
        if author.user != ctx.caller.user:
            raise Refusal(
                f"That post is {author.name}’s, so only they can make it a line. A keeper can use Add to journal."
            )
        if (kept := ctx.view.journal.post(post)) and kept.first(LineWritten):
            await ctx.play(FollowEdit(post, words), cards.added)
        else:
            line = WriteLine(words, character.id, is_prose=True) if character else WriteLine(words)
            await service.write(ctx, post, line, must_be_line=True)

    @message_command("Add to journal")
    async def add_to_journal(self, ctx: CommandContext, message: discord.Message) -> None:
        """Keeps a post as speech or narration, with no die and no turn."""
        post, words, character, author = self._target(ctx, message)
        table, draw = (
            ctx.record.table,
            partial(cards.added, by=ctx.caller.name if author.user != ctx.caller.user else ""),
        )
        if ctx.view.journal.post(post):
            await ctx.play(FollowEdit(post, words), draw)
        else:
            prose = (
                Say(words, character.id, is_prose=True)
                if character
                else posts.as_prose(words, table, table.seat_of(author.user))
            )
            await ctx.play(FromPost(post, prose, author), draw)

    @pressed
    async def post_as_meant(self, ctx: CommandContext, answer: routes.PostAsMeant) -> None:
        await service.write(ctx, *service.as_meant(ctx.request.values))

    @DiscordCog.listener()
    async def on_post(self, message: discord.Message) -> None:
        if ctx := self._context(message, is_edit=False):
            await answer(ctx, self.services, self._keep)

    @DiscordCog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if (ctx := self._context(event.message, is_edit=True)) is None:
            return
        if ctx.view.journal.post(ctx.post):
            await answer(ctx, self.services, self._follow_edit)
        elif await self._drop_questions(ctx.place.channel, ctx.post):
            await answer(ctx, self.services, self._keep)

    @DiscordCog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._follow_deletion(event.guild_id, event.channel_id, event.message_id)

    @DiscordCog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message in event.message_ids:
            await self._follow_deletion(event.guild_id, event.channel_id, message)

    def _target(self, ctx: CommandContext, message: discord.Message) -> tuple[str, str, Character | None, Person]:
        """A post's reference, its words, the character that a proxy posted it as, and whose words they are."""
        if self.services.speakers.is_own(message) or message.author == ctx.interaction.client.user:
            raise Refusal("That message is my own, so whatever it tells is in the journal already.")
        if message.author.bot and (not message.webhook_id or message.interaction_metadata):
            raise Refusal("That message is a bot's. Only a person's post can be kept, or one made as a character.")
        if not (words := posts.in_character(words_of(message, self.services))):
            raise Refusal("That post has no words to keep. Pictures, and text that is out of character, are left out.")
        post, table = reference(ctx.place.guild, ctx.place.channel, message.id), ctx.record.table
        if not message.webhook_id:
            return post, words, None, places.person(message.author)
        if (character := posts.proxied(table.game, message.author.name)) is None:
            raise Refusal(f"That was posted as “{message.author.name}”, who is not in the cast. Use /cast add first.")
        return post, words, character, _player_of(table, character) or ctx.caller

    def _is_addressed(self, message: discord.Message) -> bool:
        listening, roles = self.services.listening, [role.id for role in message.role_mentions]
        is_named = any(each in message.content for each in listening.mentions())
        return not message.webhook_id and (is_named or listening.names_its_role(message.guild, roles))

    def _context(self, message: discord.Message, *, is_edit: bool) -> PostContext | None:
        """None for a post that is not to be kept."""
        if (place := places.place_of_post(message)) is None:
            return None
        record, author = self.services.tables.at(place), message.author
        table = record.table if record else Table()
        if message.webhook_id:
            is_proxy = not self.services.speakers.is_own(message)
            caller = _player_of(table, posts.proxied(table.game, author.name)) if is_proxy else None
        else:
            manages = isinstance(author, discord.Member) and message.channel.permissions_for(author).manage_messages
            caller = places.person(author, manages)
        if caller is None:
            return None
        is_kept = self.services.listening.keeps_posts(place) and (
            not place.guild or table.takes_part(table.seat_of(caller.user))
        )
        # A die that could not be shown is not rolled.
        if place.can_post and (is_kept or self._is_addressed(message)):
            return PostContext(message, place, caller, self.services, is_edit=is_edit)
        return None

    async def _keep(self, ctx: PostContext) -> None:
        message, table = ctx.message, ctx.record.table
        typed, is_addressed = words_of(message, self.services), self._is_addressed(message)
        words = posts.in_character(typed)
        is_first = not (ctx.place.guild or ctx.view.journal.has_posts())
        offers = [cards.first_in_dm()] if is_first else []
        with suppress(Unchanged):
            if not message.content:
                await ctx.send([Card(content=cards.ROLE_MENTIONED)])
            elif not words:
                await ctx.send([Card(content=cards.MENTIONED)] if is_addressed and not typed else [])
            elif message.webhook_id and (character := posts.proxied(table.game, message.author.name)):
                await self._keep_proxied(ctx, character, words)
            elif _MISSENT_COMMAND.match(words):
                await ctx.send([Card(content=cards.NOT_A_COMMAND)] if is_addressed or not ctx.place.guild else [])
            elif question := posts.question_in(words):
                await ctx.hand_over(errands.AskTheDie(question, is_wanted=not ctx.place.guild))
                await ctx.send(offers)
            elif is_addressed and _OPENS_WITH_DICE.match(words) and len(words) <= LONGEST_ROLL:
                await self._roll(ctx, words)
            elif request := self._only_dice(ctx, words):
                await ctx.hand_over(errands.RollDice(request))
            else:
                command = posts.meaning(words, table, ctx.seat, is_addressed=is_addressed)
                if isinstance(command, WriteLine) and self._is_passing_mention(ctx):
                    await service.ask_to_join(ctx, ctx.post, command)
                else:
                    await service.write(ctx, ctx.post, command, offers=offers)

    async def _keep_proxied(self, ctx: PostContext, character: Character, words: str) -> None:
        last = ctx.view.journal.last_play()
        if last and now() - last.at <= PROXY_SECONDS and posts.is_reposted(last, character, words):
            await self.services.upkeep.repost(ctx.record.id, last.post, ctx.post)
            await ctx.commit(FollowEdit(ctx.post, words))
        else:
            await service.write(ctx, ctx.post, Say(words, character.id, is_prose=True))

    def _is_passing_mention(self, ctx: PostContext) -> bool:
        """An onlooker who is taken for a player would have every later post kept."""
        is_onlooker = ctx.place.guild and not ctx.record.table.takes_part(ctx.seat)
        is_spoken_to = ctx.message.content.lstrip().startswith(self.services.listening.mentions(ctx.message.guild))
        return bool(is_onlooker and not is_spoken_to and self.services.listening.keeps_posts(ctx.place))

    async def _roll(self, ctx: PostContext, words: str) -> None:
        try:
            request, _ = understand_with(self.services.library.tray(ctx.caller.user), words)
        except Question as question:
            await ctx.hand_over(errands.AskWhichDice(question))
        else:
            _require_public(ctx, request)
            await ctx.hand_over(errands.RollDice(request))

    def _only_dice(self, ctx: PostContext, words: str) -> Request | None:
        """A saved roll's name only counts in a post that is addressed to the bot."""
        tray = self.services.library.tray(ctx.caller.user) if self._is_addressed(ctx.message) else []
        try:
            request, saved = understand_with(tray, words) if len(words) <= LONGEST_ROLL else (Request(), None)
        except Refusal:
            return None
        is_only_dice = (
            request == saved.request if saved else (request.notation or request.difference) and not request.label
        )
        if is_only_dice:
            _require_public(ctx, request)
        # A bare number or a sum is more likely a piece of the story.
        return request if is_only_dice and (saved or "d" in str(request).lower()) else None

    async def _follow_edit(self, ctx: PostContext) -> None:
        if words := posts.in_character(words_of(ctx.message, self.services)):
            with suppress(Unchanged):
                await ctx.commit(FollowEdit(ctx.post, words))
        else:
            await self._withdraw(ctx.place, ctx.post)

    async def _follow_deletion(self, guild: int | None, channel: ChannelId, message: int) -> None:
        if self.services.store.read(pictures.is_on, message):
            await self.services.store.write(pictures.drop_on(message))
            return
        await self._drop_questions(channel, reference(guild, channel, message))
        if (record := self.services.tables.get(channel)) and self.services.listening.keeps_posts(record.place):
            await self._withdraw(record.place, reference(guild, channel, message))

    async def _drop_questions(self, channel: ChannelId, post: str) -> bool:
        """Forget what was asked about a post, and the words that were held for the answer."""
        if asked := self.services.store.read(questions.about, channel, post):
            await self.services.store.write(each for id in asked for each in questions.drop(id))
        return bool(asked)

    async def _withdraw(self, place: Place, post: str) -> None:
        if (record := self.services.tables.get(place.channel)) and await self.services.upkeep.withdraw(record.id, post):
            self.services.redraw(record.id)


async def setup(bot: Rollnote) -> None:
    await bot.add_cog(Posts(bot.router))
