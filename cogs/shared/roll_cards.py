"""A roll as a card shows it, before any buttons."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from bot.story.dice import in_brief
from bot.ui.card import NEUTRAL, READ_COLOURS, Card
from bot.ui.escape import literal, quoted
from engine.base.refusal import Refusal
from engine.base.text import shortened
from engine.dice import chance, odds, read, words
from engine.dice.expression import signed
from engine.dice.parser import parse
from engine.dice.rolls import ANSWERS
from engine.dice.typed.tray import SavedRoll
from engine.events.dice import Asked, DifferenceRolled, NotationRolled, OtherRoll, ReadRolled, Result, SideRoll

# Room for the dice of a notation roll. The label needs the rest of the card.
WORKING = 1_200
EXPLANATION = 400
_NOT_COUNTED = re.compile(r"(?:(?<=\[)|(?<=, ))\(([^()]+)\)(?=[,\]])")
# A roll that opens with one d20, or with the better or worse of two, on which the die that counts is a 1 or a 20.
_NATURAL = re.compile(r"(?:1d20|2d20k[hl]1)(?![0-9a-z!<>=])[^\[]* \[(?:\([0-9]+\), )?(1|20)(?:, \([0-9]+\))?\]")


def _with_label(rows: list[str], label: str) -> str:
    return "\n".join([*rows, quoted(label)] if label else rows)


def _read(roll: ReadRolled) -> Card:
    die, advantage = max(roll.dice), len(roll.dice) == 2
    rows = [f"## {read.read_in_full(roll.dice)}", read.SENSES[die - 1]]
    if advantage:
        rows.append(f"*Advantage: {read.faces(roll.dice)}*")
    return Card(_with_label(rows, roll.label), READ_COLOURS[die - 1])


def _fitted(working: str, most: int) -> str:
    """As many dice as fit, with those that do not count struck through."""
    if len(working) > most:
        cut = max(working.rfind(",", 0, most), 0) or most
        working = f"{working[:cut]} … and {working.count(',', cut)} more"
    return _NOT_COUNTED.sub(r"~~\1~~", working) if "(" in working else working


@lru_cache(maxsize=256)
def _explanation(shown: str) -> list[str]:
    notation = parse(shown)
    said = words.explanation(notation)
    tests = [part for part in notation.parts if part.check or part.is_one_die_test]
    # Finding a chance is the slow part of a card, so a card has one at most.
    success = chance.of_success(tests[0]) if len(tests) == 1 else None
    odds_were = "" if success is None else f" The chance of success was {odds.percent(success)}."
    return [f"*{literal(shortened(said, EXPLANATION))}.{odds_were}*"] if said else []


def _verdict(result: Result) -> str:
    if len(result.passed) > 1:
        return f"{result.verdict} · beats {sum(result.passed)} of {len(result.passed)}"
    return result.verdict


def _working(result: Result, most: int) -> str:
    if not result.against:
        return _fitted(result.working, most)
    return f"{_fitted(result.working, most // 2)} = {signed(result.total)} {_fitted(result.against, most // 2)}"


def _notation(roll: NotationRolled) -> Card:
    explanation = _explanation(roll.notation)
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
    return Card(_with_label(rows + explanation, roll.label), colour)


def _difference(roll: DifferenceRolled) -> Card:
    dice = " and ".join(read.faces([die]) if roll.sides == 6 else str(die) for die in roll.dice)
    chance = odds.percent(odds.difference_reaches(roll.need, roll.sides))
    rows = [
        f"## {'Success' if roll.success else 'Failure'}",
        f"{dice} · **Difference {roll.difference}**",
        f"*Needed {roll.need} or more on d{roll.sides}s: {chance}*",
    ]
    return Card("\n".join(rows), READ_COLOURS[4 if roll.success else 0])


def _answer(roll: Asked) -> Card:
    rows = [f"## {read.faces([roll.die])} · {ANSWERS[roll.die - 1]}"]
    if roll.odds != "even":
        rows.append(f"*{roll.odds.capitalize()}: {read.faces(roll.dice)}*")
    return Card(_with_label(rows, roll.question), READ_COLOURS[roll.die - 1])


def shown(roll: SideRoll) -> Card:
    match roll:
        case ReadRolled():
            return _read(roll)
        case NotationRolled():
            return _notation(roll)
        case DifferenceRolled():
            return _difference(roll)
        case Asked():
            return _answer(roll)


def of_line(roll: OtherRoll) -> Card:
    try:
        return shown(roll)
    except Refusal:
        # An imported journal can hold notation that does not parse.
        return Card(literal(shortened(in_brief(roll), WORKING)))


def tray_rows(tray: Sequence[SavedRoll]) -> str:
    return "\n".join(f"**{literal(saved.name)}** · {literal(shortened(saved.dice, 60))}" for saved in tray)
