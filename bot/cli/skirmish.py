"""The skirmish's own command."""

import secrets
import sys
from pathlib import Path

import click

from bot.story.skirmish import forecast as forecast_words
from engine.rules.skirmish import muster, scenario_file
from engine.rules.skirmish.forecast import Forecast, require_forecastable


@click.command()
@click.argument("file")
@click.option("--battles", type=click.IntRange(1, 1_000_000), default=1_000, help="How many to play. 1,000 by default.")
@click.option("--seed", type=click.IntRange(0), help="The same seed gives the same forecast.")
def forecast(file: str, battles: int, seed: int | None) -> None:
    """Play a scenario FILE, or a built-in one, many times."""
    is_built_in = (file in scenario_file.BUILT_IN or file.startswith("random")) and not Path(file).is_file()
    battle = muster.battle_from(
        scenario_file.find_built_in(file) if is_built_in else scenario_file.read(Path(file).read_bytes())
    )
    require_forecastable(battle)
    seed, result = secrets.randbelow(10**6) if seed is None else seed, Forecast()
    with click.progressbar(range(battles), file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        for _ in bar:
            result.play_one(battle, seed)
    click.echo(battle.title)
    for name, chance, interval in forecast_words.chances(battle, result):
        click.echo(f"  {name}: {chance} ({interval})")
    click.echo(f"{forecast_words.length(result)}\n{forecast_words.method(battle, result)}\nSeed {seed}.")
