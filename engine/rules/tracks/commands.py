"""The /track commands. Tracks are the whole table's, so any of its players may move one."""

from dataclasses import dataclass, replace

from engine.base import limits, text
from engine.base.refusal import Refusal, Stale
from engine.events.tracks import TrackClosed, TrackMoved
from engine.model.track import TrackKind
from engine.play import tracks
from engine.play.chapters import current_chapter
from engine.play.transaction import Transaction


def _begin(tx: Transaction) -> None:
    if not tx.rights.has_a_part:
        raise Refusal("Only this table's players can change its tracks. Join in with /line or /cast claim.")
    tx.begin(current_chapter(tx))


@dataclass(frozen=True, slots=True)
class AddTrack:
    name: str
    # None for an open question, and 0 for a counter with no end.
    size: int | None = None
    start: int | None = None

    def run(self, tx: Transaction) -> None:
        size = limits.within("The size", self.size or 0, 0, limits.TRACK_VALUE)
        value = limits.within(
            "The start", self.start or 0, 0 if size else -limits.TRACK_VALUE, size or limits.TRACK_VALUE
        )
        kind: TrackKind = "clock" if size else "question" if self.size is None and self.start is None else "counter"
        _begin(tx)
        tracks.open_track(tx, self.name, kind, value, size)


@dataclass(frozen=True, slots=True)
class MoveTrack:
    which: tracks.Which
    by: int
    # The value on the card that was pressed.
    seen: int | None = None

    def run(self, tx: Transaction) -> None:
        track = tracks.find(tx.state.game, self.which)
        limits.within("The amount", abs(self.by), 1, limits.TRACK_VALUE)
        if not track.can_move:
            raise Refusal(f"“{track.name}” has no number to change. /track close settles it.")
        if self.seen not in (None, track.value):
            raise Stale(f"“{track.name}” has moved since that card, and is at {track.reading}. /track list has it.")
        least, most = (0, track.size) if track.kind == "clock" else (-limits.TRACK_VALUE, limits.TRACK_VALUE)
        if (value := min(max(track.value + self.by, least), most)) == track.value:
            raise Refusal(f"“{track.name}” is at {track.reading} already.")
        _begin(tx)
        tx.emit(TrackMoved(replace(track, value=value), track.value))


@dataclass(frozen=True, slots=True)
class CloseTrack:
    which: tracks.Which
    answer: str = ""

    def run(self, tx: Transaction) -> None:
        track = tracks.find(tx.state.game, self.which)
        answer = text.prose("The answer", self.answer, limits.BRIEF, required=False)
        _begin(tx)
        tx.emit(TrackClosed(track, answer))
