"""Nobody's work freezes another's table."""

import asyncio
import os
import re
import signal
import sys
import time

import psutil
import pytest

from bot.workers import caps
from bot.workers.pool import Workers
from bot.workers.process import WorkerLost
from bot.workers.queue import FairQueue
from cogs.skirmish import forecast_card
from engine.base.refusal import Refusal
from engine.hosting.undo import Undo
from storage import codec
from tests.battles import largest, scenario_file
from tests.cogs.journal.test_journal import export
from tests.hard_work import hold


class Jobs:
    """Jobs that last until they are told to end. A name's first letter is its owner, and a capital marks a play."""

    def __init__(self):
        self.queue, self.started, self.ends, self.tasks = FairQueue(), [], {}, []

    async def add(self, *names, shares=1):
        for name in names:
            self.ends[name] = asyncio.Event()
            self.tasks.append(asyncio.create_task(self._run(name, shares)))
        await self._settle()

    async def end(self, *names):
        for name in names:
            self.ends[name].set()
            await self._settle()

    async def _run(self, name, shares):
        async with self.queue.turn(name[0].lower(), "play" if name[0].isupper() else "report", shares):
            self.started.append(name)
            await self.ends[name].wait()

    async def _settle(self):
        for _ in range(5):
            await asyncio.sleep(0)


async def test_one_person_never_holds_every_worker():
    jobs = Jobs()
    await jobs.add("a1", "a2", "A3", "A4", "b1")
    assert jobs.started == ["a1", "A3", "b1"]


async def test_plays_come_before_reports_and_people_take_turns():
    jobs = Jobs()
    await jobs.add("a1", "b1", "C1", "a2", "a3", "d1", "E1")
    await jobs.end("a1", "E1", "d1")
    assert jobs.started == ["a1", "b1", "C1", "E1", "d1", "a2"]


async def test_a_large_upload_leaves_one_share_for_others_and_a_larger_one_is_not_starved():
    jobs = Jobs()
    await jobs.add("a1", shares=2)
    await jobs.add("b1", shares=3)
    await jobs.add("A2", "c1", "d1")
    assert jobs.started == ["a1", "c1"]
    await jobs.end("a1", "A2")
    assert jobs.started == ["a1", "c1", "A2"]
    await jobs.end("c1", "b1")
    assert jobs.started == ["a1", "c1", "A2", "b1", "d1"]


async def test_someone_with_three_jobs_waiting_is_told_when_to_try_again():
    jobs = Jobs()
    await jobs.add("a1", "a2", "a3", "a4")
    jobs.queue.require_room("b")
    with pytest.raises(Refusal, match=r"what you asked for before\. Try this again in about \d+ seconds"):
        jobs.queue.require_room("a")
    jobs.tasks[1].cancel()
    await jobs.end("a1")
    assert jobs.started == ["a1", "a3"]


@pytest.fixture
def workers():
    workers = Workers()
    yield workers
    workers.close()


async def test_an_idle_worker_that_is_killed_is_replaced(workers):
    first = await workers.report(1, os.getpid)
    assert await workers.play(1, os.getpid) == first
    os.kill(first, signal.SIGKILL)
    assert await workers.play(1, os.getpid) != first


@pytest.mark.usefixtures("new_workers")
async def test_a_job_that_outgrows_its_share_is_run_again_alone_and_its_worker_is_not_kept(workers):
    idle = await asyncio.gather(workers.report(1, os.getpid), workers.report(2, os.getpid))
    grown = await workers.report(1, hold, caps.resident_bytes(2))
    assert grown not in idle
    assert [id for id in (grown, *idle) if psutil.pid_exists(id) and psutil.Process(id).memory_info().rss] == []


async def test_a_large_upload_waits_until_the_last_ones_result_is_done_with_but_a_small_job_does_not(workers):
    order = []

    async def second():
        async with workers.large_upload(2, abs, -2, seconds=60) as result:
            order.append(result)

    async with workers.large_upload(1, abs, -1, seconds=60) as result:
        waiting = asyncio.create_task(second())
        for _ in range(3):
            assert await workers.report(1, abs, -3) == 3
        order.append(result)
    await waiting
    assert order == [1, 2]


async def test_a_job_that_overruns_is_killed_and_the_next_is_served(workers):
    with pytest.raises(WorkerLost):
        await workers.report(1, time.sleep, 600, seconds=0.2)
    assert await workers.report(1, abs, -2) == 2


@pytest.mark.usefixtures("posts")
async def test_the_largest_battle_is_played_in_parts_noted_in_brief_and_never_read_on_the_loop(room, monkeypatch):
    await room.ann.slash("line", action="Before")
    await room.ann.slash("skirmish new", file=scenario_file(*largest(), size=26, turns=3))
    await room.ann.slash("troop orders", order="auto")
    before, entry_from = room.table.state.entry, codec.entry_from

    def only_small(row):
        assert len(row[7]) < 100_000, "a whole turn was read in the bot's own process"
        return entry_from(row)

    monkeypatch.setattr(codec, "entry_from", only_small)
    monkeypatch.setattr("bot.services.play.tables.HEAVY_VIEW", 100_000)
    card = await room.ann.slash("draw", until="end")
    assert "Rematch" in card.buttons
    assert room.table.state.entry - before == 4, "three parts, and the result told in the scene"
    assert len(re.findall(r"Turn \d\n↳ There were [\d,]+ attacks", room.notes)) == 3
    assert len(room.notes_messages()) <= 3
    assert len(re.findall("[⚀-⚅]", await export(room, "markdown"))) == sum(room.table.state.tally) > 2_000
    assert await room.ann.suggestions("outcome", "line") == ["1. Ann: Before"]
    assert await room.ann.suggestions("edit", "entry") == ["Line 1 · Before", "Scene 1"]
    monkeypatch.setattr(Undo, "run", lambda *_: pytest.fail("undone in the bot's own process"))
    for command in ("notes", "recap", "catchup", "undo"):
        assert "went wrong" not in (await room.ann.slash(command)).text
    assert room.game.battle.turn == 0


async def test_a_forecast_shows_progress_and_gives_no_figure_from_too_few_battles(room, monkeypatch):
    cog = sys.modules["cogs.skirmish.commands"]
    await room.ann.slash("skirmish new", scenario="stones", turns=1)
    monkeypatch.setattr(cog, "PROGRESS_SECONDS", 0)
    monkeypatch.setattr(cog, "FORECAST_BATTLES", 3)
    monkeypatch.setattr(forecast_card, "FEWEST", 2)
    await room.ann.slash("skirmish forecast")
    shown = [
        request.json["embeds"][0]["description"]
        for request in room.env.http_requests
        if request.path.endswith("@original")
    ]
    assert list(dict.fromkeys((text.split()[1], "%" in text) for text in shown)) == [
        ("Forecasting", False),
        ("Forecasting", True),
        ("Forecast:", True),
    ]
    monkeypatch.setattr(cog, "FORECAST_SECONDS", 0)
    card = await room.ann.slash("skirmish forecast")
    assert ("time to play it 0 times" in card.text, "%" in card.text) == (True, False)
