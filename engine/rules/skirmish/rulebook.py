"""Every special rule by its key, those that a troop has, and how they are typed."""

import re
from functools import lru_cache
from importlib import import_module
from pkgutil import iter_modules

from engine.model.battle import Troop
from engine.rules.skirmish import special
from engine.rules.skirmish.rule import Rule

RULES: dict[str, type[Rule]] = {
    kind.KEY: kind
    for module in iter_modules(special.__path__)
    for kind in vars(import_module(f"{special.__name__}.{module.name}")).values()
    if isinstance(kind, type) and issubclass(kind, Rule) and kind is not Rule
}
_NUMBER = r"(?:\s*[:=]?\s*([0-9]{1,4})(?![0-9])(?:[+″\"”“]|''| ?in\b)?)?"
_TYPED = {
    key: re.compile(
        rf"[\s.,;:·|/()\[\]–—-]*(?:{kind.SPELLED or key})(?![^\W\d]){_NUMBER if kind.USUAL > 1 else ''}", re.I
    )
    for key, kind in RULES.items()
}


@lru_cache(maxsize=1_024)
def _built(keys: tuple[tuple[str, int], ...], sure_footed: bool) -> tuple[Rule, ...]:
    return tuple(RULES[key](value) for key, value in [*keys, *[("sure_footed", 1)] * sure_footed])


def rules_of(troop: Troop) -> tuple[Rule, ...]:
    # The first release stored this one rule as a field.
    return _built(troop.rules, troop.sure_footed)


def shot_range(troop: Troop) -> int | None:
    return next(filter(None, (rule.shot_range for rule in rules_of(troop))), None) if troop.rules else None


def saving(troop: Troop) -> Rule | None:
    return next((rule for rule in rules_of(troop) if rule.save), None) if troop.rules else None


def rule_at(line: str, at: int) -> tuple[str, int, int] | None:
    """The key and the value of a rule that is typed at a point, and where it ends. A missing number is 0."""
    for key, pattern in _TYPED.items():
        if found := pattern.match(line, at):
            return key, int(found[1] or 0) if pattern.groups else 1, found.end()
    return None


def fault_in(key: str, value: int) -> str:
    if key not in RULES:
        return f"“{key}” is no special rule. Choose from {', '.join(kind(kind.USUAL).name for kind in RULES.values())}"
    values = RULES[key].VALUES
    wanted = f"a number from {values[0]} to {values[-1]}" if len(values) > 1 else "no number"
    return "" if value in values else f"{key} takes {wanted}"
