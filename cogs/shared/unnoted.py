"""The latest public read of each onlooker in an open scene. It is in no journal, but can still be written up."""

from cachetools import LRUCache

from cogs.shared.routes import WriteUpUnnoted
from engine.base.ids import ChannelId, UserId

# None stands for a later roll that was no read.
LATEST = LRUCache[tuple[ChannelId, UserId], WriteUpUnnoted | None](1_024)
