"""The base of every event, and the events that belong to the table itself."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import ConfigDict, Field

from engine import stored
from engine.ids import CharacterId, Seat
from engine.stored import UNLESS_UNSET, Number, Title

if TYPE_CHECKING:
    from engine.state import State


class Event:
    """A fact, with its dice and its result in it. Its fields are a stored format."""

    __slots__ = ()
    __pydantic_config__ = ConfigDict(extra="forbid")

    # The fields that hold a player's own words. The fold never reads them, so they can be blanked.
    PROSE: ClassVar[tuple[str, ...]] = ()

    def apply(self, state: State) -> None:
        """Change the state to match. This never rolls and never judges."""

    def d6s(self) -> Sequence[int]:
        return ()

    def about(self) -> CharacterId | None:
        """The character that this happens to, or that does it."""
        return None

    def involves(self) -> Sequence[CharacterId]:
        """Every character that it names."""
        return [character] if (character := self.about()) else []

    def prose(self) -> list[str]:
        return [getattr(self, field) for field in self.PROSE]

    def rewrite_prose(self, change: Callable[[str], str]) -> None:
        for field, words in zip(self.PROSE, self.prose(), strict=True):
            setattr(self, field, change(words))

    def blank(self) -> bool:
        """Remove whatever in it is its writer's own, and say whether there was any."""
        had_words = any(self.prose())
        self.rewrite_prose(lambda words: "")
        return had_words

    def written_by(self, player: Seat) -> Seat:
        """Whose words its PROSE fields hold, given whose entry it is in."""
        return player


@dataclass(slots=True)
class Seated(Event):
    seat: Number
    type: Literal["seated"] = "seated"

    def apply(self, state: State) -> None:
        state.seats = self.seat


@dataclass(frozen=True, slots=True)
class Settings:
    gm: Number | None = None
    nudge: Annotated[int, Field(ge=0, le=stored.NUDGE_HOURS)] = 0
    pings: bool = True
    rounds: Annotated[bool, Field(exclude_if=bool)] = True
    deadline: Annotated[int, Field(ge=0, le=stored.DEADLINE_HOURS), UNLESS_UNSET] = 0


SettingName = Literal["gm", "nudge", "pings", "rounds", "deadline"]


@dataclass(slots=True)
class SettingsChanged(Event):
    settings: Settings
    type: Literal["settings_changed"] = "settings_changed"
    # Those that somebody chose at this table, even if they chose the default.
    chosen: Annotated[tuple[SettingName, ...], Field(max_length=5), UNLESS_UNSET] = ()

    def apply(self, state: State) -> None:
        state.settings = self.settings
        state.chosen = tuple(sorted({*state.chosen, *self.chosen}))


@dataclass(slots=True)
class Undone(Event):
    """The mark that an undo leaves. Whoever folds it puts the earlier game back."""

    entry: Number
    type: Literal["undone"] = "undone"

    def apply(self, state: State) -> None:
        state.plays -= 1
        state.undoable -= 1


@dataclass(slots=True)
class InterludeBegan(Event):
    """Opens a chapter for what is written and asked between scenes. It is no part of the game, or of undo."""

    number: Number
    type: Literal["interlude_began"] = "interlude_began"

    def apply(self, state: State) -> None:
        state.interludes, state.interlude = self.number, state.entry


@dataclass(slots=True)
class SeatTakenUp(Event):
    """The words of an empty seat, as an import leaves them, become a present player's to edit and remove."""

    seat: Number
    heir: Number
    type: Literal["seat_taken_up"] = "seat_taken_up"

    def apply(self, state: State) -> None:
        state.game.heirs += ((self.seat, self.heir),)


@dataclass(slots=True)
class DeadlineMissed(Event):
    """What follows in this play was done by the bot, for a player who did not answer in time."""

    seat: Number
    hours: Number
    type: Literal["deadline_missed"] = "deadline_missed"


@dataclass(slots=True)
class CampaignNamed(Event):
    """The first of these makes the table a campaign. What was played before it can no longer be undone."""

    name: Title
    type: Literal["campaign_named"] = "campaign_named"

    def apply(self, state: State) -> None:
        if not state.campaign:
            state.undoable = 0
        state.campaign = self.name


@dataclass(slots=True)
class Signed(Event):
    """This play touched another player's side: by a keeper who confirmed it, or with that player's yes."""

    by: Number
    other: Number
    how: Literal["keeper", "agreed"]
    type: Literal["signed"] = "signed"


TableEvent = Seated | SettingsChanged | Undone | InterludeBegan | SeatTakenUp | DeadlineMissed | CampaignNamed | Signed
