"""What a war carries from one battle to the next. It is part of the battle, so each place can have its own."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from engine.base import fields
from engine.base.fields import Number

Respite = Literal["recruit", "heal", "train"]
Winner = Annotated[int, Field(ge=0, le=1)] | None


@dataclass(frozen=True, slots=True)
class Record:
    """A troop that stays with its army, as it came to this battle. Any other is only hired for the day."""

    troop: Number
    # Its models at full strength.
    full: Annotated[int, Field(ge=1, le=fields.MODELS)]
    kills: Number = 0
    battles: Number = 0


@dataclass(frozen=True, slots=True)
class War:
    seed: Number
    length: Annotated[int, Field(ge=1, le=9)]
    records: Annotated[tuple[Record, ...], Field(max_length=fields.TROOPS)]
    # The models that each side gains if it wins this battle.
    rewards: tuple[Annotated[int, Field(ge=0, le=9)], Annotated[int, Field(ge=0, le=9)]] = (1, 1)
    # Of the battles before this one.
    winners: Annotated[tuple[Winner, ...], Field(max_length=8)] = ()
    # What each side has chosen to do once it is over.
    respites: tuple[Respite | None, Respite | None] = (None, None)

    @property
    def number(self) -> int:
        return len(self.winners) + 1

    @property
    def is_last(self) -> bool:
        return self.number >= self.length
