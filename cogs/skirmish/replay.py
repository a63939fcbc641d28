"""A whole turn in brief: the frames of its animated map, and a few lines on what mattered."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.story import palette, telling
from bot.story.registry import TellingContext
from bot.story.skirmish import tellings as battles
from bot.ui.blocks import Block, Heading, Hint, Told
from bot.ui.escape import literal
from engine.base.text import counted
from engine.events import skirmish as events
from engine.events.journal import AnyEvent
from engine.model.battle import Battle

# Frames times squares, which holds the time that drawing takes. A board of 16 by 16 gets 20 frames.
FRAME_BUDGET = 20 * 256
MOST_FRAMES = 20
SPELLS_TOLD = 4
# A shorter turn fits on its card with every die.
FEWEST_TOKENS = 6
_SEEN = events.Moved | events.Attacked | events.Bolted | events.Mended | events.WentOff | events.PickedUp

Frame = tuple[Battle, Sequence[AnyEvent]]


def whole_turn(run: Sequence[AnyEvent]) -> Sequence[AnyEvent]:
    """The run, if it is exactly one turn with nobody's answer or words in it. Otherwise nothing."""
    starts = [at for at, event in enumerate(run) if isinstance(event, events.TurnBegan)]
    if len(starts) != 1 or not isinstance(run[-1], events.TurnEnded | events.BattleEnded):
        return ()
    is_only_that = not any(isinstance(event, events.BattleEvent) for event in run[: starts[0]])
    is_long = sum(isinstance(event, events.TokenDrawn) for event in run) >= FEWEST_TOKENS
    return run if (is_only_that and is_long) or any(isinstance(event, events.PlansRevealed) for event in run) else ()


def _at_its_start(battle: Battle, turn: Sequence[AnyEvent]) -> Battle:
    start = battle.copy()
    for event in reversed(turn):
        if isinstance(event, events.Moved):
            start.models[event.model].at = event.start
        elif isinstance(event, events.Attacked | events.Bolted):
            start.models[event.target].shields = event.shields + event.wounds
        elif isinstance(event, events.WentOff) and event.off == "escaped":
            start.models[event.model].shields, start.models[event.model].off = event.had_shields, ""
        elif isinstance(event, events.PickedUp):
            start.carriers.pop(event.objective, None)
    return start


def frames(battle: Battle, turn: Sequence[AnyEvent]) -> Iterator[Frame]:
    """The position at the turn's start, and after each token that did something. Neighbours share if there are many."""
    position = _at_its_start(battle, turn)
    yield position.copy(), ()
    starts = [at for at, event in enumerate(turn) if isinstance(event, events.TokenDrawn)]
    tokens = [[e for e in turn[start:end] if isinstance(e, _SEEN)] for start, end in pairwise([*starts, len(turn)])]
    tokens = [token for token in tokens if token]
    count = min(len(tokens), MOST_FRAMES, FRAME_BUDGET // battle.board.size)
    for frame in range(count):
        shown = [
            e for token in tokens[frame * len(tokens) // count : (frame + 1) * len(tokens) // count] for e in token
        ]
        for event in shown:
            event.change(position)
        yield position.copy(), shown


def _plans(context: TellingContext, turn: Sequence[AnyEvent]) -> Iterator[Block]:
    battle = context.battle
    for revealed in (event for event in turn if isinstance(event, events.PlansRevealed)):
        for orders in sorted(revealed.orders, key=lambda each: battle.troops[each.troop].side):
            yield f"📜 {literal(battle.troops[orders.troop].name)}: {literal(battles.orders_told(battle, orders))}"
        for seat in revealed.absent:
            yield Hint(f"{literal(context.player(seat))} is away, so their last plan stood.")


def _fighting(battle: Battle, turn: Sequence[AnyEvent], side: int) -> str:
    blows = [e for e in turn if isinstance(e, events.Attacked | events.Bolted) and battle.models[e.target].side != side]
    attacks = [blow for blow in blows if isinstance(blow, events.Attacked)]
    fallen = sorted(blow.target for blow in blows if not blow.shields)
    by_troop = {
        troop.name: [f"#{n}" for n in fallen if battle.models[n].troop == troop.id] for troop in battle.mustered()
    }
    killed = [f"{name} {', '.join(numbers)}" for name, numbers in by_troop.items() if numbers]
    hits = f"{counted(sum(each.hit for each in attacks), 'hit')} in {counted(len(attacks), 'attack')}"
    dead = f", and killed **{literal(' and '.join(killed))}**" if killed else ""
    return (
        f"{palette.SIDE_MARKS[side]} {literal(battle.sides[side].name)} made {hits if attacks else 'no attack'}{dead}."
    )


def _spells(battle: Battle, turn: Sequence[AnyEvent]) -> Iterator[str]:
    for rolled, cast in pairwise(turn):
        if isinstance(rolled, events.MagicRolled):
            caster, winner = literal(battle.troops[rolled.troop].name), literal(battle.sides[rolled.side].name)
            how = "cast a spell" if rolled.caster_won else f"lost a spell to {winner}"
            side = f"✨ {caster} {how}: {rolled.spell.capitalize()}"
            if isinstance(cast, events.Bolted):
                yield f"{side} hit {literal(battle.call(cast.target))}."
            elif isinstance(cast, events.Mended | events.Hasted):
                does = "restored the shields of" if isinstance(cast, events.Mended) else "gave another move to"
                yield f"{side} {does} {literal(battle.troops[cast.troop].name)}."


def _objectives(context: TellingContext, turn: Sequence[AnyEvent]) -> list[Block]:
    gains = Counter[tuple[int, int]]()
    for scored in (event for event in turn if isinstance(event, events.Scored)):
        gains[scored.objective, scored.side] += scored.points
    news = [event for event in turn if isinstance(event, events.Arrived | events.PickedUp)]
    told = list(
        telling.tell(context, [*news, *(events.Scored(*key, points) for key, points in gains.items() if points)])
    )
    return [Told(told)] if told else []


def _rules_named(turn: Sequence[AnyEvent]) -> str:
    names = [event.by for event in turn if isinstance(event, events.TokensAdded)]
    for attack in (event for event in turn if isinstance(event, events.Attacked)):
        names += [*attack.by, *([attack.save.by] if attack.save and attack.save.holds else [])]
    return f"Rules that acted: {literal(', '.join(dict.fromkeys(names)))}. " if names else ""


def what_mattered(context: TellingContext, turn: Sequence[AnyEvent]) -> list[Block]:
    battle = context.battle
    return [
        Heading(f"Turn {battle.turn}"),
        *_plans(context, turn),
        *(_fighting(battle, turn, side) for side in (0, 1)),
        *list(_spells(battle, turn))[:SPELLS_TOLD],
        *_objectives(context, turn),
        Hint(f"{_rules_named(turn)}{('' if battle.result else 'Shields are restored. ')}The notes have every die."),
    ]
