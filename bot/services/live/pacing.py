"""Editing a live message at once, and after that no more often than Discord likes."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from bot import wire
from bot.services.background import Background

RETRIES = 4
# After those, an outage is waited out with a try this often.
OUTAGE_SECONDS = 600
# Between one wake of a sweep and the next, to stay well under Discord's 50 requests a second.
SWEEP_SECONDS = 0.1


@dataclass(slots=True)
class Pace:
    again: bool = False
    failures: int = 0
    requests: int = 0
    may_pass: bool = False

    def failed(self, error: Exception) -> None:
        self.failures += 1
        self.may_pass = wire.is_passing(error)
        self.again |= self.may_pass and self.failures <= RETRIES


class Pacer:
    def __init__(self, background: Background, pause: float, deliver: Callable[[int, Pace], Awaitable[None]]) -> None:
        self._background = background
        self._pause = pause
        self._deliver = deliver
        self._paces: dict[int, Pace] = {}
        self._waiting_out: set[int] = set()
        self._sweep_again: dict[int | None, bool] = {}

    def wake(self, key: int) -> None:
        """Deliver at once, or after the pause if there has just been a delivery."""
        if pace := self._paces.get(key):
            pace.again = True
        else:
            self._paces[key] = Pace()
            self._background.start(self._run(key))

    def sweep(self, find: Callable[[], Sequence[int]], scope: int | None = None) -> None:
        """Wake all that are found, in turn. Calls made during a scope's sweep share one more sweep after it."""
        if scope in self._sweep_again:
            self._sweep_again[scope] = True
            return
        keys, loop = find(), asyncio.get_running_loop()
        for index, key in enumerate(keys):
            loop.call_later(index * SWEEP_SECONDS, self.wake, key)
        if len(keys) > 1:
            self._sweep_again[scope] = False
            loop.call_later(len(keys) * SWEEP_SECONDS, self._swept, find, scope)

    def _swept(self, find: Callable[[], Sequence[int]], scope: int | None) -> None:
        if self._sweep_again.pop(scope) and not self._background.is_closing:
            self.sweep(find, scope)

    def _rested(self, key: int) -> None:
        if self._paces[key].again:
            self._background.start(self._run(key))
        elif (pace := self._paces.pop(key)).failures and pace.may_pass and key not in self._waiting_out:
            self._waiting_out.add(key)
            asyncio.get_running_loop().call_later(OUTAGE_SECONDS, self._try_again, key)

    def _try_again(self, key: int) -> None:
        self._waiting_out.discard(key)
        self.wake(key)

    async def _run(self, key: int) -> None:
        pace = self._paces[key]
        pace.again, pace.requests = False, 0
        try:
            await self._deliver(key, pace)
        finally:
            rest = self._pause * 2 ** min(pace.failures, RETRIES) if pace.requests or pace.failures else 0
            asyncio.get_running_loop().call_later(rest, self._rested, key)
