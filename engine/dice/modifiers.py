"""The rules that can follow some dice, as other rollers spell them and as people say them."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from engine.base.language import tr
from engine.base.patterns import compile_at_start, lazy
from engine.base.refusal import Refusal
from engine.base.rule_words import any_of, led, meaning, word_for
from engine.dice.pool import Condition, Pool, Selection, faces_of, final_faces, meets
from engine.dice.scanner import (
    COMPARISON,
    NUMBER_WORD,
    PHRASE_END,
    THE,
    TIMES,
    WORD_END,
    Scanner,
    comparison,
    number,
    value_of,
)

_ADVANTAGE, _DISADVANTAGE = (meaning(kind) | led(kind) for kind in ("advantage", "disadvantage"))
EDGE = rf"({any_of(_ADVANTAGE | _DISADVANTAGE)}){WORD_END}"
EDGE_AFTER = lazy(rf",?\s*(?:with\s+|w/\s*|at\s+)?(?:\({EDGE}\)|{EDGE})(?![0-9])")
# These name a move or a manner, and ask for no second die.
NO_EDGE = (
    rf"(?:(?:(?:creat|secur)(?:e|es|ing)(?:\s+an)?|(?<!with\s)the)\s+advantage|tak(?:e|es|ing)\s+advantage\s+of"
    rf"|(?:no|without|ohne|sans|sin|sem|senza|bez)\s+{word_for('advantage', 'disadvantage')}){WORD_END}"
)
_CONDITION = rf"{COMPARISON}\s*([0-9]+)"
_COUNT = rf"([0-9]+|one|two|three|four)(?![0-9+]|\s*(?:{TIMES}|x\b|d[0-9]))"
_END = r"(high|low|best|worst|top|bottom)(?:est|er)?"
_KEEP = word_for("keep")
_DROP = word_for("drop")
_HIGHEST = word_for("highest")
_SOME = rf"(?:(?:[0-9]+|{NUMBER_WORD})(?![0-9+]|\s*(?:{TIMES}|x\b|d[0-9])))"
_DIE = word_for("dice")
_AN_END = (
    rf"(?:{THE}\s+)?(?:{_SOME}\s+)?(?:{_DIE}\s+)?(?:{_HIGHEST}|{word_for('lowest')})(?:\s+{_SOME})?(?:\s+{_DIE}\b)?"
)
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4"}
_OPPOSITES = {">": "<=", "<": ">=", ">=": "<", "<=": ">", "=": "<>", "<>": "="}
_SELECTIONS = {"k": "kh", "d": "dl", "ph": "dh", "pl": "dl"}

Modifier = Callable[[Pool, re.Match[str]], Pool]
# Each has the pattern that is applied, and the looser one that is asked about when it is found in a label.
_MODIFIERS: list[tuple[re.Pattern[str], re.Pattern[str], Modifier]] = []


def _code(pattern: str) -> Callable[[Modifier], Modifier]:
    def register(modifier: Modifier) -> Modifier:
        # In a label, a letter with no number is only a letter.
        in_label = lazy(rf"(?=[a-z]{{0,3}}[<>=≥≤]+\s*[0-9]|[a-z]{{1,3}}[0-9]|k[hl]\b)(?:{pattern})(?!\w)")
        _MODIFIERS.append((lazy(rf"\s*(?:{pattern})"), in_label, modifier))
        return modifier

    return register


def _phrase(pattern: str) -> Callable[[Modifier], Modifier]:
    def register(modifier: Modifier) -> Modifier:
        applied = lazy(rf"[\s,]*(?:and\s+)?(?>{pattern}){PHRASE_END}")
        _MODIFIERS.append((applied, lazy(rf"(?:{pattern}){WORD_END}"), modifier))
        return modifier

    return register


@cache
def any_modifier(in_label: bool) -> re.Pattern[str]:
    """Matches wherever one of them would. Usually none does, and one try costs far less than twenty."""
    patterns = (loose if in_label else applied for applied, loose, _ in _MODIFIERS)
    return re.compile("|".join(f"(?:{each.pattern})" for each in patterns))


compile_at_start(any_modifier, False)
compile_at_start(any_modifier, True)


def modify(scanner: Scanner, pool: Pool, *, in_label: bool = False) -> Pool | None:
    """The pool with the next rule applied, if a rule comes next."""
    if not any_modifier(in_label).match(scanner.text, scanner.at):
        return None
    for applied, loose, modifier in _MODIFIERS:
        if found := scanner.take(loose if in_label else applied):
            return modifier(pool, found)
    return None


def _condition(sign: str | None, digits: str, otherwise: str = "=") -> Condition:
    return comparison(sign or otherwise), number(digits)


def is_advantage(edge: str) -> bool:
    """`edge` is what EDGE matched."""
    return " ".join(edge.split()) in _ADVANTAGE


def with_edge(pool: Pool, is_advantage: bool) -> Pool:
    rule = ("kh" if is_advantage else "kl", 1)
    if pool.count == 2 and pool.select == rule:
        return pool
    if pool.count == 2 and pool.select in (("kh", 1), ("kl", 1)):
        raise Refusal(tr("That asks for both advantage and disadvantage. Choose one."))
    if pool.count > 1 or pool.select:
        one_more = f"{pool.count + 1}d{pool.sides}{rule[0]}{pool.count}"
        raise Refusal(tr("Advantage and disadvantage are for one die. For an extra die, roll {dice}.", dice=one_more))
    return replace(pool, count=2, select=rule, is_an_edge=True)


def selection(rule: str, digits: str | None, count: int, among: object) -> Selection:
    rule, n = _SELECTIONS.get(rule, rule), number(digits or "1")
    keeps = rule[0] == "k"
    if not 1 <= n <= count - (not keeps):
        if keeps:
            raise Refusal(tr("I can’t keep {count} of the dice in {dice}.", count=n, dice=among))
        raise Refusal(tr("I can’t drop {count} of the dice in {dice}.", count=n, dice=among))
    return rule, n


def _selected(pool: Pool, rule: str, digits: str | None) -> Pool:
    chosen = selection(rule, digits, pool.count, pool)
    if pool.select_again:
        raise Refusal(tr("You can keep or drop twice at most, as in 5d6dh1dl1."))
    pool = replace(pool, select_again=chosen) if pool.select else replace(pool, select=chosen)
    if pool.kept.start >= pool.kept.stop:
        raise Refusal(tr("{dice} keeps none of its dice.", dice=pool))
    return pool


def _rerolled(pool: Pool, conditions: list[Condition], is_once: bool) -> Pool:
    if pool.rerolls and pool.rerolls_once != is_once:
        raise Refusal(tr("Use ro to reroll once, or r to reroll every time, but not both."))
    pool = replace(pool, rerolls=tuple(dict.fromkeys([*pool.rerolls, *conditions])), rerolls_once=is_once)
    if len(pool.rerolls) > 5:
        raise Refusal(tr("That is too many rerolls. Give a range, as in r<=3."))
    if not (is_once or final_faces(pool.sides, pool.rerolls)):
        raise Refusal(tr("{dice} would be rerolled for ever. To reroll once, use ro.", dice=pool))
    return pool


def _exploded(pool: Pool, on: Condition | None = None, kind: str | None = None) -> Pool:
    if not isinstance(pool.sides, int) or pool.sides == 1:
        raise Refusal(tr("A d{sides} can’t explode. Leave out the “!”.", sides=pool.sides))
    faces = [face for face in faces_of(pool.sides) if meets(face, on)]
    if len(faces) == pool.sides:
        raise Refusal(tr("That d{sides} would explode on every face, and never stop.", sides=pool.sides))
    on = None if faces == [pool.sides] else on or pool.explode_on
    return replace(pool, explodes=True, explode_on=on, explosion=kind or pool.explosion)


@_code(r"(adv|dis)([0-9])(?![0-9d])")
def _extra_dice(pool: Pool, found: re.Match[str]) -> Pool:
    return _selected(replace(pool, count=pool.count + int(found[2])), "dl" if found[1] == "adv" else "dh", found[2])


@_code(EDGE_AFTER.pattern)
def _edge(pool: Pool, found: re.Match[str]) -> Pool:
    return with_edge(pool, is_advantage(found[1] or found[2]))


@_phrase(
    rf"(keep|drop|take)(?:ing|ping)?\s+(?:the\s+)?(?:{_COUNT}\s+{_END}|{_END}(?:\s+{_COUNT})?|{_COUNT})(?:\s+(?:die|dice|roll)\b)?"
)
def _select_in_words(pool: Pool, found: re.Match[str]) -> Pool:
    drops, count = found[1] == "drop", found[2] or found[5] or found[6]
    is_high = (found[3] or found[4] or ("low" if drops else "high")) in ("high", "best", "top")
    return _selected(pool, "kd"[drops] + "lh"[is_high], _NUMBERS.get(count, count))


@_phrase(rf"({_KEEP}|{_DROP})\s+({_AN_END})|({_AN_END})\s+({_KEEP}|{_DROP})")
def _select_in_any_language(pool: Pool, found: re.Match[str]) -> Pool:
    """As in "descartar o menor", or with its verb last, as in "niedrigsten streichen"."""
    keeps = re.fullmatch(_KEEP, found[1] or found[4])
    end = found[2] or found[3]
    count = re.search(rf"\b{_SOME}", end)
    rule = ("k" if keeps else "d") + ("h" if re.search(rf"\b{_HIGHEST}\b", end) else "l")
    return _selected(pool, rule, str(value_of(count[0])) if count else None)


@_phrase(word_for("reroll"))
def _reroll_in_any_language(pool: Pool, found: re.Match[str]) -> Pool:
    return _rerolled(pool, [("=", 1)], is_once=False)


@_phrase(word_for("exploding"))
def _explode_in_any_language(pool: Pool, found: re.Match[str]) -> Pool:
    return _exploded(pool)


@_phrase(r"(?:minus|less|without)\s*(?:the\s+)?(low|high)est(?:\s+(?:die|one))?")
def _less_an_end(pool: Pool, found: re.Match[str]) -> Pool:
    return _selected(pool, f"d{found[1][0]}", None)


@_phrase(rf"(best|worst|highest|lowest|top)\s*{_COUNT}|(highest|lowest)")
def _best(pool: Pool, found: re.Match[str]) -> Pool:
    rule = "kl" if (found[1] or found[3]) in ("worst", "lowest") else "kh"
    return _selected(pool, rule, _NUMBERS.get(found[2], found[2]))


@_phrase(r"re-?roll(?:ing)?\s+(ones|[0-9]+'?s?(?:\s*(?:and|&|,)\s*[0-9]+'?s?)*)(\s+once)?")
def _reroll_in_words(pool: Pool, found: re.Match[str]) -> Pool:
    faces = re.findall("[0-9]+", found[1]) or ["1"]
    return _rerolled(pool, [_condition("=", face) for face in faces], bool(found[2]))


@_phrase(r"explod(?:ing|es|e)(?:\s+dice|(?:\s+on)?\s+([0-9]+)(?:\+|'?s)?)?")
def _explode_in_words(pool: Pool, found: re.Match[str]) -> Pool:
    return _exploded(pool, _condition(">=", found[1]) if found[1] else None)


@_phrase(r"sorted")
def _sort_in_words(pool: Pool, found: re.Match[str]) -> Pool:
    return replace(pool, order="sa")


@_code(rf"([kp]){_CONDITION}|p([0-9]+)")
def _keep_by_face(pool: Pool, found: re.Match[str]) -> Pool:
    sign, n = _condition(found[2], found[3] or found[4])
    return replace(pool, only=(sign if found[1] == "k" else _OPPOSITES[sign], n))


@_code(rf"(kh|kl|km|dh|dl|k)(?:\s*([0-9]+)(?![0-9]|\s*{TIMES})|{WORD_END})|(ph|pl|d)([0-9]+)")
def _select(pool: Pool, found: re.Match[str]) -> Pool:
    return _selected(pool, found[1] or found[3], found[2] or found[4])


@_code(rf"(irg|ir|rg|rr|ro|r)(?:{_CONDITION}|([0-9]+))|(ro|r){WORD_END}(?!\s+[0-9])")
def _reroll(pool: Pool, found: re.Match[str]) -> Pool:
    code, digits = found[1] or found[5], found[3] or found[4]
    lowest = ("<", 0) if pool.sides == "F" else ("=", faces_of(pool.sides)[0])
    sign = {"ir": "<=", "irg": ">=", "rg": ">="}.get(code, "=")
    return _rerolled(pool, [_condition(found[2], digits, sign) if digits else lowest], code in ("ro", "rg"))


@_code(r"(!!?p(?!(?!min|max|k[hlm<>=]|d[hl]|e[<>=]|s[ad])[a-z])|!!|!)")
def _explode(pool: Pool, found: re.Match[str]) -> Pool:
    return _exploded(pool, kind="!p" if "p" in found[1] else found[1])


@_code(rf"i?e(?:{_CONDITION}|([0-9]+)|{WORD_END})")
def _explode_on(pool: Pool, found: re.Match[str]) -> Pool:
    digits = found[2] or found[3]
    return _exploded(pool, _condition(found[1], digits, ">=") if digits else None)


@_code(r"(min|max|mi|ma)([0-9]+)")
def _bound(pool: Pool, found: re.Match[str]) -> Pool:
    return replace(pool, least=number(found[2])) if found[1][1] == "i" else replace(pool, most=number(found[2]))


@_code(rf"(sa|sd|s|ns|ul){WORD_END}(?![0-9])")
def _sort(pool: Pool, found: re.Match[str]) -> Pool:
    return replace(pool, order="sd" if found[1] == "sd" else "sa" if found[1][0] == "s" else "")


def _require_target(pool: Pool, typed: str) -> None:
    if not pool.target:
        raise Refusal(tr("“{words}” needs a target before it, as in 5d10>=8f1.", words=typed.strip()))


@_code(rf"f(?:{_CONDITION}|([0-9]+))")
def _failure(pool: Pool, found: re.Match[str]) -> Pool:
    _require_target(pool, found[0])
    return replace(pool, failure=_condition(found[1], found[2] or found[3], "<="))


@_code(rf"ds(?:([0-9]+)|{WORD_END})")
def _doubles(pool: Pool, found: re.Match[str]) -> Pool:
    _require_target(pool, found[0])
    return replace(pool, doubles=number(found[1]) if found[1] else (pool.target or ("", 0))[1])
