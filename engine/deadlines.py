"""Playing on for someone who has not answered in time."""

from dataclasses import dataclass

from engine import limits
from engine.action import Action, MayBeLong
from engine.event import DeadlineMissed
from engine.group import DAY
from engine.refusal import Stale
from engine.scene import rounds
from engine.scene.events import Left, Passed
from engine.skirmish import answers, auto, legal, planning, session
from engine.skirmish.prompts import awaited_in_battle
from engine.skirmish.state import Battle
from engine.waiting import HOUR

# This many in a row mark a player away.
MISSES = 2


def _has_played_elsewhere(action: Action) -> bool:
    """Since the first of these deadlines began to run."""
    player = action.player
    turn = action.journal.entry(player.turn) if player.turn > player.turn_here else None
    return bool(turn and turn.at > action.now - MISSES * action.state.settings.deadline * HOUR)


@dataclass(frozen=True, slots=True)
class MissDeadline(MayBeLong):
    """The bot runs this in the late player's name."""

    def run(self, action: Action) -> None:
        player, game = action.player, action.state.game
        action.is_unattended = True
        missed = DeadlineMissed(action.seat, action.state.settings.deadline)
        scene_is_due, battle_is_due = (0 < due <= action.now for due in (player.scene_due, player.battle_due))
        if not (scene_is_due or battle_is_due):
            raise Stale("No deadline has passed.")
        theirs = [c for c in rounds.owed(game) if action.table.plays_character(c) == action.seat]
        # A keeper who is only awaited for the unowned has missed no turn of their own.
        action.update_player(missed=player.missed + bool(battle_is_due or theirs))
        # Someone who has played on in another thread is not away. They have only left this scene behind.
        has_moved_on = action.player.missed >= MISSES and _has_played_elsewhere(action)
        if action.player.missed >= MISSES:
            action.update_player(missed=0, away_until=0 if has_moved_on else action.now + limits.AWAY_DAYS * DAY)
        if scene_is_due and game.scene:
            action.begin(game.scene.chapter)
            action.emit(missed)
            for character in theirs:
                id, name = character.id, character.name
                action.emit(Left(id, name) if has_moved_on else Passed(game.scene.round, id, name))
            if not any(map(action.table.plays_character, rounds.awaited(action.table, action.now))):
                rounds.next_round(action)
        if battle_is_due and game.battle:
            self._answer_for_them(action, game.battle, missed)
        rounds.go_on_without_caller(action)
        answers.go_on_without_the_absent(action)

    def _answer_for_them(self, action: Action, battle: Battle, missed: DeadlineMissed) -> None:
        """Each choice in a row that is theirs, but not into the next turn, so that one miss cannot lose a battle."""
        action.begin(battle.chapter)
        action.emit(missed)
        if battle.pace == "planned":
            planning.seal(action, battle)
            return
        referee, turn = session.referee_for(action, battle), battle.turn
        while (
            battle.turn == turn and (awaited := awaited_in_battle(action.table, battle)) and awaited[0] == action.seat
        ):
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
