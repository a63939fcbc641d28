"""The copy of a chapter's notes that /notes posts."""

from bot.cards import story
from bot.cards.card import Button, Card
from bot.cards.notes import WINDOW, as_cards
from bot.cards.snapshot import TableSnapshot
from bot.journal.narrator import Narrator
from cogs.scenes import routes
from engine.base.ids import ChapterId
from storage.journal import LAST

POSTED = 3


def window_start(snapshot: TableSnapshot, chapter: ChapterId, before: int) -> int:
    return snapshot.journal.start_of_last(WINDOW, chapter, before)


def posted(snapshot: TableSnapshot, chapter: ChapterId, before: int = LAST, skip: int = 0) -> list[Card]:
    """The latest few messages of a chapter's notes, and a button for what comes before them."""
    narrator, first = Narrator(snapshot.table, snapshot.journal, chapter), window_start(snapshot, chapter, before)
    body = [story.told(stretch.paragraphs) for stretch in narrator.stretches(first, before)]
    cards = as_cards(snapshot, chapter, body, is_first=first == chapter, is_last=before == LAST)
    end = max(len(cards) - skip, 1)
    start = max(end - POSTED, 0)
    if start:
        cards[start].buttons = [
            Button("Earlier", snapshot.id(routes.EarlierNotes(chapter, before, len(cards) - start)))
        ]
    elif first != chapter:
        cards[start].buttons = [Button("Earlier", snapshot.id(routes.EarlierNotes(chapter, first, 0)))]
    return cards[start:end]
