from engine.model.battle import Battle, Troop
from engine.rules.skirmish.rule import Rule


class Stealth(Rule):
    KEY, SPELLED = "stealth", "stealthy?"
    does = "Shots at it need 1 more while it has a speed token in the bag."

    def worth(self, troop: Troop) -> float:
        return 0.15 * troop.speed / (troop.speed + 1)

    def harder_to_shoot(self, battle: Battle, troop: Troop) -> int:
        return int((troop.id, "speed") in battle.bag)
