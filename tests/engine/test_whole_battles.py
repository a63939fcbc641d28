"""Seeded battles on random boards, each event checked against the slow rules."""

import os
import random
import zlib
from collections import Counter

import pytest

from engine.dice.source import FairDice
from engine.events import skirmish
from engine.rules.skirmish import auto, legal, muster
from engine.rules.skirmish.forecast import BothOnAuto, Forecast, interval, play_out
from engine.rules.skirmish.referee import Referee
from engine.rules.skirmish.rulebook import RULES
from engine.rules.skirmish.scenario import Scenario
from engine.rules.skirmish.scenario_file import built_in
from tests.engine import slow_rules
from tests.engine.slow_goals import Scorer
from tests.opponents import Charge, RandomPlay, Sides, share_won


def random_rules(chance):
    numbers = {"range": chance.randint(2, 6), "armour": chance.randint(3, 6)}
    return {key: numbers.get(key, True) for key in chance.sample(sorted(RULES), 3)}


def random_objective(chance, kind, rows, troops):
    free = [f"{'ABCDEFGHIJK'[x]}{y + 1}" for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"]
    troop, edge = chance.choice(troops), chance.choice(["top", "bottom", "left", "right"])
    whose = {"troop": troop["name"]} if kind == "kill" or chance.random() < 0.5 else {"side": troop["side"]}
    own = {"escape": whose | {"edge": edge}, "kill": whose}.get(kind, {"at": [chance.choice(free)]})
    return own | {"kind": kind, "points": chance.randint(1, 3)}


def random_battle(chance, is_special=False):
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
    kinds = chance.sample(["hold", "escape", "kill", "carry"], chance.randint(0, 3)) if is_special else []
    troops = [troop | random_rules(chance) for troop in troops] if is_special else troops
    aims = [random_objective(chance, kind, rows, troops) for kind in kinds]
    return muster.battle_from(Scenario(board=rows, troop=troops, turns=3, magic_rule=rule, objective=aims))


class Watcher:
    def __init__(self, battle):
        self.battle, self.bag, self.acted, self.free, self.count = battle, Counter(), set(), [], 0
        self.scorer, self.seen, self.waiting, self.is_scored = Scorer(battle), set(), set(), False
        # What the special rules owe: tokens for the bag, and a charging model's blow.
        self.owed, self.charging, self.is_deploying = Counter(), None, False

    def rules(self, troop):
        return dict(self.battle.troops[troop].rules)

    def best_attack(self, troop):
        return troop.id, sorted(("melee", "shoot", "magic"), key=lambda stat: -getattr(troop, stat))[0]

    def check_deployment(self):
        battle, self.is_deploying = self.battle, False
        for troop in battle.mustered():
            is_alone = all(model.troop == troop.id for model in battle.living(troop.side))
            if "reserves" in self.rules(troop.id):
                assert not battle.living_in(troop.id) or battle.turn > 1 or is_alone, "reserves miss the first turn"
            others = [each for each in battle.surviving(troop.side) if each != troop]
            if "leader" in self.rules(troop.id) and battle.living_in(troop.id) and others:
                self.owed[self.best_attack(min(others, key=lambda each: -len(battle.living_in(each.id))))] += 1
        assert battle.turn == 1 or not self.waiting, "reserves arrive in the second"

    def check_wound(self, event, target, is_hit):
        armour = self.rules(target.troop).get("armour")
        assert bool(event.save) == bool(armour and is_hit)
        assert event.shields == target.shields - (is_hit and not (armour and event.save.die >= armour))
        if not event.shields and "morale" in self.rules(target.troop) and len(self.battle.living_in(target.troop)) > 1:
            self.owed[self.best_attack(self.battle.troops[target.troop])] += 1

    def check_extras(self, event):
        battle, kind = self.battle, event.type
        if self.is_deploying and kind not in ("went_off", "arrived", "tokens_added"):
            self.check_deployment()
        if kind in ("token_drawn", "token_spent", "turn_ended"):
            assert not any(self.owed.values()) and not self.charging, "every rule acts when it should, and only then"
            assert {m.number for m in battle.models.values() if m.off == "escaped"} == self.scorer.escaped
        is_last = not (self.bag.total() or battle.token or battle.stores) and battle.in_turn
        is_held = kind == "scored" and battle.objectives[event.objective].kind == "hold"
        if is_last and not self.is_scored and (is_held or kind in ("picked_up", "turn_ended")):
            self.scorer.turn_ends()
            self.is_scored = True
        match event:
            case skirmish.TurnBegan():
                self.is_deploying, self.is_scored = True, False
            case skirmish.TokensAdded():
                self.bag.update((event.troop, stat) for stat in event.stats)
                self.owed.subtract((event.troop, stat) for stat in event.stats)
            case skirmish.WentOff():
                model = battle.models[event.model]
                self.waiting |= {model.number} if event.off == "reserve" else set()
                if battle.living_in(model.troop) == [model]:
                    self.bag = Counter({token: count for token, count in self.bag.items() if token[0] != model.troop})
            case skirmish.Arrived():
                model, at = battle.models[event.model], battle.board.places[event.at]
                assert not any(slow_rules.touches(at, enemy) for enemy in self.enemies(model))
                self.waiting.remove(model.number)
                if not battle.living_in(model.troop):
                    stats = ("speed", "shoot", "melee", "magic")
                    self.owed.update({(model.troop, s): getattr(battle.troops[model.troop], s) for s in stats})
            case skirmish.OutOfRange():
                for model in legal.still_to_act(battle):
                    nearest = min(slow_rules.gap(self.place(model), enemy) for enemy in self.enemies(model))
                    assert nearest > self.rules(model.troop)["range"] ** 2
            case skirmish.Bolted():
                self.check_wound(event, battle.models[event.target], True)
            case skirmish.TurnEnded():
                assert battle.score == self.scorer.score(self.waiting, False)
            case skirmish.BattleEnded() if event.result.ending != "wiped_out":
                is_over = not (battle.living(0) and battle.living(1) and (battle.in_turn or battle.turn < battle.turns))
                first, second = self.scorer.score(self.waiting, is_over)
                assert battle.score == (first, second) and (event.result.ending == "points") == (first != second)
                assert first == second or event.result.winner == (second > first)
        save = getattr(event, "save", None)
        by = getattr(event, "by", ())
        self.seen |= {kind, *([by] if isinstance(by, str) else by), *(["armour"] if save else [])}
        self.seen |= {battle.objectives[event.objective].kind} if kind == "scored" else set()

    def place(self, model):
        return self.battle.board.places[model.at]

    def enemies(self, model):
        return [self.place(m) for m in self.battle.models.values() if m.shields and m.side != model.side]

    def __call__(self, event):
        battle = self.battle
        self.count += 1
        assert self.count < 20_000, "every battle ends"
        self.check_extras(event)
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
        if isinstance(event, skirmish.Moved):
            self.scorer.moved(battle.models[event.model])
            self.charging = None if event.model in self.scorer.escaped else self.charging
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
        flies, inches = "fly" in self.rules(troop.id), self.scorer.inches(model, troop.move)
        within = slow_rules.costs(battle.rows, start, troop.sure_footed, enemies, inches, flies)
        within = {(x, y): cost for (x, y), cost in within.items() if battle.rows[y][x] != "#"}
        was_touching, is_touching = (any(slow_rules.touches(enemy, at) for enemy in enemies) for at in (start, to))
        self.charging = model if "charge" in self.rules(troop.id) and is_touching and not was_touching else None
        assert to in within, "no move overspends"
        taken = {self.place(m) for m in battle.models.values() if m.shields}
        assert {battle.board.places[square] for square in legal.reach(battle, model)} == within.keys() - taken
        left = [e for e in enemies if slow_rules.touches(e, start) and not slow_rules.touches(e, to)]
        assert sorted(attacker for attacker, target in self.free if target == model.number) == sorted(left)
        self.free = []
        if battle.token.kind == "melee" and to != start:
            assert not any(slow_rules.touches(enemy, start) for enemy in enemies)
            least = min(slow_rules.gap(start, enemy) for enemy in enemies)
            before, after = (slow_rules.costs(battle.rows, at, troop.sure_footed, flies=flies) for at in (start, to))
            assert any(after[e] < before[e] for e in enemies if slow_rules.gap(start, e) == least and e in before)

    def check_attack(self, event, model, target):
        firer, at, troop = self.place(model), self.place(target), self.battle.troops[model.troop]
        assert target.shields
        self.check_wound(event, target, event.die >= event.need)
        if event.by == ("charge",):
            assert model is self.charging
            self.charging = None
        elif event.kind == "free":
            self.free.append((firer, target.number))
        else:
            self.check_acts_once(model)
        if event.kind == "shot":
            furthest = self.rules(troop.id).get("range", 99)
            assert slow_rules.may_shoot(self.battle.rows, firer, at, self.enemies(model), furthest), (
                "every target is legal"
            )
            is_hidden = "stealth" in self.rules(target.troop) and self.bag[target.troop, "speed"] > 0
            assert event.need == min(troop.shoot_on + slow_rules.cover(self.battle.rows, firer, at) + is_hidden, 6)
        else:
            assert slow_rules.touches(firer, at)
            assert event.need == troop.melee_on


class Ordered(auto.Wizard):
    def __init__(self, order):
        self.square, self.target = auto.ORDERS[order].square, auto.ORDERS[order].target


def watched(seed, is_special):
    chance = random.Random(seed)
    watcher = Watcher(battle := random_battle(chance, is_special))
    players = [None, None, RandomPlay(seed), RandomPlay(seed), Charge(), Ordered("cover"), Ordered("retreat")]
    Referee(battle, FairDice(seed), watcher, Sides(*chance.sample(players, 2))).play("end")
    assert battle.result and battle.turn <= battle.turns
    return watcher.seen


@pytest.mark.parametrize("seed", range(40))
def test_whole_battles_keep_the_rules(seed):
    assert "token_drawn" in watched(seed, False)


def test_battles_that_mix_special_rules_and_objectives_keep_them_all():
    seen = set().union(*(watched(seed, True) for seed in range(60 * int(os.environ.get("FUZZ", 1)))))
    assert seen >= {"hold", "escape", "kill", "carry", "out_of_range", *RULES} - {"range", "fly", "sure_footed"}


@pytest.mark.parametrize(
    ("name", "digest"),
    [("ford", "b260a6c0"), ("crossroads", "65bde8eb"), ("stockade", "e0b23210"), ("stones", "393572cd")],
)
def test_battles_with_no_new_rule_end_as_they_did_in_the_second_release(name, digest):
    ends = [play_out(muster.battle_from(built_in(name)), FairDice(seed), BothOnAuto()) for seed in range(8)]
    told = [(tokens, end.result.winner, [(m.at, m.shields) for m in end.models.values()]) for end, tokens in ends]
    assert f"{zlib.crc32(repr(told).encode()):08x}" == digest


@pytest.mark.parametrize(
    ("shooter", "target", "chance"),
    [
        ({}, {}, 1 / 2),
        ({}, {"armour": 5}, 1 / 2 * 4 / 6),
        ({"range": 3}, {}, 1 / 2),
        ({"range": 2}, {}, 0),
        # The shot comes before the target's one speed token half of the time.
        ({}, {"stealth": True, "speed": 1}, (1 / 3 + 1 / 2) / 2),
        ({"shoot": 0, "melee": 1, "move": 4}, {}, 0),
        ({"shoot": 0, "melee": 1, "move": 4, "charge": True}, {}, 1 / 2),
    ],
)
def test_a_small_duels_forecast_is_the_chance_worked_out_by_hand(shooter, target, chance):
    still = {"models": 1, "speed": 0, "shoot": 0, "melee": 0, "shields": 1, "move": 0}
    troops = [still | {"name": "A", "side": "A", "at": "A1", "shoot": 1} | shooter]
    troops += [still | {"name": "B", "side": "B", "at": "A4"} | target]
    battle, forecast = muster.battle_from(Scenario(board=[".."] * 4, troop=troops, turns=1)), Forecast()
    for _ in range(1_500):
        forecast.play_one(battle, 1)
    assert forecast.winners[0] / 1_500 == pytest.approx(chance, abs=0.035)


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
