"""Finding the words that a player wants to edit."""

import re
from collections.abc import Iterator

from bot.story.view import TableView
from engine.base.ids import Seat
from engine.base.refusal import Refusal
from engine.base.text import emoji_named
from engine.events.journal import Entry
from engine.rules.scene.prose import Wording, wording
from engine.rules.scene.recall import recall

# In characters of JSON. An entry beyond this is a run of draws, which is not worth reading to refuse.
LARGEST_WORDED = 100_000
_NUMBERED = re.compile(
    r"(?:(entry|line|summary)|(\w+) on line)?(?: of scene)?\s*#?([0-9]{1,12})(?: · (.*))?", re.I | re.S
)


def label(words: Wording) -> str:
    return " ".join(emoji_named(f"{words.what} · {words.text}").split())


def latest_first(view: TableView, seat: Seat | None, holding: str = "") -> Iterator[Wording]:
    """`holding` narrows the search to entries that may have that text in them. The caller still has to look."""
    journal = view.journal
    found = (wording(journal, entry) for entry in journal.written_by(view.table.own_seats(seat), holding))
    return filter(None, found)


def find(view: TableView, seat: Seat | None, typed: str | None) -> Entry | None:
    """By "entry 12", a line's number, "outcome on line 3", "summary of scene 2", or some of its words."""
    journal, typed = view.journal, " ".join((typed or "").split()).removesuffix("…")
    numbered = _NUMBERED.fullmatch(typed)
    if not numbered:
        # Autocomplete sometimes submits its label, and nothing typed means the latest.
        holding = typed.rpartition(" · ")[2]
        found = (words for words in latest_first(view, seat, holding) if typed.lower() in label(words).lower())
    elif (kind := (numbered[1] or "line").lower()) == "entry":
        n = int(numbered[3])
        return journal.entry(n) if journal.weight_between(n - 1, n + 1) < LARGEST_WORDED else None
    elif kind == "summary":
        scenes = (each for each in journal.chapters() if (each.kind, each.number) == ("scene", int(numbered[3])))
        return next((journal.ending(scene.id) for scene in scenes), None)
    elif numbered[2]:
        own_seats, passage = view.table.own_seats(seat), journal.passage(recall(journal, int(numbered[3])).entry)
        theirs = (wording(journal, entry) for entry in passage[:0:-1] if entry.seat in own_seats and not entry.undone)
        found = (words for words in theirs if words and label(words).lower().startswith(typed.lower()))
    else:
        return recall(journal, int(numbered[3])).entry
    if words := next(found, None):
        return words.entry
    raise Refusal("You have no such line, outcome, narration or summary here to edit.")
