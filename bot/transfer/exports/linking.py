"""Making a link of each known name that some prose mentions, at the same cost however many names there are."""

import re
from collections import defaultdict
from collections.abc import Mapping

from engine.base import names
from engine.base.text import NAMED

# A name in brackets, what must stay whole, or a word.
_PIECE = re.compile(
    rf"{NAMED.pattern}|\[\[.*?\]\]|\[[^\[\]]*\]\([^()]*\)|`+[^`]*`+|⟦[^⟧]*⟧|<[^<>\s]*>|https?://\S+|[#:\\]\w+|(\w+)"
)


class Linker:
    def __init__(self, notes: Mapping[str, str]) -> None:
        """`notes` has the page for each name."""
        self._notes = {names.plain(name): note for name, note in notes.items()}
        self._by_first_word: dict[str, list[str]] = defaultdict(list)
        for name in sorted(notes, key=len, reverse=True):
            if (first := re.match(r"\w+", name)) and NAMED.fullmatch(f"[[{name}]]"):
                self._by_first_word[first[0]].append(name)

    def _mentioned(self, words: str, word: re.Match[str]) -> str:
        """A bare name counts only in its own case, so that Rose is not every rose."""
        fitting = (name for name in self._by_first_word.get(word[3], ()) if words.startswith(name, word.start()))
        return next((name for name in fitting if not words[word.start() + len(name) :][:1].isalnum()), "")

    def linked(self, words: str) -> tuple[str, set[str]]:
        """And the pages that it links to."""
        out, at, notes = [], 0, set()
        for piece in _PIECE.finditer(words):
            name = piece[1] or (self._mentioned(words, piece) if piece[3] and piece.start() >= at else "")
            if note := self._notes.get(names.plain(name)) if name else None:
                label = piece[2] or name
                out += [words[at : piece.start()], f"[[{note}]]" if label == note else f"[[{note}|{label}]]"]
                at = piece.end() if piece[1] else piece.start() + len(name)
                notes.add(note)
        return "".join([*out, words[at:]]), notes
