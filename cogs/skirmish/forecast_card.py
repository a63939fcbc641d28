"""A forecast's card."""

from bot.story import palette
from bot.story.skirmish import forecast as words
from bot.ui.blocks import Block, Heading, Status
from bot.ui.card import Card
from bot.ui.escape import literal
from cogs.skirmish.cards import COLOUR
from engine.base.text import counted
from engine.model.battle import Battle
from engine.rules.skirmish.balancing import is_lopsided
from engine.rules.skirmish.buying import Changes
from engine.rules.skirmish.forecast import Forecast
from engine.rules.skirmish.scenario import TroopPlan

BAR = 10
# With fewer battles, even an even match is only known to within a fifth or so.
FEWEST = 30


def _bar(forecast: Forecast) -> str:
    first, second = (round(BAR * forecast.winners[side] / forecast.battles) for side in (0, 1))
    second = min(second, BAR - first)
    return palette.SIDE_MARKS[0] * first + "⬜" * (BAR - first - second) + palette.SIDE_MARKS[1] * second


def _chances(battle: Battle, forecast: Forecast) -> list[Block]:
    marked = zip((*palette.SIDE_MARKS, "⬜"), words.chances(battle, forecast), strict=True)
    rows = [f"{mark} {literal(name)} **{chance}** ({interval})" for mark, (name, chance, interval) in marked]
    return [_bar(forecast), *rows, words.length(forecast), Status(words.method(battle, forecast))]


def card(battle: Battle, forecast: Forecast, is_done: bool) -> Card:
    heading = Heading(f"Forecast · {battle.title}" if is_done else f"Forecasting… · {battle.title}")
    if forecast.battles < FEWEST:
        played = f"{counted(forecast.battles, 'battle')} played"
        too_few = f"This battle is too large to forecast here: {played} in the time allowed, and it takes {FEWEST}."
        return Card([heading, too_few if is_done else f"{played} so far."], COLOUR)
    return Card([heading, *_chances(battle, forecast)], COLOUR)


def can_be_evened(battle: Battle, forecast: Forecast) -> bool:
    return not battle.turn and forecast.battles >= FEWEST and is_lopsided(forecast)


def evened(battle: Battle, changes: Changes, forecast: Forecast) -> Card:
    if not changes or forecast.battles < FEWEST:
        return Card(["I found no fairer numbers in the time allowed. `/troop edit` changes a troop by hand."], COLOUR)
    rows: list[Block] = [Heading("A fairer battle") if is_lopsided(forecast) else Heading("To even it up")]
    for id, numbers in changes.items():
        was = TroopPlan.of(battle, battle.troops[id])
        told = ", ".join(f"{key} {getattr(was, key)} → **{value}**" for key, value in numbers.items())
        rows.append(f"{literal(was.name)}: {told}")
    return Card([*rows, *_chances(battle, forecast)], COLOUR)
