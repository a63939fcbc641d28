"""Reading who acts from the start of a line, as in "Halfling: light the fire"."""

import re
from dataclasses import dataclass

from engine.base import limits, names
from engine.model.scene import Character
from engine.model.state import Game
from engine.rules.scene import stage

_NAMED = re.compile(rf"([^:：\n]{{1,{limits.NAME}}})[:：]\s*(?!//)(\S.*)", re.S)
_PRONOUNS = ("i", "he", "she", "it", "we", "you", "the", "they", "her", "his")


@dataclass(frozen=True, slots=True)
class Speaker:
    """What stands before the colon, and what follows it."""

    name: str
    words: str
    # Whom the name fits. If nobody, `near` has those that it could be a slip for.
    found: list[Character]
    near: list[Character]


def _looks_like_a_name(words: list[str]) -> bool:
    if len(words) > 3 or not any(map(str.isalpha, words[0])) or re.search(r"[<\"“”!?,。，、]", "".join(words)):
        return False
    return len(words) == 1 or not any(word[0].islower() for word in (words[0], words[-1]))


def speaker(game: Game, line: str) -> Speaker | None:
    """None for prose such as "She whispers: run" or "At 12:30 the bell rings"."""
    named = _NAMED.fullmatch(line)
    name = named[1].strip(" *_") if named else ""
    if not (named and name):
        return None
    cast, words = list(game.cast.values()), named[2].removeprefix("** ")
    if exact := names.exactly(name, cast):
        return Speaker(name, words, [exact], [])
    if name.lower() in _PRONOUNS or (name[-1].isdigit() and line[named.end(1) + 1].isdigit()):
        return None
    if len(name) > 2 and (found := stage.candidates(game, name)):
        return Speaker(name, words, found, [])
    if _looks_like_a_name(name.split()):
        return Speaker(name, words, [], names.nearest(name, cast) or names.by_prefix(name, cast)[:3])
    # In lower case, several words are only a name if they are nearly one that is known.
    near = [c for c in names.nearest(name, cast) if abs(len(c.name) - len(name)) <= 2]
    return Speaker(name, words, [], near) if near else None
