"""Starting, advancing, renaming and ending scenes."""

from dataclasses import dataclass

from engine import limits, text
from engine.action import Action
from engine.event import InterludeBegan
from engine.ids import ChapterId
from engine.refusal import Refusal, Stale
from engine.scene import rounds, stage
from engine.scene.events import SceneEnded, SceneRenamed, SceneStarted
from engine.scene.state import Character, Scene

EXAMPLE_TITLE = "Menace of Wolves"
EXAMPLE_CAST = "Ranger [3], Hedge Wizard [3], Halfling [3] vs Wolf Pack [6], Dire Wolf [2]"


def _require_director(action: Action, to: str) -> None:
    if action.table.gm:
        action.require_keeper(f"{to} a scene at a table with a game master")
    elif action.state.game.scene and not (action.is_player or action.is_keeper):
        raise Refusal(f"Only this table's players can {to} a scene. Join in with /line or /cast claim.")


def _end(action: Action, scene: Scene, summary: str) -> None:
    out = [character.id for character in action.state.game.cast.values() if character.is_out]
    if campaign := action.campaign:
        out = [id for id in out if id in scene.stage and not campaign.staged_elsewhere(id)]
    action.emit(SceneEnded(scene.chapter, summary, out, keeps_offers=bool(campaign)))


def _starting_res(action: Action, character: Character, rest: bool) -> int:
    if action.campaign and not (action.is_player or action.is_keeper):
        # A stranger's new thread may be meant for another game.
        return character.res
    res = character.max_res if rest else character.res or 1
    is_busy = res != character.res and action.campaign and action.campaign.staged_elsewhere(character.id)
    return character.res if is_busy else res


def _start(action: Action, title: str, cast: str = "", rest: bool = True) -> Scene:
    game = action.state.game
    entry = action.begin()
    entry.chapter = entry.n
    if game.scene:
        _end(action, game.scene, "")
    named = [character.id for character in stage.enlist(action, cast)] if cast.strip() else []
    # In a campaign the party may have split, so nobody comes unless they are named or act.
    party = [] if action.campaign else game.cast.values()
    on_stage = [c.id for c in party if c.role == "protagonist" and c.id not in named]
    # Protagonists whom the list leaves out come too, as far as there is room.
    on_stage = on_stage[: max(limits.STAGE - len(named), 0)] + named
    stage.require_room(len(on_stage))
    starting = {c.id: _starting_res(action, c, rest) for c in game.cast.values()}
    res = {id: res for id, res in starting.items() if id in on_stage or res != game.cast[id].res}
    action.emit(SceneStarted(action.state.scenes + 1, title, on_stage, res))
    return stage.open_scene(game)


def is_new_thread(action: Action) -> bool:
    """Whether this is a campaign's thread that has yet to have a scene."""
    return bool(action.table.thread and action.campaign and not action.campaign.has_had_a_scene_here())


def begin_in_any_scene(action: Action) -> Scene:
    """Start an entry in the open scene, opening one if need be."""
    if scene := action.state.game.scene:
        action.begin(scene.chapter)
        return scene
    if is_new_thread(action):
        # Making the thread has set the scene, so this needs no game master.
        title = text.one_line(
            "The title", text.shortened(action.table.thread, limits.TITLE), limits.TITLE, required=False
        )
        return _start(action, title or f"Scene {action.state.scenes + 1}")
    if (gm := action.table.gm) and not action.is_keeper:
        raise Refusal(f"No scene is open. Ask the game master, {action.table.roster[gm].name}, to start one.")
    return _start(action, f"Scene {action.state.scenes + 1}")


def interlude(action: Action) -> ChapterId:
    """The chapter for what comes between scenes, which is opened if need be."""
    if not action.state.interlude:
        entry = action.begin(kind="aside")
        entry.chapter = entry.n
        action.emit(InterludeBegan(action.state.interludes + 1))
    return action.state.interlude


def current_chapter(action: Action) -> ChapterId:
    """Where the story is now being told: the open scene, a battle that is being fought, or else an interlude."""
    scene, battle = action.state.game.scene, action.state.game.battle
    if scene:
        return scene.chapter
    return battle.chapter if battle and battle.turn and not battle.result else interlude(action)


@dataclass(frozen=True, slots=True)
class StartScene:
    title: str
    cast: str = ""
    rest: bool = True

    def run(self, action: Action) -> None:
        _require_director(action, "start")
        _start(action, text.one_line("The title", self.title, limits.TITLE), self.cast, self.rest)


@dataclass(frozen=True, slots=True)
class StartExample:
    def run(self, action: Action) -> None:
        if action.state.game.cast or action.state.game.scene:
            raise Stale("This table has a game already. Carry on with /line, or try the example in a new thread.")
        _require_director(action, "start")
        _start(action, EXAMPLE_TITLE, EXAMPLE_CAST)


@dataclass(frozen=True, slots=True)
class NextRound:
    def run(self, action: Action) -> None:
        scene = stage.open_scene(action.state.game)
        _require_director(action, "advance")
        rounds.require_rounds(action)
        action.begin(scene.chapter)
        rounds.next_round(action)


@dataclass(frozen=True, slots=True)
class EndScene:
    summary: str = ""
    # The scene that a button was for.
    chapter: ChapterId | None = None

    def run(self, action: Action) -> None:
        scene = stage.open_scene(action.state.game)
        if self.chapter not in (None, scene.chapter):
            raise Stale("That scene has ended already.")
        _require_director(action, "end")
        action.begin(scene.chapter)
        _end(action, scene, text.prose("The summary", self.summary, limits.PROSE, required=False))


@dataclass(frozen=True, slots=True)
class RenameScene:
    title: str

    def run(self, action: Action) -> None:
        scene = stage.open_scene(action.state.game)
        _require_director(action, "rename")
        action.begin(scene.chapter)
        action.emit(SceneRenamed(text.one_line("The title", self.title, limits.TITLE)))
