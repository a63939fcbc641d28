from dataclasses import asdict

from bot.client import Rollnote
from bot.interactions.cog import Cog, pressed, slash
from bot.interactions.context import CommandContext
from bot.services.play.announcing import Announcement
from bot.ui.pictures import picture
from bot.ui.question import Choice
from cogs.posts import routes, speech_cards
from cogs.shared import autocomplete as shared_autocomplete
from cogs.shared import changes, line_cards
from engine.base.refusal import Question
from engine.base.text import emoji_named
from engine.rules.scene import stage
from engine.rules.scene.acting import WhoseLine
from engine.rules.scene.prose import Say
from storage import pictures


class Speech(Cog):
    @slash(who=shared_autocomplete.character, prose=["text"])
    async def say(self, ctx: CommandContext, text: str | None = None, who: str | None = None) -> None:
        """Speak in character. It takes no die and no turn.

        Args:
            text: What they say. Leave it out for a form
            who: The character who speaks
        """
        if text is None:
            chosen = stage.find(ctx.view.game, who) if who else None
            await ctx.reply.form(speech_cards.form(ctx.view, ctx.seat, chosen))
        else:
            await self._say(ctx, Say(text, who))

    @pressed
    async def say_form(self, ctx: CommandContext, form: routes.SayForm) -> None:
        who = ctx.request.values.get("who")
        await self._say(ctx, Say(ctx.request.values["text"], int(who[0]) if who else None))

    @pressed
    async def say_as_meant(self, ctx: CommandContext, answer: routes.SayAsMeant) -> None:
        await self._say(ctx, Say(**ctx.request.values))

    async def _say(self, ctx: CommandContext, command: Say) -> None:
        try:
            said = await ctx.commit(command)
        except Question as question:
            await ctx.ask(
                str(question), [Choice(r.label, routes.SayAsMeant(), asdict(r.meaning)) for r in question.readings]
            )
            return
        except WhoseLine:
            if ctx.request.is_form:
                raise
            await ctx.reply.form(speech_cards.form(ctx.view, ctx.seat, None, command.action))
            return
        if self.services.showing.is_in_notebook(ctx.record) and (card := changes.changed(said.view)).is_told:
            said.cards = [card]
        elif not await self._in_their_own_voice(ctx, said):
            said.cards = [line_cards.speech(said.view, said.view.entries[-1])]
        await ctx.announce(said)

    async def _in_their_own_voice(self, ctx: CommandContext, said: Announcement) -> bool:
        view, speakers = said.view, self.services.speakers
        character, message = speech_cards.speaker(view), speech_cards.as_message(view)
        if not (message and speakers.may_speak(ctx.place, name := emoji_named(character.name))):
            return False
        face = picture(view, character)
        if address := self.services.store.read(pictures.address, ctx.record.id, face.name):
            ctx.reply.is_private = True
            await ctx.reply.defer()
        else:
            await ctx.show(speech_cards.introduction(view))
            address = await ctx.remember_picture(face)
        if has_spoken := await speakers.speak(ctx.place, name, address, message):
            await ctx.reply.withdraw()
        return has_spoken


async def setup(bot: Rollnote) -> None:
    await bot.add_cog(Speech(bot.router))
