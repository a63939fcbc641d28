"""No upload can stall the bot, and a refusal names its cause."""

import errno
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.services.data.uploads import Upload
from bot.transfer import shape
from engine.base.refusal import Refusal
from engine.rules.skirmish import scenario_file
from tests.bad_uploads import BAD, narrations
from tests.battles import reds
from tests.battles import scenario_file as battle_file
from tests.cogs.journal.test_journal import export
from tests.hard_work import hog, spin

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")


@pytest.mark.parametrize("name", BAD)
async def test_a_bad_upload_is_refused_with_its_cause_and_leaves_nothing(room, name):
    command, make, cause = BAD[name]
    assert cause in await room.ann.refused(command, file=("bad", make()))
    assert not list(room.bot.services.store.folder.scratch.iterdir())


async def test_a_scenario_is_never_read_on_the_loop(room, monkeypatch):
    monkeypatch.setattr(scenario_file, "read", lambda data: pytest.fail("read in the bot's own process"))
    assert "Ann plays Red" in (await room.ann.slash("skirmish new", file=battle_file(reds("A1")))).text


@linux_only
@pytest.mark.usefixtures("new_workers")
@pytest.mark.parametrize(
    ("reader", "seconds", "cause"), [(hog, 30, "too much memory"), (spin, 0.3, "too much time to")]
)
async def test_a_reader_that_gets_past_the_cheap_checks_is_stopped_by_its_caps(
    room, tmp_path, monkeypatch, reader, seconds, cause
):
    # A worker gives way to the other tests, and the clock would then stop it before its cap did.
    monkeypatch.setattr(f"{Upload.__module__}.CLOCK_PER_CPU_SECOND", 30)
    path = tmp_path / "upload"
    path.touch()
    upload = Upload(path, room.bot.services.workers, 1)
    with pytest.raises(Refusal, match=cause):
        await upload.read(seconds, reader)
    assert await upload.read(5, str) == str(path)


@given(st.lists(st.text(st.sampled_from('\\"[{a'), max_size=30), max_size=4), st.integers(1, 7), st.integers(0, 14))
def test_the_shape_is_judged_the_same_wherever_the_chunks_end(strings, size, depth):
    data, found = ("[" * depth + json.dumps(strings) + "]" * depth).encode(), shape.Shape()
    try:
        for start in range(0, len(data), size):
            found.feed(data[start : start + size])
    except Refusal:
        assert depth + 1 > shape.DEPTH
    else:
        assert depth + 1 <= shape.DEPTH


async def test_imports_have_a_quota_for_each_person_which_an_erase_frees(room):
    await room.restart(import_quota_mb=1)
    file, other = ("long.zip", narrations(150)), await room.another()
    assert "Imported" in (await room.ann.slash("journal import", file=file)).text
    assert "your imports past 1 MiB" in await other.ann.refused("journal import", file=file)
    assert "Imported" in (await (await room.another("third")).bob.slash("journal import", file=file)).text
    await room.ann.press(await room.ann.slash("journal erase"), "Erase")
    assert "Imported" in (await other.ann.slash("journal import", file=file)).text


async def test_a_full_server_refuses_plays_but_never_an_export_an_undo_or_an_erase(room):
    await room.ann.slash("journal import", file=("long.zip", narrations(300)))
    await room.restart(server_quota_mb=1)
    other = await room.another()
    why = await other.bob.refused("line", action="My words")
    assert ("1 MiB of storage" in why, "My words" in why) == (True, True)
    assert not (await other.bob.slash("roll")).private
    assert "word word" in await export(room, "markdown")
    assert "Ann undid this" in (await room.ann.slash("undo")).text
    await room.ann.press(await room.ann.slash("journal erase"), "Erase")
    assert not (await other.bob.slash("line", action="My words")).private


async def test_an_upload_to_a_full_disk_blames_the_disk(room, monkeypatch, caplog):
    def write_bytes(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("pathlib.Path.write_bytes", write_bytes)
    assert "Nothing was saved" in (await room.ann.slash("oracle add", file=("a.txt", b"Rain\nSun"))).text
    caplog.clear()
