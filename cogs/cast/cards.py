"""Characters as they are listed, and the buttons that go with them."""

from collections.abc import Iterator

from bot.story.view import TableView
from bot.ui.card import OPTIONS, SCENE, Button, Card, Menu, Option, Style, split
from bot.ui.escape import literal, quoted
from bot.ui.pictures import picture
from cogs.cast import routes
from cogs.shared import routes as shared_routes
from cogs.shared.cast_rows import member
from cogs.shared.changes import changed
from cogs.shared.next_steps import join_button
from engine.model.scene import Character
from engine.rules.scene.cast import description, portrait
from storage.tables import Place


def cast_list(view: TableView, page: int = 0) -> Card:
    game = view.game
    if not game.cast:
        return Card("The cast is empty. Use `/cast add`, `/cast paste`, or just write a `/line`.", private=True)
    stage = game.on_stage()
    others = [member(view, c) for c in game.cast.values() if c not in stage]
    rows = [
        "### Cast",
        *(member(view, c) for c in stage),
        *(["*off stage*"] if stage and others else []),
        *others,
    ]
    pages = split("\n".join(rows))
    page = min(page, len(pages) - 1)
    more = [Button("More", view.id(routes.CastPage(page + 1)))] if page + 1 < len(pages) else []
    listed = [
        c
        for c in (*stage, *(c for c in game.cast.values() if c not in stage))
        if f"**{literal(c.name)}**" in pages[page]
    ]
    menu = Menu("Show the card of…", view.id(routes.CardMenu()), [Option(c.name, str(c.id)) for c in listed[:OPTIONS]])
    return Card(pages[page], SCENE, buttons=more, menus=[menu] if listed else [])


def _deeds(view: TableView, character: Character) -> Iterator[tuple[str, shared_routes.Deed, Style]]:
    if scene := view.game.scene:
        yield ("Leave", "leave", "plain") if character.id in scene.stage else ("Enter", "enter", "primary")
    if not view.table.filled(character.owner):
        yield "Claim", "claim", "plain"
    if character.undecided or (character.is_out and not (scene and character.id in scene.stage)):
        yield "Keep", "keep", "good"
    if portrait(view.journal, character):
        yield "Remove portrait", "unpicture", "plain"
    yield "Discard", "discard", "danger"


def sheet(view: TableView, character: Character, news: str = "") -> Card:
    """A character's own card."""
    text, scene = description(view.journal, character), view.game.scene
    rows = [
        news,
        member(view, character),
        quoted(text) if text else "*No description yet. `/cast edit` adds one, or a portrait.*",
    ]
    buttons = [
        Button(label, view.id(shared_routes.OnCard(character.id, deed, False)), style)
        for label, deed, style in _deeds(view, character)
    ]
    footer = ("On stage" if character.id in scene.stage else "Off stage") if scene else ""
    return Card("\n".join(filter(None, rows)), SCENE, footer, buttons=buttons, picture=picture(view, character))


def offer_to_bring(parent: Place) -> Card:
    button = Button("Bring the cast", routes.Bring(parent.channel).id(), "primary")
    return Card(f"Play on with the cast of **{literal(parent.name)}**?", buttons=[button], private=True)


def joined(view: TableView) -> Card:
    """The next friend finds the same button on the newest card."""
    card = changed(view)
    card.buttons.append(join_button())
    return card
