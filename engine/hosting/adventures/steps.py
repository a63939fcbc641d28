"""Where an adventure stands, worked out from the cast and the clock so that any other command may change those."""

from typing import Literal

from engine.hosting.adventures.sizes import Party
from engine.model.adventure import Adventure, Counted, Ending
from engine.model.scene import Character
from engine.model.state import Game
from engine.model.table import Table
from engine.model.track import Track

# What the players are to do next: write a line, pay for one, answer for the threat, leave an obstacle that they have
# overcome, try again, choose whether to rest, choose a scene, write the epilogue, or nothing.
Step = Literal["line", "price", "threat", "won", "beaten", "rest", "opening", "epilogue", "over"]


def here(table: Table) -> Adventure | None:
    """Gives the adventure that is played in this place, if there is one."""
    adventure = table.game.adventure
    is_elsewhere = adventure and table.state.campaign and adventure.place != table.state.place
    return None if is_elsewhere else adventure


def threat_of(game: Game) -> Track:
    assert game.adventure
    return game.tracks[game.adventure.threat]


def obstacle_of(game: Game) -> Character | None:
    """Gives the obstacle while it stands. One that has been taken out of the scene is as good as overcome."""
    wanted = game.adventure.obstacle if game.adventure else 0
    found = game.cast[wanted] if game.scene and wanted in game.scene.stage else None
    return found if found and not found.is_out else None


def is_overcome(game: Game) -> bool:
    """Says whether the open scene had an obstacle, and has it no longer."""
    return bool(game.adventure and game.adventure.obstacle) and obstacle_of(game) is None


def heroes(game: Game) -> list[Character]:
    return [each for each in game.on_stage() if each.role == "protagonist"] if game.scene else game.party()


def unpaid_reads(game: Game) -> list[Counted]:
    """Lists the reads whose price has yet to be paid, the latest last."""
    unpaid = [each for each in game.adventure.reads if each.owes] if game.adventure else []
    present = game.scene.stage if game.scene else ()
    return [each for each in unpaid if each.character in present]


def ways_to_pay(game: Game, read: Counted) -> list[Literal["res", "threat"]]:
    ways: list[Literal["res", "threat"]] = []
    if not game.cast[read.character].is_out:
        ways.append("res")
    if not threat_of(game).is_full:
        ways.append("threat")
    return ways


def can_rest(game: Game) -> bool:
    """Says whether a rest would do any good, and leave the clock short of full."""
    threat = threat_of(game)
    is_anyone_hurt = any(each.res < each.max_res for each in heroes(game))
    return is_anyone_hurt and threat.value + Party.of(heroes(game)).rest < threat.size


def is_finale_next(game: Game) -> bool:
    assert game.adventure
    return game.adventure.scenes + 1 >= game.adventure.length or threat_of(game).is_full


def ending_now(game: Game) -> Ending:
    """Says how the finale would come out if it ended as it stands."""
    if obstacle_of(game):
        return "defeat"
    return "costly" if threat_of(game).is_full else "triumph"


def _are_all_out(table: Table, now: int) -> bool:
    party = heroes(table.game)
    present = [each for each in party if not table.is_away(table.plays_character(each), now)] or party
    return bool(present) and all(each.is_out for each in present)


def step_of(table: Table, now: int) -> Step | None:
    """Says what an adventure waits for. None where there is none, and while its scene is on the map."""
    game = table.game
    adventure = here(table)
    if adventure is None or game.fight:
        return None
    if adventure.ending:
        return "over"
    # An earlier price does not hold up the others. Its player is asked before their next line.
    latest = adventure.reads[-1] if adventure.reads else None
    if latest in unpaid_reads(game) and latest and ways_to_pay(game, latest):
        return "price"
    if adventure.question:
        return "threat"
    if not adventure.obstacle:
        return "rest" if adventure.may_rest and can_rest(game) else "opening"
    if obstacle_of(game) is None:
        return "epilogue" if adventure.is_finale else "won"
    if _are_all_out(table, now):
        return "epilogue" if adventure.is_finale else "beaten"
    return "line"
