"""One timer for the earliest of many times that are kept in the database."""

import asyncio
from collections.abc import Callable, Collection, Coroutine
from typing import Any

from bot.services.background import Background, now
from engine.base.ids import ChannelId

# Between tables, so that the backlog of a long outage trickles out.
SPACING_SECONDS = 0.5
RETRY_SECONDS = 120

Earliest = Callable[[Collection[ChannelId]], tuple[int, ChannelId] | None]
Work = Callable[[], Coroutine[Any, Any, "Work | None"]]


class Alarm:
    def __init__(self, background: Background, earliest: Earliest, work_for: Callable[[ChannelId], Work]) -> None:
        """`earliest` is told which channels to leave out. Work that fails returns what is to be tried again."""
        self._background = background
        self._earliest = earliest
        self._work_for = work_for
        self._timer: asyncio.TimerHandle | None = None
        self._armed_for: tuple[int, ChannelId] | None = None
        self._busy: set[ChannelId] = set()

    def arm(self) -> None:
        due = None if self._background.is_closing else self._earliest(self._busy)
        # Every play arms the alarm. If that restarted the same timer, busy tables could keep it from ever ringing.
        if due == self._armed_for:
            return
        if self._timer:
            self._timer.cancel()
        self._armed_for = due
        if due:
            delay = max(due[0] - now(), SPACING_SECONDS)
            self._timer = asyncio.get_running_loop().call_later(delay, self._ring, due[1])

    def _ring(self, channel: ChannelId) -> None:
        self._armed_for = None
        if not self._background.is_closing:
            self._busy.add(channel)
            self._start(channel, self._work_for(channel))
            self.arm()

    def _start(self, channel: ChannelId, work: Work) -> None:
        self._background.start(self._run(channel, work))

    async def _run(self, channel: ChannelId, work: Work) -> None:
        if again := await work():
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._start, channel, again)
        else:
            self._busy.discard(channel)
            self.arm()
