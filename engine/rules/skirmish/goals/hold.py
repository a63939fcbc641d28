from engine.base.ids import SquareSet
from engine.events.skirmish import Scored
from engine.model.battle import Battle
from engine.model.board import members
from engine.rules.skirmish.goals.goal import Asked, Goal, Mark, about, either_side, holder
from engine.rules.skirmish.rule import Emit


class Hold(Goal):
    def words(self, battle: Battle) -> str:
        how = f"the side with more models on or beside a flag scores {self.objective.points}"
        return f"Hold {self.places(battle)}: at each turn's end, {how}."

    def scored(self, battle: Battle, side: int) -> str:
        return f"for holding {self.place(battle)}"

    def marks(self, battle: Battle) -> list[Mark]:
        zone = self.zone(battle)
        side = holder(battle, zone)
        return [*(Mark("zone", square, side) for square in members(zone)), Mark("flag", self.objective.at, side)]

    def is_settled(self, battle: Battle) -> bool:
        return False

    def at_turn_end(self, battle: Battle, emit: Emit) -> None:
        if (side := holder(battle, self.zone(battle))) is not None:
            emit(Scored(self.index, side, self.objective.points))

    def asked(self, battle: Battle) -> Asked:
        return Asked(f"Who has more models within an inch of {self.place(battle)}?", either_side(battle, "Neither"))

    def answer(self, battle: Battle, value: int, emit: Emit) -> bool:
        emit(Scored(self.index, value - 1, self.objective.points))
        return False

    def zone(self, battle: Battle) -> SquareSet:
        return about(battle, self.objective.at)
