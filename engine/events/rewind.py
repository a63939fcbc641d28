"""What one play in a campaign changed, so that it can be taken back while other places have played on."""

from dataclasses import dataclass, replace
from typing import TypeVar

from engine.base.ids import CharacterId, Seat
from engine.model.battle import Battle
from engine.model.scene import Character, Scene
from engine.model.state import Game
from engine.model.track import Track

T = TypeVar("T")


def _changed(old: dict[int, T], new: dict[int, T]) -> dict[int, T | None]:
    """The old value of everything that differs, with None for what was not there."""
    return {id: old.get(id) for id in old | new if old.get(id) is not new.get(id) and old.get(id) != new.get(id)}


def _put_back(now: dict[int, T], changed: dict[int, T | None]) -> dict[int, T]:
    return {id: thing for id, thing in sorted({**now, **changed}.items()) if thing is not None}


@dataclass(frozen=True, slots=True)
class Rewind:
    scene: Scene | None
    # A battle is large, so it is only here if the play changed it.
    changed_battle: bool
    battle: Battle | None
    cast: dict[CharacterId, Character | None]
    new_heirs: tuple[tuple[Seat, Seat], ...]
    tracks: dict[int, Track | None]

    @classmethod
    def of(cls, old: Game, new: Game) -> "Rewind":
        changed_battle = old.battle != new.battle
        battle = old.battle if changed_battle else None
        cast, tracks = _changed(old.cast, new.cast), _changed(old.tracks, new.tracks)
        return cls(old.scene, changed_battle, battle, cast, new.heirs[len(old.heirs) :], tracks)

    def applied(self, game: Game) -> Game:
        heirs = tuple(pair for pair in game.heirs if pair not in self.new_heirs)
        shared = replace(
            game, cast=_put_back(game.cast, self.cast), heirs=heirs, tracks=_put_back(game.tracks, self.tracks)
        )
        return shared.showing(self.scene, self.battle if self.changed_battle else game.battle)
