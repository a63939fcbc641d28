"""What one play changed, so that it can be taken back even after a campaign's other places have played on."""

from dataclasses import dataclass, fields, replace
from typing import Any

from engine.model.state import Game

_PARTS = [part.name for part in fields(Game)]


def _changed_keys(old: Any, new: Any) -> list[Any]:
    """A dict is compared key by key. A tuple only grows, so its new items are its keys. Anything else is one value."""
    if isinstance(old, dict):
        return [key for key in old | new if old.get(key) is not new.get(key) and old.get(key) != new.get(key)]
    return list(new[len(old) :]) if isinstance(old, tuple) else []


def _as_it_was(old: Any, keys: list[Any]) -> Any:
    if isinstance(old, dict):
        return {key: old[key] for key in keys if key in old}
    return () if isinstance(old, tuple) else old


def _put_back(now: Any, was: Any, keys: list[Any]) -> Any:
    if isinstance(now, dict):
        # Keys are ids, which only rise, so this is also the order in which things were added.
        return dict(sorted(({key: now[key] for key in now.keys() - keys} | was).items()))
    return tuple(item for item in now if item not in keys) if isinstance(now, tuple) else was


@dataclass(frozen=True, slots=True)
class Rewind:
    """This works from the fields of `Game`, so a new one is undone with no change here. It is a stored format."""

    # Only what was changed. Everything else in it is empty.
    was: Game
    # The parts of the game that were changed, each with its keys that were.
    changed: dict[str, list[int | tuple[int, int]]]

    @classmethod
    def of(cls, old: Game, new: Game) -> "Rewind":
        # The scene always goes back, since a play in another place can take a character off its stage in between.
        parts = (part for part in _PARTS if part == "scene" or getattr(old, part) != getattr(new, part))
        changed = {part: _changed_keys(getattr(old, part), getattr(new, part)) for part in parts}
        return cls(Game(**{part: _as_it_was(getattr(old, part), keys) for part, keys in changed.items()}), changed)

    def earlier(self, part: str) -> dict[Any, Any]:
        """The old value of each thing that was changed in a keyed part, with None for what was not there yet."""
        return {key: getattr(self.was, part).get(key) for key in self.changed.get(part, ())}

    def applied(self, game: Game) -> Game:
        parts = self.changed.items()
        back = replace(game, **{p: _put_back(getattr(game, p), getattr(self.was, p), keys) for p, keys in parts})
        return back.showing(back.scene, back.battle)
