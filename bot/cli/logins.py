"""A brake on restart loops. Discord resets a token that logs in 1,000 times in a day."""

import time
from contextlib import suppress

from engine.hosting.absence import DAY
from storage.folder import DataFolder

FREE_LOGINS = 100
# With this between the rest, a day holds 720 more at most.
BRAKE_SECONDS = 120


def delay_before_login(folder: DataFolder) -> int:
    """Note a log-in, and say how long it should wait."""
    path, now, earlier = folder.path / "logins", int(time.time()), []
    with suppress(OSError, ValueError):
        earlier = [at for at in map(int, path.read_text("ascii").split()) if now - at < DAY]
    with suppress(OSError):
        path.write_text("\n".join(map(str, [*earlier, now])), "ascii")
    return BRAKE_SECONDS if len(earlier) >= FREE_LOGINS else 0
