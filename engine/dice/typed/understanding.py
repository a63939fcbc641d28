"""What was typed after /r: a read, some notation or difference dice, and a label.

Whatever could be a rule is applied or asked about. A wrong roll that looks right is worse than a question.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import NoReturn, cast

from engine.base import limits, text
from engine.base.refusal import Question, Reading, Refusal
from engine.dice.edge import single_d20
from engine.dice.expression import Notation
from engine.dice.modifiers import EDGE
from engine.dice.parser import FUNCTION, Parser, checked, parse, with_edge
from engine.dice.request import Request, checked_need
from engine.dice.scanner import WORD_END, D
from engine.dice.typed import marks
from engine.dice.typed.doubts import first_doubt
from engine.dice.typed.marks import normal, without
from engine.events.dice import DifferenceSides

ONLY_A_LABEL = "It is only a label"

_BARE = re.compile(r"[-+dkhl0-9]{0,20}")
_DIFFERENCE = re.compile(r"diff(?:erence)?\s*([0-9]{1,2})(?:\s*(?:on\s+)?d(6|10|20)s?)?")
_EDGE_FIRST = re.compile(rf"{EDGE}(?:[\s,:]+|$|(?=[+-]))")
_EDGE_LAST = re.compile(rf"\s(?:with\s+|w/\s*|\(|(?=(?:adv|dis|disadv)$)){EDGE}\)?$")
_EDGE_ANYWHERE = re.compile(rf"\b{EDGE}")
_REPEATS = re.compile(rf"^([0-9]+)(?:\s*x\s*|\s+)(?=\(?[0-9]+{D}[0-9%f])|^([0-9]+)\s*x\s*(?={D}[0-9%])")
_FATE = rf"f(?:{WORD_END}|(?=[kd][hlm]?[0-9<>=]|ro?[0-9<>=]|m[ia][nx]?[0-9]|s[ad]))"
_OPENING = rf"(?:[0-9]+\s*#)?(?:[-+*/%(){{,0-9\s]|{FUNCTION})*+"
_STARTS_WITH_DICE = re.compile(rf"{_OPENING}(?:{D}\s*(?:[0-9%]|{_FATE})|(?<=[0-9]){D}{WORD_END}|{D}$)")
_DICE_AFTER_WORDS = re.compile(
    rf"(?<=[\s:])(?=(?:[0-9]+#|[({{]|{FUNCTION})*(?:[0-9]+[-+*])*(?:[0-9]*d[0-9%]|[0-9]+(?:{D}[0-9]|d{_FATE})))"
)
_ARITHMETIC = re.compile(rf"(?=.*[0-9)]\s*[-+*/%])(?:[-+*/%()0-9\s.]|{FUNCTION})+")
_STRAY_DICE = re.compile(r"(?<![^\Wx])(?<![a-z][0-9]-)[0-9]*d+[0-9%]+")
_STRAY_MODIFIER = re.compile(r"\+\s*[0-9]+|(?<!\S)-[0-9]+")
_WORD_START = re.compile(r"(?<![^\s(,])(?=\S)|(?=\+)")
_LABEL_STARTS = re.compile(r"[,:.?]*(?:\s+(?:--?\s+)?|$)")
# Straight after the dice, these are a rule that is not known here.
_UNKNOWN_RULE = re.compile(
    r"[-+*/)}<>=!%^&|≥≤\[]|[a-z]{1,4}[<>=]*[0-9]+(?!\S)|[a-z]$|[a-z]{1,2}\s+[0-9]+$|[0-9.]+$|\([-+*/()0-9\s]*$|(?:nr|uo|mt|cs|cf|reroll)\b"
)
_HIDING_WORD = r"(?:in\s+)?(?:secret|secretly|private|privately)"
_HIDDEN = re.compile(rf"^{_HIDING_WORD}\b|\b(?:{_HIDING_WORD}|(?<!\S)p|(?<!\S)-h)$|^(?:hidden|whisper|blind|gm)$")
_CRITICAL = re.compile(r"(?:^|(?<=\s))crit(?:ical)?$|^crit\b")
_DICE_COUNT = re.compile(r"[0-9]+(?=d[0-9])")
_ON_THE_TOTAL = re.compile(r"^(under|below|over|above|min|max)(?:imum)?\s+([0-9]+)\b")
_WAYS = {
    "und": ("({0})<={1}", "({0})<{1}"),
    "bel": ("({0})<={1}", "({0})<{1}"),
    "ove": ("({0})>={1}", "({0})>{1}"),
    "abo": ("({0})>={1}", "({0})>{1}"),
    "min": ("max({0},{1})", "{0} min{1}"),
    "max": ("min({0},{1})", "{0} max{1}"),
}
_SHORT_FOR = {"a": "adv", "d": "dis"}


def understand(typed: str, advantage: bool = False) -> Request:
    """Raises a Question whose readings are requests, or a Refusal."""
    # People roll the same few things. Labels are a player's own words, so those are never kept.
    return (_understand_notation if is_bare(typed) else _understand)(typed, advantage)


def is_bare(typed: str) -> bool:
    return bool(_BARE.fullmatch(typed)) and not typed.isalpha()


def amend(saved: Request, typed: str) -> Request:
    """A saved roll with what was typed after its name, such as "+2", "adv" or more of a label."""
    head, comment = marks.split_comment(f" {typed}")
    head, is_private = marks.without_hiding_mark(head)
    base = replace(saved, is_private=saved.is_private or is_private)
    finish = partial(_finished, is_private=base.is_private, before=saved.label, comment=comment)
    if saved.notation is None:
        edge = _EDGE_FIRST.match(normal(head.strip()))
        is_higher = bool(edge and edge[1].startswith("adv"))
        label = head.strip()[edge.end() :] if edge and is_higher else head.strip()
        if (saved.difference and (edge or _STRAY_MODIFIER.search(label))) or (edge and not is_higher):
            raise Refusal(f"“{text.shortened(head, 30)}” can't be applied to {saved.in_words()}.")
        return _asking(lambda: _read(label, saved.advantage or is_higher, base), finish)
    parser = Parser(normal(f" {head.strip()}".rstrip()))
    notation = parser.tails(saved.notation)
    return _asking(lambda: _labelled(notation, "", f" {head.strip()}"[parser.at :]), finish)


@lru_cache(maxsize=256)
def _understand_notation(typed: str, advantage: bool) -> Request:
    return _understand(typed, advantage)


def _understand(typed: str, advantage: bool) -> Request:
    typed, is_wrapped = marks.unwrapped(text.prose("The roll", typed, limits.BRIEF + limits.NOTATION, required=False))
    head, comment = marks.split_comment(typed)
    head, is_marked = marks.without_hiding_mark(head)
    head, annotations = marks.without_annotations(head)
    finish = partial(_finished, is_private=is_wrapped or is_marked, before=annotations, comment=comment)
    parts = [part.strip() for part in head.split(";") if part.strip()]
    if len(parts) > 1 and all(map(marks.has_dice, parts)):
        return _asking(lambda: _several(parts, advantage), finish)
    return _asking(lambda: _one(head, advantage), finish)


def _asking(find: Callable[[], Request], finish: Callable[[Request], Request]) -> Request:
    """Finish a request, or each reading of the question that it raises."""
    try:
        found = find()
    except Question as question:
        raise Question(str(question), [replace(r, meaning=finish(r.meaning)) for r in question.readings]) from None
    return finish(found)


def _finished(request: Request, is_private: bool, before: str, comment: str) -> Request:
    label = f"{before} {request.label}".strip()
    label = text.prose("The label", f"{label} {comment}" if label else comment[1:], limits.BRIEF, required=False)
    # Reading it back makes sure that what the card shows is what was rolled.
    notation = request.notation and parse(str(checked(request.notation)))
    return replace(request, notation=notation, label=label, is_private=request.is_private or is_private)


def _several(parts: list[str], advantage: bool) -> Request:
    limits.within("The number of rolls", len(parts), 1, limits.REPEATS)
    # In "d20+7; 1d8+4 adv", the advantage is the attack's.
    if (edge := _EDGE_LAST.search(normal(parts[-1]))) and "d20" in normal(parts[0]) and "d20" not in normal(parts[-1]):
        parts = [f"{edge[1]} {parts[0]}", *parts[1:-1], parts[-1][: edge.start()]]
    try:
        requests = [_one(part, advantage and not n) for n, part in enumerate(parts)]
    except Question as question:
        raise Refusal(f"{question} Roll that one by itself to choose.") from None
    notations = [request.notation for request in requests if request.notation]
    if len(notations) < len(parts):
        raise Refusal("Each part between semicolons needs its own dice. A label can follow a #.")
    label = "; ".join(request.label for request in requests if request.label)
    return Request(replace(notations[0], more=tuple(notations[1:])), label=label)


def _ask(quoted: str, why: str, likely: Iterable[Request], otherwise: Request) -> NoReturn:
    unique = [request for request in dict.fromkeys(likely) if request != otherwise][:4]
    readings = [Reading(request.in_words() + " in private" * request.is_private, request) for request in unique]
    label = f"As a label, it gives {otherwise.in_words()}."
    raise Question(f"“{text.shortened(quoted, 30)}” {why}. {label}", [*readings, Reading(ONLY_A_LABEL, otherwise)])


def _meanings(texts: Iterable[str], advantage: bool, depth: int) -> Iterator[Request]:
    """The rolls that some texts give. One that raises a question of its own gives that question's readings."""
    for each in texts:
        try:
            found = [_one(each.strip(), advantage, depth + 1)] if depth < 2 else []
        except Question as question:
            found = [reading.meaning for reading in question.readings[:-1]]
        except Refusal:
            continue
        yield from (request for request in found if request.notation)


def _one(head: str, advantage: bool, depth: int = 0) -> Request:
    if found := _DIFFERENCE.fullmatch(normal(head)):
        if advantage:
            raise Refusal("Difference dice have no advantage. Lower the need instead.")
        sides = cast(DifferenceSides, int(found[2] or 6))
        return Request(difference=(checked_need(int(found[1]), sides), sides))
    whole, edge = head, None
    if found := _EDGE_FIRST.match(normal(head)) or _EDGE_LAST.search(normal(head)):
        head, edge = without(head, *found.span()), found[1][:3]
    if advantage and edge == "dis":
        raise Refusal("That asks for both advantage and disadvantage. Choose one.")
    is_higher = advantage or edge == "adv"
    with_signs = "".join("×" if old == "×" else new for old, new in zip(head, normal(head), strict=True))
    if doubt := first_doubt(with_signs):
        lead, rest = f"{edge or ''} {head[: doubt.start]}", head[doubt.end :]
        otherwise = Request(None, is_higher, whole)
        for so_far in _meanings([lead], advantage, depth):
            otherwise = replace(so_far, label=f"{so_far.label} {head[doubt.start :]}".strip())
        likely = _meanings((f"{lead}{reading}{rest}" for reading in doubt.readings), advantage, depth)
        _ask(head[doubt.start : doubt.end], doubt.why, likely, otherwise)
    if repeats := _REPEATS.match(normal(head)):
        head = f"{repeats[1] or repeats[2]}#{head[repeats.end() :]}"
    start = _start_of_dice(head)
    if start is None:
        if edge == "dis":
            raise Refusal("A read has no disadvantage: expect less instead. For the lower of two, use /r d6 dis.")
        return _read(head, is_higher, Request(), depth)
    parser = Parser(normal(head), "kh" if is_higher else "kl" if edge else None, start)
    notation, before = parser.notation(), head[:start].rstrip(" :,-")
    if not (notation.pools or (_ARITHMETIC.fullmatch(normal(str(notation))) and not parser.rest)):
        return _read(whole, advantage, Request(), depth)
    before = before[1:-1] if before.startswith("(") and before.endswith(")") else before
    if start and re.fullmatch(r"D(?:[1-9]|1[0-9])", head[start : parser.at].strip()):
        _ask(
            head[start : parser.at],
            "could be a die",
            [Request(notation, label=without(head, start, parser.at))],
            Request(None, is_higher, whole),
        )
    return _labelled(notation, before, head[parser.at :], depth)


def _start_of_dice(head: str) -> int | None:
    plain = normal(head)
    if _STARTS_WITH_DICE.match(plain) or _ARITHMETIC.fullmatch(plain):
        return 0
    found = _DICE_AFTER_WORDS.search(plain)
    # After "sqrt(4 + ", dice are the middle of something that is not understood.
    return found.start() if found and not re.search(r"(?:[+*/^(]|[0-9]\s*-)\s*$|\w\(", plain[: found.start()]) else None


def _read(label: str, advantage: bool, base: Request, depth: int = 0) -> Request:
    request, plain = replace(base, advantage=advantage, label=label), normal(label)
    if depth:
        return request
    if dice := _STRAY_DICE.search(plain):
        likely = _meanings([f"{label[dice.start() :]} {label[: dice.start()].rstrip('-(')}", dice[0]], advantage, 0)
        _ask(label, "has dice in it, but I can't read it as a roll", likely, request)
    if bonus := _STRAY_MODIFIER.search(plain):
        texts = (f"{die}{bonus[0]} {without(label, *bonus.span())}" for die in ("d20", "2d6", "d6"))
        _ask(bonus[0], "has no dice to add to", _meanings(texts, advantage, 0), request)
    return request


def _labelled(notation: Notation, before: str, after: str, depth: int = 0) -> Request:
    """The roll with its label, which is read with the grammar too."""
    gap = _LABEL_STARTS.match(normal(after))
    after = after[gap.end() :] if gap else after
    label = f"{before} {after}".strip()
    request, plain = Request(notation, label=label), normal(label)
    if dice := _STRAY_DICE.search(plain):
        lead, rest = label[: dice.start()].removesuffix("and ").rstrip("+ "), label[dice.start() :]
        likely = list(_meanings([f"{notation} + {rest} {lead}"], False, depth))
        for other in _meanings([f"{rest} {lead}"], False, depth):
            with suppress(Refusal):
                likely.append(replace(other, notation=parse(f"{notation}; {other.notation}")))
        _ask(dice[0], "looks like more dice", likely, request)
    for word in _WORD_START.finditer(plain):
        if ruled := _rule_in_label(notation, label, plain, word.start()):
            rule, likely = ruled
            # Beside a d20, nobody writes "DC 15" and means anything else.
            if likely and (tested := likely[0].notation) and normal(rule).startswith("dc") and single_d20(notation):
                return _labelled(tested, "", f" {likely[0].label}", depth)
            _ask(rule, "looks like part of the roll", likely, request)
    if found := _ON_THE_TOTAL.match(plain):
        ways = (f"{way.format(notation, found[2])},{label[found.end() :]}" for way in _WAYS[found[1][:3]])
        _ask(found[0], "looks like part of the roll", _meanings(ways, False, depth), request)
    if (found := _CRITICAL.search(plain)) and not depth and not single_d20(notation):
        doubled = _DICE_COUNT.sub(lambda count: str(2 * int(count[0])), str(notation))
        _ask(
            found[0],
            "may ask for twice the dice",
            (replace(each, label=label) for each in _meanings([doubled], False, depth)),
            request,
        )
    if found := _HIDDEN.search(plain):
        hidden = Request(notation, label="" if found[0] == plain else label, is_private=True)
        _ask(found[0], "may ask for a private roll", [hidden], request)
    if after and (not gap or _UNKNOWN_RULE.match(normal(after))):
        guesses = [f"{notation}+{after}", f"{notation} {_SHORT_FOR.get(after) or after.replace(' ', '')}"]
        _ask(after, "is no rule that I know", _meanings(guesses, False, depth), request)
    return request


def _rule_in_label(notation: Notation, label: str, plain: str, at: int) -> tuple[str, list[Request]] | None:
    """The rule that starts at some word of a label, and the roll that it would make if it can apply."""
    parser = Parser(plain, at=at)
    try:
        if edge := parser.take(_EDGE_ANYWHERE):
            ruled: Notation | None = with_edge(notation, edge[1].startswith("adv"))
        else:
            ruled = parser.tail(notation, in_label=True)
        likely = [Request(parse(str(checked(ruled))), label=without(label, at, parser.at))] if ruled else None
    except Refusal:
        likely = []
    return None if likely is None else (label[at : max(parser.at, at + 1)], likely)
