"""The buttons for what a table is likeliest to do next."""

from bot.story.view import TableView
from bot.ui.card import Button, Style
from bot.ui.route import LONGEST_ID
from cogs.shared import routes
from cogs.shared.routes import Join, Spark
from engine.base.text import shortened

NOTES = "Notes & more"


def line_or_end(view: TableView) -> list[Button]:
    """Once every protagonist is out, the likeliest next step is to end the scene."""
    stage, next_line = view.game.on_stage(), view.id(routes.NextLine())
    heroes = [character for character in stage if character.role == "protagonist"]
    if not (view.game.scene and heroes and all(hero.is_out for hero in heroes)):
        return [Button("Next line", next_line, "primary")]
    end = Button("End scene", view.id(routes.EndScene(view.game.scene.chapter)), "primary")
    return [end, Button("Next line", next_line)] if any(not character.is_out for character in stage) else [end]


def next_steps(view: TableView) -> list[Button]:
    if scene := view.game.scene:
        onward = [*line_or_end(view), Button(NOTES, view.id(routes.Notes(scene.chapter)))]
    elif view.game.cast:
        onward = [
            Button("Next scene" if view.table.state.scenes else "Start a scene", routes.StartScene(0).id(), "primary")
        ]
    else:
        return []
    has_no_party = view.table.gm and not any(c.role == "protagonist" for c in view.game.cast.values())
    return onward + side_button(view) + [join_button()] * bool(has_no_party)


def side_button(view: TableView) -> list[Button]:
    """A game master has a world to describe. Someone alone has nobody else to surprise them."""
    if view.table.gm:
        return [Button("Narrate", routes.Narrate().id())]
    return [Button("Spark", Spark("any").id())] if len(view.table.roster) < 2 else []


def join_button() -> Button:
    return Button("Join in", Join().id(), "good")


def interpret(result: str, style: Style = "plain") -> Button:
    """`result` is what there is to interpret, in plain text. The button carries as much of it as fits."""
    result = result.replace("*", "")
    lengths = range(min(len(result), LONGEST_ID), 0, -1)
    fitting = (route for most in lengths if (route := routes.InterpretThis(shortened(result, most))).fits())
    return Button("Interpret", next(fitting, routes.InterpretThis("")).id(), style)
