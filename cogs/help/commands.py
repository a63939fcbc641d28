from typing import Literal

from bot.client import Rollnote
from bot.interactions.cog import Cog, pressed, slash
from bot.interactions.context import CommandContext
from cogs.help import cards as help_view
from cogs.help import routes
from cogs.scenes import cards as scene_view
from engine.scene.scenes import StartExample

Topic = Literal[
    "dice", "reads", "scenes", "posts", "inventing", "cast", "skirmish", "battles", "groups", "campaigns", "journal"
]


class Help(Cog):
    @slash()
    async def help(self, ctx: CommandContext, topic: Topic | None = None) -> None:
        """How to play, in one screen.

        Args:
            topic: More about one thing
        """
        await self._show(ctx, topic, edit=False)

    @pressed
    async def topic_menu(self, ctx: CommandContext, menu: routes.TopicMenu) -> None:
        await self._show(ctx, ctx.request.choice, edit=True)

    @pressed
    async def example_button(self, ctx: CommandContext, button: routes.Example) -> None:
        await ctx.play(StartExample(), scene_view.started)

    async def _show(self, ctx: CommandContext, topic: str | None, *, edit: bool) -> None:
        game = ctx.record.table.game
        await ctx.show(help_view.card(topic, not (game.cast or game.scene)), edit=edit)


async def setup(bot: Rollnote) -> None:
    await bot.add_cog(Help(bot.router))
