"""What each square is worth to a troop, given where the enemy stands and what is left in the bag.

Worth is in hits a turn, dealt less taken, counted in whole 360ths so that ties are exact.
Only differences of worth mean anything.
"""

import sys
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from engine.model.battle import Battle, Stat, Token, Troop
from engine.model.board import Board
from engine.rules.skirmish.rulebook import shot_range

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
# Last comes its range, if it has one.
_Arms = tuple[int, int, int, int | None]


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
    per_face, in_contact = int(shots * (shoot * FACE)), int(blows * (melee * FACE * (7 - troop.melee_on)))
    return troop.shoot_on, per_face, in_contact, shot_range(troop)


# The last survey, with what it was made for. A token's models move one after another, and can share one.
_last: tuple[Token | None, tuple[int, int, float, float], Ground] | None = None


def survey(battle: Battle, troop: Troop, daring: float, caution: float) -> Ground:
    """`daring` weighs hits dealt, and `caution` hits taken."""
    global _last
    living = [model for model in battle.models.values() if model.shields]
    # While one token is in hand, only a death changes the enemy or the bag.
    made_for, last = (troop.id, len(living), daring, caution), _last
    if last and battle.token and last[0] is battle.token and last[1] == made_for:
        return last[2]
    friends = 0
    squares: dict[int, list[int]] = {}
    for model in living:
        if model.side == troop.side:
            friends += 1
        else:
            squares.setdefault(model.troop, []).append(model.at)
    # Shots are shared among friends, and an enemy in contact may strike somebody else.
    enemies = [(_arms(battle.bag, battle.troops[id], caution / friends, 0.5), tuple(at)) for id, at in squares.items()]
    zeal = 1 if troop.shoot else ZEAL
    found = _survey(battle.board, troop.side, _arms(battle.bag, troop, daring, daring * zeal), tuple(enemies))
    _last = battle.token, made_for, found
    return found


def _row(values: Iterable[int]) -> Row:
    return int.from_bytes(array("I", values), sys.byteorder)


@lru_cache(maxsize=ROWS_KEPT)
def _faces_saved(board: Board, shoot_on: int, firer: int, furthest: int | None) -> Row:
    """For each square, how many faces of this firer's die its cover, or its distance, turns from hits to misses."""
    squares = zip(board.sight.from_firer(firer), board.gaps_from(firer), strict=True)
    return _row(7 - shoot_on if furthest and gap > furthest**2 else min(cover, 6 - shoot_on) for cover, gap in squares)


@lru_cache(maxsize=ROWS_KEPT)
def _in_range(board: Board, enemy: int, furthest: int) -> Row:
    return _row(gap <= furthest**2 for gap in board.gaps_from(enemy))


@lru_cache(maxsize=ROWS_KEPT)
def _about(board: Board, enemy: int) -> tuple[Row, Row, Row]:
    """Ones on the squares that touch an enemy, those that see it in the open, and those that see it past no wall."""
    covers = board.sight.of_target(enemy)
    touching = _row(board.around[enemy] >> square & 1 for square in range(board.size))
    return touching, _row(cover == 0 for cover in covers), _row(cover < 2 for cover in covers)


@lru_cache(maxsize=8)
def _survey(board: Board, side: int, own: _Arms, enemies: tuple[tuple[_Arms, tuple[int, ...]], ...]) -> Ground:
    total = in_contact = open_shot = soft_shot = any_shot = struck = 0
    for (shoot_on, per_face, blows, furthest), squares in enemies:
        for at in squares:
            touching, is_open, is_soft = _about(board, at)
            if own_range := own[3]:
                near = _in_range(board, at, own_range)
                is_open, is_soft, any_shot = is_open & near, is_soft & near, any_shot | near
            # Somebody in the open is always a legal target, so the least cover counts.
            in_contact, open_shot, soft_shot = in_contact | touching, open_shot | is_open, soft_shot | is_soft
            struck += blows * touching
        if per_face:
            total += per_face * sum(_faces_saved(board, shoot_on, at, furthest) for at in squares)
    shoot_on, per_face, blows, _ = own
    total += blows * in_contact + per_face * ((shoot_on < 6) * open_shot + (shoot_on < 5) * soft_shot + any_shot)
    total += _level(board.size) - struck
    worth = array("I", total.to_bytes(_WIDTH * board.size, sys.byteorder)).tolist()
    # Each side breaks ties from its own edge, so that a mirrored battle favours neither.
    room = board.standing_room[::-1] if side else board.standing_room
    return Ground(worth, sorted(room, key=worth.__getitem__, reverse=True)[:GOALS])


@lru_cache(maxsize=16)
def _level(size: int) -> Row:
    """More than any square can lose to blows, so that none goes below nothing and borrows from its neighbour."""
    return _row([1 << 20] * size)
