"""Seeded battles on random boards, each event checked against the slow rules."""

import random
from collections import Counter

import pytest

from engine.dice.source import FairDice
from engine.events import skirmish
from engine.rules.skirmish import auto, legal, muster
from engine.rules.skirmish.forecast import Forecast, interval
from engine.rules.skirmish.referee import Referee
from engine.rules.skirmish.scenario import Scenario
from engine.rules.skirmish.scenario_file import built_in
from tests.engine import slow_rules
from tests.opponents import Charge, RandomPlay, Sides, share_won


def random_battle(chance):
    width, height = chance.randint(5, 11), chance.randint(5, 11)
    rows = ["".join(chance.choices(".~*#", [6, 1, 1, 1.5], k=width)) for _ in range(height)]
    troops = [
        {
            "name": f"T{index}",
            "side": "AB"[index % 2],
            "sure_footed": chance.random() < 0.3,
            "move": chance.randint(2, 6),
        }
        | {stat: chance.randint(0, 3) for stat in ("speed", "shoot", "melee", "magic")}
        | {"models": chance.randint(1, 3), "shields": chance.randint(1, 3)}
        for index in range(chance.randint(2, 4))
    ]
    rule = chance.choice(["second", "bank", "rival"])
    return muster.battle_from(Scenario(board=rows, troop=troops, turns=3, magic_rule=rule))


class Watcher:
    def __init__(self, battle):
        self.battle, self.bag, self.acted, self.free, self.count = battle, Counter(), set(), [], 0

    def place(self, model):
        return self.battle.board.places[model.at]

    def enemies(self, model):
        return [self.place(m) for m in self.battle.models.values() if m.shields and m.side != model.side]

    def __call__(self, event):
        battle = self.battle
        self.count += 1
        assert self.count < 20_000, "every battle ends"
        match event:
            case skirmish.TurnBegan():
                assert not self.bag.total()
                stats = ("speed", "shoot", "melee", "magic")
                self.bag = Counter({(t.id, stat): getattr(t, stat) for t in battle.surviving() for stat in stats})
            case skirmish.TokenDrawn():
                assert self.bag[event.troop, event.stat] > 0, "no token is drawn twice"
                self.bag[event.troop, event.stat] -= 1
                self.acted = set()
            case skirmish.Hasted():
                self.acted = set()
            case skirmish.WipedOut():
                self.bag = Counter({token: count for token, count in self.bag.items() if token[0] != event.troop})
            case skirmish.TurnEnded():
                assert not self.bag.total(), "every token is drawn, or leaves with its troop"
                assert not battle.stores
            case skirmish.Moved():
                self.check_move(battle.models[event.model], battle.board.places[event.to])
            case skirmish.Attacked():
                self.check_attack(event, battle.models[event.model], battle.models[event.target])
        event.change(battle)
        squares = [model.at for model in battle.models.values() if model.shields]
        assert len(set(squares)) == len(squares), "no two models share a square"

    def check_acts_once(self, model):
        assert model.shields
        assert model.troop == self.battle.token.troop
        assert model.number not in self.acted
        self.acted.add(model.number)

    def check_move(self, model, to):
        battle, troop, start, enemies = (
            self.battle,
            self.battle.troops[model.troop],
            self.place(model),
            self.enemies(model),
        )
        self.check_acts_once(model)
        within = slow_rules.costs(battle.rows, start, troop.sure_footed, enemies, troop.move)
        assert to in within, "no move overspends"
        taken = {self.place(m) for m in battle.models.values() if m.shields}
        assert {battle.board.places[square] for square in legal.reach(battle, model)} == within.keys() - taken
        left = [e for e in enemies if slow_rules.touches(e, start) and not slow_rules.touches(e, to)]
        assert sorted(attacker for attacker, target in self.free if target == model.number) == sorted(left)
        self.free = []
        if battle.token.kind == "melee":
            assert not any(slow_rules.touches(enemy, start) for enemy in enemies)
            least = min(slow_rules.gap(start, enemy) for enemy in enemies)
            before, after = (slow_rules.costs(battle.rows, at, troop.sure_footed) for at in (start, to))
            assert any(after[e] < before[e] for e in enemies if slow_rules.gap(start, e) == least and e in before)

    def check_attack(self, event, model, target):
        firer, at, troop = self.place(model), self.place(target), self.battle.troops[model.troop]
        assert target.shields
        assert event.shields == target.shields - (event.die >= event.need)
        if event.kind == "free":
            self.free.append((firer, target.number))
        else:
            self.check_acts_once(model)
        if event.kind == "shot":
            assert slow_rules.may_shoot(self.battle.rows, firer, at, self.enemies(model)), "every target is legal"
            assert event.need == min(troop.shoot_on + slow_rules.cover(self.battle.rows, firer, at), 6)
        else:
            assert slow_rules.touches(firer, at)
            assert event.need == troop.melee_on


class Ordered(auto.Wizard):
    def __init__(self, order):
        self.square, self.target = auto.ORDERS[order].square, auto.ORDERS[order].target


@pytest.mark.parametrize("seed", range(60))
def test_whole_battles_keep_the_rules(seed):
    chance = random.Random(seed)
    battle = random_battle(chance)
    players = [None, None, RandomPlay(seed), RandomPlay(seed), Charge(), Ordered("cover"), Ordered("retreat")]
    referee = Referee(battle, FairDice(seed), Watcher(battle), Sides(*chance.sample(players, 2)))
    referee.play("end")
    assert battle.result
    assert battle.turn <= battle.turns


@pytest.mark.parametrize("seed", range(4))
def test_cover_between_every_pair_of_squares_agrees_with_the_slow_way(seed):
    chance = random.Random(seed)
    rows = ["".join(chance.choices(".*#", [8, 1, 1], k=7)) for _ in range(6)]
    board = muster.battle_from(Scenario(board=rows)).board
    for firer in board.standing_room:
        for target in set(board.standing_room) - {firer}:
            assert board.cover(firer, target) == slow_rules.cover(
                tuple(rows), board.places[firer], board.places[target]
            )


def test_a_forecast_repeats_with_its_seed_and_leaves_the_battle_alone():
    battle = muster.battle_from(built_in("ford"))
    before, forecasts = battle.copy(), [Forecast() for _ in range(3)]
    for forecast, seed in zip(forecasts, (5, 5, 6), strict=True):
        for _ in range(10):
            forecast.play_one(battle, seed)
    assert forecasts[0] == forecasts[1] != forecasts[2]
    assert battle == before


def test_the_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_the_automatic_player_beats_random_play():
    assert share_won(muster.battle_from(built_in("crossroads")), RandomPlay(1), 60) > 0.8
