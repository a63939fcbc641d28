"""Playing on for someone who has not answered in time."""

from dataclasses import dataclass

from engine.base import limits
from engine.base.refusal import Stale
from engine.events.scene import Left, Passed
from engine.events.table import DeadlineMissed
from engine.hosting.absence import DAY
from engine.hosting.waiting import HOUR
from engine.model.battle import Battle
from engine.play.transaction import MayBeLong, Transaction
from engine.rules.scene import rounds
from engine.rules.skirmish import answers, auto, legal, planning, session
from engine.rules.skirmish.prompts import awaited_in_battle

# This many in a row mark a player away.
MISSES = 2


def _has_played_elsewhere(tx: Transaction) -> bool:
    """Since the first of these deadlines began to run."""
    player = tx.player
    turn = tx.journal.entry(player.turn) if player.turn > player.turn_here else None
    return bool(turn and turn.at > tx.now - MISSES * tx.state.settings.deadline * HOUR)


@dataclass(frozen=True, slots=True)
class MissDeadline(MayBeLong):
    """The bot runs this in the late player's name."""

    def run(self, tx: Transaction) -> None:
        player, game = tx.player, tx.state.game
        tx.is_unattended = True
        missed = DeadlineMissed(tx.seat, tx.state.settings.deadline)
        scene_is_due, battle_is_due = (0 < due <= tx.now for due in (player.scene_due, player.battle_due))
        if not (scene_is_due or battle_is_due):
            raise Stale("No deadline has passed.")
        theirs = [c for c in rounds.owed(game) if tx.table.plays_character(c) == tx.seat]
        # A keeper who is only awaited for the unowned has missed no turn of their own.
        tx.update_player(missed=player.missed + bool(battle_is_due or theirs))
        # Someone who has played on in another thread is not away. They have only left this scene behind.
        has_moved_on = tx.player.missed >= MISSES and _has_played_elsewhere(tx)
        if tx.player.missed >= MISSES:
            tx.update_player(missed=0, away_until=0 if has_moved_on else tx.now + limits.AWAY_DAYS * DAY)
        if scene_is_due and game.scene:
            tx.begin(game.scene.chapter)
            tx.emit(missed)
            for character in theirs:
                id, name = character.id, character.name
                tx.emit(Left(id, name) if has_moved_on else Passed(game.scene.round, id, name))
            if not any(map(tx.table.plays_character, rounds.awaited(tx.table, tx.now))):
                rounds.next_round(tx)
        if battle_is_due and game.battle:
            self._answer_for_them(tx, game.battle, missed)
        rounds.go_on_without_caller(tx)
        answers.go_on_without_the_absent(tx)

    def _answer_for_them(self, tx: Transaction, battle: Battle, missed: DeadlineMissed) -> None:
        """Each choice in a row that is theirs, but not into the next turn, so that one miss cannot lose a battle."""
        tx.begin(battle.chapter)
        tx.emit(missed)
        if battle.pace == "planned":
            planning.seal(tx, battle)
            return
        referee, turn = session.referee_for(tx, battle), battle.turn
        while battle.turn == turn and (awaited := awaited_in_battle(tx.table, battle)) and awaited[0] == tx.seat:
            if battle.paused_for is not None:
                referee.play("token")
            elif battle.declaration:
                referee.declare_by(auto.WIZARD)
            elif battle.rows:
                referee.answer(auto.AUTO, legal.still_to_act(battle))
            else:
                # The bot cannot see a tabletop.
                referee.spend_token()
            referee.settle()
            if battle.pace == "auto" and not (battle.choice_is_due or battle.result or battle.paused_for is not None):
                referee.play("end")
