"""The buttons that settle what a character is: their role, and whether they are kept."""

from bot.story.view import TableView
from bot.ui import look
from bot.ui.blocks import Hint
from bot.ui.card import BODY, OPTIONS, Button, Card, Menu, Option
from cogs.shared import routes
from engine.base.text import shortened
from engine.events import scene as events

_KEEP_OR_DISCARD = Hint("Someone who ended at 0 Res is kept, unless you discard them from the cast.")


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
    if undecided and look.size(*card.blocks, _KEEP_OR_DISCARD) < BODY:
        card.add(_KEEP_OR_DISCARD)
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
