from bot.client import Rollnote
from bot.interactions.cog import Cog, pressed, slash
from bot.interactions.context import CommandContext
from bot.ui.escape import unquoted
from cogs.dice import rolling
from cogs.oracles import inventing, routes, spark_cards
from cogs.scenes import cards as scene_cards
from cogs.scenes import forms
from engine.base.refusal import Stale
from engine.dice import rolls
from engine.events.oracles import SparkKind
from engine.model.scene import Role
from engine.rules.oracles import sparks
from engine.rules.scene.cast import AddCharacter


def _on_card(ctx: CommandContext) -> str:
    message = ctx.interaction.message
    return (message.embeds[0].description or "") if message and message.embeds else ""


def _question_on_card(ctx: CommandContext) -> str:
    if not (question := unquoted(_on_card(ctx))):
        raise Stale("That card's text has been removed, so I can't tell what was asked. Use /ask.")
    return question


class Sparks(Cog):
    @slash()
    async def spark(self, ctx: CommandContext, kind: SparkKind | None = None) -> None:
        """Get something to go on: an idea, a person, a place, a twist, or a callback to your own journal.

        Args:
            kind: By default, whatever suits the moment
        """
        await inventing.spark(ctx, self.services, kind or inventing.suited(ctx.view, self.services))

    @pressed
    async def spark_button(self, ctx: CommandContext, button: routes.Spark) -> None:
        kind = inventing.suited(ctx.view, self.services) if button.kind == "any" else button.kind
        await inventing.spark(ctx, self.services, kind)

    @pressed
    async def spark_menu(self, ctx: CommandContext, menu: routes.SparkMenu) -> None:
        await self.spark_button(ctx, routes.Spark.read([ctx.request.choice]))

    @pressed
    async def spark_again(self, ctx: CommandContext, button: routes.SparkAgain) -> None:
        await rolling.ask(ctx, self.services, _question_on_card(ctx))

    @pressed
    async def yes_or_no(self, ctx: CommandContext, button: routes.YesOrNo) -> None:
        await rolling.show(ctx, rolls.ask(_question_on_card(ctx), button.odds, self.services.dice), False)

    @pressed
    async def add_person(self, ctx: CommandContext, button: routes.AddPerson) -> None:
        name, tag = (
            sparks.entries("names")[button.name - 1],
            sparks.entries("people")[button.person - 1] if button.person else "",
        )
        role: Role = "protagonist" if spark_cards.has_no_hero(ctx.view) else "other"
        await ctx.play(AddCharacter(name, role=role, tag=tag), scene_cards.changed)

    @pressed
    async def interpret(self, ctx: CommandContext, button: routes.Interpret) -> None:
        said = " ".join(_on_card(ctx).translate(str.maketrans("", "", "#*>`\\")).split())
        await ctx.reply.form(forms.narration("Interpret", "What does it mean for the story?", said))

    @pressed
    async def ask_button(self, ctx: CommandContext, button: routes.Ask) -> None:
        await ctx.reply.form(spark_cards.ask_form())

    @pressed
    async def ask_form(self, ctx: CommandContext, form: routes.AskForm) -> None:
        await rolling.ask(
            ctx, self.services, ctx.request.values["question"], (ctx.request.values.get("odds") or ["even"])[0]
        )


async def setup(bot: Rollnote) -> None:
    await bot.add_cog(Sparks(bot.router))
