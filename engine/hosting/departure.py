"""Leaving a table for good, so that it does not go on waiting."""

from dataclasses import dataclass

from engine.events.scene import Left
from engine.model.scene import Character
from engine.model.table import Table
from engine.play.transaction import MayBeLong, Transaction
from engine.rules.scene import rounds


def left_behind(table: Table, seat: int | None) -> list[Character]:
    """A seat's characters on stage, if there is anyone else to wait for them."""
    has_company = any(table.takes_part(other) for other in table.roster if other != seat)
    return [each for each in table.game.on_stage() if has_company and seat and each.owner == seat]


@dataclass(frozen=True, slots=True)
class Depart(MayBeLong):
    """The bot runs this in a player's name, just before their seat is emptied."""

    def run(self, tx: Transaction) -> None:
        tx.is_unattended = True
        if (scene := tx.state.game.scene) and (theirs := left_behind(tx.table, tx.seat)):
            tx.begin(scene.chapter)
            for character in theirs:
                tx.emit(Left(character.id, character.name))
            rounds.end_round_if_over(tx)
