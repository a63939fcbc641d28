"""Dice in prose, as in "I swing [[d20+3]]". They are rolled once, when the words are first written."""

import re
from collections.abc import Sequence

from engine import limits, text
from engine.dice import rolls
from engine.dice.events import NotationRolled, Result
from engine.dice.expression import signed
from engine.dice.request import Request, understand
from engine.dice.source import Dice
from engine.refusal import Question, Refusal

_BRACKETS = re.compile(r"\[\[\s*((?:[0-9]+#)?[({]*[0-9]*[dD](?:[0-9%]|[fF]\b)[^\[\]\n]{0,200})\]\]")
# "[[D20 Tavern]]" is a link to a note.
_TITLE = re.compile(r"D[0-9]+\s+[^\W\d]")
_LONGEST_WORKING = 60


def _request(typed: str) -> Request | None:
    """None for what is not dice. Raises a Refusal for what is meant as dice and cannot be rolled."""
    if _TITLE.match(typed):
        return None
    shown = f"[[{text.shortened(typed, 40)}]]"
    try:
        request = understand(typed)
    except Question:
        raise Refusal(
            f"{shown} could be read in several ways. Put only dice in the brackets, or try it with /r."
        ) from None
    except Refusal as why:
        raise Refusal(f"{shown} can't be rolled. {why}") from None
    if request.is_private:
        raise Refusal(f"{shown} can't be private, since it is part of the story.")
    return request if request.notation else None


def roll_in(words: str, dice: Dice) -> tuple[NotationRolled, ...]:
    if "[[" not in words:
        return ()
    requests = [request for found in _BRACKETS.finditer(words) if (request := _request(found[1]))]
    if len(requests) > limits.INLINE_ROLLS:
        raise Refusal(f"One piece of prose can hold {limits.INLINE_ROLLS} rolls at most.")
    rolled = (rolls.other(request, dice) for request in requests)
    return tuple(roll for roll in rolled if isinstance(roll, NotationRolled))


def _result(result: Result) -> str:
    working = f"{result.working} = " if len(result.working) <= _LONGEST_WORKING else ""
    return f"{working}{signed(result.total)}{result.verdict and f', {result.verdict}'}"


def shown(roll: NotationRolled) -> str:
    results = "; ".join(map(_result, roll.results))
    if len(results) > 3 * _LONGEST_WORKING:
        results = text.shortened("; ".join(signed(result.total) for result in roll.results), 3 * _LONGEST_WORKING)
    return f"⟦{roll.notation}: {results}⟧"


def with_rolls(words: str, rolled: Sequence[NotationRolled]) -> str:
    """The words with each roll in its place, for reading. One that an edit has cut out comes after them."""
    if not rolled:
        return words
    left = list(rolled)

    def in_place(found: re.Match[str]) -> str:
        try:
            request = _request(found[1])
        except Refusal:
            return found[0]
        roll = next((each for each in left if request and each.notation == str(request.notation)), None)
        if not (request and roll):
            return found[0]
        left.remove(roll)
        return f"{shown(roll)} {request.label}".rstrip()

    return " ".join([_BRACKETS.sub(in_place, words) or text.REMOVED, *map(shown, left)]).strip()
