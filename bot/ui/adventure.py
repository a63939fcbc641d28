"""What an adventure asks next, and how it stands, for the foot of a page or a card."""

from bot.story.view import TableView
from bot.ui.escape import literal
from bot.ui.status import stage_in_brief, tracks_in_brief
from engine.base.language import listed, sentences, tr, tr_plural
from engine.hosting.adventures import steps
from engine.hosting.adventures.sizes import Party, third_of
from engine.model.adventure import Adventure, Counted
from engine.model.state import Game


def price(game: Game, read: Counted) -> str:
    """Asks, in plain text, how a price is to be paid."""
    name = game.cast[read.character].name
    threat = steps.threat_of(game).name
    ways = steps.ways_to_pay(game, read)
    if len(ways) == 2:
        return tr("Does {name} lose 1 Res, or lose time while “{threat}” draws nearer?", name=name, threat=threat)
    if ways == ["res"]:
        return tr("Time is up, so {name} must lose 1 Res.", name=name)
    return tr("{name} has no Res left, and must lose time to “{threat}”.", name=name, threat=threat)


def _moved_on(game: Game, by: int) -> dict[str, object]:
    threat = steps.threat_of(game)
    return {"threat": threat.name, "value": min(threat.value + by, threat.size), "size": threat.size}


def _rest(game: Game) -> str:
    heroes = steps.heroes(game)
    after = _moved_on(game, Party.of(heroes).rest)
    if len(heroes) > 1:
        return tr("Do you all rest? You get all your Res back, but “{threat}” moves on to {value} of {size}.", **after)
    return tr("Do you rest? You get all your Res back, but “{threat}” moves on to {value} of {size}.", **after)


def _beaten(game: Game) -> str:
    after = _moved_on(game, third_of(steps.threat_of(game).size))
    return tr(
        "You have no Res left. You can get up again with 1, but “{threat}” moves on to {value} of {size}.", **after
    )


def _epilogue(game: Game) -> str:
    ending = steps.ending_now(game)
    if ending == "triumph":
        return tr("You have done it, and in time. How does the story end?")
    if ending == "costly":
        return tr("You have done it, but too late to save everything. How does the story end?")
    return tr("You have no Res left, and the goal is lost. How does the story end?")


def _openings(adventure: Adventure) -> list[str]:
    rows = [f"**{literal(each.title)}** · {literal(each.question)}" for each in adventure.openings]
    lead = tr("It is time for the finale.") if len(rows) == 1 else tr("Where do you go next?")
    return [f"**{lead}**", *rows]


def _still_owing(game: Game, step: steps.Step) -> list[str]:
    """Names whoever has a price to pay whose question other lines have since taken the place of."""
    unpaid = steps.unpaid_reads(game)[: -1 if step == "price" else None]
    names = [game.cast[each.character].name for each in unpaid if steps.ways_to_pay(game, each)]
    if not names:
        return []
    text = tr_plural(
        "{names} still has a price to pay.", "{names} still have a price to pay.", len(names), names=listed(names, 3)
    )
    return [f"*{literal(text)}*"]


def _next_line(view: TableView, adventure: Adventure, *, is_on_a_page: bool) -> str:
    lead = tr("The next line rolls two dice, and keeps the higher.") if adventure.has_an_edge else ""
    if steps.threat_of(view.game).is_full and not lead:
        lead = tr("Time is up, but you can still win, at a cost.")
    # A scene opens on a question of its own, and a group's pings say who is up.
    has_lines = bool(view.game.scene and view.game.scene.latest)
    return f"{lead} {tr('What do you do next?')}".lstrip() if has_lines and is_on_a_page else lead


def question(view: TableView, *, is_on_a_page: bool = False) -> list[str]:
    """Gives, in markdown, what the adventure asks."""
    game = view.game
    adventure = game.adventure
    step = adventure and steps.step_of(view.table, view.now)
    if not (adventure and step):
        return []
    match step:
        case "opening":
            return _openings(adventure)
        case "line":
            text = _next_line(view, adventure, is_on_a_page=is_on_a_page)
        case "price":
            won = tr("That does it, once this price is paid.") if steps.is_overcome(game) else ""
            text = sentences(won, price(game, adventure.reads[-1]))
        case "won":
            text = tr("That does it. How does the scene end?")
        case "beaten":
            text = _beaten(game)
        case "rest":
            text = _rest(game)
        case "epilogue":
            text = _epilogue(game)
        case "over":
            text = tr("The end.")
        case "threat":
            text = adventure.question
    return [*_still_owing(game, step), *[f"**{literal(text)}**"] * bool(text)]


def _obstacle(game: Game) -> str:
    obstacle = steps.obstacle_of(game)
    if obstacle is None:
        return ""
    return tr_plural(
        "{name}: {count} success needed", "{name}: {count} successes needed", obstacle.res, name=obstacle.name
    )


def which_scene(view: TableView) -> str:
    adventure = view.game.adventure
    assert adventure
    if adventure.is_finale:
        return tr("The finale")
    return tr("Scene {number} of {scenes}", number=adventure.scenes, scenes=adventure.length)


def progress(view: TableView) -> str:
    """Says, in plain text, which scene this is and how much of its obstacle is left."""
    adventure = steps.here(view.table)
    if adventure is None or adventure.ending:
        return ""
    return " · ".join(filter(None, [which_scene(view), _obstacle(view.game)]))


def race(view: TableView) -> str:
    """Gives, in plain text, what is left of the obstacle, or else the party's Res, and how far the threat has come."""
    adventure = steps.here(view.table)
    if adventure is None or adventure.ending:
        return ""
    first = _obstacle(view.game) or stage_in_brief(steps.heroes(view.game))
    return " · ".join(filter(None, [first, tracks_in_brief([steps.threat_of(view.game)])]))


def where_things_stand(view: TableView) -> list[str]:
    """Gives two rows of markdown for someone who has come back to an adventure."""
    adventure = view.game.adventure
    assert adventure
    threat = steps.threat_of(view.game)
    clock = tr("“{threat}” is at {value} of {size}.", threat=threat.name, value=threat.value, size=threat.size)
    return [f"**{tr('Your goal:')}** {literal(adventure.goal)}", literal(f"{progress(view)} · {clock}")]
