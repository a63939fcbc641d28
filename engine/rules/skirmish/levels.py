"""The bot's three levels. Easy is careless, normal judges the ground, and hard looks ahead at what is in the bag."""

from dataclasses import dataclass, replace

from engine.model.battle import Battle, Level, Model
from engine.rules.skirmish import auto, ground, legal
from engine.rules.skirmish.foresight import Foresight
from engine.rules.skirmish.objectives import goals_of
from engine.rules.skirmish.referee import Tactics

# In the units of a square's worth: for a blow that the enemy could still land, and for each inch nearer to them.
BLOW, FORWARD = 500, 300
# In models' lives: how much better another square must look.
DOUBT = 0.1
# With more models than this, trying squares would take too long.
LARGEST = 24


class Careless:
    """It makes for the objective and no cover, dawdles, and spreads its hits."""

    def square(self, battle: Battle, model: Model, squares: list[int]) -> int:
        dawdles = (len(battle.bag) + model.number) % 3 == 0
        return model.at if dawdles else replace(auto.AUTO, caution=0).square(battle, model, squares)

    def target(self, battle: Battle, model: Model, targets: list[Model]) -> Model:
        return max(targets, key=lambda target: target.shields)


@dataclass(frozen=True, slots=True)
class LookingAhead(auto.Manoeuvre):
    """It counts the enemy's tokens, meets them at the front of an objective, and tries each square there first."""

    def survey(self, battle: Battle, model: Model, options: list[int]) -> ground.Ground:
        usual, enemies = auto.AUTO.survey(battle, model, options), battle.living(1 - model.side)
        worth, troop = list(usual.worth), battle.troops[model.troop]
        fighters = [
            (at, tokens, max(theirs.move, 1))
            for at, theirs in enumerate(battle.troops[enemy.troop] for enemy in enemies)
            if theirs.melee >= troop.melee and (tokens := battle.bag.count((theirs.id, "melee")))
        ]
        for square in options:
            inches = [battle.board.gaps_from(enemy.at)[square] ** 0.5 for enemy in enemies]
            blows = sum(max(tokens - (inches[at] - 1) / move, 0) for at, tokens, move in fighters if inches[at] > 1.5)
            worth[square] -= int(BLOW * blows / len(enemies) + FORWARD * min(inches) * bool(battle.objectives))
        return ground.Ground(worth, usual.best)

    def square(self, battle: Battle, model: Model, squares: list[int]) -> int:
        usual, start, board = auto.Manoeuvre.square(self, battle, model, squares), model.at, battle.board
        zones = (goal.zone(battle) for goal in goals_of(battle) if goal.objective.kind == "hold")
        zone = next((zone for zone in zones if zone >> usual & 1), 0)
        if not zone or len(battle.models) > LARGEST:
            return usual
        foresight, touched, leads = Foresight(battle, model.side), legal.touching(battle, model), {}
        try:
            for model.at in (usual, *(at for at in (start, *squares) if zone >> at & 1 and at != usual)):
                left = (enemy for enemy in touched if not board.around[enemy.at] >> model.at & 1)
                free_hits = sum((7 - battle.troops[enemy.troop].melee_on) / 6 for enemy in left)
                doubt = DOUBT * foresight.unit * (model.at != usual)
                leads[model.at] = foresight.lead({model.number: free_hits}) - doubt
        finally:
            model.at = start
        return max(leads, key=leads.__getitem__)


TACTICS: dict[Level, Tactics] = {"easy": Careless(), "normal": auto.AUTO, "hard": LookingAhead(daring=1, caution=1.4)}
