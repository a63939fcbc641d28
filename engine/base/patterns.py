"""Patterns that are compiled when they are first used.

Those that read dice in seven languages would double the time that a worker takes to start, and few jobs use them.
"""

import re
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self._flags)

    def __getattr__(self, name: str) -> Any:
        # Once it is set, a method costs no more than the pattern's own.
        setattr(self, name, found := getattr(self.compiled, name))
        return found


_MAKERS: list[Callable[[], re.Pattern[str]]] = []


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Does as `re.compile`, for a constant that is only used through its methods."""
    made = _Lazy(pattern, flags)
    _MAKERS.append(lambda: made.compiled)
    return cast(re.Pattern[str], made)


def compile_at_start(make: Callable[..., re.Pattern[str]], *args: object) -> None:
    """Has `compile_all` call a cached function that puts a pattern together."""
    _MAKERS.append(partial(make, *args))


def compile_all() -> list[re.Pattern[str]]:
    """Compiles every one now, so that no player waits for it."""
    return [make() for make in _MAKERS]
