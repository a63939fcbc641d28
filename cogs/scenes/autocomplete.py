from collections.abc import Iterable
from itertools import islice

import discord

from bot.interactions.autocomplete import Offer, completer
from bot.story.view import SeatView
from bot.ui.card import OPTIONS
from cogs.scenes import own_words as own


@completer
def own_words(view: SeatView, interaction: discord.Interaction) -> Iterable[Offer]:
    """The latest, and then those from any time that hold what has been typed."""
    seat, typed = view.seat, str(interaction.namespace.entry or "")
    for holding in dict.fromkeys(("", typed)):
        for words in islice(own.latest_first(view, seat, holding), 2 * OPTIONS):
            yield Offer(own.label(words), f"entry {words.entry.n}")
