"""What each square is worth to a troop, given where the enemy stands.

Worth is in hits a turn, dealt less taken, counted in whole 360ths so that ties are exact.
"""

from dataclasses import dataclass
from functools import lru_cache
from operator import add

from rollnote.engine.skirmish.board import Board, members
from rollnote.engine.skirmish.state import Battle, Troop

HIT = 360
# How many of the best squares are weighed as somewhere to walk to.
GOALS = 32


@dataclass(frozen=True, slots=True)
class Ground:
    worth: list[int]
    best: list[int]


def _chance(need: int) -> int:
    return HIT * (7 - min(need, 6)) // 6


def _by_cover(tokens: int, need: int) -> tuple[int, int, int]:
    return tokens * _chance(need), tokens * _chance(need + 1), tokens * _chance(need + 2)


def survey(battle: Battle, troop: Troop, daring: int, caution: int) -> Ground:
    """`daring` and `caution` weigh hits dealt and hits taken, in tenths."""
    friends = len(battle.living(troop.side))
    enemies = []
    for model in battle.living(1 - troop.side):
        theirs = battle.troops[model.troop]
        enemies.append((model.at, theirs.shoot, theirs.shoot_on, theirs.melee * _chance(theirs.melee_on)))
    shots = _by_cover(troop.shoot * daring, troop.shoot_on)
    blows = troop.melee * daring * _chance(troop.melee_on)
    return _survey(battle.board, troop.side, shots, blows, tuple(enemies), caution, friends)


@lru_cache(maxsize=8)
def _survey(
    board: Board,
    side: int,
    shots: tuple[int, int, int],
    blows: int,
    enemies: tuple[tuple[int, int, int, int], ...],
    caution: int,
    friends: int,
) -> Ground:
    worth = [0] * board.size
    if shots[0]:
        # Somebody in the open is always a legal target, so the least cover is what counts.
        covers = [board.sight.of_target(at) for at, *_ in enemies]
        worth = [shots[cover] // 10 for cover in map(min, covers[0], *covers)]
    contact = 0
    for at, shoot, shoot_on, their_blows in enemies:
        if shoot:
            harm = [-hits * caution // (10 * friends) for hits in _by_cover(shoot, shoot_on)]
            worth = list(map(add, worth, map(harm.__getitem__, board.sight.from_firer(at))))
        contact |= board.around[at]
        for square in members(board.around[at]):
            worth[square] -= their_blows * caution // 20
    for square in members(contact):
        worth[square] += blows // 10
    # Each side breaks ties from its own edge, so that a mirrored battle favours neither.
    squares = board.standing_room[::-1] if side else board.standing_room
    return Ground(worth, sorted(squares, key=worth.__getitem__, reverse=True)[:GOALS])
