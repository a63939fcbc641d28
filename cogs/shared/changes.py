"""The card that tells whatever has just happened in a story."""

from collections.abc import Sequence

from bot.story import telling
from bot.story.paragraphs import Remark
from bot.story.view import TableView
from bot.ui import story
from bot.ui.blocks import Block, Heading, Hint, Status, Told
from bot.ui.card import SCENE, Card
from bot.ui.status import waiting
from cogs.shared.cast_offers import role_buttons
from cogs.shared.cast_rows import member, name_and_res
from cogs.shared.next_steps import next_steps
from engine.events import scene as events
from engine.events.journal import AnyEvent
from engine.events.table import InterludeBegan, Seated
from engine.model.scene import Character


def with_roles(view: TableView, rows: list[Block]) -> Card:
    roles = role_buttons(view)
    if roles:
        rows.append(Hint("Added as a bystander (other). Tap a role to change that."))
    buttons = next_steps(view)[:1] + roles if roles else next_steps(view)
    return Card(rows, SCENE, buttons=buttons)


def news_of(view: TableView, happened: Sequence[AnyEvent]) -> list[Block]:
    # The card's footer shows the round.
    news = [event for event in happened if not isinstance(event, events.SceneStarted | events.RoundBegan)]
    rows: list[Block] = []
    if any(isinstance(event, events.CharacterAdded) for event in happened):
        rows, news = (
            [Heading("Added to the cast")],
            [event for event in news if isinstance(event, events.CharacterEdited)],
        )
    told = telling.tell(view.telling_context, news)
    return rows + [f"**{story.markdown(each)}**" if isinstance(each, Remark) else Told([each]) for each in told]


def _touched(view: TableView, happened: Sequence[AnyEvent]) -> list[Character]:
    ids = dict.fromkeys(event.about() for event in happened if not isinstance(event, events.Passed))
    return [view.game.cast[id] for id in ids if id in view.game.cast]


def _interlude(view: TableView) -> str:
    is_in_one = view.entries and 0 < view.entries[-1].chapter == view.table.state.interlude
    return "An interlude · /line or /scene start begins the next scene" if is_in_one else ""


def changed(view: TableView) -> Card:
    """Whatever just happened, then how those it touched now stand."""
    happened = [
        event for entry in view.entries for event in entry.events if not isinstance(event, Seated | InterludeBegan)
    ]
    only_res = all(isinstance(e, events.ResChanged | events.Passed | events.RoundBegan) for e in happened)
    members = [name_and_res(c) if only_res else member(view, c) for c in _touched(view, happened)]
    return with_roles(view, [*news_of(view, happened), *members]).add(Status(_interlude(view) or waiting(view)))


def undone_in_story(view: TableView, rows: list[Block]) -> Card:
    return Card([Heading("Undone"), *rows], SCENE, buttons=next_steps(view)).add(Status(waiting(view)))
