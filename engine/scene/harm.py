"""Losing and regaining Res. Neither is ever automatic."""

from dataclasses import dataclass

from engine import limits
from engine.action import Action
from engine.ids import CharacterId
from engine.refusal import Refusal, Stale
from engine.scene import rounds, scenes, stage
from engine.scene.events import ResChanged
from engine.scene.recall import recall
from engine.scene.rerolls import why_closed
from engine.scene.stage import Who
from engine.scene.state import Character


def _begin(action: Action) -> None:
    """Between scenes a change of Res opens an interlude, so that the notes account for it."""
    if action.state.scenes and not action.state.game.scene:
        scenes.interlude(action)
    rounds.begin_in_scene(action)


def _hurt(action: Action, character: Character, amount: int, line: int | None, is_own_target: bool) -> None:
    if not (is_own_target and character.role != "protagonist"):
        stage.find_own(action, character.id)
    if character.is_out:
        raise Refusal(f"{character.name} is out already.")
    lost = min(amount, character.res)
    action.emit(ResChanged(character.id, character.name, -lost, character.res - lost, line))
    rounds.end_round_if_over(action)


@dataclass(frozen=True, slots=True)
class Hurt:
    who: Who
    amount: int = 1

    def run(self, action: Action) -> None:
        limits.within("The amount", self.amount, 1, limits.RES)
        scene, character = action.state.game.scene, stage.find(action.state.game, self.who)
        lines = scene.latest if scene else {}
        own = [line for line in lines.values() if line.seat == action.seat and line.against == character.id]
        is_own_target, last = bool(own), scene.last_line() if scene else None
        # It comes of the caller's line against them this round, or else of the last line if they were in it.
        this_round = scene.acted if scene else []
        own = [line for line in own if line == last or any(lines.get(actor) == line for actor in this_round)]
        involved = [last] if last and (last.against == character.id or lines.get(character.id) == last) else []
        under = max(own + involved, key=lambda line: (line.seat == action.seat, line.number), default=None)
        if scene and under:
            action.begin(scene.chapter, anchor=under.entry)
            _hurt(action, character, self.amount, under.number, is_own_target)
        else:
            _begin(action)
            _hurt(action, character, self.amount, None, is_own_target)


@dataclass(frozen=True, slots=True)
class HurtOnLine:
    """A line's Hurt button."""

    line: int
    character: CharacterId
    seen: int

    def run(self, action: Action) -> None:
        line = recall(action.journal, self.line)
        if why := why_closed(action.state.game, line):
            raise Stale(why)
        if line.last_harm != self.seen:
            raise Stale(f"The harm on line {line.number} has changed since that card. For more, use /hurt.")
        character = stage.find(action.state.game, self.character)
        action.begin(line.entry.chapter, anchor=line.entry.n)
        is_own_target = line.entry.seat == action.seat and line.written.against in (character.id, None)
        _hurt(action, character, 1, line.number, is_own_target)


@dataclass(frozen=True, slots=True)
class Heal:
    who: Who
    amount: int = 1

    def run(self, action: Action) -> None:
        limits.within("The amount", self.amount, 1, limits.RES)
        character = stage.find_own(action, self.who)
        if character.is_out and stage.is_in_play(action, character):
            raise Refusal(
                f"{character.name} is out, and can't be healed in this scene. "
                "If that was a mistake, use /undo or /cast edit."
            )
        gained = min(self.amount, character.max_res - character.res)
        if not gained:
            raise Refusal(f"{character.name} is at full Res already.")
        _begin(action)
        action.emit(ResChanged(character.id, character.name, gained, character.res + gained, None))
