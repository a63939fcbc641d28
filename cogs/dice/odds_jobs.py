"""The odds of any roll, worked out in a worker."""

import time
from collections.abc import Sequence

from bot.ui.card import Card
from bot.workers import caps
from cogs.dice import odds_cards
from engine.dice.bands import Band
from engine.dice.expression import Notation
from engine.dice.source import FairDice

EXACT_CPU_SECONDS = 3.0
SAMPLE_SECONDS = 2.0


def exact(part: Notation, cpu_seconds: float, bands: Sequence[Band] = ()) -> Card | None:
    """None, if that is past the budget."""
    # Imported here, so that the bot itself never loads icepool.
    from engine.dice import distribution

    if part.game:
        return odds_cards.game(part.game)
    try:
        with caps.budget(cpu_seconds):
            return odds_cards.spread(part, distribution.exact(part), bands)
    except (caps.OutOfTime, MemoryError, RecursionError, distribution.NotExact):
        return None


def sample(part: Notation, cpu_seconds: float, bands: Sequence[Band] = ()) -> Card:
    from engine.dice import distribution

    end = time.process_time() + cpu_seconds
    return odds_cards.spread(part, distribution.sample(part, FairDice(), lambda: time.process_time() > end), bands)
