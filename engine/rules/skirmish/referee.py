"""The bag, the turn and the dice. Play and forecasts both run on this."""

from collections.abc import Callable
from fractions import Fraction
from typing import Literal, Protocol

from engine.dice.source import Dice
from engine.events.skirmish import (
    Attacked,
    AttackKind,
    BattleEnded,
    Bolted,
    DeclarationDue,
    Declared,
    Hasted,
    MagicKept,
    MagicRolled,
    Mended,
    Moved,
    TokenDrawn,
    TokenSpent,
    TurnBegan,
    TurnEnded,
    WipedOut,
)
from engine.events.skirmish import SkirmishEvent as Event
from engine.model.battle import Battle, DeclaredAction, Model, Result, Spell, Troop
from engine.rules.skirmish import legal

Until = Literal["token", "choice", "end"]
TURNED_BACK = "The same, turned against the caster"


class Tactics(Protocol):
    """Something that chooses for a troop, always from the legal choices that it is handed."""

    def square(self, battle: Battle, model: Model, squares: list[int]) -> int:
        """One of the squares, or the model's own."""

    def target(self, battle: Battle, model: Model, targets: list[Model]) -> Model: ...


class Wizardry(Protocol):
    def spell(self, battle: Battle, side: int, spells: list[Spell]) -> Spell | None:
        """None keeps the magic, which only a declaration that may be kept allows."""

    def spell_target(self, battle: Battle, side: int, spell: Spell, targets: list[int]) -> int: ...


class AutomaticPlayers(Protocol):
    """Who decides without asking a person. None means that a person must be asked."""

    def tactics(self, troop: Troop) -> Tactics | None: ...

    def wizardry(self, side: int, caster: Troop | None) -> Wizardry | None: ...


def share_alive(battle: Battle, side: int) -> Fraction:
    """How much of a side's starting shield points belongs to models that still live."""
    models = [m for m in battle.models.values() if m.side == side and not battle.troops[m.troop].removed]
    alive = sum(battle.troops[model.troop].shields for model in models if model.shields)
    return Fraction(alive, sum(battle.troops[model.troop].shields for model in models) or 1)


class Referee:
    def __init__(self, battle: Battle, dice: Dice, emit: Callable[[Event], None], automatic: AutomaticPlayers) -> None:
        """`emit` must fold each event into `battle`."""
        self.battle = battle
        self.dice = dice
        self.emit = emit
        self.automatic = automatic
        # On a tabletop, the players are still moving miniatures for the last token. The turn must not end yet,
        # because a move can give a free attack.
        self._moving = False
        # Asked between turns. True leaves the rest of a run of draws for another time.
        self.takes_a_break: Callable[[], bool] = lambda: False
        # Told of a model that is leaving contact, and of the enemy that is about to strike it.
        self.before_free_attack: Callable[[Model, Model], None] | None = None

    def play(self, until: Until) -> None:
        """Draw, and go on drawing as far as `until`, a choice or a pause."""
        battle = self.battle
        while True:
            self._draw()
            if battle.result or battle.choice_is_due or battle.paused_for is not None or until == "token":
                return
            if (self._moving and not battle.bag) or (until == "choice" and not battle.in_turn):
                return
            if not battle.in_turn and self.takes_a_break():
                return

    def settle(self) -> None:
        """Resolve all that needs neither a person nor another draw."""
        battle = self.battle
        while not battle.result:
            if battle.declaration:
                if not self._declare_unasked():
                    return
            elif battle.token:
                if not self._act_unasked():
                    return
            elif battle.bag or not battle.in_turn or battle.paused_for is not None or self._moving:
                return
            else:
                self._close_turn()

    def answer(self, tactics: Tactics, models: list[Model]) -> None:
        """Let the tactics answer the token in hand for these models."""
        battle, token = self.battle, self.battle.token
        if token is None:
            return
        everyone = len(models) == len(token.waiting)
        if token.kind == "melee":
            # Blows first: a kill frees the others to move.
            models = sorted(models, key=lambda model: not legal.touching(battle, model))
        for model in models:
            if battle.token is not token:
                return
            if targets := legal.targets(battle, model):
                self.attack(model, targets[0] if len(targets) == 1 else tactics.target(battle, model, targets))
            elif squares := legal.moves(battle, model):
                square = tactics.square(battle, model, squares)
                # A model that stays while others have yet to act needs an event to say that it has.
                if square != model.at or not everyone:
                    self.move(model, square)
        if everyone:
            self.spend_token()

    def spend_token(self) -> None:
        if self.battle.token:
            self.emit(TokenSpent())

    def move(self, model: Model, to: int) -> None:
        around = self.battle.board.around[to]
        for enemy in legal.touching(self.battle, model):
            if model.shields and not around >> enemy.at & 1:
                if self.before_free_attack:
                    self.before_free_attack(model, enemy)
                self.strike("free", enemy, model, 0)
        if model.shields:
            self.emit(Moved(model.number, model.at, to))

    def attack(self, model: Model, target: Model, cover: int = 0) -> None:
        """A model's attack on the token in hand. On a board, the board decides the cover."""
        battle = self.battle
        if battle.token and battle.token.kind == "shoot":
            self.strike("shot", model, target, legal.cover(battle, model, target) if battle.rows else cover)
        else:
            self.strike("blow", model, target, 0)

    def strike(self, kind: AttackKind, model: Model, target: Model, cover: int) -> None:
        battle = self.battle
        need = legal.shot_need(battle, model, cover) if kind == "shot" else battle.troops[model.troop].melee_on
        die = self.dice.roll(6)
        hit = die >= need
        self.emit(Attacked(kind, model.number, target.number, cover, need, die, hit, target.shields - hit))
        self.count_the_dead(target)

    def count_the_dead(self, model: Model) -> None:
        if not model.shields and not self.battle.living_in(model.troop):
            self.emit(WipedOut(model.troop))
            self.end_if_beaten(model.side)

    def end_if_beaten(self, side: int) -> None:
        if self.battle.turn and not self.battle.living(side):
            self.emit(BattleEnded(Result(1 - side, "wiped_out")))

    def declare(self, spell: Spell, target: int | None, words: str = "") -> None:
        """The caster's declaration, or the opponent's and then the roll."""
        battle, declaration = self.battle, self.battle.declaration
        assert declaration
        side = legal.declaring_side(battle)
        self.emit(Declared(side, declaration.cast is None, spell, target, words))
        if declaration.cast is None:
            return
        dice = [self.dice.roll(6) for _ in range(declaration.dice)]
        won = 6 in dice
        winning = declaration.cast if won else DeclaredAction(spell, target, battle.revision)
        self.emit(MagicRolled(declaration.troop, dice, won, 1 - side if won else side, winning.spell, winning.entry))
        if winning.target is not None:
            self._cast(winning.spell, winning.target)

    def _cast(self, spell: Spell, target: int) -> None:
        # A change by hand may have killed the target since it was declared.
        if spell == "bolt":
            if (model := self.battle.models[target]).shields:
                self.emit(Bolted(target, model.shields - 1))
                self.count_the_dead(model)
        elif self.battle.living_in(target):
            self.emit(Mended(target) if spell == "mend" else Hasted(target))

    def _draw(self) -> None:
        battle, self._moving = self.battle, False
        if battle.in_turn and not battle.bag:
            # The turn's end was held back for words or miniatures, and this draw releases it.
            self._close_turn()
            self.settle()
            if battle.in_turn or battle.result:
                return
        if not battle.in_turn:
            self.emit(TurnBegan(battle.turn + 1, {troop.id: troop.tokens() for troop in battle.surviving()}))
        if battle.bag:
            troop, stat = self.dice.draw(battle.bag)
            self.emit(TokenDrawn(battle.turn, troop, stat))
            if stat == "magic":
                self._call_for_magic(troop)
        self.settle()

    def _call_for_magic(self, drawn: int) -> None:
        battle = self.battle
        if battle.magic_rule == "rival":
            due = next((troop for troop in battle.stores if troop != drawn), None)
        else:
            due = drawn if battle.stores[drawn] > 1 else None
        if due is not None:
            self.emit(DeclarationDue(due, battle.stores[due], battle.magic_rule == "bank" and bool(battle.bag)))

    def _close_turn(self) -> None:
        battle = self.battle
        if battle.stores:
            troop, dice = next(iter(battle.stores.items()))
            self.emit(DeclarationDue(troop, dice, False))
            return
        self.emit(TurnEnded(battle.turn))
        if battle.turn >= battle.turns:
            first, second = share_alive(battle, 0), share_alive(battle, 1)
            self.emit(BattleEnded(Result(None if first == second else int(second > first), "turn_limit")))

    def _declare_unasked(self) -> bool:
        battle, declaration = self.battle, self.battle.declaration
        assert declaration
        side, spells = legal.declaring_side(battle), legal.spells(battle)
        wizardry = self.automatic.wizardry(side, None if declaration.cast else battle.troops[declaration.troop])
        if len(spells) == 1 and len(targets := legal.spell_targets(battle, side, spells[0])) == 1:
            self.declare(spells[0], targets[0])
        elif wizardry is None:
            return False
        else:
            self.declare_by(wizardry)
        return True

    def declare_by(self, wizardry: Wizardry) -> None:
        battle, declaration = self.battle, self.battle.declaration
        assert declaration
        side, spells = legal.declaring_side(battle), legal.spells(battle)
        if not spells:
            self.declare("words", None, TURNED_BACK)
        elif spell := wizardry.spell(battle, side, spells):
            self.declare(spell, wizardry.spell_target(battle, side, spell, legal.spell_targets(battle, side, spell)))
        else:
            self.emit(MagicKept(declaration.troop))

    def _act_unasked(self) -> bool:
        battle, token = self.battle, self.battle.token
        assert token
        tactics = self.automatic.tactics(battle.troops[token.troop])
        if not battle.rows:
            # The bot cannot see a tabletop, so it passes for a player who is away.
            self._moving = token.kind in ("speed", "haste")
            if token.waiting and not (self._moving or tactics):
                return False
        elif tactics:
            self.answer(tactics, legal.still_to_act(battle))
        else:
            self._make_forced_attacks()
            if any(legal.targets(battle, m) or legal.moves(battle, m) for m in legal.still_to_act(battle)):
                return False
        self.spend_token()
        return True

    def _make_forced_attacks(self) -> None:
        while True:
            choices = ((model, legal.targets(self.battle, model)) for model in legal.still_to_act(self.battle))
            forced = next(((model, targets[0]) for model, targets in choices if len(targets) == 1), None)
            if forced is None:
                return
            self.attack(*forced)
