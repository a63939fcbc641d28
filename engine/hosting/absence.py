"""Being away, so that the table plays on without waiting."""

from dataclasses import dataclass

from engine.base import limits
from engine.base.refusal import Refusal
from engine.model.table import Person
from engine.play.consent import AS_KEEPER, require_confirmation
from engine.play.transaction import MayBeLong, Transaction
from engine.rules.scene import rounds
from engine.rules.skirmish import answers
from engine.rules.skirmish.session import rivals

DAY = 86_400


@dataclass(frozen=True, slots=True)
class Away(MayBeLong):
    days: int
    # Someone else, whom a keeper marks away or back.
    player: Person | None = None

    def run(self, tx: Transaction) -> None:
        limits.within("The days", self.days, 0, limits.AWAY_DAYS)
        seat = tx.table.seat_of((self.player or tx.caller).user)
        if self.player and seat != tx.seat:
            tx.require_keeper("mark someone else away")
            if not tx.table.takes_part(seat):
                raise Refusal(f"{self.player.name} does not play at this table, so it never waits for them.")
            battle = tx.state.game.battle
            is_playing = battle and not battle.result and tx.seat in tx.table.battle_players(battle)
            if self.days and battle and is_playing and seat in rivals(tx.table, battle, tx.seat):
                question = f"The bot would then play {self.player.name}’s side against you, starting now."
                require_confirmation(tx, AS_KEEPER, question, "Mark them away")
        elif not tx.table.takes_part(seat):
            raise Refusal("You don't play at this table, so it never waits for you. /waiting lists those that do.")
        assert seat
        tx.update_seat(seat, away_until=tx.now + self.days * DAY if self.days else 0, missed=0)
        if self.days:
            rounds.go_on_without_caller(tx)
        answers.go_on_without_the_absent(tx)
