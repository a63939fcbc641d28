from contextlib import suppress
from dataclasses import replace
from typing import Literal

from bot.client import Rollnote
from bot.interactions.cog import Cog, pressed, slash
from bot.interactions.context import CommandContext
from bot.services.data.uploads import CLOCK_PER_CPU_SECOND
from bot.workers.process import WorkerLost
from cogs.dice import odds_cards, odds_jobs, routes, service
from cogs.shared import dice_autocomplete
from cogs.shared.sheet_rolls import sheet_rolls
from engine.base.language import tr
from engine.base.refusal import Question, Refusal
from engine.dice import bands


class Odds(Cog):
    @slash(dice=dice_autocomplete.dice, prose=["dice"])
    async def odds(
        self,
        ctx: CommandContext,
        of: Literal["read", "advantage", "reroll", "diff", "magic", "table", "dice"],
        n: int | None = None,
        dice: str = "",
    ) -> None:
        """See the chances of a roll, as a chart.

        Args:
            of: What to chart. Choose dice for any roll, or table for the d6s rolled in this game
            n: For reroll, the face you have. For diff, the sides. For magic, how many dice
            dice: The roll to chart, such as 4d6 drop lowest
        """
        if (of == "dice") != bool(dice.strip()):
            raise Refusal(tr("To chart a roll, fill in both options, as in /odds of:dice dice:4d6dl1."))
        if of != "dice":
            ctx.speak_to_all()
        match of:
            case "dice":
                await self._chart(ctx, dice_autocomplete.as_typed(dice))
                return
            case "read" | "advantage":
                card = odds_cards.reads(of == "advantage")
            case "table":
                card = odds_cards.tally(ctx.record.table.state.tally)
            case _:
                card = {"reroll": odds_cards.reroll, "diff": odds_cards.difference, "magic": odds_cards.magic}[of](n)
        await ctx.show(card)

    @pressed
    async def odds_as_meant(self, ctx: CommandContext, answer: routes.OddsAsMeant) -> None:
        await self._chart(ctx, ctx.request.values["dice"])

    async def _chart(self, ctx: CommandContext, dice: str) -> None:
        workers, user = self.services.workers, ctx.caller.user
        sheets = replace(sheet_rolls(ctx.view, user), hides_enemies=True)
        try:
            request, _ = sheets.understand(self.services.library.tray(user), dice)
        except Question as question:
            await service.ask_which(ctx, question, routes.OddsAsMeant())
            return
        if request.notation is None:
            ctx.speak_to_all()
            difference = request.difference
            await ctx.show(odds_cards.difference(difference[1]) if difference else odds_cards.reads(request.advantage))
            return
        if request.notation.more:
            raise Refusal(tr("That is several rolls. Chart them one at a time."))
        workers.require_room(user)
        ctx.reply.is_private = request.is_private
        if not request.is_private:
            ctx.speak_to_all()
        card, budget, own = None, odds_jobs.EXACT_CPU_SECONDS, bands.in_label(request.label)
        with suppress(WorkerLost):
            card = await workers.report(
                user, odds_jobs.exact, request.notation, budget, own, seconds=5 + CLOCK_PER_CPU_SECOND * budget
            )
        card = card or await workers.report(user, odds_jobs.sample, request.notation, odds_jobs.SAMPLE_SECONDS, own)
        await ctx.show(replace(card, private=card.private or request.is_private))


async def setup(bot: Rollnote) -> None:
    await bot.add_cog(Odds(bot.router))
