"""The released names of members and keywords. They are put back the first time that an old path is used."""

import inspect
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from engine.events.base import fold
from engine.model.battle import Battle
from engine.model.state import State
from engine.model.table import Person, Table
from engine.play.rights import require_may_import
from engine.rules.scene.recall import Line
from engine.rules.skirmish.referee import Referee
from storage.tables import TableRecord

# Each present keyword, and what it was called.
_KEYWORDS = {
    "tx": "action",
    "automatic": "deputies",
    "wizardry": "deputy",
    "consequences": "sequels",
    "own_seats": "voices",
    "context": "setting",
    "view": "snapshot",
}


@cache
def _with_old_keywords(function: Callable[..., Any]) -> Callable[..., Any]:
    taken = inspect.signature(function, follow_wrapped=False).parameters
    renamed = {old: new for new, old in _KEYWORDS.items() if new in taken and old not in taken}
    if not renamed or inspect.iscoroutinefunction(function):
        return function

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **{renamed.get(key, key): value for key, value in kwargs.items()})

    return call


def as_released(thing: Any) -> Any:
    """A function or a class of ours that also takes its released keywords. A class is still the very same class."""
    if not getattr(thing, "__module__", "").startswith(("engine.", "bot.", "cogs.")):
        return thing
    if inspect.isclass(thing):
        for name, member in list(vars(thing).items()):
            if inspect.isfunction(member) and (adapted := _with_old_keywords(member)) is not member:
                setattr(thing, name, adapted)
    return _with_old_keywords(thing) if inspect.isfunction(thing) else thing


def _alias(owner: type, old: str, new: str) -> None:
    setattr(owner, old, property(lambda self: getattr(self, new), lambda self, value: setattr(self, new, value)))


def _add(owner: type, **members: Any) -> None:
    for name, member in members.items():
        setattr(owner, name, member)


_alias(Battle, "standing", "surviving")
_alias(Line, "sequels", "consequences")
_alias(Referee, "deputies", "automatic")
_alias(Table, "voices", "own_seats")
_add(State, fold=fold)


def custom_id(route: str, epoch: str, *values: int | str) -> str:
    """The first release's way to write what `Route.id` writes now."""
    return ":".join((route, epoch, *map(str, values)))


def require_empty(record: TableRecord, caller: Person) -> None:
    require_may_import(record.table, caller)
