"""Taking a side, leaving one, and giving up the battle."""

from dataclasses import dataclass, replace

from engine.action import Action
from engine.consent import require_confirmation, require_standing_in
from engine.ids import ChapterId
from engine.refusal import Refusal
from engine.skirmish import naming, session
from engine.skirmish.events import BattleEnded, Mustered, SideChanged
from engine.skirmish.state import Battle, Result
from engine.table import Table


def free_sides(table: Table, battle: Battle) -> list[int]:
    return [i for i, side in enumerate(battle.sides) if not side.bot and not table.filled(side.player)]


@dataclass(frozen=True, slots=True)
class ClaimSide:
    side: str | int | None = None
    chapter: ChapterId | None = None

    def run(self, action: Action) -> None:
        battle = session.open_battle(action.state.game)
        session.require_same(battle, self.chapter)
        free = free_sides(action.table, battle)
        if self.side is None and not free:
            raise Refusal("Both sides are taken. To take over from the bot, name its side.")
        index = naming.find_side(battle, self.side) if isinstance(self.side, str) else self.side
        index = free[0] if index is None else index
        side = battle.sides[index]
        if holder := action.table.filled(side.player):
            raise Refusal(f"{side.name} is played by {action.table.roster[holder].name}.")
        if side.bot:
            # A passer-by must not be able to walk into somebody's solo game.
            session.require_battle_player(action, battle)
        action.begin(battle.chapter)
        action.emit(SideChanged(index, replace(side, player=action.seat, bot=False)))
        action.take_up(side.player)


def leave_battle(action: Action) -> None:
    """Leave the caller's side free to be claimed, and their troops to their sides."""
    battle = action.state.game.battle
    if battle is None or battle.result or action.seat not in action.table.battle_players(battle):
        return
    action.begin(battle.chapter)
    for index, side in enumerate(battle.sides):
        if side.player == action.seat:
            action.emit(SideChanged(index, replace(side, player=None)))
    for troop in battle.mustered():
        if troop.player == action.seat:
            action.emit(Mustered(replace(troop, player=None), [m.copy() for m in battle.models_of(troop.id)]))
    if battle.choice_is_due:
        session.referee_for(action, battle).settle()


@dataclass(frozen=True, slots=True)
class EndBattle:
    abandon: bool = False

    def run(self, action: Action) -> None:
        battle = session.open_battle(action.state.game)
        session.require_battle_player(action, battle)
        own = [index for index, side in enumerate(battle.sides) if side.player == action.seat]
        if len(own) == 1 and battle.turn and not self.abandon:
            if free_sides(action.table, battle):
                question = f"Nobody plays {battle.sides[1 - own[0]].name} now. abandon:True ends this with no winner."
                require_confirmation(action, "concede", question, "Concede anyway")
            result = Result(1 - own[0], "conceded")
        else:
            if battle.turn and (others := action.table.battle_players(battle) - {action.seat}):
                action.require_keeper("abandon a battle that others are playing")
                require_standing_in(action, min(others), "That ends the battle for its other players too.")
            result = Result(None, "abandoned")
        action.begin(battle.chapter)
        action.emit(BattleEnded(result))
