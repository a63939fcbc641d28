"""The one list of the games, and finding one by its name."""

import re

from engine.base.refusal import Refusal
from engine.base.rule_words import any_of
from engine.dice.games import counts, pairs, totals
from engine.dice.games.percentile import Cthulhu
from engine.dice.named import GameRoll
from engine.dice.scanner import WORD_END, Scanner

GAMES: tuple[type[GameRoll], ...] = (
    *(totals.Apocalypse, totals.Fate, totals.Coin),
    *(counts.Blades, counts.Darkness, counts.Shadowrun, counts.YearZero),
    *(pairs.Savage, pairs.Ironsworn, pairs.Daggerheart),
    Cthulhu,
)
_BY_NAME = {name: game for game in GAMES for name in game.NAMES}
NAME = re.compile(rf"\s*({any_of(_BY_NAME)}){WORD_END}")
# "Fate of the village" and "coin purse" are labels. These names are no words of English.
_ONLY_GAMES = ("pbta", "ironsworn", "daggerheart")


def take(scanner: Scanner, *, is_all: bool = False) -> GameRoll | None:
    """The game whose roll comes next, if any. `is_all` says that only rules can follow its name."""
    start = scanner.at
    if not (name := scanner.take(NAME)):
        return None
    game, after = _BY_NAME[" ".join(name[1].split())], scanner.at
    roll, is_alone = game.read(scanner), not scanner.text[after:].strip()
    if roll is None and is_alone:
        raise Refusal(f"For {game.GAME}, say a little more, as in {game.EXAMPLE}.")
    if roll and (scanner.at > after or is_alone or is_all or name[1] in _ONLY_GAMES or " " in name[1]):
        return roll
    scanner.at = start
    return None
