"""Giving up a turn, in whichever game is waiting."""

from dataclasses import dataclass

from engine.base.refusal import Question, Reading, Stale
from engine.play.transaction import MayBeLong, Transaction
from engine.rules.scene import rounds
from engine.rules.skirmish import answers, planning
from engine.rules.skirmish.prompts import choosing_seat


@dataclass(frozen=True, slots=True)
class Pass(MayBeLong):
    """Give up a line or a token. Someone who is in both games is asked which, unless only the token is theirs."""

    who: str | None = None

    def run(self, tx: Transaction) -> None:
        table, battle = tx.table, tx.state.game.battle
        if self.who is not None or not battle or battle.result:
            rounds.PassLine(self.who).run(tx)
            return
        has_token = choosing_seat(table, battle) == tx.seat
        if battle.pace == "planned" and not rounds.passes_for(tx):
            # With nothing new to say, the last plan stands.
            planning.Plan().run(tx)
            return
        owed = rounds.passes_for(tx)
        if not table.game.scene or (has_token and not owed):
            answers.GiveUp().run(tx)
        elif owed and tx.seat in table.battle_players(battle):
            line = Reading("Pass my line", rounds.PassLine())
            if has_token:
                token = Reading("Pass in the battle", answers.GiveUp(battle.revision))
                raise Question("Both the scene and the battle are waiting for you. Which do you pass?", [line, token])
            raise Question("The battle is not waiting for you. Give up your line in the scene instead?", [line])
        else:
            rounds.PassLine().run(tx)


@dataclass(frozen=True, slots=True)
class PassWhenReminded(MayBeLong):
    """The reminder's button. It passes only the wait that the reminder was about."""

    seen: int

    def run(self, tx: Transaction) -> None:
        if not tx.player.awaited_since:
            raise Stale("This table is not waiting for you.")
        if tx.player.last > self.seen:
            raise Stale("You have played since this reminder. Use /pass to pass now.")
        Pass().run(tx)
