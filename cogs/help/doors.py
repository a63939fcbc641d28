"""The ways in: three doors, and the first card of a story."""

from bot.story.view import TableView
from bot.ui.blocks import Block, Heading, Status
from bot.ui.card import SCENE, Button, Card, Form, Menu, TextField
from bot.ui.escape import literal
from cogs.help import routes
from cogs.shared.next_steps import join_button, side_button
from cogs.shared.routes import Narrate, NextLine, Paste, Recap
from engine.base import limits
from engine.base.ids import Seat
from engine.model.state import Game
from engine.rules.scene import stage
from engine.rules.scene.opening import hero_of

DOORS = """\
🎲 **Quick dice.** Any roll, with `/r 2d6+1`.
📜 **A story,** alone or with friends. Say what you do, and a die hints how it goes. I keep the notes.
⚔️ **A battle** on a map, against me or a friend."""
_HOW_A_LINE_GOES = "**Next line** asks what you do, and rolls a die. You decide what the die means for the story."


def buttons(game: Game) -> list[Button]:
    dice, battle = (
        Button("Roll a die", routes.Door("dice").id(), "primary"),
        Button("A battle", routes.Door("battle").id(), "primary"),
    )
    if game.scene:
        return [dice, Button("The story so far", Recap().id(), "primary"), battle]
    solo = Button("A story alone", routes.Door("alone").id(), "primary")
    return [dice, solo, Button("A story with friends", routes.Door("friends").id(), "primary"), battle]


def example(game: Game) -> list[Button]:
    return [] if game.cast or game.scene else [Button("Play an example scene", routes.Example().id())]


def welcome(game: Game) -> Card:
    """What the demo opens on."""
    footer = "Your game is as you left it" if game.cast or game.battle else "Type / for commands, such as /help"
    return Card([Heading("Rollnote"), DOORS, Status(footer)], SCENE, buttons=buttons(game) + example(game))


def _rename(view: TableView) -> Button:
    return Button("Rename…", view.id(routes.Rename(stage.open_scene(view.game).chapter)))


def alone(view: TableView) -> Card:
    scene, hero = stage.open_scene(view.game), hero_of(view.table, view.entries[-1].seat)
    rows: list[Block] = [Heading(scene.title)]
    if hero:
        rows.append(f"You are **{literal(hero.name)}**{literal(hero.tag and f', {hero.tag}')}.")
        rows.append(f"You have {hero.res} **Res**, which is stamina and luck. Rerolls and wounds spend it.")
    rows.append(f"{_HOW_A_LINE_GOES} With no ideas, tap **Spark**. **End scene** will be under **Notes & more**.")
    line = Button("Next line", view.id(NextLine()), "primary")
    return Card([*rows, Status(f"Scene {scene.number}")], SCENE, buttons=[line, *side_button(view), _rename(view)])


def with_friends(view: TableView) -> Card:
    scene, table = stage.open_scene(view.game), view.table
    rows: list[Block] = [
        Heading(scene.title),
        "Each player taps **Join in**, and names a character. Everyone then has one line a round, in any order, "
        "and is pinged when it is due.",
        _HOW_A_LINE_GOES,
    ]
    found = [join_button(), Button("Next line", view.id(NextLine())), _rename(view)]
    if not table.gm and table.keeper:
        rows.append(f"{literal(table.roster[table.keeper].name)} can be the **game master**, who plays everyone else.")
        found.append(Button("Be the game master", view.id(routes.BeGameMaster())))
    return Card([*rows, Status(f"Scene {scene.number}")], SCENE, buttons=found)


def game_master(view: TableView) -> Card:
    rows: list[Block] = [
        f"**{literal(view.player(view.table.gm) or '')}** is the game master.",
        "**Narrate** sets the scene. **Add to the cast** brings on enemies, whose lines are the game master's. "
        "**End scene** will be under **Notes & more**.",
    ]
    found = [
        Button("Narrate", Narrate().id(), "primary"),
        Button("Add to the cast", Paste().id()),
        join_button(),
    ]
    return Card(rows, SCENE, buttons=found)


def rename_form(view: TableView, seat: Seat | None, chapter: int) -> Form:
    fields: list[TextField | Menu] = [TextField("The scene", "title", limits.TITLE, stage.open_scene(view.game).title)]
    if hero := hero_of(view.table, seat):
        fields.append(TextField("Your character", "name", limits.NAME, hero.name))
        fields.append(TextField("Who they are, in a few words", "tag", limits.TAG, hero.tag, required=False))
    return Form("Make it yours", view.id(routes.RenameForm(chapter)), fields)
