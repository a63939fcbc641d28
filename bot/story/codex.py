"""Places, things and hand-overs in words."""

from bot.story.paragraphs import Remark, Words
from bot.story.registry import TellingContext, tells
from engine.events.codex import Catalogued, Handed, Merged
from engine.rules.scene.belongings import Holding


@tells(Catalogued, is_story=False)
def _catalogued(event: Catalogued, context: TellingContext) -> Words | None:
    return Words(f"About {event.name}", event.text) if event.text else None


@tells(Merged, is_story=False)
def _merged(event: Merged, context: TellingContext) -> Remark:
    return Remark(f"{event.name} is now another name for {context.name(event.character, event.into)}", event)


@tells(Handed)
def _handed(event: Handed, context: TellingContext) -> Remark:
    giver, taker = (each and context.name(each.id, each.name) for each in (event.giver, event.taker))
    thing = Holding(event.thing, event.count)
    return Remark(
        f"{giver} gives {taker} {thing}"
        if giver and taker
        else f"{taker} gains {thing}"
        if taker
        else f"{giver} loses {thing}",
        event,
    )
