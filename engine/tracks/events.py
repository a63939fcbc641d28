"""Each of these holds its whole track, so that one scene's export needs nothing from an earlier one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import Field

from engine import stored
from engine.event import Event
from engine.stored import Brief, Number, Title

if TYPE_CHECKING:
    from engine.state import State

TrackKind = Literal["question", "clock", "counter", "edge", "price"]
Value = Annotated[int, Field(ge=-stored.TRACK_VALUE, le=stored.TRACK_VALUE)]


@dataclass(frozen=True, slots=True)
class Track:
    # The entry that opened it.
    id: Number
    name: Title
    kind: TrackKind = "question"
    value: Value = 0
    # Only a clock has a size.
    size: Value = 0

    @property
    def can_move(self) -> bool:
        return self.kind in ("clock", "counter")

    @property
    def reading(self) -> str:
        return f"{self.value}/{self.size}" if self.kind == "clock" else str(self.value) if self.can_move else ""


@dataclass(slots=True)
class TrackOpened(Event):
    track: Track
    type: Literal["track_opened"] = "track_opened"

    def apply(self, state: State) -> None:
        state.game.tracks[self.track.id] = self.track


@dataclass(slots=True)
class TrackMoved(Event):
    track: Track
    was: Value
    type: Literal["track_moved"] = "track_moved"

    def apply(self, state: State) -> None:
        state.game.tracks[self.track.id] = self.track


@dataclass(slots=True)
class TrackClosed(Event):
    track: Track
    answer: Brief = ""
    # An edge that a line has used.
    is_spent: bool = False
    type: Literal["track_closed"] = "track_closed"
    PROSE: ClassVar = ("answer",)

    def apply(self, state: State) -> None:
        state.game.tracks.pop(self.track.id, None)


TrackEvent = TrackOpened | TrackMoved | TrackClosed
