"""One loop for each channel, with one budget of requests and one backoff. Only this is in memory."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass

import discord

from bot import wire
from bot.services.background import Background
from engine.base.ids import ChannelId

# Discord allows about five edits in five seconds in each channel. So many are made in each half of the pause.
REQUESTS = 3
RETRIES = 4
# After those, an outage is waited out with a try this often.
OUTAGE_SECONDS = 600
# Between one wake of a sweep and the next, to stay well under Discord's 50 requests a second.
SWEEP_SECONDS = 0.1


@dataclass(slots=True)
class Pace:
    """How a channel's loop stands."""

    channel: ChannelId
    task: asyncio.Task[None] | None = None
    is_woken: bool = False
    requests: int = 0
    # A page that has just been shown waits for the pause, so that a run of plays shares one edit.
    are_pages_resting: bool = False
    failures: int = 0
    is_backing_off: bool = False
    is_waiting_out: bool = False
    # Discord refused all that was tried last, so only a new play is worth waking it for.
    is_stuck: bool = False
    timers: int = 0

    @property
    def has_room(self) -> bool:
        return self.requests < REQUESTS


class Pacer:
    def __init__(
        self,
        background: Background,
        pause: float,
        has_work: Callable[[ChannelId], bool],
        work: Callable[[Pace], Awaitable[None]],
    ) -> None:
        self._background = background
        self._pause = pause
        self._has_work = has_work
        self._work = work
        self._paces: dict[ChannelId, Pace] = {}
        self._sweep_again: dict[int | None, bool] = {}

    def wake(self, channel: ChannelId) -> None:
        """Runs a channel's loop if it has anything to do, or has it look again when it has finished."""
        if self._background.is_closing or not self._has_work(channel):
            return
        pace = self._paces.setdefault(channel, Pace(channel))
        pace.is_woken = True
        if not (pace.task or pace.is_backing_off):
            pace.task = self._background.start(self._run(pace))

    def sweep(self, find: Callable[[], Sequence[ChannelId]], scope: int | None = None) -> None:
        """Wakes all that are found, in turn. Calls made during a scope's sweep share one more sweep after it."""
        if scope in self._sweep_again:
            self._sweep_again[scope] = True
            return
        channels = find()
        loop = asyncio.get_running_loop()
        for index, channel in enumerate(channels):
            if index:
                loop.call_later(index * SWEEP_SECONDS, self.wake, channel)
            else:
                self.wake(channel)
        if len(channels) > 1:
            self._sweep_again[scope] = False
            loop.call_later(len(channels) * SWEEP_SECONDS, self._swept, find, scope)

    async def wait_for(self, channels: Iterable[ChannelId], seconds: float) -> None:
        """Waits a little for some channels' loops to do what they can."""
        tasks = [pace.task for pace in map(self._paces.get, channels) if pace and pace.task]
        if tasks:
            await asyncio.wait(tasks, timeout=seconds)

    def spend(self, pace: Pace) -> None:
        """Counts a request against the budget."""

        def refill() -> None:
            pace.requests = 0

        if not pace.requests:
            self._after(self._pause / 2, pace, refill)
        pace.requests += 1

    def rest_pages(self, pace: Pace) -> None:
        def go_on() -> None:
            pace.are_pages_resting = False

        if not pace.are_pages_resting:
            pace.are_pages_resting = True
            self._after(self._pause, pace, go_on)

    def back_off(self, pace: Pace, error: Exception) -> None:
        """Tries again later. A long outage is also tried again at each play."""

        def go_on() -> None:
            pace.is_backing_off = False

        def try_again() -> None:
            pace.is_waiting_out = False

        pace.is_woken = False
        if isinstance(error, discord.RateLimited):
            pace.is_backing_off = True
            self._after(error.retry_after, pace, go_on)
        elif wire.is_passing(error) and pace.failures < RETRIES:
            pace.failures += 1
            pace.is_backing_off = True
            self._after(self._pause * 2**pace.failures, pace, go_on)
        elif wire.is_passing(error) and not pace.is_waiting_out:
            pace.is_waiting_out = True
            self._after(OUTAGE_SECONDS, pace, try_again)

    def _swept(self, find: Callable[[], Sequence[ChannelId]], scope: int | None) -> None:
        if self._sweep_again.pop(scope) and not self._background.is_closing:
            self.sweep(find, scope)

    def _after(self, seconds: float, pace: Pace, change: Callable[[], None]) -> None:
        def ring() -> None:
            was_held = not pace.has_room or pace.are_pages_resting or pace.is_backing_off
            was_waiting_out = pace.is_waiting_out
            change()
            pace.timers -= 1
            if (was_held and not (pace.is_waiting_out or pace.is_stuck)) or was_waiting_out != pace.is_waiting_out:
                self.wake(pace.channel)
            self._forget_if_idle(pace)

        pace.timers += 1
        loop = asyncio.get_running_loop()
        if seconds:
            loop.call_later(seconds, ring)
        else:
            loop.call_soon(ring)

    async def _run(self, pace: Pace) -> None:
        try:
            while pace.is_woken and not (pace.is_backing_off or self._background.is_closing):
                pace.is_woken = False
                await self._work(pace)
        finally:
            pace.task = None
            self._forget_if_idle(pace)

    def _forget_if_idle(self, pace: Pace) -> None:
        if not (pace.task or pace.timers):
            self._paces.pop(pace.channel, None)
