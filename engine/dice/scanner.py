"""A place in some typed dice, and the words that every part of the grammar shares."""

import re
from typing import NoReturn

from engine.base import limits
from engine.base.refusal import Refusal

# German and Russian players write the die as w, к or д.
D = "[dwкд]"
WORD_END = r"(?![^\W\d_]|['’])"
COMPARISON = r"(>=|<=|<>|==|!=|>|<|=|≥|≤)"
_RULE_WORD = r"(?:and|keep|drop|re-?roll|explod|vs|dc|twice|adv|dis|with|plus|minus|sort|p\b)"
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
        raise Refusal(f"That notation is too long. The most is {limits.NOTATION} characters.")


def number(digits: str) -> int:
    if int(digits) > limits.TOTAL:
        raise Refusal(f"{digits[:30]} is too big. The most is {limits.TOTAL:,}.")
    return int(digits)
