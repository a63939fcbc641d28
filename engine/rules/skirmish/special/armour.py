from math import log

from engine.model.battle import Troop
from engine.rules.skirmish.rule import Rule


class Armour(Rule):
    KEY, SPELLED, VALUES, USUAL = "armour", "armou?r", range(2, 7), 5
    does = "The roll that stops a hit on it."

    @property
    def name(self) -> str:
        return f"armour {self.value}+"

    def worth(self, troop: Troop) -> float:
        return log(6 / (self.value - 1)) / 2

    @property
    def save(self) -> int:
        return self.value
