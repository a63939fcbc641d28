"""What has happened since someone last played."""

from itertools import groupby

from bot.story import telling
from bot.story.view import SeatView, TableView
from bot.ui import status, story
from bot.ui.card import SCENE, Button, Card, split
from bot.ui.escape import literal
from cogs.games import GAMES
from cogs.groups import routes
from cogs.shared import routes as shared_routes
from cogs.shared.next_steps import next_steps
from engine.base.ids import EntryId, Seat
from engine.events import scene as events
from engine.events.journal import Entry
from engine.events.table import Undone
from storage.journal import INTERLUDE

CATCH_UP = 60


def chapter_news(view: TableView, entries: list[Entry]) -> list[str]:
    """A run of one chapter's entries, under its title."""
    chapter = entries[0].chapter
    narrator = telling.narrator(view, chapter)
    game = narrator.game
    current = game.scene or game.battle
    heading = f"### {literal(current.title) if current else INTERLUDE}" if chapter else ""
    if chapter and entries[0].place != view.table.state.place and (link := view.link(chapter)):
        heading += f" · [go there]({link})"
    for each in GAMES:
        if (brief := each.news(view, game, entries)) is not None:
            return [heading, *brief]
    rows = [story.told(stretch.paragraphs) for stretch in narrator.stretches(entries[0].n, entries[-1].n + 1)]
    for entry in entries:
        if (mark := entry.first(Undone)) and mark.entry < entries[0].n:
            rows.append("*An earlier play was undone.*")
        elif (edit := entry.first(events.Reworded)) and edit.entry < entries[0].n and not entry.undone:
            rows.append(story.told(telling.tell(view.telling_context, [edit])))
    if any(entry.first(events.SceneEnded) and entry.chapter != entry.n and not entry.undone for entry in entries):
        rows.append("*The end*")
    return [heading, *rows] if any(rows) or entries[0].n == chapter else []


def with_who_is_awaited(view: TableView, card: Card) -> Card:
    is_fighting = view.game.battle and not view.game.battle.result
    return status.with_status(card, status.waiting(view), status.battle_status(view) if is_fighting else "")


def unread(view: TableView, after: int, seat: Seat | None) -> list[EntryId]:
    """The next entries. Of a campaign's other places, that is only what has come since the reader's last turn."""
    player = view.table.roster.get(seat or 0)
    return view.journal.unread(after, player.turn if player and view.table.state.campaign else 0, CATCH_UP)


def catch_up(view: SeatView, after: int, skip: int = 0) -> Card:
    """One message of what has happened after an entry, and a button for more."""
    entries = list(view.journal.entries_at(unread(view, after, view.seat)))
    last, rows = entries[-1].n if entries else view.table.state.entry, []
    # Places that were played side by side are read one after another, and this one last.
    entries.sort(key=lambda entry: (entry.place == view.table.state.place, entry.place))
    for _, run in groupby(entries, lambda entry: entry.chapter):
        rows += chapter_news(view, list(run))
    more, is_empty = len(entries) == CATCH_UP and last < view.table.state.entry, not any(rows)
    if is_empty:
        rows = ["Nothing of note in this stretch." if more else "Nothing has happened here since you last played."]
    whole = with_who_is_awaited(view, Card("\n".join(filter(None, rows))))
    pages = split(whole.body)
    skip = min(skip, len(pages) - 1)
    onward = (after, skip + 1) if skip + 1 < len(pages) else (last, 0) if more else None
    buttons = [Button("More", view.id(routes.MoreNews(*onward)))] if onward else next_steps(view)[:1]
    if is_empty and not more and view.table.state.entry:
        buttons.append(Button("Recap", view.id(shared_routes.Recap())))
    return Card(pages[skip], SCENE, whole.footer, buttons=buttons, private=True)
