from engine.events.skirmish import TokensAdded
from engine.model.battle import Troop
from engine.rules.skirmish.rule import Field, Rule, best_attack


class Morale(Rule):
    KEY = "morale"
    does = "Each model that it loses puts one more of its attack tokens in the bag."

    def worth(self, troop: Troop) -> float:
        return 0.3 / (1 + troop.shoot + troop.melee)

    def on_loss(self, field: Field, troop: Troop) -> None:
        if field.battle.in_turn:
            field.emit(TokensAdded(troop.id, [best_attack(troop)], self.name))
