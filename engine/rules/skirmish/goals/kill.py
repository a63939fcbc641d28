from engine.model.battle import Battle, Model, Troop
from engine.rules.skirmish.goals.goal import Goal, Mark


class Kill(Goal):
    """One side's kill is the other's guard."""

    def _troop(self, battle: Battle) -> Troop | None:
        """The troop that was named, or its side's smallest if a warband has taken its place."""
        # One that is taken out once the battle has begun keeps its models, and counts as killed.
        own = [
            each for each in battle.troops.values() if each.side == self.objective.side and battle.models_of(each.id)
        ]
        return min(
            own, key=lambda each: (each.id != self.objective.troop, len(battle.models_of(each.id))), default=None
        )

    def _name(self, battle: Battle) -> str:
        return (self._troop(battle) or battle.sides[self.objective.side]).name

    def words(self, battle: Battle) -> str:
        guard, hunter = (battle.sides[side].name for side in (self.objective.side, 1 - self.objective.side))
        return f"{hunter} scores {self.objective.points} for killing {self._name(battle)}. If that fails, {guard} does."

    def scored(self, battle: Battle, side: int) -> str:
        return f"for {'guarding' if side == self.objective.side else 'killing'} {self._name(battle)}"

    def marks(self, battle: Battle) -> list[Mark]:
        return [Mark("crown", model.at) for model in self.quarry(battle)]

    def points(self, battle: Battle, is_over: bool) -> tuple[int, int]:
        troop = self._troop(battle)
        lives = bool(troop and any(model.is_alive for model in battle.models_of(troop.id)))
        guard, hunter = (self.objective.points * each for each in (lives and is_over, not lives))
        return (hunter, guard) if self.objective.side else (guard, hunter)

    def quarry(self, battle: Battle) -> list[Model]:
        return battle.living_in(troop.id) if (troop := self._troop(battle)) else []
