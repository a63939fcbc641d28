import logging
import multiprocessing
import os
import shutil
from contextlib import closing
from pathlib import Path
from typing import get_args
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from bot import languages
from bot.client import Rollnote
from bot.services.channel import pacing
from bot.ui.blocks import Block
from bot.ui.question import Answer
from bot.workers import process
from cogs.dice import odds_jobs
from cogs.dice.routes import PadRoll, PadSavedRoll
from cogs.help.routes import Start
from cogs.shared.adventure_routes import Open, Pay
from cogs.skirmish import commands as skirmish_commands
from cogs.skirmish import fight_commands, setting_up, sizing
from cogs.skirmish.routes import OwnWords, Spell
from storage import database
from storage.folder import DataFolder
from tests import speed
from tests.play import Room, ScriptedDice, settings_in

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Hundreds of tests need a worker, and a fork is ready far sooner. The tests of the real process spawn theirs.
if "forkserver" in multiprocessing.get_all_start_methods():
    process.START_METHOD = "forkserver"
    multiprocessing.set_forkserver_preload(
        ["bot.workers.jobs", "bot.workers.process", "bot.transfer.importing", *speed.LOADED_BY_JOBS]
    )

# Each test's bot sends Discord its commands, which takes far longer with translations. tests/wording has those.
languages.FOLDER = str(Path(__file__).parent / "data" / "no_languages")

speed.cache_bytecode()
speed.collect_garbage_seldom()
speed.share_workers()
speed.keep_files_in_memory()
speed.take_longer_turns()
speed.import_extensions_once()
speed.copy_payloads_quickly()


def _never_as_text(block, spec):
    raise TypeError(f"{block!r} was put in a sentence, where its repr would show")


for kind in get_args(Block):
    if kind is not str:
        kind.__format__ = _never_as_text

WOLVES = (Path(__file__).parent / "data" / "wolves.txt").read_text("utf-8")


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since the tests of the process and of the browser often wait."""
    return int(os.environ.get("PYTEST_XDIST_AUTO_NUM_WORKERS", 0)) or (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    speed.start_the_waiting_early(items)


def pytest_collection_finish():
    speed.keep_what_is_imported()


def crowded(env):
    """The buttons of each public message that was sent with more than three. Only a few kinds may have more."""
    sent = (r.json for r in env.http_requests if r.method == "POST" and isinstance(r.json, dict))
    bodies = (each.get("data", each) for each in sent if each.get("type", 4) == 4)
    rows = [body.get("components") or [] for body in bodies if not (body.get("flags") or 0) & 64]
    buttons = [[each for row in card for each in row["components"] if each["type"] == 2] for card in rows]
    exempt = (f"{Answer.NAME}:", f"{Start.NAME}:", f"{Pay.NAME}:", f"{Open.NAME}:")
    exempt += (f"{PadRoll.NAME}:", f"{PadSavedRoll.NAME}:")
    crowds = (found for found in buttons if len(found) > 3 and not found[0]["custom_id"].startswith(exempt))
    crowds = (
        found for found in crowds if not found[2]["custom_id"].startswith((f"{Spell.NAME}:", f"{OwnWords.NAME}:"))
    )
    return [[button["label"] for button in found] for found in crowds]


@pytest.fixture(autouse=True, scope="session")
def short_searches():
    """These play trial battles or roll dice for seconds. A test of what one finds gives it the time that it needs."""
    setting_up.BUYING_SECONDS = sizing.SECONDS = odds_jobs.SAMPLE_SECONDS = 0.1
    skirmish_commands.FORECAST_BATTLES = 30
    fight_commands.TRIALS = 5


@pytest.fixture(autouse=True, scope="session")
def quick_sweeps():
    """SimCord has no rate limit to stay under, and waits out each pause in real time."""
    pacing.SWEEP_SECONDS = 0.005


@pytest.fixture(autouse=True)
def writer(request):
    """The tests of features take one action at a time. All others keep the writer's thread, and so its races."""
    # Not the test's own, which it may undo.
    with pytest.MonkeyPatch.context() as monkeypatch:
        if request.module.__name__.startswith(("tests.cogs.", "tests.wording.")):
            speed.commit_on_the_loop(monkeypatch)
        yield


@pytest.fixture
def dice():
    return ScriptedDice()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty database, which is quicker to copy than to make."""
    path = tmp_path_factory.mktemp("migrated") / "rollnote.db"
    with closing(database.open_writer(path)):
        return path


@pytest.fixture
async def room(tmp_path, dice, caplog, migrated):
    """An empty channel. A test fails if the bot logs a warning that is not cleared, or posts a crowded card."""
    (tmp_path / "data").mkdir(mode=0o700)
    shutil.copy(migrated, tmp_path / "data")
    # The copy is sound. A bot that is restarted checks its file for itself.
    with patch.object(DataFolder, "check", lambda folder: len(database.migrations())):
        bot = Rollnote(settings_in(tmp_path / "data"), dice, shard_count=1)
    env = speed.Env(bot, settle_timeout=50)
    await env.start()
    yield await Room.open(env)
    await env.shutdown()
    env.bot.release()
    env.raise_errors()
    assert not crowded(env)
    logged = [
        r
        for r in caplog.get_records("call")
        if r.levelno >= logging.WARNING and r.name.startswith(("bot", "cogs", "storage", "discord"))
    ]
    assert not logged, caplog.handler.format(logged[0])


@pytest.fixture
def new_workers():
    """For a test of a cap on memory, since a worker that has been used holds memory that it can use again."""
    speed.dismiss_spare_workers()
    yield
    speed.dismiss_spare_workers()


@pytest.fixture
async def posts(room):
    """The channel has posts and running notes, however few play in it."""
    await room.choose_posts()


@pytest.fixture
async def wolves(room):
    await room.ann.slash("scene start", title="Menace of Wolves", cast=WOLVES)
    return room
