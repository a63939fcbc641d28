"""Starting a story with nothing prepared."""

from dataclasses import dataclass

from engine.action import Action
from engine.ids import ChapterId
from engine.refusal import Stale
from engine.scene.cast import AddCharacter, EditCharacter
from engine.scene.scenes import RenameScene, StartScene
from engine.scene.state import Character
from engine.table import Table


def hero_of(table: Table, seat: int | None) -> Character | None:
    return next((c for c in table.game.cast.values() if seat and c.owner == seat and c.role == "protagonist"), None)


@dataclass(frozen=True, slots=True)
class OpenStory:
    """A first scene. With a hero, the caller plays them in it."""

    title: str
    hero: str = ""
    tag: str = ""

    def run(self, action: Action) -> None:
        if action.state.game.scene:
            raise Stale("A scene is open here already. /recap shows how it stands.")
        if self.hero and not hero_of(action.table, action.seat):
            AddCharacter(self.hero, role="protagonist", tag=self.tag).run(action)
        StartScene(self.title).run(action)


@dataclass(frozen=True, slots=True)
class MakeItOurs:
    """Put one's own title, and name and tag, in place of those that the bot made up."""

    chapter: ChapterId
    title: str
    name: str | None = None
    tag: str | None = None

    def run(self, action: Action) -> None:
        scene, hero = action.state.game.scene, hero_of(action.table, action.seat)
        if not scene or scene.chapter != self.chapter:
            raise Stale("That scene is over. /cast edit renames a character at any time.")
        if self.title.strip() != scene.title:
            RenameScene(self.title).run(action)
        if hero and self.name and (self.name.strip(), (self.tag or "").strip()) != (hero.name, hero.tag):
            EditCharacter(hero.id, self.name, tag=self.tag or "-").run(action)
        if not action.entries:
            raise Stale("Those are the same names, so nothing changed.")
