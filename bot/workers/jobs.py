"""Work that is too long for the event loop. Each of these runs in a worker process, without Discord."""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from bot.transfer import search
from bot.transfer.book import Book, find_chapter
from bot.transfer.exports import formats
from bot.ui.view import TableView
from engine.base.ids import TableId
from engine.base.refusal import Refusal
from engine.dice.source import Dice
from engine.events.journal import Entry
from engine.hosting.decide import Decision, decide
from engine.model.table import Person
from engine.play.transaction import Command
from storage import database, tables
from storage.tables import TableRecord

T = TypeVar("T")


@contextmanager
def open_book(path: Path, table: TableId, scene: str | None = None) -> Iterator[Book]:
    with database.snapshot(path) as db:
        record = tables.load_anywhere(db, table)
        if record is None:
            raise Refusal("Nothing has been played here yet.")
        journal = record.journal(db)
        only = find_chapter(journal, scene) if scene else None
        title = only.title if only else record.title or "Journal"
        yield Book(
            title, record.table.state, journal, only, record.table.roster, has_links=bool(record.table.state.campaign)
        )


def export(path: Path, table: TableId, format: formats.Format, scene: str | None, folder: Path, most: int) -> Path:
    """Write an export into a folder, zipped if that is what it takes to be under `most` bytes."""
    with open_book(path, table, scene) as book:
        stem = re.sub("[^a-z0-9]+", "-", book.title.lower())[:60].strip("-") or "journal"
        file = folder / f"{stem}{formats.SUFFIXES.get(format, '-vault.zip')}"
        with file.open("wb") as out:
            formats.save(book, format, out)
    if file.stat().st_size <= most:
        return file
    zipped = file.with_name(f"{file.name}.zip")
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(file, file.name)
    if zipped.stat().st_size > most or format == "vault":
        raise Refusal(
            f"Even zipped, this journal is over Discord's {most / 2**20:g} MiB limit here. "
            "Export one scene at a time, or ask the bot's operator to use rollnote export."
        )
    return zipped


def find(path: Path, table: TableId, text: str) -> tuple[list[search.Hit], int]:
    with open_book(path, table) as book:
        return search.search(book, text)


def decide_in_worker(
    path: Path, record: TableRecord, command: Command, caller: Person, now: int, dice: Dice
) -> Decision:
    with database.snapshot(path) as db:
        return decide(record.table, command, caller, now, dice, record.journal(db), in_parts=True)


def draw_in_worker(
    path: Path, record: TableRecord, now: int, entries: list[Entry], draw: Callable[[TableView], T]
) -> T:
    with database.snapshot(path) as db:
        return draw(TableView(record.table, record.epoch, record.journal(db), now, entries))
