"""The games that are played beside scenes. Help and groups know them only through this list."""

from cogs.shared.games import GameCards
from cogs.skirmish.hosted import BattleCards

GAMES: tuple[GameCards, ...] = (BattleCards(),)
