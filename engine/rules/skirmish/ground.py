"""What each square is worth to a troop, given where the enemy stands and what is left in the bag.

Worth is in hits a turn, dealt less taken, counted in whole 360ths so that ties are exact.
Only differences of worth mean anything.
"""

import sys
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from engine.model.battle import Battle, Stat, Troop
from engine.model.board import Board

HIT = 360
FACE = HIT / 6
# How many of the best squares are weighed as somewhere to walk to.
GOALS = 32
# How much more a troop that cannot shoot wants contact. It loses any exchange of shots.
ZEAL = 4

# A number for every square, side by side in one int, so that two whole boards are added in one step.
Row = int
_WIDTH = array("I").itemsize
ROWS_KEPT = 512
# A model's roll to hit, and its worth in a turn: of each face of the die that hits when it shoots, and of its blows.
_Arms = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Ground:
    worth: list[int]
    best: list[int]


def _arms(bag: list[tuple[int, Stat]], troop: Troop, shots: float, blows: float) -> _Arms:
    shoot: float = troop.shoot
    melee: float = troop.melee
    if bag:
        # Tokens that are still in the bag count for more than next turn's.
        shoot = shoot and shoot / 2 + bag.count((troop.id, "shoot"))
        melee = melee and melee / 2 + bag.count((troop.id, "melee"))
    return troop.shoot_on, int(shots * (shoot * FACE)), int(blows * (melee * FACE * (7 - troop.melee_on)))


def survey(battle: Battle, troop: Troop, daring: float, caution: float) -> Ground:
    """`daring` weighs hits dealt, and `caution` hits taken."""
    friends = 0
    squares: dict[int, list[int]] = {}
    for model in battle.models.values():
        if model.shields and model.side == troop.side:
            friends += 1
        elif model.shields:
            squares.setdefault(model.troop, []).append(model.at)
    # Shots are shared among friends, and an enemy in contact may strike somebody else.
    enemies = [(_arms(battle.bag, battle.troops[id], caution / friends, 0.5), tuple(at)) for id, at in squares.items()]
    zeal = 1 if troop.shoot else ZEAL
    return _survey(battle.board, troop.side, _arms(battle.bag, troop, daring, daring * zeal), tuple(enemies))


def _row(values: Iterable[int]) -> Row:
    return int.from_bytes(array("I", values), sys.byteorder)


@lru_cache(maxsize=ROWS_KEPT)
def _faces_saved(board: Board, shoot_on: int, firer: int) -> Row:
    """For each square, how many faces of this firer's die its cover turns from hits to misses."""
    return _row(min(cover, 6 - shoot_on) for cover in board.sight.from_firer(firer))


@lru_cache(maxsize=ROWS_KEPT)
def _about(board: Board, enemy: int) -> tuple[Row, Row, Row]:
    """Ones on the squares that touch an enemy, those that see it in the open, and those that see it past no wall."""
    covers = board.sight.of_target(enemy)
    touching = _row(board.around[enemy] >> square & 1 for square in range(board.size))
    return touching, _row(cover == 0 for cover in covers), _row(cover < 2 for cover in covers)


@lru_cache(maxsize=8)
def _survey(board: Board, side: int, own: _Arms, enemies: tuple[tuple[_Arms, tuple[int, ...]], ...]) -> Ground:
    total = in_contact = open_shot = soft_shot = struck = 0
    for (shoot_on, per_face, blows), squares in enemies:
        for at in squares:
            touching, is_open, is_soft = _about(board, at)
            # Somebody in the open is always a legal target, so the least cover counts.
            in_contact, open_shot, soft_shot = in_contact | touching, open_shot | is_open, soft_shot | is_soft
            struck += blows * touching
        if per_face:
            total += per_face * sum(_faces_saved(board, shoot_on, at) for at in squares)
    shoot_on, per_face, blows = own
    total += blows * in_contact + per_face * ((shoot_on < 6) * open_shot + (shoot_on < 5) * soft_shot)
    total += _level(board.size) - struck
    worth = array("I", total.to_bytes(_WIDTH * board.size, sys.byteorder)).tolist()
    # Each side breaks ties from its own edge, so that a mirrored battle favours neither.
    room = board.standing_room[::-1] if side else board.standing_room
    return Ground(worth, sorted(room, key=worth.__getitem__, reverse=True)[:GOALS])


@lru_cache(maxsize=16)
def _level(size: int) -> Row:
    """More than any square can lose to blows, so that none goes below nothing and borrows from its neighbour."""
    return _row([1 << 20] * size)
