"""Planned turns: each side plans in private, and then the whole bag is drawn by the usual rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol, cast

from engine.action import Action, MayBeLong
from engine.ids import ChapterId, EntryId, Seat
from engine.journal import Journal
from engine.refusal import Refusal, Stale
from engine.skirmish import auto, session
from engine.skirmish.events import PaceChanged, PlanSealed, PlansRevealed
from engine.skirmish.prompts import TableAutomaticPlayers, planners
from engine.skirmish.referee import Referee, Tactics, Wizardry
from engine.skirmish.state import Battle, Model, Orders, Pace, Spell, Troop
from engine.table import Table


class PlanJournal(Protocol):
    def sealed(self, entry: EntryId) -> tuple[Orders, ...]: ...


@dataclass(frozen=True, slots=True)
class _Obedient:
    """A troop under orders. It only ever picks among the legal choices that it is handed."""

    orders: Orders

    def square(self, battle: Battle, model: Model, squares: list[int]) -> int:
        orders = self.orders
        if orders.square is not None:
            return auto.HeadFor(orders.square).square(battle, model, squares)
        movement = auto.Advance(orders.aim) if orders.order == "advance" else auto.ORDERS[orders.order]
        return movement.square(battle, model, squares)

    def target(self, battle: Battle, model: Model, targets: list[Model]) -> Model:
        return auto.AUTO.target(battle, model, [each for each in targets if each.troop == self.orders.aim] or targets)

    def spell(self, battle: Battle, side: int, spells: list[Spell]) -> Spell | None:
        wanted = next((spell for spell in spells if spell == self.orders.magic), None)
        return wanted or auto.WIZARD.spell(battle, side, spells)

    def spell_target(self, battle: Battle, side: int, spell: Spell, targets: list[int]) -> int:
        aimed = [each for each in targets if spell == "bolt" and battle.models[each].troop == self.orders.aim]
        return auto.WIZARD.spell_target(battle, side, spell, aimed or targets)


@dataclass(frozen=True, slots=True)
class _UnderOrders:
    battle: Battle
    # For the bot's own side.
    otherwise: TableAutomaticPlayers

    def tactics(self, troop: Troop) -> Tactics:
        orders = self.battle.orders.get(troop.id)
        return _Obedient(orders) if orders else self.otherwise.tactics(troop) or auto.AUTO

    def wizardry(self, side: int, caster: Troop | None) -> Wizardry:
        """An answer to the other side's magic follows the aim of the first troop that has one."""
        own = [
            each
            for troop in ([caster] if caster else self.battle.standing(side))
            if (each := self.battle.orders.get(troop.id))
        ]
        return _Obedient(max(own, key=lambda orders: orders.aim is not None)) if own else auto.WIZARD


def troops_of(table: Table, battle: Battle, seat: Seat | None) -> list[Troop]:
    return [troop for troop in battle.standing() if seat and table.plays_troop(battle, troop) == seat]


def _standing(battle: Battle, troop: Troop, given: Sequence[Orders]) -> Orders:
    """What a troop has been given, or else its last orders, or else its standing order. A dead troop is no aim."""
    orders = next((each for each in given if each.troop == troop.id), None) or battle.orders.get(troop.id)
    orders = orders or Orders(troop.id, "auto" if troop.order == "ask" else troop.order)
    return orders if orders.aim in [each.id for each in battle.standing(1 - troop.side)] else replace(orders, aim=None)


def plan_of(
    table: Table, journal: Journal, battle: Battle, seat: Seat | None, given: Sequence[Orders] = ()
) -> list[Orders]:
    """A player's plan as it stands, which is only for their own eyes."""
    if not given and seat and seat in battle.sealed:
        given = cast(PlanJournal, journal).sealed(battle.sealed[seat])
    return [_standing(battle, troop, given) for troop in troops_of(table, battle, seat)]


def planned_battle(table: Table, chapter: ChapterId | None = None, turn: int | None = None) -> Battle:
    battle = session.open_battle(table.game)
    session.require_same(battle, chapter)
    if battle.pace != "planned":
        raise Refusal(
            "This battle is played a token at a time. /skirmish new pace:planned sets up one that is planned."
        )
    if turn not in (None, battle.turn + 1):
        raise Stale(f"That was for turn {turn}. Use /plan for turn {battle.turn + 1}.")
    return battle


def is_ready(action: Action, battle: Battle) -> bool:
    """Whether every plan is in that is going to be. A battle never plays on with nobody there."""
    table, seats = action.table, planners(action.table, battle)
    if battle.result or not (battle.living(0) and battle.living(1)) or not any(seat in battle.sealed for seat in seats):
        return False
    is_unclaimed = any(
        not (table.plays_troop(battle, troop) or battle.sides[troop.side].bot) for troop in battle.standing()
    )
    return not is_unclaimed and all(seat in battle.sealed or table.is_away(seat, action.now) for seat in seats)


def play_turn(action: Action, battle: Battle) -> None:
    """Call this inside an entry, once `is_ready`."""
    table, seats = action.table, planners(action.table, battle)
    just_sealed = {seat: action.sealed[entry] for seat, entry in battle.sealed.items() if entry in action.sealed}
    orders = [
        each for seat in seats for each in plan_of(table, action.journal, battle, seat, just_sealed.get(seat, ()))
    ]
    action.emit(PlansRevealed(orders, [seat for seat in seats if seat not in battle.sealed]))
    deputies = _UnderOrders(battle, TableAutomaticPlayers(table, battle, action.now))
    Referee(battle, action.dice, action.emit, deputies).play("choice")


def play_if_ready(before: Battle | None, action: Action) -> None:
    """A play that is no plan can leave nobody to wait for, as when the one who was awaited has no troops left."""
    battle = action.state.game.battle
    if not (before and battle and battle.pace == "planned") or before.revision == battle.revision:
        return
    if (
        before.turn == battle.turn
        and all(entry.kind != "undo" for entry in action.entries)
        and is_ready(action, battle)
    ):
        action.begin(battle.chapter)
        play_turn(action, battle)


def seal(action: Action, battle: Battle, given: Sequence[Orders] = ()) -> None:
    """Put the caller's plan in, inside an entry, and play the turn if it was the last to come."""
    action.sealed[action.state.entry] = tuple(plan_of(action.table, action.journal, battle, action.seat, given))
    action.emit(PlanSealed(action.seat, battle.turn + 1))
    if is_ready(action, battle):
        play_turn(action, battle)


@dataclass(frozen=True, slots=True)
class Plan(MayBeLong):
    """A troop that is given no orders keeps its last, so a plan with none is "the same again"."""

    orders: tuple[Orders, ...] = ()
    chapter: ChapterId | None = None
    turn: int | None = None

    def run(self, action: Action) -> None:
        battle = planned_battle(action.table, self.chapter, self.turn)
        own = {troop.id for troop in troops_of(action.table, battle, action.seat)}
        if not own or any(orders.troop not in own for orders in self.orders):
            raise Refusal("You can only plan for your own troops. /skirmish claim takes a free side.")
        if not (battle.living(0) and battle.living(1)):
            raise Refusal("Both sides need troops first. Add some with /troop add.")
        if not self.orders and action.seat in battle.sealed:
            raise Stale("Your plan for this turn is in already. /plan shows it, and can change it.")
        if any((orders.square or 0) >= battle.board.size for orders in self.orders):
            raise Refusal("That square is off the board.")
        action.begin(battle.chapter)
        seal(action, battle, self.orders)


@dataclass(frozen=True, slots=True)
class ChangePace:
    pace: Pace
    chapter: ChapterId | None = None

    def run(self, action: Action) -> None:
        battle = session.open_battle(action.state.game)
        session.require_same(battle, self.chapter)
        session.require_battle_player(action, battle)
        has_planned = [seat for seat in battle.sealed if seat != action.seat and action.table.filled(seat)]
        if battle.turn or has_planned or battle.pace == self.pace or not battle.rows:
            raise Stale("The pace can only be changed on a board, before anyone has begun to play.")
        action.begin(battle.chapter)
        action.emit(PaceChanged(self.pace))
