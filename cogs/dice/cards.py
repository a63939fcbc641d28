"""The buttons under a side roll."""

from functools import lru_cache
from typing import get_args, get_type_hints

from bot.story.view import TableView
from bot.ui import rolls
from bot.ui.blocks import Gap, Rolled, Status
from bot.ui.card import OPTION, Button, Card, Form, TextField
from bot.ui.route import Route
from cogs.dice import routes
from cogs.shared.next_steps import interpret
from cogs.shared.routes import Edge, NextLine, RollAgain, Spark, WriteUp
from engine.dice import edge
from engine.dice.parser import parse
from engine.events.dice import Asked, DifferenceRolled, ReadRolled, SideRoll, read_of

WRITE_UP = "Write it up"


@lru_cache(maxsize=256)
def _has_single_d20(notation: str) -> bool:
    return edge.single_d20(parse(notation)) is not None


def _repeating(notation: str, advantage: bool, label: str, can_save: bool) -> list[Button]:
    """The buttons that roll the same dice again. With no notation, those are a read."""
    kind: routes.Kind = "dice" if notation else "read"
    same: Edge = "adv" if advantage else "as_is"
    ways: list[tuple[str, Route, Route]] = [("Again", RollAgain(notation, same, label), routes.Again(kind, advantage))]
    if notation and _has_single_d20(notation):
        ways.append(("Adv", RollAgain(notation, "adv", label), routes.AgainWithEdge(True)))
        ways.append(("Dis", RollAgain(notation, "dis", label), routes.AgainWithEdge(False)))
    # A bare read is no quicker from a tray.
    if can_save and (notation or label):
        ways.append(("Save", routes.SaveThis(notation, same, label), routes.Save(kind, advantage)))
    return [
        Button(name, (whole if whole.fits() else by_card).id(), "primary" if name == "Again" else "plain")
        for name, whole, by_card in ways
    ]


# People roll the same few things. Labels are a player's own words, so those are never kept.
_repeating_unlabelled = lru_cache(maxsize=256)(_repeating)


def _buttons(roll: SideRoll, can_save: bool) -> list[Button]:
    match roll:
        case Asked():
            return [interpret(f"{rolls.answer(roll)} {roll.question}", "primary"), Button("Spark", Spark("idea").id())]
        case DifferenceRolled():
            return [Button("Again", routes.AgainDifference(roll.need, roll.sides).id(), "primary")]
    notation, advantage = ("", len(roll.dice) == 2) if isinstance(roll, ReadRolled) else (roll.notation, False)
    return list((_repeating if roll.label else _repeating_unlabelled)(notation, advantage, roll.label, can_save))


def card(roll: SideRoll, can_save: bool = True) -> Card:
    return Card([Rolled(roll)], rolls.colour(roll), buttons=_buttons(roll, can_save))


def noted(card: Card, roll: SideRoll, view: TableView) -> Card:
    """The card of a roll that has gone into the notes. A read in a scene can become a line."""
    if view.entries and view.game.scene and read_of(roll):
        card.buttons.append(Button(WRITE_UP, view.id(WriteUp(view.entries[-1].n))))
    elif view.game.scene and isinstance(roll, Asked):
        card.buttons.append(Button("Next line", view.id(NextLine())))
    elif view.entries and not view.game.scene:
        is_in_interlude = view.entries[-1].chapter == view.table.state.interlude
        card.add(Status("Noted in an interlude" if is_in_interlude else "Noted"))
    return card


def introduced(card: Card) -> Card:
    """A first roll's card, which also shows the way to every other roll."""
    card.add(
        Gap(), "That is a **read**: one d6, as a hint of how something goes. Type `/r` for another, or `/r 2d6+1`."
    )
    quick = get_args(get_type_hints(routes.Quick)["dice"])
    card.buttons += [Button(dice, routes.Quick(dice).id(), row=1) for dice in quick]
    card.buttons.append(Button("Other dice…", routes.Other().id(), row=1))
    return card


def other_form() -> Form:
    hint = "2d6+1, or 4d6 drop lowest, or d20+5 vs 15 stealth"
    return Form("Roll", routes.OtherForm().id(), [TextField("Which dice?", "dice", OPTION, hint=hint)])
