from dataclasses import replace
from functools import partial
from typing import Literal, cast

from discord import app_commands

from bot.client import Rollnote
from bot.interactions.cog import Cog, listens, pressed, slash
from bot.interactions.context import CommandContext
from bot.ui.blocks import Hint
from bot.ui.card import Button, Card
from bot.ui.escape import literal
from cogs.adventures import cards, offers, routes, service
from cogs.scenes import forms as scene_forms
from cogs.shared import adventure_routes as steps_routes
from cogs.shared import adventure_steps, changes, hooks, line_cards
from cogs.shared.next_steps import line_or_end
from engine.base import limits
from engine.base.ids import CharacterId
from engine.base.language import tr
from engine.base.refusal import Refusal, Stale
from engine.hosting.adventures import commands, seeds, steps
from engine.hosting.adventures.commands import MOVED_ON, NO_ADVENTURE
from engine.hosting.adventures.own_lists import OwnLists
from engine.hosting.settings import ChangeSettings
from engine.model.adventure import Genre
from engine.play.transaction import Command
from engine.rules.scene.acting import able
from engine.rules.scene.lines import WriteLine
from engine.rules.scene.opening import hero_of
from engine.rules.scene.recall import recall

DAY_HOURS = 24


def _length(ctx: CommandContext) -> int:
    return offers.length(ctx.request.values.get("length") == [str(offers.length(True))])


async def _begin(ctx: CommandContext, command: commands.Begin) -> None:
    await ctx.play(command, partial(cards.begun, can_be_joined=bool(ctx.place.guild)))


def _own_step(ctx: CommandContext, payer: CharacterId) -> Card | None:
    """Gives a player who is up their own next step, when they have tapped the answer to someone else's price."""
    view = ctx.view
    character = view.game.cast.get(payer)
    if character is None or view.table.plays_character(character) in (None, ctx.seat):
        return None
    own = adventure_steps.unpaid_price(view, ctx.seat)
    if own or steps.is_overcome(view.game) or not able(view.table, ctx.seat, view.now):
        return own
    text = tr("That price is for {name} to pay. You need not wait for it.", name=literal(character.name))
    return Card([text], buttons=line_or_end(view), private=True)


class Adventures(Cog):
    adventure = app_commands.Group(name="adventure", description="A short story with a goal, a threat and an ending")

    @slash(adventure, prose=["goal", "threat"])
    async def start(
        self,
        ctx: CommandContext,
        goal: str = "",
        threat: str = "",
        length: Literal["short", "long"] = "short",
        genre: Literal["fantasy", "mystery", "horror", "space"] | None = None,
    ) -> None:
        """Start an adventure. With nothing typed, I offer a hero, a goal and a threat.

        Args:
            goal: What you must do, such as: Find my brother
            threat: What is against you or running out, such as: The storm
            length: Four scenes, or eight
            genre: The kind of story
        """
        kind: Genre = genre or "any"
        view = ctx.view
        dice = self.services.dice
        service.require_none(ctx)
        is_all_typed = bool(goal and threat)
        own = OwnLists(view.table, view.journal, ctx.request.user, dice)
        if not genre:
            goal = goal or own.roll("goals", limits.TITLE)
            threat = threat or own.roll("threats", limits.NAME)
        if not (goal or threat):
            await service.offer(ctx, kind, is_long=length == "long")
            return
        lists = ctx.for_the_game(partial(seeds.seeds_of, kind))
        hero = lists.names[offers.free_name(view, dice, kind) - 1] if offers.needs_a_hero(view, ctx.seat) else ""
        begin = commands.Begin(goal, threat, kind, length=offers.length(length == "long"), hero=hero)
        fits_a_form = len(goal) <= limits.TITLE and len(threat) <= limits.NAME
        if fits_a_form and (hero or not is_all_typed):
            await ctx.reply.form(offers.form(replace(begin, threat=threat or seeds.draw(lists.threats, (), dice))))
        else:
            await _begin(ctx, begin)

    @slash(adventure)
    async def show(self, ctx: CommandContext) -> None:
        """See your goal, the threat, and what comes next."""
        view = ctx.view
        if view.game.adventure is None:
            raise Refusal(tr(NO_ADVENTURE))
        await ctx.show(cards.shown(view, view.game.adventure))

    @slash(adventure)
    async def end(self, ctx: CommandContext) -> None:
        """Stop the adventure where it is. The scene goes on with no goal, and /undo brings it back."""
        await ctx.play(commands.Abandon(), changes.changed)

    @pressed
    async def begin(self, ctx: CommandContext, button: routes.Begin) -> None:
        offer = offers.Offer(button.genre, button.premise, button.name, button.is_long)
        await _begin(ctx, ctx.for_the_game(partial(offer.begin, ctx.view, ctx.seat)))

    @pressed
    async def another(self, ctx: CommandContext, button: routes.Another) -> None:
        await service.offer(ctx, button.genre, is_long=button.is_long, but=button.premise)

    @pressed
    async def genre_menu(self, ctx: CommandContext, menu: routes.GenreMenu) -> None:
        genre = cast(Genre, ctx.request.choice)
        await service.offer(ctx, genre if genre in seeds.GENRES else "any", is_long=menu.is_long)

    @pressed
    async def change(self, ctx: CommandContext, button: routes.Change) -> None:
        offer = offers.Offer(button.genre, button.premise, button.name, button.is_long)
        await ctx.reply.form(offers.form(ctx.for_the_game(partial(offer.begin, ctx.view, ctx.seat))))

    @pressed
    async def begin_form(self, ctx: CommandContext, form: routes.BeginForm) -> None:
        values = ctx.request.values
        hero = values.get("name", ""), values.get("tag", "")
        begin = commands.Begin(values["goal"], values["threat"], form.genre, form.premise, _length(ctx), *hero)
        await _begin(ctx, begin)

    @pressed
    async def pay(self, ctx: CommandContext, button: steps_routes.Pay) -> None:
        """Pays, and answers with the form for what happened. The channel's loop shows the payment."""
        if own := _own_step(ctx, button.character):
            await ctx.show(own)
            return
        paid = await ctx.commit(commands.Pay(button.line, button.character, button.way))
        view = paid.view
        line = recall(view.journal, button.line)
        has_an_outcome = any(each.text is not None for each in line.consequences)
        step = steps.step_of(view.table, view.now)
        # The forms of the other steps ask what happened themselves.
        is_asked_later = step not in ("line", "price", "threat")
        is_for_another = line_cards.signatures(view.entries[-1])
        if has_an_outcome or is_asked_later or is_for_another or not (ctx.place.can_post and ctx.reply.can_ping):
            paid.cards = [line_cards.played(view)]
            await ctx.announce(paid)
            return
        ctx.speak_to_caller()
        if step == "line" and view.table.is_solo and able(view.table, ctx.seat, view.now):
            await ctx.reply.form(scene_forms.next_line(view, ctx.seat, line, WriteLine("")))
        else:
            await ctx.reply.form(scene_forms.only_outcome(view, ctx.seat, line, tr("What happened?")))

    @pressed
    async def tell(self, ctx: CommandContext, button: steps_routes.Tell) -> None:
        ctx.rights.require_a_part()
        if steps.step_of(ctx.view.table, ctx.view.now) != button.step:
            raise Stale(tr(MOVED_ON))
        await ctx.reply.form(cards.telling(ctx.view, button.step))

    @pressed
    async def tell_form(self, ctx: CommandContext, form: routes.TellForm) -> None:
        values = ctx.request.values
        words = values.get("text", "")
        by_step: dict[steps_routes.Told, Command] = {
            "threat": commands.AnswerThreat(words),
            "won": commands.MoveOn(words),
            "beaten": commands.TryAgain(words),
            "epilogue": commands.Finish(words, values.get("epilogue", ""), values.get("unanswered", "")),
        }
        play = await ctx.commit(by_step[form.step])
        play.cards = cards.told(play.view)
        await ctx.announce(play)

    @pressed
    async def skip_threat(self, ctx: CommandContext, button: steps_routes.SkipThreat) -> None:
        await ctx.play(commands.AnswerThreat(), changes.changed)

    @pressed
    async def rest(self, ctx: CommandContext, button: steps_routes.Rest) -> None:
        await ctx.play(commands.ChooseRest(button.rests), changes.changed)

    @pressed
    async def open(self, ctx: CommandContext, button: steps_routes.Open) -> None:
        await ctx.play(commands.OpenScene(button.after, button.choice), cards.scene_begun)

    @pressed
    async def own_scene(self, ctx: CommandContext, button: steps_routes.OwnScene) -> None:
        ctx.rights.require_a_part()
        await ctx.reply.form(cards.own_scene(ctx.view, button.after))

    @pressed
    async def own_scene_form(self, ctx: CommandContext, form: routes.OwnSceneForm) -> None:
        values = ctx.request.values
        await ctx.play(commands.OpenScene(form.after, 0, values["title"], values["obstacle"]), cards.scene_begun)

    @pressed
    async def give_up(self, ctx: CommandContext, button: routes.GiveUp) -> None:
        await ctx.play(commands.GiveUpScene(button.obstacle), changes.changed)

    @pressed
    async def sequel(self, ctx: CommandContext, button: steps_routes.Sequel) -> None:
        ctx.rights.require_a_part()
        adventure = ctx.view.game.adventure
        if not (adventure and adventure.ending):
            raise Stale(tr(MOVED_ON))
        lists = ctx.for_the_game(partial(seeds.seeds_of, adventure.genre))
        threat = seeds.draw(lists.threats, (), self.services.dice)
        await ctx.reply.form(offers.sequel(ctx.view, ctx.seat, adventure, threat))

    @pressed
    async def sequel_form(self, ctx: CommandContext, form: routes.SequelForm) -> None:
        values = ctx.request.values
        hero = hero_of(ctx.view.table, ctx.seat)
        change = values.get("change", "").strip()
        tag = ", ".join(filter(None, (hero.tag, change))) if hero and change else ""
        # After a few sequels, only the latest change has room.
        tag = tag if len(tag) <= limits.TAG else change
        begin = commands.Begin(values["goal"], values["threat"], form.genre, length=_length(ctx), tag=tag)
        await _begin(ctx, begin)

    @pressed
    async def remind(self, ctx: CommandContext, button: steps_routes.Remind) -> None:
        text = tr("I won’t remind you.")
        if button.is_on:
            text = tr("After a day away I’ll remind you here, and once more the day after.")
        await ctx.play(ChangeSettings(nudge=DAY_HOURS * button.is_on), lambda view: Card([Hint(text)], private=True))

    @listens
    async def offer_more(self, ctx: CommandContext, hook: hooks.OfferMore) -> None:
        view = ctx.view
        step = steps.step_of(view.table, view.now)
        if hook.more.about != "story" or step in (None, "over") or not ctx.rights.has_a_part:
            return
        hero = hero_of(view.table, ctx.seat)
        for read in steps.unpaid_reads(view.game):
            if hero and read.character == hero.id:
                hook.others[:0] = adventure_steps.ways_to_pay(view, read)
        if (obstacle := steps.obstacle_of(view.game)) and ctx.rights.may_direct:
            hook.others.append(Button(tr("Give up this scene"), view.id(routes.GiveUp(obstacle.id))))
        if view.table.is_solo and ctx.place.can_post:
            is_on = bool(view.table.state.settings.nudge)
            label = tr("Stop reminding me") if is_on else tr("Remind me each day")
            hook.others.append(Button(label, view.id(steps_routes.Remind(not is_on))))


async def setup(bot: Rollnote) -> None:
    await bot.add_cog(Adventures(bot.router))
