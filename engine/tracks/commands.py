"""The /track commands. Tracks are the whole table's, so any of its players may move one."""

from dataclasses import dataclass, replace

from engine import limits, text
from engine.action import Action
from engine.refusal import Refusal, Stale
from engine.scene import scenes
from engine.tracks import steps
from engine.tracks.events import TrackClosed, TrackKind, TrackMoved


def _begin(action: Action) -> None:
    if not (action.is_keeper or action.is_player or action.table.holds_anything(action.seat)):
        raise Refusal("Only this table's players can change its tracks. Join in with /line or /cast claim.")
    action.begin(scenes.current_chapter(action) if action.state.scenes else 0)


@dataclass(frozen=True, slots=True)
class AddTrack:
    name: str
    # None for an open question, and 0 for a counter with no end.
    size: int | None = None
    start: int | None = None

    def run(self, action: Action) -> None:
        size = limits.within("The size", self.size or 0, 0, limits.TRACK_VALUE)
        value = limits.within(
            "The start", self.start or 0, 0 if size else -limits.TRACK_VALUE, size or limits.TRACK_VALUE
        )
        kind: TrackKind = "clock" if size else "question" if self.size is None and self.start is None else "counter"
        _begin(action)
        steps.open_track(action, self.name, kind, value, size)


@dataclass(frozen=True, slots=True)
class MoveTrack:
    which: steps.Which
    by: int
    # The value on the card that was pressed.
    seen: int | None = None

    def run(self, action: Action) -> None:
        track = steps.find(action.state.game, self.which)
        limits.within("The amount", abs(self.by), 1, limits.TRACK_VALUE)
        if not track.can_move:
            raise Refusal(f"“{track.name}” has no number to change. /track close settles it.")
        if self.seen not in (None, track.value):
            raise Stale(f"“{track.name}” has moved since that card, and is at {track.reading}. /track list has it.")
        least, most = (0, track.size) if track.kind == "clock" else (-limits.TRACK_VALUE, limits.TRACK_VALUE)
        if (value := min(max(track.value + self.by, least), most)) == track.value:
            raise Refusal(f"“{track.name}” is at {track.reading} already.")
        _begin(action)
        action.emit(TrackMoved(replace(track, value=value), track.value))


@dataclass(frozen=True, slots=True)
class CloseTrack:
    which: steps.Which
    answer: str = ""

    def run(self, action: Action) -> None:
        track = steps.find(action.state.game, self.which)
        answer = text.prose("The answer", self.answer, limits.BRIEF, required=False)
        _begin(action)
        action.emit(TrackClosed(track, answer))
