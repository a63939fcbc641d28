"""What a scene and the battle that it has become tell each other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from engine.base import fields
from engine.base.fields import Name, Number, Res
from engine.base.ids import CharacterId, EntryId
from engine.events.base import Event
from engine.model.state import State


@dataclass(frozen=True, slots=True)
class Harm:
    character: Number
    name: Name
    lost: Res
    res: Res


Harms = Annotated[tuple[Harm, ...], Field(max_length=fields.TROOPS)]


@dataclass(frozen=True, slots=True)
class Fighter:
    name: Name
    # None for a troop that is nobody in the cast.
    character: Number | None


@dataclass(frozen=True, slots=True)
class Fall:
    who: Fighter
    # None for a spell, or a change by hand.
    to: Fighter | None
    models: Number
    is_last: bool


@dataclass(slots=True)
class CameBack(Event):
    """It is in the entry that ends the battle, so that one undo takes back both."""

    scene: Number
    harm: Harms
    type: Literal["came_back"] = "came_back"

    def apply(self, state: State) -> None:
        cast, scene = state.game.cast, state.game.scene
        # An export of the battle alone has no scene and no cast.
        for each in (each for each in self.harm if each.character in cast):
            cast[each.character] = replace(cast[each.character], res=each.res)
        if scene and scene.chapter == self.scene and scene.acted:
            scene.round, scene.acted = scene.round + 1, []

    def involves(self) -> Sequence[CharacterId]:
        return [each.character for each in self.harm]


@dataclass(slots=True)
class Dispatch(Event):
    """News of the battle, in its scene. It is only told while the entry that it reports stands."""

    entry: Number
    battle: Number
    KIND: ClassVar = "aside"

    def rests_on(self) -> EntryId:
        return self.entry


@dataclass(slots=True)
class FightBegan(Dispatch):
    type: Literal["fight_began"] = "fight_began"


@dataclass(slots=True)
class Fought(Dispatch):
    turn: Number
    falls: Annotated[tuple[Fall, ...], Field(max_length=fields.MODELS)]
    ends_turn: bool
    type: Literal["fought"] = "fought"


@dataclass(slots=True)
class FightEnded(Dispatch):
    # Whether the friends won. None if nobody did.
    is_won: bool | None
    harm: Harms
    type: Literal["fight_ended"] = "fight_ended"


FightEvent = CameBack | FightBegan | Fought | FightEnded
