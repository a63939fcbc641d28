"""Finding old words: in lines, narration, summaries, questions, titles and descriptions."""

import heapq
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice

from bot.story import scenes, telling
from bot.story.hindsight import bring_up_to_date
from bot.story.narrator import unmention
from bot.story.paragraphs import REMOVED, Aside, Words
from bot.story.registry import TellingContext
from bot.transfer.book import Book
from engine.base.ids import CharacterId, EntryId, TableId
from engine.base.names import plain
from engine.base.text import emoji_named, without_spoilers
from engine.events import scene as events
from engine.events.journal import AnyEvent, Entry
from engine.events.mends import Reassigned
from engine.events.oracles import Sparked
from engine.rules.scene.recall import gather, mend, mends_in, reword, rewordings
from storage import words
from storage.database import Connection
from storage.journal import StoredJournal
from storage.statements import Statement

SHOWN = 10
COUNTED = 100
EXCERPT = 240
_IDEOGRAPH = re.compile("[\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff]")
_TERM = re.compile(r'["“”„«»]([^"“”„«»]+)["“”„«»]|\S+')


@dataclass(frozen=True, slots=True)
class Hit:
    chapter: str
    lead: str
    words: str
    # What came of it, for a question or a roll.
    result: str = ""
    link: str = ""


class _WithoutPunctuation(dict[int, int]):
    """A table for str.translate, which fills itself."""

    def __missing__(self, code: int) -> int:
        self[code] = ord(" ") if unicodedata.category(chr(code))[0] == "P" else code
        return self[code]


_WITHOUT_PUNCTUATION = _WithoutPunctuation()


def searchable(text: str) -> str:
    """Without case, accents or punctuation."""
    return " ".join(plain(emoji_named(text)).translate(_WITHOUT_PUNCTUATION).split())


def terms(typed: str) -> list[str]:
    """What a match must hold: each word, and each phrase in quotation marks."""
    return [term for found in _TERM.finditer(typed) if (term := searchable(found[1] or found[0]))]


def _excerpt(text: str, wanted: str) -> str:
    # A spoiler that is cut in half would be open to view.
    text = " ".join(emoji_named(without_spoilers(text) if len(text) > EXCERPT else text).split())
    start = max(min(plain(text).find(wanted.split()[0]) - EXCERPT // 3, len(text) - EXCERPT), 0)
    return f"{'…' if start else ''}{text[start : start + EXCERPT]}{'…' if start + EXCERPT < len(text) else ''}"


def _words_in(event: AnyEvent) -> list[str]:
    return [*event.prose(), event.result] if isinstance(event, Sparked) else event.prose()


def _findable(book: Book, passage: list[Entry]) -> Iterator[tuple[str, Hit]]:
    """What a passage now says, each part with any name that it can also be found by."""
    first, wordings, mends = passage[0], rewordings(passage), mends_in(passage)
    for entry in passage:
        if entry.n in wordings:
            reword(entry, wordings[entry.n])
        unmention(mend(entry, mends), book.table)
        bring_up_to_date(entry, book.state.game, book.journal)
    needs_chapter = any(map(telling.needs_chapter, first.events))
    found = book.journal.chapter_game(book.state.game, first.chapter) if needs_chapter else None
    context = TellingContext(found[0] if found else book.state.game, table=book.table, seat=first.seat, in_story=True)
    if line := gather([entry for entry in passage if not entry.is_a_mend]):
        name = scenes.told_line(line, context).name
        parts = (line.action, line.expect, *(consequence.text for consequence in line.consequences))
        yield name, Hit("", f"Line {line.number}, {name}:", " ↳ ".join(filter(None, parts)))
    for event in first.events:
        if isinstance(event, events.Described):
            # Only the description that a character has now.
            character = book.state.game.cast.get(event.character)
            if not (character and character.described == first.n):
                continue
        told = telling.tell_one(event, context) if any(_words_in(event)) else None
        if isinstance(told, Words):
            yield (
                told.text if isinstance(event, events.Described) else "",
                Hit("", f"{told.text or 'Narration'}:", told.words),
            )
        elif isinstance(told, Aside):
            result = (told.words and told.answer) or told.text
            yield told.answer, Hit("", f"🎲 {told.by}:", told.words or told.answer, result)


def _mark(character: CharacterId) -> str:
    """One trigram of private-use characters, by which a passage is found under any later name."""
    return "".join(chr(0xE000 + (character >> shift & 0xFFF)) for shift in (24, 12, 0))


def _indexed_text(passage: list[Entry]) -> str:
    """Every wording that a passage has had. A search checks what it finds against the present one."""
    named: list[events.LineWritten | events.Described | Reassigned] = [
        event for event in passage[0].events if isinstance(event, events.LineWritten | events.Described)
    ]
    named += (each for each in mends_in(passage) if isinstance(each, Reassigned))
    prose = [text for entry in passage for event in entry.events for text in _words_in(event)]
    text = searchable(" ".join([*(f"about {event.name}" for event in named), *prose]))
    # A word can be a single one of these, which needs spaces round it to make a trigram.
    alone = sorted(set(_IDEOGRAPH.findall(text)))
    return " ".join([text, *alone, *(_mark(event.character) for event in named), ""]) if text else ""


def next_batch(db: Connection, table: TableId, most: int) -> tuple[list[Statement], bool]:
    """What indexes the next entries of a table, and whether they are its last."""
    journal, batch = StoredJournal(db, table), words.unindexed(db, table, most)
    if not batch:
        return [], True
    passages = journal.passages({anchor for _, anchor in batch if anchor})
    texts = {passage[0].n: text for passage in passages if (text := _indexed_text(passage))}
    return list(words.index(table, texts, batch[-1][0])), len(batch) < most


def indexed_again(db: Connection, table: TableId, anchors: Collection[EntryId]) -> list[Statement]:
    passages = StoredJournal(db, table).passages(anchors)
    return [each for passage in passages for each in words.replace(table, passage[0].n, _indexed_text(passage))]


def _wanted(book: Book, term: str) -> words.Wanted:
    trigrams = {term[at : at + 3] for at in range(len(term) - 2)} | {f" {each} " for each in _IDEOGRAPH.findall(term)}
    named = (c for c in book.state.game.cast.values() if term in searchable(c.name))
    return words.Wanted(term, sorted(trigrams), [_mark(character.id) for character in islice(named, 20)])


def _anchors(book: Book, wanted: list[str]) -> Iterator[EntryId]:
    """The passages that may match, latest first: those that the index has not seen, and those that it finds."""
    unseen = sorted({anchor for _, anchor in book.journal.read(words.unindexed) if anchor}, reverse=True)
    found = book.journal.read(words.candidates, [_wanted(book, term) for term in wanted])
    return (anchor for anchor, _ in groupby(heapq.merge(unseen, found, reverse=True)))


def _link(book: Book, anchor: EntryId) -> str:
    entry = book.journal.entry(anchor) if book.has_links else None
    return book.link(entry.chapter, anchor) if entry else ""


def search(book: Book, text: str) -> tuple[list[Hit], int]:
    """The latest things that hold every term, and how many there are. The count stops at COUNTED."""
    if not (wanted := terms(text)):
        return [], 0

    def matches(said: str) -> bool:
        haystack = searchable(said)
        return all(term in haystack for term in wanted)

    def in_passages() -> Iterator[tuple[EntryId, Hit]]:
        for anchor in _anchors(book, wanted):
            for passage in book.journal.passages([anchor]):
                for name, hit in () if passage[0].undone else _findable(book, passage):
                    if hit.words != REMOVED and matches(f"{name} {hit.words}"):
                        chapter = book.journal.chapter(passage[0].chapter)
                        heading = chapter.heading if chapter else "The cast"
                        yield anchor, Hit(heading, hit.lead, _excerpt(hit.words, wanted[0]), hit.result)

    titled = filter(None, (book.journal.chapter(id) for id, title in book.journal.titles() if matches(title)))
    titles = ((each.id, Hit(each.label, "Title:", each.title)) for each in titled if not each.undone)
    found = list(islice(heapq.merge(titles, in_passages(), key=lambda pair: -pair[0]), COUNTED))
    return [replace(hit, link=_link(book, anchor)) for anchor, hit in found[:SHOWN]], len(found)
