from bot.story.view import TableView
from bot.ui.card import Card
from bot.workers.pool import Workers
from cogs.skirmish import cards


async def add_map(card: Card, view: TableView, workers: Workers) -> Card:
    """Attach the map, if the card has anything new to show on it. It is drawn off the event loop."""
    if view.game.battle and cards.wants_map(view):
        card.file = await workers.paint(cards.map_file, view.game.battle, cards.happened(view))
    return card
