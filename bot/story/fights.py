"""A battle, as its scene tells it."""

from collections.abc import Sequence

from bot.story.paragraphs import Remark
from bot.story.registry import TellingContext, tells
from engine.events import fights as events

_OUTCOMES = {True: "The fight is won", False: "The fight is lost", None: "The fight breaks off"}
_COUNTS = ("one", "two", "three", "four", "five")


def _harm(harm: Sequence[events.Harm], context: TellingContext) -> str:
    told = (f"{context.name(h.character, h.name)} {f'−{h.lost} Res' if h.res else 'is out'}" for h in harm)
    return " · ".join(told) or "Nobody is hurt"


def _fall(fall: events.Fall, context: TellingContext) -> str:
    who = context.name(fall.who.character, fall.who.name)
    if not fall.is_last:
        who = f"{_COUNTS[fall.models - 1] if 0 < fall.models <= len(_COUNTS) else fall.models} of {who}"
    if fall.to:
        return f"{context.name(fall.to.character, fall.to.name)} fells {who}."
    return f"{who[0].upper()}{who[1:]} {'falls' if fall.is_last or fall.models == 1 else 'fall'}."


def as_a_tale(event: events.Dispatch, context: TellingContext) -> str:
    """With no turns and no Res."""
    if isinstance(event, events.Fought):
        return " ".join(_fall(fall, context) for fall in event.falls)
    return f"{_OUTCOMES[event.is_won]}." if isinstance(event, events.FightEnded) else "It comes to a fight."


@tells(events.CameBack)
def _came_back(event: events.CameBack, context: TellingContext) -> Remark:
    return Remark(f"Back to the scene: {_harm(event.harm, context)}", event)


@tells(events.FightBegan)
def _fight_began(event: events.FightBegan, context: TellingContext) -> Remark:
    return Remark(f"⚔ {as_a_tale(event, context)}", event)


@tells(events.Fought)
def _fought(event: events.Fought, context: TellingContext) -> Remark:
    parts = as_a_tale(event, context), f"Turn {event.turn} ends." if event.ends_turn else ""
    return Remark(f"⚔ {' '.join(filter(None, parts))}", event)


@tells(events.FightEnded)
def _fight_ended(event: events.FightEnded, context: TellingContext) -> Remark:
    return Remark(f"⚔ {as_a_tale(event, context)} {_harm(event.harm, context)}", event)
