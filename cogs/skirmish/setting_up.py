"""Setting up a battle with a player's own troops. Against the bot, the enemy is sized to them."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from bot.ui.blocks import Block
from bot.ui.card import Card
from cogs.skirmish import cards, sizing
from cogs.skirmish.service import play
from engine.base import names
from engine.base.ids import ChapterId
from engine.model.battle import Battle, Side
from engine.play.consent import Confirmed
from engine.play.transaction import Command
from engine.rules.skirmish import muster, session
from engine.rules.skirmish.by_hand import BringWarband
from engine.rules.skirmish.scenario import Scenario
from engine.rules.skirmish.setup import REPLACE, NewBattle, Rematch, again
from engine.rules.skirmish.warband import Warband

if TYPE_CHECKING:
    from bot.interactions.context import CommandContext
    from bot.services.hub import Services


def _own_side_against_the_bot(ctx: CommandContext, battle: Battle) -> int | None:
    own = [at for at in (0, 1) if ctx.seat and battle.sides[at].player == ctx.seat and battle.sides[1 - at].bot]
    return own[0] if own and battle.rows else None


async def _set_up(ctx: CommandContext, command: Command, news: list[Block]) -> None:
    """There is only news after a search, whose card of waiting is then replaced."""
    try:
        await play(ctx, command, partial(cards.overview, news=news), edit=bool(news))
    finally:
        if news and not ctx.is_saved:
            await ctx.reply.revise(Card(["The enemy has been sized, but the battle is not set up yet."], cards.COLOUR))


async def new_battle(
    ctx: CommandContext, services: Services, command: NewBattle, warband: Warband, replaces: Battle | None = None
) -> None:
    sides = [Side(name) for name in muster.side_names(command.scenario)]
    own = sides.index(names.find(command.side, sides, "side")) if command.side and command.scenario.troop else 0
    scenario, news = warband.in_scenario(command.scenario, sides[own].name), list[Block]()
    old = ctx.record.table.game.battle
    is_against_the_bot = not command.opponent and (command.mode or scenario.mode) == "board"
    # With a battle being fought here the command is refused, which should not take a search first.
    if is_against_the_bot and len(scenario.troop) > len(warband.troops) and not (old and old.turn and not old.result):
        rules = {"turns": command.turns or scenario.turns, "magic_rule": command.magic_rule or scenario.magic_rule}
        scenario, said = await sizing.with_enemy_sized(ctx, services, scenario.model_copy(update=rules), own)
        news.append(said)
    command = replace(command, scenario=scenario, side=warband.name, is_warband=True)
    meant = Confirmed(command, frozenset([REPLACE]), replaces.revision) if replaces else command
    await _set_up(ctx, meant, news)


async def bring(ctx: CommandContext, services: Services, warband: Warband, chapter: ChapterId | None) -> None:
    battle = session.open_battle(ctx.view.game)
    session.require_same(battle, chapter)
    own = _own_side_against_the_bot(ctx, battle)
    if own is None or battle.turn or not (battle.living(0) and battle.living(1)):
        await play(ctx, BringWarband(warband, chapter))
    else:
        command = NewBattle(Scenario.of(battle), battle.sides[own].name, pace=battle.pace)
        await new_battle(ctx, services, command, warband, battle)


async def next_battle(ctx: CommandContext, services: Services, chapter: ChapterId | None) -> None:
    old, command, news = session.any_battle(ctx.view.game), Rematch(chapter, survivors=True), list[Block]()
    session.require_same(old, chapter)
    own = _own_side_against_the_bot(ctx, old)
    if old.result and own is not None and len({troop.side for troop in old.mustered()}) == 2:
        scenario, said = await sizing.with_enemy_sized(ctx, services, again(ctx.record.table, old, survivors=True), own)
        command, news = Rematch(old.chapter, True, scenario), [said]
    await _set_up(ctx, command, news)
