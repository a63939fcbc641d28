from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.client import Rollnote
from bot.interactions.cog import Cog, listens, pressed, slash
from bot.interactions.context import CommandContext
from bot.ui.route import UnknownButton
from cogs.dice import cards, routes, service
from cogs.oracles import service as oracle_service
from cogs.shared import autocomplete as shared_autocomplete
from cogs.shared import dice_autocomplete, help_topics, hooks, line_cards
from cogs.shared.routes import RollAgain, SecretRollForm
from cogs.shared.sheet_rolls import sheet_rolls
from engine.base import names
from engine.base.language import N_, tr
from engine.base.refusal import Question, Refusal
from engine.base.rule_words import asks_for_help
from engine.base.text import split_last_stop
from engine.dice import edge, rolls
from engine.dice.request import Request
from engine.dice.typed import secrecy
from engine.dice.typed.marks import has_dice
from engine.dice.typed.tray import SavedRoll, named
from engine.dice.typed.understanding import is_bare, understand
from engine.events.dice import Likelihood
from engine.model.oracle import Oracle
from engine.rules.scene.rerolls import RollLine, line_awaiting_roll

Sides = Literal[6, 10, 20]
_SIDES: dict[str, Sides] = {"d6": 6, "d10": 10, "d20": 20}
_ONE_READ = N_("A line is rolled in public, with one d6. Leave out dice and private, or leave out line.")


class Dice(Cog):
    @slash(dice=dice_autocomplete.dice_or_oracle, prose=["dice"])
    async def r(self, ctx: CommandContext, dice: str = "") -> None:
        """Roll dice, such as 2d6+1. With nothing typed, one d6 hints at how things go.

        Args:
            dice: Dice such as d20+5 stealth, or the name of a saved roll or an oracle
        """
        # Discord only gives typed text to an optional option if it is the command's only one.
        await self._roll(ctx, dice)

    @slash(dice=dice_autocomplete.dice_or_oracle, line=shared_autocomplete.line, prose=["dice"])
    async def roll(
        self,
        ctx: CommandContext,
        dice: str = "",
        advantage: bool = False,
        private: bool = False,
        line: int | None = None,
        secret: bool = False,
    ) -> None:
        """Roll dice, with options for advantage and secrecy.

        Args:
            dice: Dice such as 2d6+1, and what the roll is for
            advantage: Roll two and keep the higher
            private: Only you see it
            line: The number of a line that has no roll yet
            secret: Only you and the game master see it. You can reveal it later
        """
        await self._roll(ctx, dice, advantage, private and not secret, line, secret=secret)

    @slash()
    async def diff(
        self, ctx: CommandContext, need: int, die: Literal["d6", "d10", "d20"] = "d6", private: bool = False
    ) -> None:
        """Roll two dice, and see if they are far enough apart.

        Args:
            need: The difference that you need: 0 to 5 on d6s
            die: Which dice to roll. They are d6s unless you choose
            private: Only you see it
        """
        await service.show(ctx, rolls.difference(need, _SIDES[die], self.services.dice), private)

    @slash(name="ask", prose=["question"])
    async def oracle(self, ctx: CommandContext, question: str, odds: Likelihood = "even", secret: bool = False) -> None:
        """Ask a question. The dice say yes or no, or give you an idea for who, what or where.

        Args:
            question: What you want to know
            odds: How likely a yes is
            secret: Only you and the game master see it. You can reveal it later
        """
        if secret:
            await service.ask_in_secret(ctx, self.services, question, odds)
        else:
            await service.ask(ctx, question, odds)

    @pressed
    async def secret_roll_form(self, ctx: CommandContext, form: SecretRollForm) -> None:
        typed = ctx.request.values.get("text", "")
        if typed.rstrip().endswith(("?", "？")) and not self._names_dice(ctx, typed):
            await service.ask_in_secret(ctx, self.services, typed, "even")
        else:
            await self._roll(ctx, typed, secret=True)

    @pressed
    async def secret_as_meant(self, ctx: CommandContext, answer: routes.SecretAsMeant) -> None:
        await service.roll(ctx, self.services, replace(understand(ctx.request.values["dice"]), is_private=True))

    @pressed
    async def roll_as_meant(self, ctx: CommandContext, answer: routes.RollAsMeant) -> None:
        await service.roll(ctx, self.services, understand(ctx.request.values["dice"]), answer.is_private)

    @pressed
    async def quick(self, ctx: CommandContext, button: routes.Quick) -> None:
        await self._roll(ctx, button.dice)

    @pressed
    async def other(self, ctx: CommandContext, button: routes.Other) -> None:
        await ctx.reply.form(cards.other_form())

    @pressed
    async def other_form(self, ctx: CommandContext, form: routes.OtherForm) -> None:
        await self._roll(ctx, ctx.request.values["dice"])

    @listens
    async def offer_more(self, ctx: CommandContext, hook: hooks.OfferMore) -> None:
        if hook.more.about == "roll":
            cards.offer_more(service.repeated(ctx), hook)

    @pressed
    async def roll_again(self, ctx: CommandContext, button: RollAgain) -> None:
        if " push" in button.notation:
            # No card makes this id now, and to roll it would let anyone push a roll any number of times.
            raise UnknownButton
        await self._repeat(ctx, service.carried(ctx, button))

    @pressed
    async def read_otherwise(self, ctx: CommandContext, button: routes.ReadOtherwise) -> None:
        await self._repeat(ctx, service.carried(ctx, RollAgain(button.notation, "as_is", button.label)))

    @pressed
    async def again(self, ctx: CommandContext, button: routes.Again) -> None:
        await self._repeat(ctx, service.on_card(ctx, button.kind, button.advantage))

    @pressed
    async def again_with_edge(self, ctx: CommandContext, button: routes.AgainWithEdge) -> None:
        request = service.on_card(ctx, "dice", False)
        notation = request.notation and edge.turned(request.notation, button.is_advantage)
        await self._repeat(ctx, replace(request, notation=notation))

    @pressed
    async def again_plain(self, ctx: CommandContext, button: routes.AgainPlain) -> None:
        request = service.on_card(ctx, "dice", False)
        await self._repeat(ctx, replace(request, notation=request.notation and edge.plain(request.notation)))

    @pressed
    async def again_diff(self, ctx: CommandContext, button: routes.AgainDifference) -> None:
        is_private = ctx.request.is_on_private_card
        await self._repeat(ctx, Request(is_private=is_private, difference=(button.need, button.sides)))

    async def _repeat(self, ctx: CommandContext, request: Request) -> None:
        """A card that had the caller's tray passes it on."""
        user = ctx.request.user
        buttons, menus = ctx.request.on_same_card(routes.TrayRoll), ctx.request.on_same_card(routes.TrayMenu)
        had_tray = user in [button.owner for button in buttons] + [menu.owner for menu in menus]
        tray = self.services.library.tray(user) if had_tray else ()
        await service.roll(ctx, self.services, request, request.is_private, tray)

    def _oracle_called(self, ctx: CommandContext, typed: str, tray: Sequence[SavedRoll]) -> Oracle | None:
        """A saved roll of the same name comes first."""
        library = self.services.library.oracle_library(ctx.caller.user, ctx.existing)
        spellings = dict.fromkeys((typed, split_last_stop(typed)[0]))
        is_saved = any(names.exactly(each, tray) for each in spellings)
        return None if is_saved else next(filter(None, map(library.exactly, spellings)), None)

    def _names_dice(self, ctx: CommandContext, typed: str) -> bool:
        """Whether some text says what to roll, as "d20+3 do the guards notice?" does."""
        try:
            user = ctx.caller.user
            request, saved = sheet_rolls(ctx.view, user).understand(self.services.library.tray(user), typed)
        except Refusal:
            return has_dice(typed)
        return bool(request.notation or request.difference or (saved and request == saved.request))

    async def _consult(
        self, ctx: CommandContext, typed: str, tray: Sequence[SavedRoll], *, private: bool, secret: bool
    ) -> bool:
        """Roll the oracle that the text names, and say whether there is one."""
        oracle = self._oracle_called(ctx, typed, tray)
        if oracle is None:
            unmarked = secrecy.unmarked(typed, follows_a_roll=True)
            if not unmarked.is_private:
                return False
            # In "secret weather", the first word is left in as part of a label.
            first, _, rest = typed.partition(" ")
            name = rest if secrecy.unmarked(first).is_private else unmarked.text
            oracle = self._oracle_called(ctx, unmarked.text, tray) or self._oracle_called(ctx, name, tray)
            secret = True
            private = private or secrecy.is_for_roller_alone(typed)
        if oracle is None:
            return False
        if private or not secret:
            await oracle_service.roll(ctx, self.services, oracle, is_private=private)
        elif service.can_keep(ctx, self.services):
            await oracle_service.roll_in_secret(ctx, oracle)
        else:
            asides = [cards.aside(why) for why in service.why_not_kept(ctx, self.services)]
            await oracle_service.roll(ctx, self.services, oracle, is_private=True, asides=asides)
        return True

    async def _roll(
        self,
        ctx: CommandContext,
        dice: str,
        advantage: bool = False,
        private: bool = False,
        line: int | None = None,
        *,
        secret: bool = False,
    ) -> None:
        user = ctx.interaction.user.id
        dice = dice_autocomplete.as_typed(dice)
        has_words = bool(dice) and not is_bare(dice)
        tray = self.services.library.tray(user) if has_words else []
        sheets = sheet_rolls(ctx.view, user) if has_words else None
        if (
            sheets
            and not (advantage or line or sheets.has(dice))
            and await self._consult(ctx, dice, tray, private=private, secret=secret)
        ):
            return
        if has_words and asks_for_help(dice) and not named(dice, tray):
            await ctx.show(help_topics.card("dice"))
            return
        try:
            request, saved = sheets.understand(tray, dice, advantage) if sheets else (understand(dice, advantage), None)
        except Question as question:
            if line is not None:
                raise Refusal(tr(_ONE_READ)) from None
            await service.ask_which(ctx, question, routes.SecretAsMeant() if secret else routes.RollAsMeant(private))
            return
        if secret:
            request = replace(request, is_private=True)
        is_own_roll = request.notation or request.label or request.difference or request.is_private or private
        if line is None and not is_own_roll and (existing := ctx.existing):
            line = line_awaiting_roll(existing.table, user)
        if line is None:
            # If the player asked for this roll to be private, the tray's buttons under it roll in private too.
            # A saved roll that is always private does not make the others so.
            is_tray_private = request.is_private and not (saved and saved.request.is_private)
            await service.roll(
                ctx, self.services, request, private, tray if saved in tray else (), is_tray_private=is_tray_private
            )
        elif is_own_roll:
            raise Refusal(tr(_ONE_READ))
        else:
            await ctx.play(RollLine(line, request.advantage), line_cards.played)


async def setup(bot: Rollnote) -> None:
    await bot.add_cog(Dice(bot.router))
