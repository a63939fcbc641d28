"""Making Discord fail, and cutting the bot short, on SimCord."""

from contextlib import contextmanager
from inspect import iscoroutinefunction
from unittest.mock import AsyncMock, Mock, patch

from bot.services.clock.outbox import Outbox

POSTS, EDITS, REPLIES = ("POST", "/channels/*/messages"), ("PATCH", "/channels/*"), ("POST", "/interactions/*")


@contextmanager
def outage(room, *requests, status=503):
    for method, path in requests:
        room.env.inject_error(method, path, status=status, times=None)
    try:
        yield
    finally:
        room.env.backend.faults.clear()


@contextmanager
def crash_before(owner, step):
    """As if the process had died there. Neither that step nor the accounting after it happens, so restart next."""
    nothing = AsyncMock() if iscoroutinefunction(getattr(owner, step)) else Mock()
    with patch.object(Outbox, "account_for"), patch.object(owner, step, nothing):
        yield
