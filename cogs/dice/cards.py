"""Cards for side rolls."""

import re
from functools import lru_cache
from itertools import zip_longest
from typing import get_args, get_type_hints

from bot.story.dice import in_brief
from bot.ui.card import NEUTRAL, OPTION, READ_COLOURS, Button, Card, Form, TextField
from bot.ui.escape import literal, quoted, unquoted
from bot.ui.route import Route
from bot.ui.view import TableView
from cogs.dice import routes
from cogs.oracles.routes import Interpret, Spark
from cogs.scenes.routes import NextLine, WriteUp
from engine.base.refusal import Refusal
from engine.base.text import shortened
from engine.dice import chance, edge, odds, read, words
from engine.dice.expression import signed
from engine.dice.parser import parse
from engine.dice.rolls import ANSWERS
from engine.events.dice import Asked, DifferenceRolled, NotationRolled, OtherRoll, ReadRolled, Result, SideRoll, read_of

# Room for the dice of a notation roll. The label needs the rest of the card.
WORKING = 1_200
EXPLANATION = 400
WRITE_UP = "Write it up"
_NOT_COUNTED = re.compile(r"(?:(?<=\[)|(?<=, ))\(([^()]+)\)(?=[,\]])")
# A roll that opens with one d20, or with the better or worse of two, on which the die that counts is a 1 or a 20.
_NATURAL = re.compile(r"(?:1d20|2d20k[hl]1)(?![0-9a-z!<>=])[^\[]* \[(?:\([0-9]+\), )?(1|20)(?:, \([0-9]+\))?\]")
_NOTATION = re.compile(r"^(?:### )?`([^`]+)`", re.M)


def _again(route: Route) -> list[Button]:
    return [Button("Again", route.id(), "primary")]


def _with_label(rows: list[str], label: str) -> str:
    return "\n".join([*rows, quoted(label)] if label else rows)


def read_back(body: str) -> tuple[str, str]:
    """The notation and the label on a card. They are too long for a button to carry."""
    notation = _NOTATION.search(body)
    return notation[1] if notation else "", unquoted(body)


def _read(roll: ReadRolled, can_save: bool) -> Card:
    die, advantage = max(roll.dice), len(roll.dice) == 2
    rows = [f"## {read.read_in_full(roll.dice)}", read.SENSES[die - 1]]
    if advantage:
        rows.append(f"*Advantage: {read.faces(roll.dice)}*")
    buttons = _again(routes.Again("read", advantage))
    # A bare read is no quicker from a tray.
    buttons += [Button("Save", routes.Save("read", advantage).id())] if can_save and roll.label else []
    return Card(_with_label(rows, roll.label), READ_COLOURS[die - 1], buttons=buttons)


def _fitted(working: str, most: int) -> str:
    """As many dice as fit, with those that do not count struck through."""
    if len(working) > most:
        cut = max(working.rfind(",", 0, most), 0) or most
        working = f"{working[:cut]} … and {working.count(',', cut)} more"
    return _NOT_COUNTED.sub(r"~~\1~~", working) if "(" in working else working


@lru_cache(maxsize=256)
def _fixed_parts(shown: str, can_save: bool) -> tuple[list[str], list[Button]]:
    """What every card of one notation has: its meaning in words, and its buttons."""
    notation = parse(shown)
    buttons = _again(routes.Again("dice", False))
    if edge.single_d20(notation):
        buttons += [Button("Adv", routes.AgainWithEdge(True).id()), Button("Dis", routes.AgainWithEdge(False).id())]
    buttons += [Button("Save", routes.Save("dice", False).id())] if can_save else []
    said = words.explanation(notation)
    tests = [part for part in notation.parts if part.check or part.is_one_die_test]
    # Finding a chance is the slow part of a card, so a card has one at most.
    success = chance.of_success(tests[0]) if len(tests) == 1 else None
    odds_were = "" if success is None else f" The chance of success was {odds.percent(success)}."
    return [f"*{literal(shortened(said, EXPLANATION))}.{odds_were}*"] if said else [], buttons


def _verdict(result: Result) -> str:
    if len(result.passed) > 1:
        return f"{result.verdict} · beats {sum(result.passed)} of {len(result.passed)}"
    return result.verdict


def _working(result: Result, most: int) -> str:
    if not result.against:
        return _fitted(result.working, most)
    return f"{_fitted(result.working, most // 2)} = {signed(result.total)} {_fitted(result.against, most // 2)}"


def _notation(roll: NotationRolled, can_save: bool) -> Card:
    explanation, buttons = _fixed_parts(roll.notation, can_save)
    first, most = roll.results[0], WORKING // len(roll.results)
    colour = NEUTRAL
    if len(roll.results) > 1:
        rows = [f"### `{roll.notation}`"]
        labels = roll.label.split("; ") if ";" in roll.notation and "\n" not in roll.label else []
        named = [f"{literal(shortened(label, 30))}: " for label in labels] if len(labels) == len(roll.results) else []
        for name, result in zip_longest(named, roll.results):
            total = "" if result.passed else f"= {signed(result.total)}"
            rows.append(
                f"{name or ''}{_working(result, most)} **{' · '.join(filter(None, (total, _verdict(result))))}**"
            )
    elif verdict := _verdict(first):
        rows = [f"## {verdict}", f"`{roll.notation}`", _working(first, most)]
        colour = READ_COLOURS[{"S": 4, "P": 2, "F": 0}[verdict[0]]]
    else:
        rows = [f"### `{roll.notation}` = {signed(first.total)}", _fitted(first.working, most)]
    if "d20" in roll.notation and (natural := _NATURAL.match(f"{roll.notation} {first.working}")):
        rows.append(f"**Natural {natural[1]}**")
    if roll.notation in ("1d6", "2d6kh1", "2d6kl1") and not roll.label:
        rows.append(f"**{read.read_in_full([first.total])}** · {read.SENSES[first.total - 1]}")
        colour = READ_COLOURS[first.total - 1]
    return Card(_with_label(rows + explanation, roll.label), colour, buttons=list(buttons))


def _difference(roll: DifferenceRolled) -> Card:
    dice = " and ".join(read.faces([die]) if roll.sides == 6 else str(die) for die in roll.dice)
    chance = odds.percent(odds.difference_reaches(roll.need, roll.sides))
    rows = [
        f"## {'Success' if roll.success else 'Failure'}",
        f"{dice} · **Difference {roll.difference}**",
        f"*Needed {roll.need} or more on d{roll.sides}s: {chance}*",
    ]
    again = _again(routes.AgainDifference(roll.need, roll.sides))
    return Card("\n".join(rows), READ_COLOURS[4 if roll.success else 0], buttons=again)


def _answer(roll: Asked) -> Card:
    rows = [f"## {read.faces([roll.die])} · {ANSWERS[roll.die - 1]}"]
    if roll.odds != "even":
        rows.append(f"*{roll.odds.capitalize()}: {read.faces(roll.dice)}*")
    buttons = [Button("Interpret", Interpret().id(), "primary"), Button("Spark", Spark("idea").id())]
    return Card(_with_label(rows, roll.question), READ_COLOURS[roll.die - 1], buttons=buttons)


def card(roll: SideRoll, can_save: bool = True) -> Card:
    match roll:
        case ReadRolled():
            return _read(roll, can_save)
        case NotationRolled():
            return _notation(roll, can_save)
        case DifferenceRolled():
            return _difference(roll)
        case Asked():
            return _answer(roll)


def of_line(roll: OtherRoll) -> Card:
    try:
        return card(roll)
    except Refusal:
        # An imported journal can hold notation that does not parse.
        return Card(literal(shortened(in_brief(roll), WORKING)))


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
