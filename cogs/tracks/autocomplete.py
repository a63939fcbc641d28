from collections.abc import Iterable

import discord

from bot.cards.snapshot import TableSnapshot
from bot.interactions.autocomplete import Offer, completer
from engine.play.tracks import edges


@completer
def track(snapshot: TableSnapshot, interaction: discord.Interaction) -> Iterable[Offer]:
    return (Offer(f"{each.name} · {each.reading or each.kind}", each.name) for each in snapshot.game.tracks.values())


@completer
def edge(snapshot: TableSnapshot, interaction: discord.Interaction) -> Iterable[Offer]:
    return (Offer(each.name, each.name) for each in edges(snapshot.game))
