"""The words that can be part of a roll or a question, in each language that `rule_words.toml` lists."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib import resources

_FILE = resources.files(__package__).joinpath("rule_words.toml")
LANGUAGES: dict[str, dict[str, list[str]]] = tomllib.loads(_FILE.read_text("utf-8"))
NUMBERS = {word: n for words in LANGUAGES.values() for n, word in enumerate(words.get("numbers", ()), 1)}
_LOOK_ALIKES = str.maketrans("−–—‑‐×÷’‘ʼ“”łŁ", "-----*/'''\"\"ll")


@cache
def meaning(kind: str) -> frozenset[str]:
    """Every word for one thing, such as "advantage"."""
    return frozenset(word for words in LANGUAGES.values() for word in words.get(kind, ()))


@cache
def led(kind: str) -> frozenset[str]:
    """The same, each after its own language's "with". So "con" stays a label in "d20 con adv"."""
    pairs = ((lead, word) for each in LANGUAGES.values() for lead in each.get("with", ()) for word in each[kind])
    return frozenset(map(" ".join, pairs))


def any_of(words: Iterable[str]) -> str:
    """A pattern with no group of its own, which prefers the longest."""
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return "(?:" + "|".join(r"\s+".join(map(re.escape, word.split())) for word in longest_first) + ")"


def _plain(letter: str) -> str:
    form = "".join(each for each in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(each)).lower()
    return form if len(form) == 1 else letter


def normal(typed: str) -> str:
    """In lower case, with no accents and with plain digits, signs and quotes. Each character keeps its position."""
    return typed.lower() if typed.isascii() else "".join(map(_plain, typed.translate(_LOOK_ALIKES)))
