"""The games that a table can play. The rest of the hosting knows them only through this list."""

from engine.model.table import Table
from engine.play.activity import Activity
from engine.play.transaction import Transaction
from engine.rules.scene.activity import Scenes
from engine.rules.skirmish.activity import Skirmish

GAMES: tuple[Activity, ...] = (Scenes(), Skirmish())


def go_on_without_the_absent(tx: Transaction) -> None:
    for game in GAMES:
        game.go_on_without_the_absent(tx)


def is_heavy(table: Table) -> bool:
    return any(game.is_heavy(table.game) for game in GAMES)
