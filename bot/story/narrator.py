"""A chapter's entries as paragraphs, in the order played, with round and turn headings.

What is added to a line is told with the line if nothing else has happened in between. Otherwise it is told where
it happened, and points back. Only an edit or an undo changes what was told earlier.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from types import UnionType

from bot.story import battles, scenes, telling
from bot.story.dice import in_brief
from bot.story.paragraphs import Heading, Paragraph, Remark, Words
from bot.story.registry import TellingContext
from engine.base.ids import ChapterId, EntryId
from engine.base.text import mentions_named
from engine.events import scene as events
from engine.events.dice import NotationRolled
from engine.events.journal import AnyEvent, Entry
from engine.events.skirmish import BattleEnded, BattleReported, PlansRevealed, TokenDrawn, TurnBegan, TurnEnded
from engine.events.tracks import TrackOpened
from engine.model.state import Game
from engine.model.table import Table
from engine.rules.scene.recall import gather, reword
from storage.journal import LAST, StoredJournal

_ROLL = events.LineRolled | events.Rerolled
_CONSEQUENCE = events.OutcomeWritten | events.ResChanged
# How many entries before a page are read, to learn whether it opens on a new round.
_LOOK_BACK = 5
# In events. The notes sum up a turn that one play has made longer than this.
LONG_TURN = 400


@dataclass(frozen=True, slots=True)
class Stretch:
    """Entries that are told together. A page of notes can only end between two of these."""

    first: EntryId
    paragraphs: list[Paragraph]


def unmention(entry: Entry, table: Table) -> None:
    """The first release kept mentions as Discord's ids. They are read as names, where a name is no longer."""

    def name_of(user: int) -> str | None:
        return next((player.name[:16] for player in table.roster.values() if player.user == user), None)

    for event in entry.events:
        if any("<" in words for words in event.prose()):
            event.rewrite_prose(lambda words: mentions_named(words, name_of))


def _has(entry: Entry, kinds: UnionType) -> bool:
    return any(isinstance(event, kinds) for event in entry.events)


def _inline_rolls(entry: Entry) -> list[NotationRolled]:
    return [roll for event in entry.events if isinstance(event, events.Worded) for roll in event.inline]


def _struck_inline_rolls(entry: Entry) -> Iterator[Remark]:
    return (Remark(f"🎲 {in_brief(roll)}", roll, struck=True) for roll in _inline_rolls(entry) if entry.undone)


def _is_withdrawn(event: AnyEvent) -> bool:
    """Prose with no dice, whose post has been deleted."""
    return isinstance(event, events.Narrated | events.Spoke) and not (event.text or event.inline)


def _is_silent(entry: Entry) -> bool:
    """Of an undone play only the dice are told, struck through."""
    if entry.undone:
        line = entry.first(events.LineWritten)
        return not (line or _has(entry, _ROLL) or _inline_rolls(entry))
    return not any(map(telling.is_story, entry.events))


def _follows(run: list[Entry], entry: Entry) -> bool:
    """Whether an entry is told together with the run before it."""
    if entry.anchor == entry.n:
        # A roll that is written up at once is only told as its line, unless its label has more to say.
        line = entry.first(events.LineWritten)
        is_its_roll = line and line.took == run[0].n and not entry.undone
        return bool(line and is_its_roll and all(label in line.action for label in run[0].events[-1].prose()))
    # A line shows its rolls before its outcomes, so a roll after an outcome stands by itself.
    is_out_of_order = _has(entry, _ROLL) and any(_has(each, _CONSEQUENCE) for each in run)
    return entry.anchor == run[-1].anchor and not is_out_of_order


class Narrator:
    def __init__(
        self,
        table: Table,
        journal: StoredJournal,
        chapter: ChapterId,
        *,
        for_export: bool = False,
        is_running: bool = False,
    ) -> None:
        """An export leaves out the players' own names, and tells even the longest turn in full.

        The running notes sum up a planned turn, whose card they would otherwise bury under pages of dice.
        """
        self._is_running = is_running
        self._is_for_export = for_export
        found = journal.chapter_game(table.game, chapter)
        self.game, self.is_open = found or (Game(), False)
        self._table, self._journal, self._chapter = table, journal, chapter
        self._context = TellingContext(self.game, table=Table(table.state) if for_export else table, in_story=True)
        self._heading: Heading | None = None
        self._round = 0
        self._wordings = journal.rewordings(chapter, 0) if self.game.battle else {}

    def stretches(self, first: EntryId = 0, before: EntryId = LAST) -> Iterator[Stretch]:
        if self.game.battle:
            for entry in self._journal.entries_in(self._chapter, first, before):
                yield Stretch(entry.n, list(self.tell_battle(entry)))
            return
        if first > self._chapter and self._table.state.settings.rounds:
            start = self._journal.start_of_last(_LOOK_BACK, self._chapter, first)
            for entry in self._journal.entries_in(self._chapter, start, first):
                self._note_round(entry)
        for run in self._runs(first, before):
            yield Stretch(run[0].n, list(self._tell_scene(run)))

    def tell_battle(self, entry: Entry) -> Iterator[Paragraph]:
        if entry.chapter == entry.n:
            return
        if entry.n in self._wordings:
            reword(entry, self._wordings[entry.n])
        unmention(entry, self._table)
        # A page can open part-way through a turn.
        turn = next((e for e in entry.events if isinstance(e, TurnBegan | TokenDrawn | TurnEnded)), None)
        if not (self._heading or entry.undone) and isinstance(turn, TokenDrawn | TurnEnded):
            yield from self._under("Turn", turn.turn)
        starts = [0, *(index for index, event in enumerate(entry.events) if isinstance(event, TurnBegan))]
        for start, end in pairwise([*starts, len(entry.events)]):
            run = entry.events[start:end]
            is_planned = self._is_running and run and isinstance(run[0], TurnBegan) and entry.first(PlansRevealed)
            if is_planned or (len(run) > LONG_TURN and not self._is_for_export):
                yield from self._sum_up(entry, run)
                run = [event for event in run if isinstance(event, TurnEnded | BattleEnded) or any(event.prose())]
            yield from self._tell_turn(entry, run)
        yield from _struck_inline_rolls(entry)

    def _sum_up(self, entry: Entry, run: list[AnyEvent]) -> Iterator[Paragraph]:
        if isinstance(run[0], TurnBegan) and not entry.undone:
            yield from self._under("Turn", run[0].turn)
        text = (
            f"{battles.in_brief(self._context.battle, run)} "
            f"{'An export' if len(run) > LONG_TURN else '/notes'} has every die"
        )
        yield Remark(text, run[0], struck=entry.undone, follows=True)

    def _tell_turn(self, entry: Entry, run: list[AnyEvent]) -> Iterator[Paragraph]:
        for told in telling.tell(replace(self._context, seat=entry.seat), run):
            event = told.event if isinstance(told, Remark) else None
            if not entry.undone:
                if isinstance(event, TokenDrawn):
                    yield from self._under("Turn", event.turn)
                elif isinstance(event, PlansRevealed) and (began := entry.first(TurnBegan)):
                    yield from self._under("Turn", began.turn)
                yield self._sourced(told, entry)
            elif isinstance(told, Remark) and (isinstance(event, TokenDrawn) or told.event.d6s()):
                yield replace(told, struck=True)

    def _runs(self, first: EntryId, before: EntryId) -> Iterator[list[Entry]]:
        run: list[Entry] = []
        wordings = self._journal.rewordings(self._chapter, first)
        for entry in self._journal.entries_in(self._chapter, first, before):
            if entry.n in wordings:
                reword(entry, wordings[entry.n])
            unmention(entry, self._table)
            if _is_silent(entry) and not entry.first(events.RoundBegan):
                continue
            if run and not _follows(run, entry):
                yield run
                run = []
            run.append(entry)
        if run:
            yield run

    def _note_round(self, entry: Entry) -> None:
        if not entry.undone and (began := entry.first(events.RoundBegan)):
            self._round = began.round

    def _under(self, unit: str, number: int) -> Iterator[Heading]:
        is_wanted = number and (unit == "Turn" or self._table.state.settings.rounds)
        if is_wanted and self._heading != Heading(unit, number):
            self._heading = Heading(unit, number)
            yield self._heading

    def _tell_scene(self, run: list[Entry]) -> Iterator[Paragraph]:
        if is_merged := len(run) > 1 and run[0].kind == "aside":
            run = run[1:]
        is_late = run[0].anchor != run[0].n
        line = gather([*filter(None, [self._journal.entry(run[0].anchor)]), *run] if is_late else run)
        if line and line.written.took and not is_merged:
            line.rolls[0].is_earlier = True
        if line and is_late:
            line.rolls = [roll for roll in line.rolls if roll.entry != line.entry.n]
            if wording := self._journal.rewordings(self._chapter, line.entry.n).get(line.entry.n):
                line.action = wording.text
            line.action = mentions_named(line.action, lambda user: None)
            yield scenes.told_line(line, self._context, is_late=True)
        for entry in run:
            context = TellingContext(self.game, line=line, table=self._context.table, seat=entry.seat, in_story=True)
            for event in entry.events:
                if isinstance(event, events.RoundBegan) and not entry.undone:
                    self._round = event.round
                is_rolled_line = line and line.rolls and event is line.written
                if (
                    not telling.is_story(event)
                    or (entry.post and _is_withdrawn(event))
                    or (isinstance(event, BattleReported) and self._journal.is_undone(event.entry))
                    or (entry.undone and not is_rolled_line)
                ):
                    continue
                if (line and isinstance(event, _ROLL | _CONSEQUENCE)) or _opens_the_scene(entry, event):
                    continue
                if told := telling.tell_one(event, context):
                    yield from self._round_heading(entry, event, is_first=entry is run[0])
                    yield self._sourced(told, entry)
            yield from _struck_inline_rolls(entry)

    def _sourced(self, told: Paragraph, entry: Entry) -> Paragraph:
        """Words from a post link to it. In a group, a player's own narration also says whose it is."""
        if not (entry.post and isinstance(told, Words)):
            return told
        state = self._table.state
        is_signed = not told.text and state.seats > 1 and entry.seat != state.settings.gm
        return replace(told, text=self._context.player(entry.seat) if is_signed else told.text, link=entry.link)

    def _round_heading(self, entry: Entry, event: AnyEvent, *, is_first: bool) -> Iterator[Heading]:
        """A side roll and a summary belong to no round."""
        if isinstance(event, events.LineWritten | events.Passed | events.Narrated | events.Spoke):
            if is_first:
                yield from self._under("Round", event.round)
            self._round = event.round
        elif entry.kind == "play" and not isinstance(event, events.SceneEnded) and not _is_noted_with_outcome(entry):
            yield from self._under("Round", self._round)


def _is_noted_with_outcome(entry: Entry) -> bool:
    return bool(entry.first(events.OutcomeWritten) and entry.first(TrackOpened))


def _opens_the_scene(entry: Entry, event: AnyEvent) -> bool:
    """The cast at the top of the notes says who is there from the start, and with what Res."""
    return entry.chapter == entry.n and isinstance(event, events.Entered | events.CharacterEdited)
