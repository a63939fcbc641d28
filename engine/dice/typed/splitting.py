"""Splitting a label into its words, and saying which of them are more than plain words."""

import re
from dataclasses import dataclass
from typing import Literal, cast

from engine.base.rule_words import normal
from engine.base.text import EMOJI
from engine.dice.modifiers import EDGE
from engine.dice.scanner import AGAINST, MINUS, NUMBER_WORD, PLUS, SECRET, D

Kind = Literal["plain", "die", "number", "operator", "edge", "secret", "sum_word", "against"]
_ALONE = r"(?![\w'-])"
# In the order in which they are tried. "2nd", "R2D2", "and/or" and a link are plain.
_KINDS: tuple[tuple[Kind, str], ...] = (
    ("plain", rf"https?://\S+|{EMOJI.pattern}|[0-9]+(?:st|nd|rd|th){_ALONE}"),
    ("die", rf"[0-9]*{D}+(?:[0-9]+|%)\S*"),
    ("number", r"[0-9][\w.,]*(?<![.,])"),
    ("operator", r"(?<![^\s(])[-+*/]?(?:[+*/^%]|[<>=≤≥]+)(?![^\s(0-9])"),
    ("edge", rf"{EDGE}{_ALONE}"),
    ("secret", rf"(?:{SECRET}|(?<!\S)(?:p|-h)(?!\.\w)){_ALONE}"),
    ("sum_word", rf"(?:{PLUS}|{MINUS}){_ALONE}"),
    ("against", rf"{AGAINST}{_ALONE}"),
    ("plain", r"[^\W\d][\w']*(?:-\w+)*"),
)
_WORD = re.compile("|".join(f"(?P<{kind}{at}>{pattern})" for at, (kind, pattern) in enumerate(_KINDS)))
_NUMBER_WORD = re.compile(NUMBER_WORD)


@dataclass(frozen=True, slots=True)
class Word:
    kind: Kind
    # As `normal` gives it.
    text: str
    start: int
    end: int


def split(label: str) -> list[Word]:
    found = _WORD.finditer(normal(label))
    return [Word(cast(Kind, (each.lastgroup or "")[:-1]), each[0], *each.span()) for each in found]


def unaccounted(words: list[Word], *, follows_dice: bool) -> Word | None:
    """The first word that could be a rule. "Against" and "plus" are plain with nothing to work on."""
    for word, following in zip(words, [*words[1:], None], strict=False):
        if word.kind in ("sum_word", "against"):
            has_an_operand = following is not None and _NUMBER_WORD.fullmatch(following.text)
            is_cut_short = follows_dice and word is words[0] and (following is None or word.kind == "sum_word")
            if has_an_operand or is_cut_short:
                return word
        elif word.kind != "plain":
            return word
    return None


def may_be_secret(words: list[Word]) -> Word | None:
    is_alone = len(words) == 1 and words[0].text in ("hidden", "whisper", "blind", "gm")
    return next((word for word in words if word.kind == "secret" or is_alone), None)
