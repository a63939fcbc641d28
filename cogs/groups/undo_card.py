"""What an undo took back."""

from dataclasses import replace

from bot.cards import status, story
from bot.cards.card import SCENE, Card
from bot.cards.escape import literal
from bot.cards.snapshot import TableSnapshot
from bot.journal import telling
from bot.journal.dice import of_line
from bot.journal.paragraphs import Remark
from cogs.cast.cards import standing
from cogs.scenes import cards as scene
from cogs.skirmish import cards as battle
from engine.base.ids import EntryId
from engine.base.text import shortened
from engine.dice.typed.inline import with_rolls
from engine.events import scene as events
from engine.events.dice import OtherRoll
from engine.events.journal import Entry
from engine.events.skirmish import BattleSetUp
from engine.events.table import Undone
from engine.events.tracks import TrackClosed


def _struck(dice: list[int], other: OtherRoll | None) -> str:
    return f"~~{literal(shortened(of_line(dice, other), 300))}~~"


def _undone_in_scene(snapshot: TableSnapshot, play: Entry) -> list[str]:
    rows = []
    # What a line brought about by itself goes with it, and needs no word of its own.
    written = play.first(events.LineWritten)
    for event in (e for e in play.events if not written or isinstance(e, events.LineWritten | TrackClosed)):
        match event:
            case events.LineWritten():
                roll = _struck(event.dice, event.other) if event.is_rolled else ""
                rows.append(
                    story.led(
                        f"Line {event.line}, {literal(event.name)}:", with_rolls(event.action, event.inline), roll
                    )
                )
            case events.Rerolled() | events.LineRolled():
                what, other = ("reroll", event.other) if isinstance(event, events.Rerolled) else ("roll", None)
                rows.append(f"The {what} of line {event.line}: {_struck(event.dice, other)}")
            case events.OutcomeWritten():
                rows.append(story.led(f"The {event.kind} on line {event.line}:", event.text))
            case events.RoundBegan() if not snapshot.table.state.settings.rounds:
                continue
            case _ if told := telling.tell_one(event, snapshot.setting):
                rows.append(story.markdown(replace(told, struck=True) if isinstance(told, Remark) else told))
    touched = (
        snapshot.game.cast.get(e.character) for e in play.events if isinstance(e, events.Rerolled | events.ResChanged)
    )
    return rows + [standing(character) for character in touched if character]


def undone_entry(snapshot: TableSnapshot) -> EntryId:
    mark = snapshot.entries[-1].first(Undone)
    assert mark
    return mark.entry


def undone_play(snapshot: TableSnapshot) -> Entry:
    play = snapshot.journal.entry(undone_entry(snapshot))
    assert play
    return play


def undone(snapshot: TableSnapshot) -> Card:
    play, current = undone_play(snapshot), snapshot.game.battle
    if current and current.chapter == play.chapter:
        card = battle.prompt_again(snapshot)
        told = "\n".join(battle.run_told(snapshot, current, play.events, battle.TOLD // 2))
        card.body = "\n".join(
            filter(None, ["### Undone", battle.signature(snapshot), told or "The battle's end", card.body])
        )
        return card
    set_up = play.first(BattleSetUp)
    rows = [f"The set-up of {literal(set_up.title)}"] if set_up else _undone_in_scene(snapshot, play)
    card = Card("\n".join(["### Undone", *rows]), SCENE, buttons=scene.next_steps(snapshot))
    return status.with_status(card, status.waiting(snapshot))
