"""The one list of the games, and finding one by its name."""

import re
from functools import cache

from engine.base.patterns import compile_at_start
from engine.base.rule_words import any_of, normal
from engine.dice.game_words import as_pattern
from engine.dice.games import counts, darkness, pairs, totals
from engine.dice.games.percentile import Cthulhu
from engine.dice.games.reading import NO_NAME, GameRead, in_digits, read_game, tokens_of
from engine.dice.games.year_zero import Alien, YearZero
from engine.dice.named import GameRoll
from engine.dice.scanner import WORD_END, D, Scanner

GAMES: tuple[type[GameRoll], ...] = (
    *(totals.Apocalypse, totals.Fate, totals.Coin),
    *(darkness.Vampire, darkness.Chronicles, counts.Darkness),
    *(Alien, YearZero, counts.Shadowrun, counts.Blades),
    *(pairs.Savage, pairs.Ironsworn, pairs.Daggerheart),
    Cthulhu,
)
_BY_NAME = {name: game for game in GAMES for name in game.NAMES}
# In "coc70" and "v200", the digits are all one number.
_NAME = rf"({any_of(_BY_NAME)}){WORD_END}(?!(?<=[0-9])[0-9])"
NAME = re.compile(rf"\s*{_NAME}")
_NAME_OR_DICE = re.compile(rf"(?<![^\W\d])(?:{_NAME}|{D}[0-9%]|(?<=[0-9])df)")
_A_WORD = re.compile(r"[^\W\d_]{2}")


def _game_called(name: str) -> type[GameRoll]:
    return _BY_NAME[" ".join(name.split())]


def find(typed: str, advantage: bool = False) -> GameRead | None:
    """The game's roll that some text asks for, if any. After dice, a game's name is only part of their label."""
    name = _NAME_OR_DICE.search(normal(typed))
    found = read_game(_game_called(name[1]), typed, name.span(), advantage) if name and name[1] else None
    return found or _find_by_sign(typed, advantage)


@cache
def _whole_words(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{as_pattern(words)})(?![^\W_])")


@cache
def _any_sign() -> re.Pattern[str]:
    return _whole_words("|".join(sign.words for game in GAMES for sign in game.SIGNS))


compile_at_start(_any_sign)
for _game in GAMES:
    compile_at_start(tokens_of, _game)


def _find_by_sign(typed: str, advantage: bool) -> GameRead | None:
    """Read text that names no game, but has words that only one game uses."""
    if not _A_WORD.search(typed):
        return None
    plain = in_digits(normal(typed))
    if not _any_sign().search(plain):
        return None
    for game in GAMES:
        for sign in game.SIGNS:
            words = _whole_words(sign.words).search(plain)
            if not words or (sign.beside and not _whole_words(sign.beside).search(plain)):
                continue
            if sign.unless and _whole_words(sign.unless).search(plain):
                continue
            name = words.span() if sign.is_a_name else NO_NAME
            if found := read_game(game, typed, name, advantage, is_named=False):
                return found
    return None


def take(scanner: Scanner) -> GameRoll | None:
    """The game whose notation, as a card shows it, is the rest of the text."""
    name = NAME.match(scanner.rest)
    if not name:
        return None
    game = _game_called(name[1])
    found = read_game(game, game.brought_up_to_date(scanner.rest.rstrip()), name.span(1))
    if found is None or found.label or found.repeats > 1:
        return None
    scanner.at = len(scanner.text)
    return found.roll
