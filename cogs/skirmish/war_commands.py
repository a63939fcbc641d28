from bot.client import Rollnote
from bot.interactions.cog import Cog, pressed
from bot.interactions.context import CommandContext
from cogs.skirmish import routes
from cogs.skirmish.service import play
from engine.rules.skirmish.war.commands import TakeRespite


class Wars(Cog):
    @pressed
    async def respite_button(self, ctx: CommandContext, button: routes.TakeRespite) -> None:
        await play(ctx, TakeRespite(None if button.respite == "any" else button.respite, button.chapter or None))


async def setup(bot: Rollnote) -> None:
    await bot.add_cog(Wars(bot.router))
