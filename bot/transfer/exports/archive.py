"""A journal as versioned JSON: the one export that can be imported."""

import json
from collections.abc import Iterator
from functools import cache

from pydantic import TypeAdapter

from bot.story.narrator import unmention
from bot.transfer.book import Book
from bot.transfer.exports import excerpt
from engine.events.journal import Entry

FORMAT = "rollnote-journal"
VERSION = 3


@cache
def entry_codec() -> TypeAdapter[Entry]:
    """Built when first needed, which is never in the bot's own process."""
    return TypeAdapter(Entry)


def write(book: Book) -> Iterator[str]:
    count = sum(1 for _ in excerpt.entries(book, book.only)) if book.only else book.journal.count(None)
    yield json.dumps({"format": FORMAT, "version": VERSION, "count": count})[:-1] + ', "entries": ['
    for index, entry in enumerate(excerpt.entries(book, book.only) if book.only else book.journal.entries()):
        unmention(entry, book.table)
        yield f"{',' if index else ''}\n{entry_codec().dump_json(entry).decode()}"
    yield "\n]}\n"
