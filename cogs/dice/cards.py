"""The buttons under a side roll."""

import re
from functools import lru_cache
from typing import get_args, get_type_hints

from bot.story.view import TableView
from bot.ui.card import OPTION, Button, Card, Form, TextField
from bot.ui.escape import unquoted
from cogs.dice import routes
from cogs.shared import roll_cards
from cogs.shared.routes import Interpret, NextLine, Spark, WriteUp
from engine.dice import edge
from engine.dice.parser import parse
from engine.events.dice import Asked, DifferenceRolled, ReadRolled, SideRoll, read_of

WRITE_UP = "Write it up"
_NOTATION = re.compile(r"^(?:### )?`([^`]+)`", re.M)


def read_back(body: str) -> tuple[str, str]:
    """The notation and the label on a card. They are too long for a button to carry."""
    notation = _NOTATION.search(body)
    return notation[1] if notation else "", unquoted(body)


@lru_cache(maxsize=256)
def _has_single_d20(notation: str) -> bool:
    return edge.single_d20(parse(notation)) is not None


def _buttons(roll: SideRoll, can_save: bool) -> list[Button]:
    match roll:
        case Asked():
            return [Button("Interpret", Interpret().id(), "primary"), Button("Spark", Spark("idea").id())]
        case DifferenceRolled():
            return [Button("Again", routes.AgainDifference(roll.need, roll.sides).id(), "primary")]
        case ReadRolled():
            advantage = len(roll.dice) == 2
            # A bare read is no quicker from a tray.
            save = [Button("Save", routes.Save("read", advantage).id())] if can_save and roll.label else []
            return [Button("Again", routes.Again("read", advantage).id(), "primary"), *save]
    buttons = [Button("Again", routes.Again("dice", False).id(), "primary")]
    if _has_single_d20(roll.notation):
        buttons += [Button("Adv", routes.AgainWithEdge(True).id()), Button("Dis", routes.AgainWithEdge(False).id())]
    return [*buttons, Button("Save", routes.Save("dice", False).id())] if can_save else buttons


def card(roll: SideRoll, can_save: bool = True) -> Card:
    found = roll_cards.shown(roll)
    found.buttons = _buttons(roll, can_save)
    return found


def noted(card: Card, roll: SideRoll, view: TableView) -> Card:
    """The card of a roll that has gone into the notes. A read in a scene can become a line."""
    if view.entries and view.game.scene and read_of(roll):
        card.buttons.append(Button(WRITE_UP, view.id(WriteUp(view.entries[-1].n))))
    elif view.game.scene and isinstance(roll, Asked):
        card.buttons.append(Button("Next line", view.id(NextLine())))
    elif view.entries and not view.game.scene:
        is_in_interlude = view.entries[-1].chapter == view.table.state.interlude
        where = "Noted in an interlude" if is_in_interlude else "Noted"
        card.footer = f"{card.footer} · {where}" if card.footer else where
    return card


def introduced(card: Card) -> Card:
    """A first roll's card, which also shows the way to every other roll."""
    card.body += (
        "\n\nThat is a **read**: one d6, as a hint of how something goes. Type `/r` for another, or `/r 2d6+1`."
    )
    quick = get_args(get_type_hints(routes.Quick)["dice"])
    card.buttons += [Button(dice, routes.Quick(dice).id(), row=1) for dice in quick]
    card.buttons.append(Button("Other dice…", routes.Other().id(), row=1))
    return card


def other_form() -> Form:
    hint = "2d6+1, or 4d6 drop lowest, or d20+5 vs 15 stealth"
    return Form("Roll", routes.OtherForm().id(), [TextField("Which dice?", "dice", OPTION, hint=hint)])
