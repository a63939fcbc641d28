"""Outcomes, narration, and mending one's own words."""

from collections.abc import Collection
from dataclasses import dataclass

from engine import limits, text
from engine.action import Action
from engine.dice import inline
from engine.dice.events import Asked
from engine.ids import EntryId, Seat
from engine.journal import Entry, Journal
from engine.oracles.events import Sparked
from engine.refusal import Refusal, Stale
from engine.scene import rounds, scenes, stage
from engine.scene.acting import Acting
from engine.scene.events import LineWritten, Narrated, OutcomeKind, OutcomeWritten, Reworded, SceneEnded, Spoke
from engine.scene.recall import recall_here, rewordings
from engine.scene.stage import Who
from engine.tracks.steps import noted_by, open_track


@dataclass(frozen=True, slots=True)
class WriteOutcome:
    text: str
    line: int | None = None
    kind: OutcomeKind = "outcome"
    with_next: bool = False
    # The edge or the price that the line's read leaves behind.
    note: str = ""

    def run(self, action: Action) -> None:
        words = text.prose(f"The {self.kind}", self.text, limits.BRIEF)
        line = recall_here(action, self.line if self.line is not None else self._likeliest(action))
        character = action.state.game.cast.get(line.written.character)
        own = action.table.voices(action.seat) & {line.entry.seat, character and character.owner}
        action.begin(line.entry.chapter, anchor=line.entry.n)
        rolled = inline.roll_in(words, action.dice)
        action.emit(OutcomeWritten(line.number, self.kind, words, not own, with_next=self.with_next, inline=rolled))
        if self.note.strip():
            if not (kind := noted_by(line.roll.dice if line.roll else [])):
                raise Refusal("Only a 5 or a 6 leaves an edge, and only a 3 a price. /track add notes anything else.")
            open_track(action, self.note, kind)

    def _likeliest(self, action: Action) -> int:
        """A player's outcome is for their own latest line. Anything else answers the scene's."""
        scene = stage.open_scene(action.state.game)
        for_own = self.kind == "outcome" and action.seat != action.table.gm
        latest = (scene.last_line(action.seat) if for_own else None) or scene.last_line()
        if latest is None:
            raise Refusal("There is no line to answer yet. Write one with /line, or use /narrate.")
        return latest.number


def _begin_prose(action: Action) -> int:
    """Start an entry where the story is being told. Returns its round, or 0."""
    if action.state.scenes and not (action.state.game.scene or scenes.is_new_thread(action)):
        action.begin(scenes.current_chapter(action))
        return 0
    scenes.begin_in_any_scene(action)
    return rounds.current(action)


@dataclass(frozen=True, slots=True)
class Narrate:
    text: str

    def run(self, action: Action) -> None:
        words = text.prose("The narration", self.text, limits.PROSE)
        round = _begin_prose(action)
        action.emit(Narrated(round, words, inline=inline.roll_in(words, action.dice)))


@dataclass(frozen=True, slots=True)
class Say(Acting):
    action: str
    who: Who | None = None
    adds: bool = False
    is_prose: bool = False

    def run(self, action: Action) -> None:
        who, words = self._who_and_what(action.state.game)
        words = text.prose("The speech", words, limits.PROSE)
        round = _begin_prose(action)
        character = self._character(action, who)
        stage.bring_on(action, character)
        action.emit(Spoke(round, character.id, character.name, words, inline=inline.roll_in(words, action.dice)))


@dataclass(frozen=True, slots=True)
class Wording:
    """An entry's words as they now stand."""

    entry: Entry
    what: str
    text: str
    expect: str | None
    most: int


def wording(journal: Journal, entry: Entry) -> Wording | None:
    new = rewordings(journal.passage(entry)).get(entry.n)
    for event in entry.events:
        match event:
            case LineWritten():
                words, expect = (new.text, new.expect) if new else (event.action, event.expect)
                return Wording(entry, f"Line {event.line}", words, expect, limits.PROSE)
            case OutcomeWritten():
                what = f"{event.kind.capitalize()} on line {event.line}"
                return Wording(entry, what, (new or event).text, None, limits.BRIEF)
            case Narrated():
                return Wording(entry, "Narration", (new or event).text, None, limits.PROSE)
            case Spoke():
                return Wording(entry, f"{event.name} says", (new or event).text, None, limits.PROSE)
            case Sparked(question=""):
                continue
            case Asked() | Sparked():
                return Wording(entry, "Question", new.text if new else event.question, None, limits.BRIEF)
            case SceneEnded() if event.summary:
                return Wording(entry, "Summary", new.text if new else event.summary, None, limits.PROSE)
    return None


def own_wording(journal: Journal, entry: Entry | None, seat: Seat | None, voices: Collection[Seat] = ()) -> Wording:
    """`voices` are any other seats whose words are this one's own."""
    found = entry and wording(journal, entry)
    if not found or found.entry.kind != "play":
        raise Refusal("That is no line, outcome, narration or summary. Pick one from the list that /edit offers.")
    if found.entry.undone:
        raise Stale("That was undone, so there is nothing to edit.")
    if found.entry.seat not in (seat, *voices):
        raise Refusal("You can only edit your own words.")
    return found


@dataclass(frozen=True, slots=True)
class Reword:
    entry: EntryId
    text: str
    expect: str = ""

    def run(self, action: Action) -> None:
        was = own_wording(
            action.journal, action.journal.entry(self.entry), action.seat, action.table.voices(action.seat)
        )
        words = text.prose("The text", self.text, was.most)
        expect = text.prose("The expectation", self.expect, limits.BRIEF, required=False)
        if (words, expect) == (was.text, was.expect or ""):
            raise Stale("Those are the same words, so nothing changed.")
        action.begin(was.entry.chapter, anchor=was.entry.anchor)
        action.emit(Reworded(self.entry, words, expect))
