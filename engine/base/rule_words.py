"""The words that can be part of a roll or a question, in each language that `rule_words.toml` lists."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib import resources

_FILE = resources.files(__package__).joinpath("rule_words.toml")
LANGUAGES: dict[str, dict[str, list[str]]] = tomllib.loads(_FILE.read_text("utf-8"))
NUMBERS = {
    word: first + step * at
    for kind, first, step in (("zero", 0, 0), ("numbers", 1, 1), ("tens", 20, 10))
    for words in LANGUAGES.values()
    for at, word in enumerate(words.get(kind, ()))
    if word
}
_LOOK_ALIKES = str.maketrans("−–—‑‐×÷’‘ʼ“”łŁ", "-----*/'''\"\"ll")


@cache
def meaning(kind: str) -> frozenset[str]:
    """Every word for one thing, such as "advantage"."""
    return frozenset(word for words in LANGUAGES.values() for word in words.get(kind, ()) if word)


def asks_for_help(typed: str) -> bool:
    """Says whether some text is only a question mark, or the word for help in any language."""
    return typed.strip() == "?" or normal(typed).strip(" -/.!?¿¡") in meaning("help")


@cache
def led(kind: str) -> frozenset[str]:
    """The same, each after its own language's "with". So "con" stays a label in "d20 con adv"."""
    pairs = ((lead, word) for each in LANGUAGES.values() for lead in each.get("with", ()) for word in each[kind])
    return frozenset(map(" ".join, pairs))


def any_of(words: Iterable[str]) -> str:
    """A pattern with no group of its own, which prefers the longest.

    Words that begin alike share a branch, so a long list costs little more to search for than a short one.
    """
    return f"(?:{_branches(words)})"


def _branches(words: Iterable[str]) -> str:
    endings: dict[str, set[str]] = {}
    for word in sorted(words):
        endings.setdefault(word[:1], set()).add(word[1:])
    may_end = endings.pop("", None) is not None
    branches = [_letter(first) + _branches(rest) for first, rest in endings.items()]
    if not branches:
        return ""
    if len(branches) == 1 and not may_end:
        return branches[0]
    return f"(?:{'|'.join(branches)}){'?' if may_end else ''}"


def _letter(letter: str) -> str:
    return r"\s+" if letter == " " else re.escape(letter)


def word_for(*kinds: str) -> str:
    """A pattern for every word that has one of these meanings."""
    return any_of(word for kind in kinds for word in meaning(kind))


def _plain(letter: str) -> str:
    form = "".join(each for each in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(each)).lower()
    return form if len(form) == 1 else letter


def normal(typed: str) -> str:
    """In lower case, with no accents and with plain digits, signs and quotes. Each character keeps its position."""
    return typed.lower() if typed.isascii() else "".join(map(_plain, typed.translate(_LOOK_ALIKES)))
