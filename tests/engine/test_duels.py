"""Seeded duels between Ann, who is a keeper, and Bob. Cat is a stranger who tries everything too."""

import random
from collections import Counter

import pytest

from engine.base.refusal import Refusal
from engine.events import skirmish
from engine.events.table import DeadlineMissed, Signed, Undone
from engine.hosting import invitations
from engine.hosting.deadlines import MissDeadline
from engine.hosting.settings import ChangeSettings
from engine.hosting.undo import Undo
from engine.model.battle import Orders
from engine.rules.skirmish import planning
from engine.rules.skirmish.prompts import choosing_seat
from engine.rules.skirmish.scenario_file import built_in
from engine.rules.skirmish.setup import NewBattle
from tests.desk import ANN, BOB, CAT, Desk
from tests.engine.test_whole_battles import Watcher
from tests.random_play import battle_command, random_plan

BY_HAND = skirmish.Adjusted | skirmish.Painted | skirmish.Mustered | skirmish.TroopRemoved
ANSWERS = skirmish.Moved | skirmish.Attacked | skirmish.TokenSpent | skirmish.Declared | skirmish.MagicKept


def plans(desk):
    table = desk.record.table
    return {seat: planning.plan_of(table, desk.journal, desk.battle, seat) for seat in (1, 2)}


def duel(seed):
    """What kinds of play it saw. Side 0 is Ann's, in seat 1, and side 1 is Bob's, in seat 2."""
    chance, desk, kinds = random.Random(seed), Desk(seed), Counter()
    pace, mode = [("auto", "board"), ("manual", "board"), ("planned", "board"), ("manual", "tabletop")][seed % 4]
    desk.play(NewBattle(built_in("stones"), opponent=BOB, pace=pace, mode=mode, turns=20))
    desk.play(ChangeSettings(deadline=1))
    desk.play(invitations.Accept(), BOB)
    for _ in range(250):
        before, table, who = desk.battle, desk.record.table, chance.choice([ANN, BOB, CAT, ANN, BOB])
        command = battle_command(chance, desk) if chance.random() > 0.03 else MissDeadline()
        # These hand a side or a troop to someone else, with its player's own consent.
        hands_over = isinstance(command, invitations.Decline | NewBattle) or getattr(command, "player", None)
        if hands_over or (before.result and not isinstance(command, Undo)):
            continue
        desk.now += 3_600 * isinstance(command, MissDeadline)
        had, seat, away = plans(desk), table.seat_of(who.user), [s for s in (1, 2) if table.is_away(s, desk.now)]
        try:
            happened, said_yes = desk.insist(command, who)
        except Refusal:
            continue
        if desk.battle is None:
            break
        assert who is not CAT or not happened, command
        if signed := next((event for event in happened if isinstance(event, Signed)), None):
            assert said_yes is (ANN if signed.how == "keeper" or signed.other == 1 else BOB), command
            kinds[signed.how] += 1
            continue
        kinds.update(event.type for event in happened if isinstance(event, DeadlineMissed | skirmish.PlansRevealed))
        require_own_doing(desk, before, table, happened, seat, away)
        if not any(isinstance(event, BY_HAND | skirmish.PlansRevealed | Undone) for event in happened) and seat:
            assert pace != "planned" or plans(desk)[3 - seat] == had[3 - seat], command
    return kinds


def require_own_doing(desk, before, table, happened, seat, away):
    for event in happened:
        if isinstance(event, BY_HAND) and before.turn:
            assert before.paused_for == seat - 1, "only to apply words that have won"
        elif isinstance(event, skirmish.Mustered | skirmish.Adjusted | skirmish.TroopRemoved):
            assert desk.battle.living(2 - seat) == before.living(2 - seat)
        elif isinstance(event, skirmish.Ordered):
            assert before.troops[event.troop].side == seat - 1
        elif isinstance(event, skirmish.PlanSealed):
            assert event.seat == seat
        elif isinstance(event, skirmish.PlansRevealed):
            assert all(desk.record.table.is_away(each, desk.now) for each in event.absent)
        elif isinstance(event, Undone):
            assert desk.journal.entry(event.entry).seat == seat
    first = happened[0] if happened else None
    if isinstance(first, ANSWERS) and before.choice_is_due and getattr(first, "kind", "") != "free":
        chooser = choosing_seat(table, before)
        assert chooser == seat or desk.record.table.is_away(chooser, desk.now) or chooser in away


def test_nothing_changes_a_side_without_its_player_the_rules_a_deadline_an_absence_or_a_signed_act():
    kinds = sum(map(duel, range(32)), Counter())
    assert min(kinds[each] for each in ("keeper", "agreed", "deadline_missed", "plans_revealed")) > 10, kinds


@pytest.mark.parametrize("seed", range(8))
def test_planned_battles_keep_the_slow_rules(seed):
    chance, desk = random.Random(seed), Desk(seed)
    desk.play(NewBattle(built_in(["ford", "stones", "stockade"][seed % 3]), opponent=BOB, pace="planned", turns=2))
    watcher = Watcher(desk.battle.copy())
    while not desk.battle.result:
        for side, who in enumerate((ANN, BOB)):
            for event in desk.play(random_plan(chance, desk.battle, side), who):
                if isinstance(event, skirmish.BattleEvent):
                    watcher(event)
    assert watcher.count > 50 and watcher.battle.models == desk.battle.models


def test_a_troop_heads_for_its_square_and_holds_when_told():
    desk = Desk()
    desk.play(NewBattle(built_in("ford"), opponent=BOB, pace="planned"))
    board, homes = desk.battle.board, [model.at for model in desk.battle.living(1)]
    desk.play(planning.Plan((Orders(1, square=board.square("A4")),)))
    happened = desk.play(planning.Plan((Orders(2, "hold"), Orders(3, "hold"))), BOB)
    assert not [event for event in happened if isinstance(event, skirmish.Moved) and event.start in homes]
    assert all(board.gap(model.at, board.square("A4")) <= 4 for model in desk.battle.living(0))
