"""A roll in words, so that nobody has to trust that the notation means here what it means elsewhere."""

from dataclasses import replace

from engine.base.text import counted
from engine.dice.expression import Bracketed, Check, Constant, Expression, Function, Group, Negated, Notation, Operation
from engine.dice.pool import Condition, Pool, Selection, Sides

_CONDITIONS = {
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "over {}",
    "<": "under {}",
    "=": "{}",
    "<>": "anything but {}",
}
_ENDS = {"h": "highest", "l": "lowest", "m": "middle"}
_SIGNS = {"+": "plus", "−": "minus", "×": "multiplied by", "/": "divided by", "%": "modulo"}
_FUNCTIONS = {
    "floor": "rounded down",
    "ceil": "rounded up",
    "round": "rounded to the nearest",
    "abs": "without its sign",
}
_EXPLOSIONS = {"!": "", "!!": ", as one die", "!p": ", less 1"}


def is_plain(expression: Expression) -> bool:
    """Whether it only adds up ordinary dice and numbers."""
    match expression:
        case Pool():
            return expression.is_plain and isinstance(expression.sides, int)
        case Operation():
            return expression.sign in "+−" and is_plain(expression.left) and is_plain(expression.right)
        case Bracketed() | Negated():
            return is_plain(expression.inner)
    return isinstance(expression, Constant)


def _condition(condition: Condition) -> str:
    return _CONDITIONS[condition[0]].format(condition[1])


def _selection(select: Selection) -> str:
    rule, n = select
    return f"{'keep' if rule[0] == 'k' else 'drop'} the {_ENDS[rule[1]]}{f' {n}' if n > 1 else ''}"


def _pool(pool: Pool) -> str:
    odd: dict[Sides, str] = {"F": counted(pool.count, "Fate die", "Fate dice"), "66": f"{pool.dice} as tens and units"}
    said = [odd.get(pool.sides, pool.dice)]
    if pool.rerolls:
        faces = " or ".join(map(_condition, pool.rerolls))
        said.append(f"reroll {faces} {'once' if pool.rerolls_once else 'every time'}")
    said += [f"each die at {end} {n}" for end, n in (("least", pool.least), ("most", pool.most)) if n is not None]
    if pool.explodes:
        face = _condition(pool.explode_on) if pool.explode_on else pool.sides
        said.append(f"every {face} rolls again and adds to its die{_EXPLOSIONS[pool.explosion]}")
    said += [_selection(select) for select in (pool.select, pool.select_again) if select]
    said += [f"keep those of {_condition(pool.only)}"] if pool.only else []
    said += [f"count the dice that show {_condition(pool.target)}"] if pool.target else []
    said += [f"{pool.doubles} or more counts twice"] if pool.doubles is not None else []
    said += [f"take 1 off for each {_condition(pool.failure)}"] if pool.failure else []
    said += [f"{'highest' if pool.order == 'sd' else 'lowest'} first"] if pool.order else []
    return ", ".join(said)


def _expression(expression: Expression) -> str:
    if is_plain(expression):
        return str(expression)
    match expression:
        case Pool():
            return _pool(expression)
        case Operation():
            left, right = _expression(expression.left), _expression(expression.right)
            rounding = ", rounded down" if expression.sign == "/" and not expression.is_exact else ""
            return f"{left}{',' if ',' in left else ''} {_SIGNS[expression.sign]} {right}{rounding}"
        case Group():
            said = [f"the totals of {' and '.join(map(_expression, expression.members))}"]
            said += [_selection(expression.select)] if expression.select else []
            said += [f"count those of {_condition(expression.target)}"] if expression.target else []
            return ", ".join(said)
        case Function():
            return f"{_expression(expression.inner)}, {_FUNCTIONS[expression.name]}"
        case Negated():
            return f"minus {_expression(expression.inner)}"
        case Bracketed():
            return f"({_expression(expression.inner)})"
    return str(expression)


def _check(check: Check) -> str:
    against = _expression(check.against)
    if check.sign == "vs each":
        return f"the total must beat each die of {against}"
    if check.sign == "vs" and not isinstance(check.against, Constant):
        return f"the total must match or beat {against}"
    return f"the total must be {_CONDITIONS.get(check.sign, _CONDITIONS['>=']).format(against)}"


def _part(part: Notation) -> str:
    if game := part.game:
        return ": ".join(filter(None, (game.GAME, game.in_words()))) + f", {part.repeats} times" * (part.repeats > 1)
    if part.is_one_die_test and isinstance(pool := part.expression, Pool) and pool.target:
        part = replace(
            part, expression=replace(pool, target=None), check=Check(pool.target[0], Constant(pool.target[1]))
        )
    said = [
        _expression(part.expression),
        part.check and _check(part.check),
        part.repeats > 1 and f"{part.repeats} times",
    ]
    return ", ".join(each for each in said if each)


def describe(notation: Notation) -> str:
    """For example, "4d6, drop the lowest"."""
    return "; then ".join(map(_part, notation.parts))


def explanation(notation: Notation) -> str:
    """Nothing, for plain sums."""
    return "" if all(is_plain(part.expression) and not part.check for part in notation.parts) else describe(notation)
