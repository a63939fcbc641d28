from collections.abc import Iterable

import discord

from bot.interactions.autocomplete import Offer, completer
from bot.story.view import SeatView
from cogs.shared.autocomplete import cast_of, hidden


@completer
def subject(view: SeatView, interaction: discord.Interaction) -> Iterable[Offer]:
    tracks = (Offer(each.name, each.name) for each in view.game.tracks.values())
    return [*hidden(view, "character"), *hidden(view, "track"), *cast_of(view), *tracks]
