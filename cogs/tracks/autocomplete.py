from collections.abc import Iterable

import discord

from bot.interactions.autocomplete import Offer, completer
from bot.story.view import TableView


@completer
def track(view: TableView, interaction: discord.Interaction) -> Iterable[Offer]:
    return (Offer(f"{each.name} · {each.reading or each.kind}", each.name) for each in view.game.tracks.values())
