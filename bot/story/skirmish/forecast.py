"""A forecast in words, for its card and for the command line."""

from engine.base.text import counted
from engine.dice.odds import percent
from engine.model.battle import Battle
from engine.rules.skirmish.forecast import Forecast, interval, median


def chances(battle: Battle, forecast: Forecast) -> list[tuple[str, str, str]]:
    """Each result's name, its chance and the interval."""
    rows = []
    for name, winner in ((battle.sides[0].name, 0), (battle.sides[1].name, 1), ("Drawn", None)):
        low, high = interval(forecast.winners[winner], forecast.battles)
        rows.append((name, percent(forecast.winners[winner] / forecast.battles), f"{percent(low)}–{percent(high)}"))
    return rows


def length(forecast: Forecast) -> str:
    return f"Usually over in turn {median(forecast.turns)}, after {counted(median(forecast.tokens), 'token')}."


def method(battle: Battle, forecast: Forecast) -> str:
    start = "as it stands" if battle.turn else "from the set-up"
    played = counted(forecast.battles, "battle")
    return f"{played} {start}, the automatic player on both sides. Ranges are 95% intervals."
