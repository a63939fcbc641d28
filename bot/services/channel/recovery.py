"""Looking through a channel for what arrived without being recorded, after a crash or a request in doubt.

Such a message is known by what Discord says of it, and never by its words.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import discord

from bot import wire
from bot.ui.more import More
from storage.messages import Message

# How many of the latest messages are looked through.
LOOKED_THROUGH = 100
# The bot's clock and Discord's may differ by so many seconds.
CLOCK_SLACK = 5


@dataclass(slots=True)
class Unrecorded:
    # What answered the request behind some news, by that request's id. It can be kept in place of a new card.
    answers: dict[int, discord.Message] = field(default_factory=dict)
    others: list[discord.Message] = field(default_factory=list)


async def latest_messages(client: discord.Client, channel: int) -> list[discord.Message]:
    """Fetches the end of a channel, oldest first."""
    try:
        found = [each async for each in client.get_partial_messageable(channel).history(limit=LOOKED_THROUGH)]
    except discord.Forbidden:
        # Without Read Message History, only the nonce guards against a repeat.
        return []
    return found[::-1]


def is_speech(message: discord.Message) -> bool:
    """Says whether one of the bot's messages came through a webhook. An answer to an interaction has one too."""
    return message.webhook_id is not None and message.interaction_metadata is None


def _request_of(message: discord.Message) -> int | None:
    if message.interaction_metadata:
        return message.interaction_metadata.id
    return message.reference.message_id if message.reference else None


def find(unrecorded: Sequence[discord.Message], pending: Sequence[Message], started_at: float) -> Unrecorded:
    """Sorts the bot's own messages that are on no record. `pending` is what it was sending."""
    found = Unrecorded()
    requests = {row.part for row in pending if row.kind == "news"}
    since = min((row.at for row in pending), default=float("inf")) - CLOCK_SLACK
    for message in unrecorded:
        request = _request_of(message)
        posted_at = message.created_at.timestamp()
        if message.flags.loading:
            if request in requests or posted_at < started_at:
                found.others.append(message)
        elif any(more.is_on_page for more in wire.routes_on(message, More)):
            # The copy of a notebook's page that is on record is brought up to date in its place.
            found.others.append(message)
        elif request in requests and request not in found.answers:
            found.answers[request] = message
        elif request in requests or (request is None and posted_at >= since):
            # All that the bot posts unasked is on record, so this is what is left of a post that was cut short.
            found.others.append(message)
    return found
