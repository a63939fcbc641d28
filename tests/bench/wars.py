"""Whole wars of three battles, on the engine alone, with the automatic player on both sides."""

import statistics
from dataclasses import replace
from functools import partial

from engine.dice.source import FairDice
from engine.rules.skirmish import muster
from engine.rules.skirmish.forecast import BothOnAuto, play_out
from engine.rules.skirmish.war import fronts
from tests.bench.decisions import in_parallel
from tests.bench.report import report

WARS = 200


def _war(respite, seed):
    """The first side's share of the war, and whether it lost the first battle."""
    (scenario, war), dice = fronts.opening(seed, seed % len(fronts.OPENINGS), 3), FairDice(seed)
    while True:
        battle = play_out(replace(muster.battle_from(scenario), war=war), dice, BothOnAuto())[0]
        if war.is_last:
            return {0: 1, 1: 0, None: 0.5}[fronts.victor(battle)], war.winners[0] == 1
        battle.war = replace(war, respites=(respite, None))
        scenario, war = fronts.following(battle)


async def wars():
    played = {each: in_parallel(partial(_war, each), range(WARS)) for each in (None, "recruit", "heal", "train")}
    won = {each: statistics.mean(share for share, _ in results) for each, results in played.items()}
    report(f"Wars won against `normal`, of {WARS}", f"{won[None]:.0%}", "40–60%", 0.4 <= won.pop(None) <= 0.6)
    behind = [share for share, lost_first in played[None] if lost_first]
    found = f"{statistics.mean(behind):.0%} of {len(behind)}"
    report("The same, after losing the first battle", found, "20%", statistics.mean(behind) >= 0.2)
    found = ", ".join(f"{respite} {share:.0%}" for respite, share in won.items())
    report("Wars won by always making one choice", found, "65% at most", max(won.values()) <= 0.65)
