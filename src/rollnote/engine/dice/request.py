"""What was typed after /roll: a read or some notation, and a label.

Anything that could be a slip in notation is refused. A wrong roll that looks right is worse.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from rollnote.engine import limits, text
from rollnote.engine.dice.expression import Notation
from rollnote.engine.dice.parser import WORD_END, D, Parser
from rollnote.engine.refusal import Refusal

_SIGNS = str.maketrans("−–—‑‐×÷", "-----*/")
_EDGE = r"(adv|dis|advantage|disadvantage)"
_EDGE_FIRST = re.compile(rf"{_EDGE}(?:[\s,:]+|$|(?=[+-]))")
_EDGE_AFTER_DICE = re.compile(rf"(?<=[0-9%f)!])\s*{_EDGE}(?![\w'’])")
_EDGE_LAST = re.compile(r"\s(adv|dis)$")
_STARTS_WITH_DICE = re.compile(
    rf"(?:[0-9]+\s*#)?[-+*/()0-9\s]*(?:{D}\s*(?:[0-9%]|f{WORD_END})|(?<=[0-9]){D}{WORD_END}|{D}$)"
)
_ONLY_ARITHMETIC = re.compile(r"[-+*/()0-9\s#.,]*[0-9][-+*/()0-9\s#.,]*")
_STRAY_RULE = re.compile(r"[-+*/)<>=!%^&|≥≤]|[a-z]{1,3}[<>=]*[0-9]+(?!\S)|[0-9]+$|\([-+*/()0-9\s]*$")
_STRAY_DICE = re.compile(rf"(?<![\w-])(?:[0-9]*d[0-9%]|[0-9]+{D}[0-9])|\+\s*[0-9]|(?<!\S)-[0-9]")


@dataclass(frozen=True, slots=True)
class Request:
    notation: Notation | None = None
    advantage: bool = False
    label: str = ""


def _normal(typed: str) -> str:
    """Lower case with plain digits and signs, and the same length, so that positions carry over."""
    if typed.isascii():
        return typed.lower()
    forms = ((letter, unicodedata.normalize("NFKC", letter).lower()) for letter in typed.translate(_SIGNS))
    return "".join(form if len(form) == 1 else letter for letter, form in forms)


def _take_edge(head: str) -> tuple[str, str | None]:
    """Cut "adv" or "dis" out of the text, and say which it was."""
    normal = _normal(head)
    found = _EDGE_FIRST.match(normal) or _EDGE_LAST.search(normal)
    if not found and _STARTS_WITH_DICE.match(normal):
        after = _EDGE_AFTER_DICE.search(normal)
        # Only straight after the dice: "2d6 make use of advantage" is a label.
        found = after if after and not re.search(r"[^\W\d_]{3}", normal[: after.start()]) else None
    if not found:
        return head, None
    return f"{head[: found.start()]} {head[found.end() :]}".strip(), found[1][:3]


def _split_comment(typed: str) -> tuple[str, str]:
    """Everything after a # is a label, unless that # is the one in 3#2d6."""
    normal = _normal(typed)
    repeats = re.match(rf"(?:{_EDGE}\s+)?[0-9]+\s*#", normal)
    at = normal.find("#", repeats.end() if repeats else 0)
    return (typed, "") if at < 0 else (typed[:at].strip(), typed[at:])


def understand(typed: str, advantage: bool = False) -> Request:
    typed = text.prose("The roll", typed, limits.BRIEF + limits.NOTATION, required=False)
    head, comment = _split_comment(typed)
    head, edge = _take_edge(head)
    if advantage and edge == "dis":
        raise Refusal("That asks for both advantage and disadvantage. Choose one.")
    advantage = advantage or edge == "adv"
    normal = _normal(head)
    notation = None
    if _STARTS_WITH_DICE.match(normal) or _ONLY_ARITHMETIC.fullmatch(normal):
        keep: Literal["kh", "kl"] | None = "kh" if advantage else "kl" if edge else None
        parser = Parser(normal, keep)
        notation = parser.notation()
        rest = normal[parser.at :]
        if rest and (not re.match(r"[,:]?\s", rest) or _STRAY_RULE.match(rest.strip())):
            parser.fault("I can't read the dice from here on (a label can follow a #)")
        head = head[parser.at :].lstrip(",: \n")
    elif edge == "dis":
        raise Refusal("A read has no disadvantage: expect less instead. For the lower of two, roll d6 dis.")
    if stray := _STRAY_DICE.search(_normal(head)):
        raise Refusal(
            f"“{text.shortened(head[stray.start() :], 30)}” looks like dice or a modifier. "
            "Put the dice first, as in 1d20+4 perception, or put a # before the label."
        )
    label = f"{head} {comment}" if head else comment[1:]
    label = text.prose("The label", label, limits.BRIEF, required=False)
    return Request(notation, advantage and not notation, label)
