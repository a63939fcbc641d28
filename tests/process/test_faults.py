"""`rollnote run` as a process, against a stand-in that misbehaves."""

import asyncio
import random
import re
import resource
import sqlite3
from collections import Counter
from contextlib import closing, suppress

import discord as discord_py
import pytest

from engine.dice import read
from engine.events.scene import LineWritten, Rerolled
from engine.events.skirmish import TokenDrawn
from engine.hosting.consistency import CheckedReplay
from storage import database, tables
from storage.journal import StoredJournal
from tests.standin import payloads
from tests.standin.process import eventually
from tests.standin.server import Fault, error, text_of


def events(host, channel, kind):
    """Having checked that the journal is whole, and folds to the stored state."""
    with database.snapshot(host.data / "rollnote.db") as db:
        record, replay = tables.load(db, channel), CheckedReplay()
        entries = list(StoredJournal(db, record.id).entries()) if record else []
    for entry in entries:
        replay.step(entry)
    assert not record or replay.state == record.table.state
    return [event for entry in entries for event in entry.events if isinstance(event, kind)]


async def test_killed_twenty_times_it_loses_nothing_that_was_seen_and_the_notes_catch_up(discord, host):
    chance, channels, sent = random.Random(6), range(1, 13), []

    async def play(channel):
        while True:
            action = f"Secret {len(sent)}."
            sent.append((channel, action, await discord.slash(channel, "line", action=action, wait=False)))
            await sent[-1][2].answer()
            await asyncio.sleep(chance.random() / 50)

    for _ in range(20):
        await host.start()
        first = len(sent)
        players = [asyncio.create_task(play(channel)) for channel in channels]
        await eventually(lambda first=first: len(sent) > first + len(channels))
        await asyncio.sleep(chance.random() / 5)
        await host.stop(kill=True)
        for player in players:
            player.cancel()

    lines = {channel: {line.action: line for line in events(host, channel, LineWritten)} for channel in channels}
    seen = [(channel, action, exchange) for channel, action, exchange in sent if exchange.messages]
    assert len(seen) >= 20
    for channel, action, exchange in seen:
        assert read.read_in_full(lines[channel][action].dice) in exchange.text

    def caught_up():
        return all(re.findall(r"Secret \d+\.", discord.notes(channel)) == list(lines[channel]) for channel in channels)

    await host.start()
    await eventually(caught_up)


async def test_fifty_presses_at_once_count_once(discord, bot):
    line, battle = (
        await discord.slash(1, "line", action="Secret"),
        await discord.slash(2, "skirmish new", scenario="ford", pace="manual"),
    )
    for card, label, channel, kind in ((line, "Reroll", 1, Rerolled), (battle, "Draw", 2, TokenDrawn)):
        answers = await asyncio.gather(*(discord.press(card, label) for _ in range(50)))
        await eventually(lambda answers=answers: all(answer.messages for answer in answers))
        assert Counter(answer.private for answer in answers) == {False: 1, True: 49}
        assert len(events(bot, channel, kind)) == 1


async def test_an_interaction_delivered_twice_is_one_action_even_across_a_restart(discord, bot):
    line, roll = await discord.slash(1, "line", action="Secret", wait=False), await discord.slash(2, "roll", wait=False)
    for exchange in (line, roll):
        await discord.dispatch("INTERACTION_CREATE", exchange.payload)
        await exchange.answer()
    await bot.stop()
    await bot.start()
    await discord.dispatch("INTERACTION_CREATE", line.payload)
    await discord.slash(1, "narrate", text="Secret")
    assert len(events(bot, 1, LineWritten)) == 1
    assert discord.count("POST /interactions") == 3


async def test_a_form_sent_twice_is_saved_once(discord, bot):
    opened = await discord.slash(1, "narrate")
    assert not (await discord.submit(opened, text="Secret")).private
    assert "saved already" in (await discord.submit(opened, text="Secret")).text


async def test_a_rate_limit_or_a_server_error_is_retried_and_delays_no_other_table(discord, bot):
    await discord.use_posts(1, 2, 3, 4)
    discord.faults += [Fault("POST /channels/1/", 429, retry_after=25), Fault("POST /channels/3/", 502, times=1)]
    discord.faults += [Fault("POST /interactions", 500, times=1), Fault("POST /channels/4/", 429, times=2)]
    for channel in (1, 1, 2, 3, 4):
        assert not (await discord.slash(channel, "line", action="Secret")).private
    await eventually(lambda: all("Secret" in discord.notes(channel) for channel in (2, 3, 4)))
    assert (discord.notes(1), discord.count("POST /channels/1/")) == ("", 1)


async def test_a_dropped_gateway_is_resumed_and_what_was_missed_is_played(discord, bot):
    await discord.slash(1, "line", action="Secret")
    await discord.drop_gateway()
    assert (await discord.slash(1, "line", action="Secret")).text.count("Secret") == 2
    assert len(discord.identified) == 1


async def test_with_an_expired_token_the_result_is_posted_to_the_channel(discord, bot):
    await discord.use_posts(1)
    discord.faults.append(Fault("POST /interactions", 404, 10062, times=1))
    await discord.slash(1, "line", action="Secret", wait=False)

    def cards():
        return [text_of(post) for post in discord.posts.get(1, {}).values() if post["components"]]

    await eventually(cards)
    (card,), (line,) = cards(), events(bot, 1, LineWritten)
    assert "Secret" in card and read.read_in_full(line.dice) in card
    assert discord.count("POST /interactions") == 2


async def test_the_notes_outlast_deletion_archiving_and_locking(discord, bot):
    await discord.use_posts(1)

    async def line(number):
        assert not (await discord.slash(1, "line", action=f"Secret {number}")).private

    async def noted(number):
        await line(number)
        await eventually(lambda: f"Secret {number}" in discord.notes(1))

    discord.threads[1] = "open"
    await noted(1)
    discord.posts[1].clear()
    await noted(2)
    discord.threads[1] = "archived"
    await noted(3)
    await eventually(lambda: len(discord.posts[1]) == 1)
    discord.threads[1] = "locked"
    await line(4)
    await asyncio.sleep(0.5)
    assert discord.count("PATCH /channels/1/") <= 5
    discord.threads[1] = "open"
    await noted(5)
    assert "Secret 4" in discord.notes(1)


async def test_notes_drawn_while_a_play_is_being_saved_still_catch_up(discord, bot):
    async def play(channel):
        await discord.slash(channel, "line", action="Secret")
        await asyncio.sleep(channel % 9 / 1000)
        await discord.slash(channel, "scene end", summary="Secret ending")

    for first in range(1, 150, 10):
        await asyncio.gather(*map(play, range(first, first + 10)))
    await eventually(lambda: all(discord.notes(channel).endswith("Secret ending") for channel in range(1, 151)))


async def test_a_reminder_reopens_an_archived_thread_after_a_restart(discord, bot):
    discord.threads[1] = "open"
    await discord.slash(1, "line", action="Secret")
    await discord.slash(1, "settings", nudge=1)
    await bot.stop()
    with closing(sqlite3.connect(bot.data / "rollnote.db")) as db, db:
        db.execute("UPDATE turns SET remind_at = remind_at - 3600")
    discord.threads[1] = "archived"
    await bot.start()
    await eventually(lambda: any(post["content"].startswith("<@1> Reminder") for post in discord.history(1)))


@pytest.mark.parametrize(
    "where", [payloads.FOREIGN_GUILD, None, payloads.GUILD], ids=["user install", "group DM", "no rights"]
)
async def test_where_it_may_not_post_scenes_still_play_and_it_asks_for_nothing(discord, bot, where):
    if where == payloads.GUILD:
        discord.rights[1] = discord_py.Permissions(view_channel=True, embed_links=True).value
    card = await discord.slash(1, "line", action="Secret", guild=where)
    await discord.slash(1, "cast list", guild=where)
    assert (await discord.press(card, "Reroll")).kind == 7
    notes = await discord.press(await discord.press(card, "More"), "Read the notes")
    assert re.search("rerolled for 1 Res|a free reroll", notes.text)
    assert "Secret" in (await discord.slash(1, "scene end", guild=where)).text
    await bot.stop()
    assert not discord.count(r"\w+ /channels")


async def test_a_403_that_the_rights_did_not_foretell_is_not_retried(discord, bot):
    await discord.use_posts(1)
    discord.faults.append(Fault("POST /channels/1/", 403, 50013))
    await discord.slash(1, "line", action="Secret 1")
    await eventually(lambda: "behind" in bot.log)
    await asyncio.sleep(0.5)
    assert discord.count("POST /channels/1/") == 1
    discord.faults.clear()
    await discord.slash(1, "line", action="Secret 2")
    await eventually(lambda: "Secret 1" in discord.notes(1))


@pytest.mark.parametrize("fault", ["full disk", "locked database"])
async def test_when_nothing_can_be_saved_the_player_is_told_and_play_resumes_once_mended(discord, bot, fault):
    if fault == "full disk" and not hasattr(resource, "prlimit"):
        pytest.skip("filling another process's disk needs Linux")
    await discord.slash(1, "line", action="Secret 1")
    with closing(sqlite3.connect(bot.data / "rollnote.db", isolation_level=None)) as intruder:
        if fault == "full disk":
            resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        else:
            intruder.execute("BEGIN IMMEDIATE")
        refused = await discord.slash(1, "line", action="Secret 2")
        await eventually(lambda: "Secret 2" in refused.text)
        assert refused.private
        assert "Nothing was saved" in refused.text
        assert not (await discord.slash(2, "roll")).private
        if fault == "full disk":
            resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert "Secret 3" in (await discord.slash(1, "line", action="Secret 3")).text
    assert [line.action for line in events(bot, 1, LineWritten)] == ["Secret 1", "Secret 3"]


async def test_sigterm_finishes_what_is_in_hand_and_exits_0(discord, cold, bot):
    discord.faults += [Fault("POST /interactions", delay=2, times=1)]
    line = await discord.slash(1, "line", action="Secret", wait=False)
    await eventually(lambda: discord.count("POST /interactions"))
    bot.process.terminate()
    await eventually(lambda: "Stopping" in bot.log)
    late = await discord.slash(1, "line", action="Secret too late")
    assert await bot.process.wait() == 0
    assert "Secret" in line.text
    assert "restarting" in late.text
    assert "Secret too late" in late.text


@pytest.mark.parametrize("request_", ["POST /interactions", "DELETE /channels/1/"], ids=["new page", "old page"])
async def test_killed_while_a_page_is_being_replaced_it_loses_nothing_and_tidies_up(discord, bot, request_):
    await discord.slash(1, "line", action="Secret 1")
    await eventually(lambda: discord.count("GET /applications/.*/emojis"))
    count = discord.count(request_)
    discord.faults.append(Fault(request_, 500 * request_.startswith("DELETE"), delay=0.3, times=1))
    second = await discord.slash(1, "line", action="Secret 2", wait=False)
    await eventually(lambda: discord.count(request_) > count)
    await bot.stop(kill=True)
    await second.answer()
    assert discord.notes(1).count("Secret 1") == 2
    await bot.start()
    await discord.slash(1, "line", action="Secret 3")
    await eventually(lambda: re.findall(r"Secret \d", discord.notes(1)) == ["Secret 1", "Secret 2", "Secret 3"])
    assert len(discord.history(1)) == 1


async def test_a_stray_page_is_still_tidied_after_more_play_and_a_second_kill(discord, bot):
    await discord.slash(1, "line", action="Secret 1")
    await eventually(lambda: discord.count("GET /applications/.*/emojis"))
    discord.faults.append(Fault(answer := "POST /interactions", delay=0.3, times=1))
    count, second = discord.count(answer), await discord.slash(1, "line", action="Secret 2", wait=False)
    await eventually(lambda: discord.count(answer) > count)
    await bot.stop(kill=True)
    await second.answer()
    discord.faults.append(Fault(look := "GET /channels/1/messages", 400))
    await bot.start()
    await eventually(lambda: discord.count(look))
    await discord.slash(1, "line", action="Secret 3")
    await eventually(lambda: discord.count(look) > 1)
    await bot.stop(kill=True)
    discord.faults.clear()
    await bot.start()
    await eventually(lambda: re.findall(r"Secret \d", discord.notes(1)) == ["Secret 1", "Secret 2", "Secret 3"])


async def test_killed_after_a_line_is_saved_and_again_as_it_posts_the_page_itself_there_is_one_page(discord, bot):
    async def killed_at(pattern, *, is_done):
        async def kill(line, do):
            if not re.match(pattern, line):
                return do()
            discord.on_request = None
            answer = do() if is_done else error(500, 0)
            await bot.stop(kill=True)
            return answer

        discord.on_request = kill

    await killed_at("POST /interactions", is_done=False)
    await discord.slash(1, "line", action="Secret 1", wait=False)
    await eventually(lambda: bot.process.returncode is not None)
    await killed_at("POST /channels/1/messages", is_done=True)
    with suppress(AssertionError):
        await bot.start()
    await eventually(lambda: bot.process.returncode is not None)
    (stray,) = discord.history(1)
    await bot.start()
    await eventually(lambda: len(discord.history(1)) == 1 and discord.history(1)[0]["id"] != stray["id"])
    assert discord.notes(1).count("Secret 1") == 1


async def test_a_reply_that_was_taken_but_answered_with_a_502_is_on_record_and_shows_once(discord, bot):
    await discord.use_posts(1)
    discord.faults.append(Fault("POST /interactions", 502, times=1, is_taken=True))
    await discord.slash(1, "line", action="Secret 1")
    await discord.slash(1, "line", action="Secret 2")

    def cards():
        return [each for each in discord.history(1) if "Secret" in each["content"]]

    await eventually(
        lambda: "Secret 2" in discord.notes(1) and [bool(c["components"]) for c in cards()] == [False, True]
    )


async def test_a_secret_that_was_answered_outlasts_a_kill(discord, host):
    await host.start()
    assert (await discord.slash(1, "gm note", text="Secret toll")).private
    await host.stop(kill=True)
    await host.start()
    assert "Secret toll" in (await discord.slash(1, "gm screen")).text


async def test_a_line_does_not_wait_for_the_record_of_the_last_to_find_a_commit_to_share(discord, host):
    """The record waits for a hundredth of the pause, which here is longer than a play waits for its table."""
    host.env["ROLLNOTE_NOTES_PAUSE"] = "600"
    await host.start()
    for number in range(3):
        assert f"Step {number}" in (answer := await discord.slash(1, "line", action=f"Step {number}")).text
        assert not answer.private


def take_and_say_nothing(discord, is_the_one):
    """Has Discord do what one request asks, and hold back its answer until the event that this gives is set."""
    released = asyncio.Event()

    async def take(line, do):
        answer = do()
        if is_the_one(line):
            discord.on_request = None
            await released.wait()
        return answer

    discord.on_request = take
    return released


async def test_a_page_whose_answer_never_came_is_tidied_although_a_later_line_is_on_record(discord, bot):
    await discord.slash(1, "line", action="Secret 1")
    killed = take_and_say_nothing(discord, lambda line: line.startswith("POST /interactions"))
    await discord.slash(1, "line", action="Secret 2")
    await discord.slash(1, "line", action="Secret 3")
    await eventually(lambda: len(discord.history(1)) == 2)
    await bot.stop(kill=True)
    killed.set()
    await bot.start()
    await eventually(lambda: len(discord.history(1)) == 1, 10)
    assert re.findall(r"Secret \d", text_of(discord.history(1)[0])) == ["Secret 1", "Secret 2", "Secret 3"]


async def test_a_late_card_leaves_out_an_outcome_that_has_a_card_of_its_own_by_then(discord, bot):
    await discord.use_posts(1)
    await discord.slash(1, "line", action="Secret 1")
    released = asyncio.Event()

    async def fail_once_released(line, do):
        if not line.startswith("POST /interactions"):
            return do()
        discord.on_request = None
        await released.wait()
        return error(500, 0)

    discord.on_request = fail_once_released
    await discord.slash(1, "line", action="Secret 2", wait=False)
    await eventually(lambda: discord.on_request is None)
    await discord.slash(1, "outcome", text="Secret 3")
    await eventually(lambda: len(recorded_cards(bot)) == 2)
    await bot.stop(kill=True)
    released.set()
    await bot.start()

    def cards():
        return [text for text in map(text_of, discord.history(1)) if "📜" not in text]

    await eventually(lambda: len(recorded_cards(bot)) == 3 and "".join(cards()).count("Secret 3") == 1, 10)
    assert "Secret 2" in cards()[-1] and "Secret 3" in cards()[-2]


def recorded_cards(host):
    with database.snapshot(host.data / "rollnote.db") as db:
        return db.execute("SELECT id FROM messages WHERE kind = 'card'").fetchall()


async def test_a_ping_on_a_die_that_was_found_after_a_crash_does_not_outlast_its_answer(discord, bot):
    # discord.py only reads a mention whose id is as long as a real one.
    here, ann, bob = payloads.PARENT, 10**17 + 1, 10**17 + 2
    await discord.slash(here, "settings", rounds=True, user=ann)
    for name, user in (("Mara", ann), ("Tom", bob)):
        await discord.slash(here, "cast add", name=name, user=user)
    await discord.slash(here, "scene start", title="Road", user=ann)
    await discord.slash(here, "line", action="Secret 1", user=ann)

    def pings():
        return [text for text in map(text_of, discord.history(here)) if f"<@{ann}>" in text]

    killed = take_and_say_nothing(
        discord, lambda line: line.startswith("POST ") and f"<@{ann}>" in text_of(discord.history(here)[-1])
    )
    await discord.post(here, f"<@{payloads.APPLICATION}> Tom: climbs the wall 🎲", bob)
    await eventually(lambda: discord.on_request is None)
    await discord.slash(here, "line", action="Secret 2", user=ann)
    await bot.stop(kill=True)
    killed.set()
    assert pings()
    await bot.start()
    await eventually(lambda: not pings(), 10)


async def test_notes_that_were_deleted_before_they_were_on_record_come_back(discord, bot):
    await discord.use_posts(1)
    killed = take_and_say_nothing(discord, lambda line: line.startswith("POST /channels/1/messages"))
    await discord.slash(1, "line", action="Secret 1")
    await eventually(lambda: discord.on_request is None)
    notes = discord.history(1)[-1]
    await discord.slash(1, "line", action="Secret 2")
    await bot.stop(kill=True)
    killed.set()
    discord.remove(1, int(notes["id"]))
    await bot.start()
    await eventually(lambda: "Secret 2" in discord.notes(1), 10)


async def test_an_edit_that_arrived_unrecorded_is_taken_back_by_an_undo(discord, bot):
    await discord.use_posts(1)
    await discord.slash(1, "line", action="Secret 2")
    await discord.slash(1, "cast add", name="Mara")
    await eventually(lambda: "Mara" in discord.notes(1) and not discord.history(1)[1]["components"])

    def shown():
        return next(text_of(each) for each in discord.history(1) if "Secret 2" in text_of(each) and not each["embeds"])

    killed = take_and_say_nothing(discord, lambda line: line.startswith("PATCH /channels/") and "Secret 3" in shown())
    await discord.slash(1, "outcome", text="Secret 3")
    await eventually(lambda: discord.on_request is None)
    await discord.slash(1, "undo")
    await bot.stop(kill=True)
    killed.set()
    await bot.start()
    await eventually(lambda: "Secret 3" not in shown(), 10)
