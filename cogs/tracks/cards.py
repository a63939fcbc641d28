"""Tracks as they are listed, with the buttons that move them."""

from bot.story import telling
from bot.story.view import TableView
from bot.ui.blocks import Block, Gap, Heading, Status, Told
from bot.ui.card import SCENE, Button, Card, Form, TextField
from cogs.shared import routes as shared_routes
from cogs.shared.routes import NextLine
from cogs.shared.track_rows import track_row
from cogs.tracks import routes
from engine.base import limits
from engine.base.text import shortened
from engine.events.tracks import TrackEvent
from engine.model.track import Track

# Each has a row of buttons, and the fifth row is the list's own.
PAGE = 4
_NONE = "No track is open. A track is a question to answer later, a clock that fills, or a counter."


def _buttons(view: TableView, track: Track, row: int) -> list[Button]:
    name, close = shortened(track.name, 20), view.id(shared_routes.CloseTrack(track.id))
    if not track.can_move:
        return [Button(f"Close {name}", close, row=row)]
    up, down = (view.id(shared_routes.MoveTrack(track.id, by, track.value)) for by in (1, -1))
    return [Button(f"+ {name}", up, "primary", row), Button("−", down, row=row), Button("Close", close, row=row)]


def track_list(view: TableView, page: int = 0, news: Block = "") -> Card:
    tracks = list(view.game.tracks.values())
    pages = max(-(-len(tracks) // PAGE), 1)
    page = min(page, pages - 1)
    shown = tracks[page * PAGE : (page + 1) * PAGE]
    buttons = [button for row, track in enumerate(shown) for button in _buttons(view, track, row)]
    buttons.append(Button("Add a track", routes.Add().id(), row=len(shown)))
    if view.game.scene:
        buttons.append(Button("Next line", view.id(NextLine()), row=len(shown)))
    if pages > 1:
        buttons.append(Button("More", view.id(shared_routes.TrackList((page + 1) % pages, True)), row=len(shown)))
    rows: list[Block] = [
        Heading("Tracks"),
        *(map(track_row, shown) if shown else [_NONE]),
        *([Gap(), news] if news else []),
    ]
    return Card([*rows, Status(f"Page {page + 1} of {pages}" if pages > 1 else "")], SCENE, buttons=buttons)


def changed(view: TableView) -> Card:
    """The page of the track that has just changed, and who changed it."""
    entry = view.entries[-1]
    event = next(event for event in entry.events if isinstance(event, TrackEvent))
    card = track_list(
        view,
        sum(id < event.track.id for id in view.game.tracks) // PAGE,
        Told(list(telling.tell(view.telling_context, [event]))),
    )
    return card.lead_with(Status(f"By {view.player(entry.seat)}"))


def add_form() -> Form:
    name = TextField("What is there to keep track of?", "name", limits.TITLE, hint="Who rang the bell?")
    size = TextField(
        "Size", "size", 4, hint="Empty for a question, 6 for a clock of six, 0 for a counter", required=False
    )
    return Form("Add a track", routes.AddForm().id(), [name, size])


def close_form(view: TableView, track: Track) -> Form:
    answer = TextField("How did it turn out?", "answer", limits.BRIEF, hint=track.name, required=False)
    return Form("Close a track", view.id(routes.CloseForm(track.id)), [answer])
