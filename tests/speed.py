"""What spares each test the work that is the same for all of them."""

import asyncio
import copy
import gc
import os
import pickle
import shutil
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import aiosqlite
import simcord
from discord.ext import commands
from simcord.backend.ops.commands import COMMAND_FIELDS

from bot.workers import caps, pool
from bot.workers.process import Worker
from storage import database

MEMORY = Path("/dev/shm")
LOADED_BY_JOBS = ("icepool", "jinja2", "markdown_it", "PIL.Image", "PIL.ImageDraw")

QUICK_TURNS = 200

spare_workers = []


def cache_bytecode():
    """Python's container images often turn this off, and then each process compiles the whole bot."""
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def keep_files_in_memory():
    """Every play waits for the disk. A container's /dev/shm can be too small to stand in for it."""
    if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 2**31:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY))


def collect_garbage_seldom():
    """Any seldomer, and the garbage has left the processor's cache by the time that it is collected."""
    gc.set_threshold(5_000)


def keep_what_is_imported():
    """None of it is ever freed, so the collector need not look at it again."""
    gc.freeze()


def share_workers():
    """Has a bot take over the idle workers of the bots before it, which have done their imports.

    In a running bot too, one worker serves any table and keeps nothing of it.
    """
    close = pool.Workers.close

    def close_but_spare_the_idle(workers):
        while workers._idle and not workers._is_closed:
            spare_workers.append(workers._idle.pop())
        close(workers)

    def spare_or_new():
        with suppress(IndexError):
            return spare_workers.pop()
        return Worker()

    # Such a worker has loaded the modules of every kind of job, and would be replaced each time for its size.
    caps.COMMON_BYTES += 100 * 2**20
    pool.Workers.close = close_but_spare_the_idle
    pool.Worker = spare_or_new


def dismiss_spare_workers():
    while spare_workers:
        spare_workers.pop().kill()


def take_longer_turns():
    """There are more processes than cores, and each switch between them costs the cache. Children inherit this."""
    if hasattr(os, "SCHED_BATCH"):
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def commit_on_the_loop(monkeypatch):
    """Has aiosqlite do its work after one turn of the loop, since SimCord makes each hop to a thread dear."""

    async def execute(connection, work, *args, **options):
        await asyncio.sleep(0)
        return work(*args, **options)

    monkeypatch.setattr(aiosqlite.Connection, "_execute", execute)
    monkeypatch.setattr(aiosqlite, "connect", partial(aiosqlite.connect, check_same_thread=False))


def import_extensions_once():
    """discord.py runs an extension's source again for each bot. A reload still does, as it forgets the module."""

    async def load_extension(bot, name):
        module = import_module(name)
        await module.setup(bot)
        bot._BotBase__extensions[name] = module

    commands.bot.BotBase.load_extension = load_extension


def deep_copy(thing):
    """As `copy.deepcopy`, in a fraction of the time."""
    try:
        return pickle.loads(pickle.dumps(thing))
    except (pickle.PicklingError, TypeError, AttributeError):
        return copy.deepcopy(thing)


def copy_payloads_quickly():
    """SimCord copies each payload several times."""
    for name, module in list(sys.modules.items()):
        if name.startswith("simcord."):
            if vars(module).get("deepcopy") is copy.deepcopy:
                module.deepcopy = deep_copy
            if vars(module).get("copy") is copy:
                module.copy = SimpleNamespace(**vars(copy) | {"deepcopy": deep_copy})


def start_the_waiting_early(items):
    """The tests of the browser and of the process mostly wait, so a run that ended on them would leave cores idle.

    Each worker starts on an equal stretch of the list, so these go to its start and its middle.
    """
    browser, process = ([item for item in items if item.path.parent.name == name] for name in ("browser", "process"))
    rest = [item for item in items if item.path.parent.name not in ("browser", "process")]
    middle = max(len(items) // 2 - len(browser), 0)
    items[:] = [*browser, *rest[:middle], *process, *rest[middle:]]


class Env(simcord.Env):
    """SimCord's, but with the commands worked out once, and looking more often than every 50 ms while it waits."""

    # What the first bot's sync of its commands left: SimCord's record, the bot's own, and discord.py's answer.
    synced = None

    async def start(self):
        self.bot._sync_if_changed = self._sync_once
        await super().start()

    async def _sync_once(self):
        """Every first bot has the same commands, and they get the same ids. One that is restarted syncs for itself."""
        bot = self.bot
        del bot._sync_if_changed
        store = bot.services.store
        if Env.synced is None:
            answer = await bot._sync_if_changed()
            Env.synced = list(self.backend.commands[None].values()), store.read(database.fact, "commands"), answer
            return answer
        registered, digest, answer = Env.synced
        payloads = [{key: each[key] for key in COMMAND_FIELDS if key in each} for each in registered]
        assert self.backend.register_commands(None, payloads) == registered
        await store.write(database.set_fact("commands", digest))
        return answer

    async def _settle_internal(self, **options):
        # SimCord looks over every task between turns of the loop, and may sleep while there is work to do.
        for _ in range(QUICK_TURNS):
            await asyncio.sleep(0)
            if not self._loop._ready:
                break
        await super()._settle_internal(**options | {"idle": 0.005})
