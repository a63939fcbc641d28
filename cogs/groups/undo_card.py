"""What an undo took back."""

from dataclasses import replace

from bot.story import telling
from bot.story.dice import of_line
from bot.story.paragraphs import Remark
from bot.story.view import TableView
from bot.ui.blocks import Block, Prose, Told
from bot.ui.card import Card
from bot.ui.escape import literal
from cogs.games import GAMES
from cogs.shared.cast_rows import name_and_res
from cogs.shared.changes import undone_in_story
from engine.base.ids import EntryId
from engine.base.text import shortened
from engine.dice.typed.inline import with_rolls
from engine.events import scene as events
from engine.events.dice import OtherRoll
from engine.events.journal import Entry
from engine.events.table import Undone
from engine.events.tracks import TrackClosed


def _struck(dice: list[int], other: OtherRoll | None) -> str:
    return f"~~{literal(shortened(of_line(dice, other), 300))}~~"


def _undone_in_scene(view: TableView, play: Entry) -> list[Block]:
    rows: list[Block] = []
    # What a line brought about by itself goes with it, and needs no word of its own.
    written = play.first(events.LineWritten)
    for event in (e for e in play.events if not written or isinstance(e, events.LineWritten | TrackClosed)):
        match event:
            case events.LineWritten():
                roll = _struck(event.dice, event.other) if event.is_rolled else ""
                rows.append(
                    Prose(with_rolls(event.action, event.inline), f"Line {event.line}, {literal(event.name)}:", roll)
                )
            case events.Rerolled() | events.LineRolled():
                what, other = ("reroll", event.other) if isinstance(event, events.Rerolled) else ("roll", None)
                rows.append(f"The {what} of line {event.line}: {_struck(event.dice, other)}")
            case events.OutcomeWritten():
                rows.append(Prose(event.text, f"The {event.kind} on line {event.line}:"))
            case events.RoundBegan() if not view.table.state.settings.rounds:
                continue
            case _ if told := telling.tell_one(event, view.telling_context):
                rows.append(Told([replace(told, struck=True) if isinstance(told, Remark) else told]))
    touched = (
        view.game.cast.get(e.character) for e in play.events if isinstance(e, events.Rerolled | events.ResChanged)
    )
    return [*rows, *(name_and_res(character) for character in touched if character)]


def undone_entry(view: TableView) -> EntryId:
    mark = view.entries[-1].first(Undone)
    assert mark
    return mark.entry


def undone_play(view: TableView) -> Entry:
    play = view.journal.entry(undone_entry(view))
    assert play
    return play


def undone(view: TableView) -> Card:
    play = undone_play(view)
    in_a_game = next((card for game in GAMES if (card := game.undone(view, play))), None)
    return in_a_game or undone_in_story(view, _undone_in_scene(view, play))
