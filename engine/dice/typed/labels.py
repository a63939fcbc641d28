"""Accounting for every word that was left over once a roll had been read. Only plain words become a label unasked."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NoReturn

from engine.base import text
from engine.base.refusal import Question, Reading, Refusal
from engine.base.rule_words import NUMBERS, normal
from engine.dice import modifiers
from engine.dice.edge import single_d20
from engine.dice.expression import Constant, Notation, main_pool
from engine.dice.parser import Parser, checked, parse, with_edge
from engine.dice.pool import Pool
from engine.dice.request import Request
from engine.dice.typed import splitting
from engine.dice.typed.doubts import ALIASES
from engine.dice.typed.marks import without
from engine.dice.typed.splitting import Word

ONLY_A_LABEL = "It is only a label"
PART_OF_IT = "looks like part of the roll"
STRAY_MODIFIER = re.compile(r"\+\s*[0-9]+|(?<!\S)-[0-9]+")
_STRAY_DICE = re.compile(r"(?<![^\Wx])(?<![a-z][0-9]-)[0-9]*d+[0-9%]+")
_WORD_START = re.compile(r"(?<![^\s(,])(?=\S)|(?=\+)")
_LABEL_STARTS = re.compile(r"[,:.?]*(?:\s+(?:--?\s+)?|$)")
# Straight after the dice, these are some other roller's rule.
_UNKNOWN_RULE = re.compile(
    r"[-+*/)}<>=!%^&|≥≤\[]|[a-z]{1,4}[<>=]*[0-9]+(?!\S)|[a-z]$|[a-z]{1,2}\s+[0-9]+$|[0-9.]+$|\([-+*/()0-9\s]*$"
    rf"|(?:nr|uo|mt|cs|cf|reroll)\b|(?:{ALIASES})$"
)
_CRITICAL = re.compile(r"(?:^|(?<=\s))crit(?:ical)?$|^crit\b")
_DICE_COUNT = re.compile(r"[0-9]+(?=d[0-9])")
_UNDER, _OVER = ("({0})<={1}", "({0})<{1}"), ("({0})>={1}", "({0})>{1}")
_TO_BEAT = ("{count}", "{0} vs {1}")
# What a number may mean, by the word before it.
_AFTER_A_WORD = {
    **dict.fromkeys(("under", "below"), _UNDER),
    **dict.fromkeys(("over", "above"), _OVER),
    **dict.fromkeys(("min", "minimum"), ("max({0},{1})", "{0} min{1}")),
    **dict.fromkeys(("max", "maximum"), ("min({0},{1})", "{0} max{1}")),
    **dict.fromkeys(("difficulty", "diff", "target", "need", "needing", "needs"), _TO_BEAT),
    **dict.fromkeys(("count", "counting", "successes"), ("{0}={1}", "{count}")),
}
_SHORT_FOR = {"a": "adv", "d": "dis"}
# Gives the rolls that some texts stand for.
Reread = Callable[[Iterable[str]], Iterator[Request]]


@dataclass(frozen=True, slots=True)
class _Leftover:
    """A request whose label has not been accounted for yet."""

    request: Request
    words: list[Word]
    reread: Reread
    # The part of the label that stood after the dice, and whether it touched them.
    after: str = ""
    touches: bool = False

    @property
    def label(self) -> str:
        return self.request.label

    def quoting(self, word: Word) -> str:
        return self.label[word.start : word.end]

    def less(self, start: int, end: int) -> str:
        return without(self.label, start, end)


# The doubtful words, why they are, and the likely readings.
Doubt = tuple[str, str, Iterable[Request]]


def ask(quoted: str, why: str, likely: Iterable[Request], otherwise: Request) -> NoReturn:
    unique = [request for request in dict.fromkeys(likely) if request != otherwise][:4]
    readings = [Reading(request.in_words() + " in private" * request.is_private, request) for request in unique]
    label = f"As a label, it gives {otherwise.in_words()}."
    raise Question(f"“{text.shortened(quoted, 30)}” {why}. {label}", [*readings, Reading(ONLY_A_LABEL, otherwise)])


def _more_dice(left: _Leftover, notation: Notation | None) -> Doubt | None:
    if not (dice := _STRAY_DICE.search(normal(left.label))):
        return None
    lead, rest = left.label[: dice.start()], left.label[dice.start() :]
    if notation is None:
        likely = left.reread([f"{rest} {lead.rstrip('-(')}", dice[0]])
        return left.label, "has dice in it, but I can't read it as a roll", likely
    lead, against = lead.removesuffix("and ").rstrip("+ "), notation.check and notation.check.against
    pair = f"{replace(notation, check=None)} vs each 2{dice[0].lstrip('1')} {rest[len(dice[0]) :]} {lead}"
    readings = list(left.reread([pair] * (str(against) in (dice[0], f"1{dice[0]}")) + [f"{notation} + {rest} {lead}"]))
    for other in left.reread([f"{rest} {lead}"]):
        with suppress(Refusal):
            readings.append(replace(other, notation=parse(f"{notation}; {other.notation}")))
    return dice[0], "looks like more dice", readings


def _bonus_with_no_dice(left: _Leftover, notation: Notation | None) -> Doubt | None:
    if notation or left.request.difference or not (bonus := STRAY_MODIFIER.search(normal(left.label))):
        return None
    texts = (f"{die}{bonus[0]} {left.less(*bonus.span())}" for die in ("d20", "2d6", "d6"))
    return bonus[0], "has no dice to add to", left.reread(texts)


def _rule_of_the_grammar(left: _Leftover, notation: Notation | None) -> Doubt | None:
    """Any rule that the parser would have applied, had it stood next to the dice."""
    plain = normal(left.label)
    for start in (each.start() for each in _WORD_START.finditer(plain)) if notation else ():
        assert notation
        parser = Parser(plain, at=start)
        try:
            if not (ruled := parser.tail(notation, in_label=True)):
                continue
            likely = [Request(parse(str(checked(ruled))), label=left.less(start, parser.at))]
            if counted := cannot_fail(ruled):
                likely = [replace(each, label=likely[0].label) for each in left.reread([counted])]
        except Refusal:
            likely = []
        return left.label[start : max(parser.at, start + 1)], PART_OF_IT, likely
    return None


def _critical(left: _Leftover, notation: Notation | None) -> Doubt | None:
    if not (notation and notation.pools and (found := _CRITICAL.search(normal(left.label)))) or single_d20(notation):
        return None
    doubled = _DICE_COUNT.sub(lambda count: str(2 * int(count[0])), str(notation))
    return found[0], "may ask for twice the dice", (replace(each, label=left.label) for each in left.reread([doubled]))


def _another_rollers_rule(left: _Leftover, notation: Notation | None) -> Doubt | None:
    if not (notation and left.after and (left.touches or _UNKNOWN_RULE.match(normal(left.after)))):
        return None
    guesses = [f"{notation}+{left.after}", f"{notation} {_SHORT_FOR.get(left.after) or left.after.replace(' ', '')}"]
    return left.after, "is no rule that I know", left.reread(guesses)


def cannot_fail(notation: Notation) -> str:
    """In "8d10 TN 7", each die is meant to be tested. Returns that roll, or nothing."""
    check, pool = notation.check, notation.expression
    if check and check.sign == "vs" and isinstance(check.against, Constant) and isinstance(pool, Pool):
        return counting(notation, check.against.value) if check.against.value <= pool.count else ""
    return ""


def counting(notation: Notation, need: int) -> str:
    """The roll as a count of the dice that reach a number, or nothing if it could not be one."""
    pool = main_pool(notation.expression)
    can_count = pool and pool is notation.expression and pool.count > 1 and isinstance(pool.sides, int)
    return f"{pool}>={need}" if pool and can_count and not pool.target and 1 < need <= int(pool.sides) else ""


def _with_a_number(left: _Leftover, notation: Notation, word: Word, value: int) -> Iterator[Request]:
    before = next((each for each in reversed(left.words) if each.end <= word.start), None)
    is_led = before is not None and (before.text in _AFTER_A_WORD or before.kind in ("against", "sum_word"))
    ways = _AFTER_A_WORD.get(before.text, _TO_BEAT) if before and is_led else ("{0}+{1}", "{0} vs {1}")
    rest = left.less(before.start if before and is_led else word.start, word.end)
    texts = filter(None, (way.format(notation, value, count=counting(notation, value)) for way in ways))
    return (replace(each, label=rest) for each in left.reread(texts) if not each.label)


def _any_word(left: _Leftover, notation: Notation | None) -> Doubt | None:
    """Whatever is not a plain word, and has met no reading above."""
    words, request = left.words, left.request
    if not (word := splitting.unaccounted(words, follows_dice=bool(left.after))):
        return None
    likely: list[Request] = []
    if word.kind == "secret":
        return left.quoting(word), "may ask for a private roll", [replace(request, is_private=True)]
    if word.kind == "edge":
        is_higher, rest = modifiers.is_advantage(word.text), left.less(word.start, word.end)
        with suppress(Refusal):
            if notation:
                likely = [Request(checked(with_edge(notation, is_higher)), label=rest)]
            elif is_higher and not request.difference:
                likely = [replace(request, advantage=True, label=rest)]
    elif not (notation or request.difference) and word.text.isdecimal():
        rolls = left.reread([f"{word.text}d6", f"d{word.text}"])
        likely = [replace(each, label=left.less(word.start, word.end)) for each in rolls]
    elif notation:
        operand = words[words.index(word) + 1 :][:1] if word.kind in ("against", "sum_word") else [word]
        for each in operand:
            if value := NUMBERS.get(each.text) or int((re.match("[0-9]{0,6}", each.text) or "0")[0] or 0):
                likely = list(_with_a_number(left, notation, each, value))
    return left.quoting(word), PART_OF_IT, likely


_DOUBTS = (_more_dice, _bonus_with_no_dice, _rule_of_the_grammar, _critical, _another_rollers_rule, _any_word)


def accounted(request: Request, reread: Reread, after: str = "", *, touches: bool = False) -> Request:
    """The request, if its label is only plain words. Otherwise this raises a Question."""
    if not request.label:
        return request
    left = _Leftover(request, splitting.split(request.label), reread, after, touches)
    for doubt_of in _DOUBTS:
        if doubt := doubt_of(left, request.notation):
            quoted, why, likely = doubt[0], doubt[1], list(doubt[2])
            # Beside a d20, nobody writes "DC 15" and means anything else.
            if likely and normal(quoted).startswith("dc") and request.notation and single_d20(request.notation):
                return accounted(likely[0], reread, likely[0].label)
            ask(quoted, why, likely, request)
    if secret := splitting.may_be_secret(left.words):
        ask(left.quoting(secret), "may ask for a private roll", [replace(request, label="", is_private=True)], request)
    return request


def labelled(roll: Request, before: str, after: str, reread: Reread) -> Request:
    """A roll, with what was typed on each side of its dice."""
    gap = _LABEL_STARTS.match(normal(after))
    after = after[gap.end() :] if gap else after
    return accounted(replace(roll, label=f"{before} {after}".strip()), reread, after, touches=not gap)


def kept_secret(question: Question, typed: str) -> Question:
    """Whatever a question is about, its likely readings are private if the text may have asked for that."""
    if not splitting.may_be_secret(splitting.split(typed)):
        return question
    *likely, otherwise = question.readings
    private = [replace(each.meaning, is_private=True) for each in likely or [otherwise]]
    readings = [Reading(f"{each.in_words()} in private", each) for each in private]
    return Question(str(question), [*readings, Reading(f"{ONLY_A_LABEL}, in public", otherwise.meaning)])
