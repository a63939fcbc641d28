from engine.model.battle import Troop
from engine.model.board import OPEN, ROUGH
from engine.rules.skirmish.rule import Rule, melee_share


class SureFooted(Rule):
    KEY, SPELLED = "sure_footed", "sure[ _-]?footed"
    does = "Rough ground doesn't slow it."

    def worth(self, troop: Troop) -> float:
        return 0.03 * melee_share(troop)

    def footing(self, row: str) -> str:
        return row.replace(ROUGH, OPEN)
