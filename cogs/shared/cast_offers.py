"""The buttons that settle what a character is: their role, and whether they are kept."""

from collections.abc import Sequence

from bot.story.view import TableView
from bot.ui.blocks import Hint
from bot.ui.card import OPTIONS, Button, Card, Menu, Option
from bot.ui.escape import literal
from cogs.shared import routes
from engine.base.text import listed, shortened
from engine.events import scene as events
from engine.events.journal import Entry
from engine.model.scene import Character


def second_heroes(view: TableView, entries: Sequence[Entry]) -> list[Character]:
    """Those whom a list has made protagonists beside the table's own, only by standing before its "vs"."""
    added = [e.character for entry in entries for e in entry.events if isinstance(e, events.CharacterAdded)]
    heroes = [each for each in view.game.cast.values() if each.role == "protagonist"]
    new = [each for each in heroes if not each.owner and any(each.id == other.id for other in added)]
    return new if any(each.is_foe for each in added) and len(new) < len(heroes) else []


def role_buttons(view: TableView, entries: Sequence[Entry]) -> list[Button]:
    """One tap to correct the role that was guessed for new names."""
    if heroes := second_heroes(view, entries):
        label = f"Make {shortened(heroes[0].name, 24)} a helper" if len(heroes) == 1 else "Make them helpers"
        return [Button(label, view.id(routes.GiveRole(heroes[0].id, heroes[-1].id, "helper")))]
    added = [e.character for entry in entries for e in entry.events if isinstance(e, events.CharacterAdded)]
    guessed = [character.id for character in added if view.game.cast.get(character.id, character).role == "other"]
    return [
        Button(role.capitalize(), view.id(routes.GiveRole(guessed[0], guessed[-1], role)))
        for role in ("enemy", "helper", "hinderer", "protagonist")
        if guessed
    ]


def offer_keep(view: TableView, card: Card) -> Card:
    undecided = [character for character in view.game.cast.values() if character.undecided]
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


def kept_unless_discarded(view: TableView) -> Hint:
    undecided = listed([character.name for character in view.game.cast.values() if character.undecided], 3)
    return Hint(undecided and f"At 0 Res, and kept unless you discard them under More: {literal(undecided)}")
