"""The bot's three levels. Easy is careless, normal judges each move, and hard plays the battle out in its head."""

import zlib
from dataclasses import dataclass, replace

from engine.dice.source import FairDice
from engine.events.skirmish import StanceTaken
from engine.model.battle import Battle, Model, Stance, Troop
from engine.rules.skirmish import auto
from engine.rules.skirmish.forecast import Rehearsal
from engine.rules.skirmish.referee import Referee, Tactics, Wizardry, share_alive

# In tokens times living models: about two thirds of a second. It is not a time, so that a seed repeats.
THOUGHT = 45_000
# A win counts 1, and these tell close wins and losses apart.
PER_SHARE, PER_POINT = 0.5, 0.04

STANCES: dict[Stance, Tactics] = {
    "steady": auto.AUTO,
    "wary": replace(auto.AUTO, daring=0.6, caution=4, is_patient=True),
    "bold": replace(auto.AUTO, daring=2, caution=0.5, commitment="all"),
    "massed": replace(auto.AUTO, commitment="massed", is_patient=True),
    "fighting": replace(auto.AUTO, commitment="none"),
    "charging": auto.Advance(),
    "still": auto.Hold(),
}


@dataclass(frozen=True, slots=True)
class Careless:
    """It makes for the objective and no cover, dawdles, and spreads its hits."""

    def square(self, battle: Battle, model: Model, squares: list[int]) -> int:
        dawdles = (len(battle.bag) + model.number) % 3 == 0
        return model.at if dawdles else replace(auto.AUTO, caution=0).square(battle, model, squares)

    def target(self, battle: Battle, model: Model, targets: list[Model]) -> Model:
        return max(targets, key=lambda target: target.shields)


def tactics_for(battle: Battle, side: int) -> Tactics:
    return Careless() if battle.sides[side].level == "easy" else STANCES[battle.stances.get(side, "steady")]


@dataclass(frozen=True, slots=True)
class _Imagined:
    """One side keeps to a stance, against an enemy who plays as the bot would."""

    side: int
    stance: Stance
    battle: Battle
    turn: int

    def tactics(self, troop: Troop) -> Tactics:
        return STANCES[self.stance] if troop.side == self.side and self.battle.turn == self.turn else auto.AUTO

    def wizardry(self, side: int, caster: Troop | None) -> Wizardry:
        return auto.WIZARD


def _outcome(battle: Battle, side: int) -> float:
    assert battle.result
    won = 0.5 if battle.result.winner is None else battle.result.winner == side
    shares = float(share_alive(battle, side) - share_alive(battle, 1 - side))
    return won + PER_SHARE * shares + PER_POINT * (battle.score[side] - battle.score[1 - side])


def _imagine(start: Battle, side: int, stance: Stance, seed: int, effort: int) -> tuple[float | None, int]:
    """How one battle goes, unless that takes too much effort, and the effort that is left."""
    rehearsal = Rehearsal(battle := start.copy(), FairDice(seed))
    referee = rehearsal.referee(_Imagined(side, stance, battle, start.turn))
    while not battle.result and effort > 0:
        referee.play("token")
        effort -= sum(bool(model.shields) for model in battle.models.values())
    return _outcome(battle, side) if battle.result else None, effort


def best_stance(battle: Battle, side: int) -> Stance:
    """Each round halves the stances. Its dice are its own and come from the position, and it reads no plan."""
    seed = zlib.crc32(repr((battle.turn, [model.at for model in battle.models.values()])).encode())
    totals = {stance: 0.0 for stance in STANCES if battle.objectives or stance not in ("massed", "fighting")}
    for kept in (4, 2, 1):
        effort = THOUGHT // 3
        while effort > 0:
            seed, outcomes = seed + 1, {}
            for stance in totals:
                outcomes[stance], effort = _imagine(battle, side, stance, seed, effort)
            if None not in outcomes.values():
                totals = {stance: total + (outcomes[stance] or 0) for stance, total in totals.items()}
        totals = {stance: totals[stance] for stance in sorted(totals, key=totals.__getitem__, reverse=True)[:kept]}
    return next(iter(totals))


def thinking_sides(battle: Battle) -> list[int]:
    return [at for at, side in enumerate(battle.sides) if side.bot and side.level == "hard" and battle.rows]


def looking_ahead(referee: Referee) -> Referee:
    """Have each hard side choose its stance as a turn begins."""

    def choose() -> None:
        for side in thinking_sides(referee.battle):
            referee.emit(StanceTaken(side, best_stance(referee.battle, side)))

    referee.as_turn_begins = choose
    return referee
