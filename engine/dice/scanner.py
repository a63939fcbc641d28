"""A place in some typed dice, and the words that every part of the grammar shares."""

import re
from typing import NoReturn

from engine.base import limits
from engine.base.refusal import Refusal
from engine.base.rule_words import NUMBERS, any_of, meaning

# A k also keeps dice, so it is only a die's letter before a usual number of sides.
OWN_D = f"[{''.join(sorted(meaning('die') - {'k'}))}]"
D = rf"(?:{OWN_D}|k(?=(?:4|6|8|10|12|20|100)(?![0-9])))"
AGAINST, PLUS, MINUS, SECRET = (any_of(meaning(kind)) for kind in ("against", "plus", "minus", "secret"))
NUMBER_WORD = rf"{any_of(NUMBERS)}(?![^\W\d_]|['-])"
WORD_END = r"(?![^\W\d_]|['’])"
COMPARISON = r"(>=|<=|<>|==|!=|>|<|=|≥|≤)"
_RULE_WORD = rf"(?:and|keep|drop|re-?roll|explod|dc|twice|adv|dis|with|sort|(?:{AGAINST}|{PLUS}|{MINUS}|{SECRET}|p)\b)"
# A rule in words is only sure if no other word follows: "exploding barrel" may be a label.
PHRASE_END = rf"{WORD_END}(?!\s+(?!{_RULE_WORD})[^\W\d_]+(?!\S))"
_SPELLINGS = {"≥": ">=", "≤": "<=", "==": "=", "!=": "<>", ">>": ">=", "<<": "<=", "t": ">=", "tl": "<="}


def comparison(typed: str) -> str:
    return _SPELLINGS.get(typed, typed)


class Scanner:
    def __init__(self, text: str, at: int = 0) -> None:
        """`text` is lower case."""
        self.text = text
        self.at = self._start = at

    @property
    def rest(self) -> str:
        return self.text[self.at :]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
            require_length(self.at - self._start)
        return found

    def fault(self, why: str) -> NoReturn:
        before, after = self.text[: self.at].strip()[-30:], self.rest.strip()[:30]
        raise Refusal(f"{why}: {before} 👉 {after}".rstrip())


def require_length(length: int) -> None:
    if length > limits.NOTATION:
        raise Refusal(f"That notation is too long. Written out in full, the most is {limits.NOTATION} characters.")


def number(digits: str) -> int:
    if int(digits) > limits.TOTAL:
        raise Refusal(f"{digits[:30]} is too big. The most is {limits.TOTAL:,}.")
    return int(digits)
