"""A campaign on the real process: plays at the same moment, kills, and threads that close."""

import asyncio
import multiprocessing
import random
import re
import shutil
import sqlite3
from contextlib import closing

from bot.workers.process import START_METHOD
from engine.events.scene import LineWritten
from storage import database, tables
from storage.audit import audit
from storage.journal import StoredJournal
from tests.bot.test_interface import RELEASED
from tests.hard_work import die_migrating
from tests.standin.payloads import PARENT
from tests.standin.process import eventually

THREADS = (11, 12)


async def start_campaign(discord):
    await discord.slash(PARENT, "campaign start", name="Saga")
    await discord.use_posts(PARENT)
    await discord.slash(PARENT, "cast add", name="Giant", res=99)
    for thread in THREADS:
        discord.threads[thread] = "open"
        await discord.slash(thread, "line", action=f"Secret line in {thread}")


def res_shown(exchanges):
    return [int(found[1]) for each in exchanges if (found := re.search(r"Giant: (\d+) Res", each.text))]


async def test_two_threads_hurting_one_character_neither_lose_nor_double_a_change_across_kills(bot, discord):
    await start_campaign(discord)
    chance, sent = random.Random(3), []
    for _ in range(4):
        burst = [await discord.slash(thread, "hurt", who="Giant", wait=False) for thread in THREADS * 10]
        await burst[chance.randrange(12)].answer()
        await bot.stop(kill=True)
        await bot.start()
        # Discord may deliver an event again. Those that were saved must do nothing, and the rest must count.
        for exchange in burst:
            await discord.dispatch("INTERACTION_CREATE", exchange.payload)
        sent += burst
        await asyncio.gather(*[discord.slash(thread, "narrate", text="Then") for thread in THREADS])
    assert f"Res {99 - len(sent)}/99" in (await discord.slash(PARENT, "cast list")).text
    assert len(set(res_shown(sent))) == len(res_shown(sent)) > 40
    for thread in THREADS:
        await eventually(lambda t=thread: "Giant 19/99" in discord.notes(t))
    await bot.stop()
    assert audit(bot.data / "rollnote.db") == 1


async def test_first_plays_in_several_new_threads_at_once_each_get_a_place_and_a_scene(bot, discord):
    await start_campaign(discord)
    discord.threads |= dict.fromkeys(range(20, 26), "open")
    lines = await asyncio.gather(*[discord.slash(thread, "line", action="Arrive") for thread in [*range(20, 26)] * 2])
    assert all("Arrive" in each.text and not each.private for each in lines)
    with database.snapshot(bot.data / "rollnote.db") as db:
        written = [each.first(LineWritten) for each in StoredJournal(db, tables.load(db, PARENT).id).entries()]
    assert [each.line for each in written if each and each.action == "Arrive"] == list(range(3, 15))
    assert (
        len(re.findall(r"Scene \d.* · table-\d+ · Still open", (await discord.slash(PARENT, "scene list")).text)) == 8
    )


async def test_an_archived_or_locked_thread_loses_nothing_and_holds_up_no_other(bot, discord):
    await start_campaign(discord)
    await eventually(lambda: all(map(discord.notes, THREADS)))
    discord.threads |= {11: "archived", 12: "closed", 13: "open"}
    assert "locked and archived" not in (await discord.slash(13, "cast edit", who="Giant", name="Ogre")).text
    await discord.slash(13, "line", action="Go on")
    await eventually(lambda: "Ogre: Go on" in discord.notes(13))
    search = await discord.slash(13, "journal search", text="line")
    await eventually(lambda: "2 matches" in search.text)


def contents(path):
    with closing(database.open_writer(path)) as db:
        db.execute("UPDATE messages SET at = 0")
        return list(db.iterdump())


def test_a_kill_at_any_point_of_the_migrations_loses_nothing(tmp_path):
    whole = contents(shutil.copy(RELEASED / "format-1.db", tmp_path / "whole.db"))
    kills = 0
    for statement in range(8, 1_000, 9):
        path = shutil.copy(RELEASED / "format-1.db", tmp_path / f"{statement}.db")
        process = multiprocessing.get_context(START_METHOD).Process(target=die_migrating, args=(path, statement))
        process.start()
        process.join()
        assert process.exitcode in (0, 9)
        assert contents(path) == whole
        if not process.exitcode:
            break
        kills += 1
    assert kills > 8
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT count(*) FROM places WHERE is_in").fetchone() == (1,)
