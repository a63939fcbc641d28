"""The buttons that answer whatever an adventure asks."""

from bot.story.view import TableView
from bot.ui.adventure import price
from bot.ui.card import Button, Card
from bot.ui.escape import literal
from bot.ui.route import Route
from cogs.shared import adventure_routes as routes
from engine.base.ids import Seat
from engine.base.language import tr
from engine.base.text import shortened
from engine.hosting.adventures import steps
from engine.model.adventure import Adventure, Counted


def _answer(view: TableView, label: str, route: Route, *, is_likeliest: bool = True) -> Button:
    return Button(label, view.id(route), "primary" if is_likeliest else "plain", is_an_answer=True)


def ways_to_pay(view: TableView, read: Counted) -> list[Button]:
    hero = view.game.cast[read.character]
    in_res = tr("Lose last Res!") if hero.res == 1 else tr("Lose 1 Res (of {res})", res=hero.res)
    threat = steps.threat_of(view.game)
    in_time = tr("Lose time ({steps} left)", steps=threat.size - threat.value)
    labels = {"res": in_res, "threat": in_time}
    ways = steps.ways_to_pay(view.game, read)
    return [_answer(view, labels[way], routes.Pay(read.line, hero.id, way)) for way in ways]


def _openings(view: TableView, adventure: Adventure) -> list[Button]:
    own = _answer(view, tr("My own idea"), routes.OwnScene(adventure.scenes), is_likeliest=False)
    if len(adventure.openings) == 1:
        return [_answer(view, tr("Begin the finale"), routes.Open(adventure.scenes, 0)), own]
    offered = enumerate(adventure.openings)
    return [*(_answer(view, shortened(each.title, 40), routes.Open(adventure.scenes, at)) for at, each in offered), own]


def buttons(view: TableView, step: steps.Step) -> list[Button]:
    """Gives a step's answers. A line has none of its own."""
    adventure = view.game.adventure
    assert adventure
    match step:
        case "line":
            return []
        case "price":
            return ways_to_pay(view, adventure.reads[-1])
        case "opening":
            return _openings(view, adventure)
        case "threat":
            skip = _answer(view, tr("Skip"), routes.SkipThreat(), is_likeliest=False)
            return [_answer(view, tr("Answer"), routes.Tell("threat")), skip]
        case "won":
            return [_answer(view, tr("Write how it ends"), routes.Tell("won"))]
        case "beaten":
            return [_answer(view, tr("Get up again"), routes.Tell("beaten"))]
        case "rest":
            return [_answer(view, tr("Rest"), routes.Rest(True)), _answer(view, tr("Press on"), routes.Rest(False))]
        case "epilogue":
            return [_answer(view, tr("Write the ending"), routes.Tell("epilogue"))]
        case "over":
            return [_answer(view, tr("Get the book"), routes.Book()), _answer(view, tr("A sequel"), routes.Sequel())]


def unpaid_price(view: TableView, seat: Seat | None) -> Card | None:
    """Asks a player for a price whose question other people's lines have since taken the place of."""
    for read in steps.unpaid_reads(view.game) if steps.here(view.table) else ():
        if seat and view.game.cast[read.character].owner == seat and (ways := ways_to_pay(view, read)):
            lead = tr("Your last roll still has a price.")
            return Card([literal(f"{lead} {price(view.game, read)}")], buttons=ways, private=True, is_plain=True)
    return None
