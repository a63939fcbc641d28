from collections.abc import Iterable
from itertools import islice

import discord

from bot.cards.card import OPTIONS
from bot.cards.snapshot import TableSnapshot
from bot.interactions.autocomplete import Offer, completer
from cogs.scenes import own_words as own
from engine.events.scene import LineWritten

# How many lines back the line options look.
RECENT = 200


@completer
def line(snapshot: TableSnapshot, interaction: discord.Interaction) -> Iterable[Offer]:
    lines = (entry.first(LineWritten) for entry in snapshot.journal.latest_lines(RECENT))
    return (Offer(f"{found.line}. {found.name}: {found.action}", found.line) for found in lines if found)


@completer
def own_words(snapshot: TableSnapshot, interaction: discord.Interaction) -> Iterable[Offer]:
    """The latest, and then those from any time that hold what has been typed."""
    seat, typed = snapshot.table.seat_of(interaction.user.id), str(interaction.namespace.entry or "")
    for holding in dict.fromkeys(("", typed)):
        for words in islice(own.latest_first(snapshot, seat, holding), 2 * OPTIONS):
            yield Offer(own.label(words), f"entry {words.entry.n}")


@completer
def chapter(snapshot: TableSnapshot, interaction: discord.Interaction) -> Iterable[Offer]:
    chapters = snapshot.journal.chapters(most=1_000)
    return (Offer(f"{found.label} · {found.title}", found.label) for found in chapters if not found.undone)
