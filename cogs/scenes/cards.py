"""Cards for what happens in a scene."""

from bot.story.view import TableView
from bot.ui.blocks import Block, Gap, Heading, Hint, Status
from bot.ui.card import Button, Card
from cogs.shared import routes as shared_routes
from cogs.shared.cast_offers import offer_keep
from cogs.shared.cast_rows import member
from cogs.shared.changes import news_of, with_roles
from cogs.shared.routes import Ask, Paste, Spark, TrackList
from engine.events import scene as events
from engine.model.scene import Balance
from engine.model.table import Person


def tools(view: TableView, reader: Person) -> list[Button]:
    """What is seldom wanted, for under the notes of the open scene."""
    assert view.game.scene
    may_end = not view.table.gm or view.table.is_keeper(reader)
    return [
        *[Button("End scene", view.id(shared_routes.EndScene(view.game.scene.chapter)))] * may_end,
        Button("Ask", Ask().id()),
        Button("Spark", Spark("any").id()),
        Button("Tracks", view.id(TrackList(0, False))),
        Button("Narrate", shared_routes.Narrate().id()),
        Button("Add to the cast", Paste().id()),
    ]


def _stage(view: TableView) -> list[Block]:
    stage = view.game.on_stage()
    friends, foes = ([member(view, c, with_role=False) for c in stage if c.is_foe == foe] for foe in (False, True))
    balance = Balance.of(stage)
    if not foes:
        return list(friends)
    favoured = "protagonists" if balance.friends > balance.foes else "enemies"
    hint = "roughly balanced" if balance.is_rough else f"the {favoured} are stronger"
    return [*friends, Hint("against"), *foes, Gap(), f"**{balance.friends} vs {balance.foes}** · {hint}"]


def started(view: TableView) -> Card:
    scene, opening = view.game.scene, view.entries[0]
    assert scene
    empty = "Nobody is on stage yet. Write a line, or use `/cast add`."
    if view.table.state.campaign:
        empty = "Nobody is on stage yet. Whoever writes a line here comes on."
    restated = news_of(view, [event for event in opening.events if isinstance(event, events.CharacterEdited)])
    rows: list[Block] = [Heading(scene.title), *(_stage(view) or [empty]), *restated]
    card, ended = with_roles(view, rows), opening.first(events.SceneEnded)
    card.add(Status(f"Scene {scene.number}"), Status("Round 1" if view.table.state.settings.rounds else ""))
    return offer_keep(view, card) if ended and ended.out else card
