"""Characters as they are listed, and the buttons that go with them."""

from collections.abc import Iterator

from bot.ui.card import BODY, OPTIONS, SCENE, Button, Card, Menu, Option, Style, split
from bot.ui.escape import literal, quoted
from bot.ui.pictures import picture
from bot.ui.view import TableView
from cogs.cast import routes
from engine.base.text import shortened
from engine.events import scene as events
from engine.model.scene import Character
from engine.rules.scene.cast import description, portrait
from storage.tables import Place


def res(character: Character) -> str:
    return f"Res {character.res}/{character.max_res}{' · **out**' if character.is_out else ''}"


def name_and_res(character: Character) -> str:
    return f"{literal(character.name)} · {res(character)}"


def member(view: TableView, character: Character, *, with_role: bool = True) -> str:
    player = view.player(character.owner)
    parts = (
        f"**{literal(character.name)}**{f' *({literal(character.tag)})*' if character.tag else ''}",
        res(character),
        character.role if with_role or character.role not in ("protagonist", "enemy") else "",
        literal(player) if player else "",
    )
    return " · ".join(filter(None, parts))


_KEEP_OR_DISCARD = "\n*Someone who ended at 0 Res is kept, unless you discard them from the cast.*"


def role_buttons(view: TableView) -> list[Button]:
    """One tap to correct the role that was guessed for new names."""
    added = [e.character for entry in view.entries for e in entry.events if isinstance(e, events.CharacterAdded)]
    guessed = [character.id for character in added if character.role == "other"]
    return [
        Button(role.capitalize(), view.id(routes.GiveRole(guessed[0], guessed[-1], role)))
        for role in ("protagonist", "helper", "hinderer", "enemy")
        if guessed
    ]


def offer_keep(view: TableView, card: Card) -> Card:
    undecided = [character for character in view.game.cast.values() if character.undecided]
    if undecided and len(card.body) + len(_KEEP_OR_DISCARD) < BODY:
        card.body += _KEEP_OR_DISCARD
    if len(undecided) <= 2:
        for character in undecided:
            name = shortened(character.name, 24)
            card.buttons.append(Button(f"Keep {name}", view.id(routes.Keep(character.id)), "good"))
            card.buttons.append(Button(f"Discard {name}", view.id(routes.Discard(character.id)), "danger"))
        return card
    for start in range(0, min(len(undecided), 2 * OPTIONS), OPTIONS):
        options = [Option(character.name, str(character.id)) for character in undecided[start : start + OPTIONS]]
        card.menus.append(Menu("Keep…", view.id(routes.KeepMenu(start)), options))
        card.menus.append(Menu("Discard…", view.id(routes.DiscardMenu(start)), options))
    return card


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


def _deeds(view: TableView, character: Character) -> Iterator[tuple[str, routes.Deed, Style]]:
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
        Button(label, view.id(routes.OnCard(character.id, deed, False)), style)
        for label, deed, style in _deeds(view, character)
    ]
    footer = ("On stage" if character.id in scene.stage else "Off stage") if scene else ""
    return Card("\n".join(filter(None, rows)), SCENE, footer, buttons=buttons, picture=picture(view, character))


def offer_to_bring(parent: Place) -> Card:
    button = Button("Bring the cast", routes.Bring(parent.channel).id(), "primary")
    return Card(f"Play on with the cast of **{literal(parent.name)}**?", buttons=[button], private=True)
