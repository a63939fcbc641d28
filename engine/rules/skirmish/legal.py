"""The one list of legal choices. Validation, menus, the map and the automatic player all use it."""

from collections.abc import Iterable
from functools import lru_cache

from engine.model.battle import Battle, Model, Spell, Troop
from engine.model.board import Board, board_of, members
from engine.model.sight import Cover
from engine.rules.skirmish.objectives import goals_of
from engine.rules.skirmish.rule import Rule
from engine.rules.skirmish.rulebook import rules_of, shot_range


def _nearest(battle: Battle, model: Model, others: Iterable[Model]) -> tuple[int, list[Model]]:
    gaps, least, found = battle.board.gaps_from(model.at), 1 << 30, []
    for other in others:
        distance = gaps[other.at]
        if distance < least:
            least, found = distance, [other]
        elif distance == least:
            found.append(other)
    return least, found


def nearest_enemies(battle: Battle, model: Model) -> list[Model]:
    return _nearest(battle, model, battle.living(1 - model.side))[1]


def touching(battle: Battle, model: Model) -> list[Model]:
    """The enemies in base contact."""
    beside, side = board_of(battle.rows).neighbours[model.at], model.side
    return [m for m in battle.models.values() if m.at in beside and m.side != side and m.shields]


def cover(battle: Battle, firer: Model, target: Model) -> Cover:
    return battle.board.cover(firer.at, target.at)


def harder_to_shoot(battle: Battle, target: Model) -> dict[str, int]:
    """What the target's special rules add to a shot's need just now, by their names."""
    troop = battle.troops[target.troop]
    return {rule.name: more for rule in rules_of(troop) if (more := rule.harder_to_shoot(battle, troop))}


def shot_need(battle: Battle, firer: Model, cover: Cover, target: Model | None = None) -> int:
    if target and battle.troops[target.troop].rules:
        cover += sum(harder_to_shoot(battle, target).values())
    return min(battle.troops[firer.troop].shoot_on + cover, 6)


@lru_cache(maxsize=32)
def _footing(rows: tuple[str, ...], rules: tuple[Rule, ...]) -> Board:
    for rule in rules:
        rows = tuple(map(rule.footing, rows))
    return board_of(rows)


def footing(battle: Battle, troop: Troop) -> Board:
    """The board as a troop walks it."""
    return _footing(battle.rows, rules_of(troop)) if troop.sure_footed or troop.rules else board_of(battle.rows)


def inches(battle: Battle, model: Model) -> int:
    move = battle.troops[model.troop].move
    for goal in goals_of(battle):
        move = goal.inches(model, battle, move)
    return move


def shot_targets(battle: Battle, firer: Model) -> list[Model]:
    """The nearest in the open, and also the nearest in cover unless that is further away."""
    covers, enemies = battle.board.sight.cover, battle.living(1 - firer.side)
    if furthest := shot_range(battle.troops[firer.troop]):
        gaps = battle.board.gaps_from(firer.at)
        enemies = [enemy for enemy in enemies if gaps[enemy.at] <= furthest**2]
    exposed: list[Model] = []
    covered: list[Model] = []
    for enemy in enemies:
        (covered if covers(firer.at, enemy.at) else exposed).append(enemy)
    open_gap, in_open = _nearest(battle, firer, exposed)
    cover_gap, in_cover = _nearest(battle, firer, covered)
    return in_open + in_cover if cover_gap <= open_gap else in_open


def targets(battle: Battle, model: Model) -> list[Model]:
    """Whom a model may attack on the token in hand."""
    kind = battle.token and battle.token.kind
    if kind not in ("shoot", "melee"):
        return []
    if not battle.rows:
        return battle.living(1 - model.side)
    return shot_targets(battle, model) if kind == "shoot" else touching(battle, model)


def reach(battle: Battle, model: Model) -> list[int]:
    """The other squares on which a model can end a move."""
    board, troop, side = battle.board, battle.troops[model.troop], model.side
    around, alone, here = board.around, board.alone, board.around[model.at]
    friends = blocked = stops = 0
    for other in battle.models.values():
        if not other.shields:
            continue
        if other.side == side:
            friends |= alone[other.at]
        else:
            blocked |= alone[other.at]
            if not here & alone[other.at]:
                stops |= around[other.at]
    move = inches(battle, model) if battle.carriers else troop.move
    within = footing(battle, troop).within(model.at, 2 * move, False, blocked, stops)
    return members(within & board.ground & ~friends)


def approaches(battle: Battle, model: Model) -> list[int]:
    """Where a model out of contact may go on a melee token: nearer, on foot, to its nearest enemy."""
    underfoot = footing(battle, battle.troops[model.troop])
    squares, found = reach(battle, model), []
    for enemy in (nearest := nearest_enemies(battle, model)):
        walk = underfoot.walk_to(enemy.at)
        now = walk[model.at]
        found += [square for square in squares if walk[square] < now]
    return found if len(nearest) == 1 else list(dict.fromkeys(found))


def moves(battle: Battle, model: Model) -> list[int]:
    """Where a model may go on the token in hand. It may always stay where it is."""
    kind = battle.token and battle.token.kind
    if not battle.rows or kind in (None, "shoot"):
        return []
    if kind == "melee":
        return [] if touching(battle, model) else approaches(battle, model)
    return reach(battle, model)


def spells(battle: Battle) -> list[Spell]:
    """What may be declared now, besides words. The opponent must answer in kind."""
    declaration = battle.declaration
    if declaration is None:
        return []
    if declaration.cast:
        return [] if declaration.cast.spell == "words" else [declaration.cast.spell]
    # With the bag empty, shields are about to be restored anyway.
    return ["bolt", "mend", "haste"] if battle.bag else ["bolt", "haste"]


def spell_targets(battle: Battle, side: int, spell: Spell) -> list[int]:
    """Enemy models for Bolt, and friendly troops for Mend and Haste."""
    if spell == "bolt":
        return [model.number for model in battle.living(1 - side)]
    return [troop.id for troop in battle.surviving(side)]


def declaring_side(battle: Battle) -> int:
    assert battle.declaration
    caster = battle.troops[battle.declaration.troop].side
    return 1 - caster if battle.declaration.cast else caster


def still_to_act(battle: Battle) -> list[Model]:
    return [battle.models[number] for number in battle.token.waiting] if battle.token else []
