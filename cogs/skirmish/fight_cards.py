"""The controls of a battle that a scene has become."""

from bot.story.view import TableView
from bot.ui.blocks import Block, Hint
from bot.ui.card import OPTIONS, Button, Menu, Option
from bot.ui.escape import literal
from cogs.skirmish import routes
from engine.dice.odds import percent
from engine.hosting.fights.commands import Aim
from engine.model.battle import Battle
from engine.play.tracks import edges
from engine.rules.skirmish.balancing import share
from engine.rules.skirmish.forecast import Forecast

_AIMS: dict[Aim, str] = {
    "hold": "Hold the middle",
    "carry": "Carry off a prize",
    "escape": "Get past the foes",
    "kill": "Kill their strongest",
    "none": "No objective: just fight",
}


def new_ground(view: TableView, battle: Battle) -> Button:
    return Button("Other ground", view.id(routes.OtherGround(battle.chapter)))


def objective_menu(view: TableView, battle: Battle) -> Menu:
    options = [Option(label, aim) for aim, label in _AIMS.items()]
    return Menu("Another objective…", view.id(routes.ObjectiveMenu(battle.chapter)), options)


def edge_menu(view: TableView, battle: Battle) -> list[Menu]:
    options = [Option(edge.name, str(edge.id), "Two more attack tokens for your troop") for edge in edges(view.game)]
    is_offered = options and battle is view.game.fight
    return [Menu("Spend an edge…", view.id(routes.EdgeMenu()), options[:OPTIONS])] if is_offered else []


def chances(battle: Battle, forecast: Forecast) -> Block:
    return Hint(
        f"{literal(battle.sides[0].name)} won {percent(share(forecast), 0)} of {forecast.battles} trial battles."
    )
