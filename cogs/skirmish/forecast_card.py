"""A forecast's card."""

from bot.story import palette
from bot.story.skirmish import forecast as words
from bot.ui.card import Card
from bot.ui.escape import literal
from cogs.skirmish.cards import COLOUR
from engine.base.text import counted
from engine.dice.odds import percent
from engine.model.battle import Battle
from engine.rules.skirmish.balancing import Changes, is_lopsided
from engine.rules.skirmish.forecast import Forecast
from engine.rules.skirmish.scenario import TroopPlan

BAR = 10
# With fewer battles, even an even match is only known to within a fifth or so.
FEWEST = 30


def _bar(forecast: Forecast) -> str:
    first, second = (round(BAR * forecast.winners[side] / forecast.battles) for side in (0, 1))
    second = min(second, BAR - first)
    return palette.SIDE_MARKS[0] * first + "⬜" * (BAR - first - second) + palette.SIDE_MARKS[1] * second


def card(battle: Battle, forecast: Forecast, is_done: bool) -> Card:
    rows = [f"### {'Forecast' if is_done else 'Forecasting…'} · {literal(battle.title)}"]
    if forecast.battles < FEWEST:
        played = f"{counted(forecast.battles, 'battle')} played"
        too_few = f"This battle is too large to forecast here: {played} in the time allowed, and it takes {FEWEST}."
        return Card(f"{rows[0]}\n{too_few if is_done else f'{played} so far.'}", COLOUR)
    rows.append(_bar(forecast))
    for mark, (name, chance, interval) in zip(
        (*palette.SIDE_MARKS, "⬜"), words.chances(battle, forecast), strict=True
    ):
        rows.append(f"{mark} {literal(name)} **{chance}** ({interval})")
    rows += [words.length(forecast)]
    return Card("\n".join(rows), COLOUR, words.method(battle, forecast))


def can_be_evened(battle: Battle, forecast: Forecast) -> bool:
    return not battle.turn and forecast.battles >= FEWEST and is_lopsided(forecast)


def evened(battle: Battle, changes: Changes, forecast: Forecast) -> Card:
    if not changes or forecast.battles < FEWEST:
        return Card("I found no fairer numbers in the time allowed. `/troop edit` changes a troop by hand.", COLOUR)
    rows = ["### A fairer battle" if is_lopsided(forecast) else "### To even it up"]
    for id, numbers in changes.items():
        was = TroopPlan.of(battle, battle.troops[id])
        told = ", ".join(f"{key} {getattr(was, key)} → **{value}**" for key, value in numbers.items())
        rows.append(f"{literal(was.name)}: {told}")
    proposal = card(battle, forecast, True)
    proposal.body = "\n".join([*rows, proposal.body.partition("\n")[2]])
    return proposal


def sized(forecast: Forecast, own: int) -> str:
    if forecast.battles < FEWEST:
        return "*This battle is too large to size the enemy for in the time allowed, so it may not be fair.*"
    won = f"the automatic player won {percent(forecast.winners[own] / forecast.battles)} of {forecast.battles} battles"
    return (
        f"*The enemy is sized {'as fairly as I could' if is_lopsided(forecast) else 'to match'}. In your place, {won}.*"
    )
