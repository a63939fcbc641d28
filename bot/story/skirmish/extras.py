"""What special rules and objectives bring about, in words."""

from collections import Counter
from typing import cast

from bot.story.paragraphs import Remark
from bot.story.registry import TellingContext, tells
from bot.story.skirmish.tellings import troop_name
from engine.events import skirmish as events
from engine.rules.skirmish.objectives import goals_of


@tells(events.TokensAdded)
def _tokens_added(event: events.TokensAdded, context: TellingContext) -> Remark:
    tokens = ", ".join(f"+{count} {stat}" for stat, count in Counter(event.stats).items())
    return Remark(f"{event.by.capitalize()}: {tokens} in the bag for {troop_name(context.battle, event.troop)}", event)


@tells(events.WentOff, shares=lambda event: event.off)
def _went_off(event: events.WentOff, context: TellingContext) -> Remark:
    who = ", ".join(context.battle.call(each.model) for each in cast(list[events.WentOff], context.run))
    return Remark(f"{'In reserve' if event.off == 'reserve' else 'Off the board and away'}: {who}", event)


@tells(events.Arrived, shares=lambda event: ())
def _arrived(event: events.Arrived, context: TellingContext) -> Remark:
    battle, run = context.battle, cast(list[events.Arrived], context.run)
    who = (battle.call(each.model) + (f" on {battle.board.name(each.at)}" if battle.rows else "") for each in run)
    return Remark(f"Reserves arrive: {', '.join(who)}", event)


@tells(events.OutOfRange)
def _out_of_range(event: events.OutOfRange, context: TellingContext) -> Remark:
    who = "The rest have" if isinstance(context.previous, events.Attacked | events.WipedOut) else "They have"
    return Remark(f"{who} nobody within range {event.inches}", event, follows=True)


@tells(events.Scored)
def _scored(event: events.Scored, context: TellingContext) -> Remark:
    battle = context.battle
    side = battle.sides[event.side].name
    if event.points < 0:
        return Remark(f"🚩 {side} gives back {-event.points}", event)
    return Remark(
        f"🚩 {side} scores {event.points} {goals_of(battle)[event.objective].scored(battle, event.side)}", event
    )


@tells(events.PickedUp)
def _picked_up(event: events.PickedUp, context: TellingContext) -> Remark:
    return Remark(f"🚩 {context.battle.call(event.model)} picks up the prize", event)


@tells(events.GroundChosen, is_story=False)
def _ground_chosen(event: events.GroundChosen, context: TellingContext) -> Remark:
    return Remark(f"{context.player(context.seat)} chooses other ground, or another objective", event)


@tells(events.EdgeSpent)
def _edge_spent(event: events.EdgeSpent, context: TellingContext) -> Remark:
    return Remark(f"{troop_name(context.battle, event.troop)} will have two more attack tokens next turn", event)
