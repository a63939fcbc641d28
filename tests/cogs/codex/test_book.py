"""The book and the story."""

import io
import shutil
import subprocess
import zipfile

import pytest
from PIL import Image

from bot.workers import jobs
from tests.cogs.journal.test_privacy import forget
from tests.pictures import drawing, upload

# Debian's is a Java archive, which is not always marked to run by itself.
EPUBCHECK = shutil.which("epubcheck")
TYPED = (
    "<script>alert(1)</script> & <b>bold</b> ]]> \uffff [here](https://discord.com/channels/1/2) https://x.example/%"
)


@pytest.fixture
async def played(wolves, dice):
    ann, picture = wolves.ann, io.BytesIO()
    Image.new("RGB", (200, 200), "teal").save(picture, "PNG")
    await ann.slash(
        "cast edit", who="Ranger", portrait=("a.png", picture.getvalue()), description="Knows the **woods**"
    )
    dice.will_roll(5, 3)
    await ann.slash("line", action="Ranger: Throw the spear [[d6]]")
    await ann.slash("outcome", text="It bites deep")
    await ann.slash("hurt", who="Wolf Pack")
    await ann.slash("say", text="Stay behind me.", who="Ranger")
    await ann.slash("narrate", text=TYPED)
    await ann.slash("line", action="Halfling: Taken back")
    await ann.slash("undo")
    await ann.slash("scene end", summary="The pack flees")
    await ann.slash("skirmish new", scenario="crossroads", pace="planned")
    await ann.press(await ann.slash("plan"), "Send plan")
    await ann.slash("scene start", title="<i>Dawn</i> & after")
    await ann.show(upload(), "Light comes")
    await ann.show(upload(1, "SPOILER_a.png"))
    return wolves


def files_in(data):
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        return {name.removeprefix("book/"): book.read(name) for name in book.namelist()}


async def package_of(seen):
    return files_in(await seen.files[0].read())["book.opf"].decode()


async def test_the_book_and_the_story_hold_the_tale_and_none_of_the_game(played):
    with zipfile.ZipFile(io.BytesIO(await played.ann.exported("book"))) as book:
        pages = "".join(book.read(name).decode() for name in book.namelist() if name.endswith(".xhtml"))
        assert sorted(name[-3:] for name in book.namelist() if name[-3:] in ("png", "svg")) == ["png", "svg", "svg"]
    for text in (pages, await played.export("story")):
        told = (
            "Throw the spear",
            "It bites deep",
            "“Stay behind me.”",
            "The pack flees",
            "<b>woods</b>",
            "&lt;script&gt;",
        )
        assert [each for each in told if each not in text] == []
        assert [
            each
            for each in ("Round", "Res ", "discord.com", "⚄", "1d6", "Taken back", "<script", "<i>Dawn")
            if each in text
        ] == []
    with_dice = await played.export("story", dice=True)
    assert 'spear <span class="roll">3</span>. <span class="roll">⚄ 5 Solid</span>' in with_dice


@pytest.mark.skipif(not EPUBCHECK, reason="epubcheck is not installed")
async def test_the_book_passes_epubcheck(played, tmp_path):
    (path := tmp_path / "a.epub").write_bytes(await played.ann.exported("book", author="A & B", language="he"))
    # Java's slower compilers never pay for themselves on one small book.
    java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    command = [*java, "-jar", EPUBCHECK] if zipfile.is_zipfile(EPUBCHECK) else [EPUBCHECK]
    checked = subprocess.run([*command, "--failonwarnings", path], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr


async def test_a_book_asks_for_its_title_once_and_only_a_director_changes_what_is_remembered(room):
    ann, cat = room.ann, room.cat
    await ann.slash("line", action="Mara: אילזה נכנסת למים")
    assert "know the language “Elvish”" in await ann.refused("journal export", format="book", language="Elvish")
    asked = await ann.slash("journal export", format="book", language="Hebrew")
    before = room.notes
    sent = await ann.submit(asked, title="הסכר", author="Ann Onymous")
    files = files_in(await sent.files[0].read())
    assert sent.private and room.notes == before and "הסכר" in files["cover.svg"].decode()
    assert b'lang="he" dir="rtl"' in files["c1.xhtml"] and b'direction="rtl"' in files["book.opf"]

    stored = room.stored()
    own = await cat.slash("journal export", format="book", title="Cat’s cut")
    assert "this copy only" in own.text and room.stored() == stored
    assert "<dc:title>Cat’s cut<" in await package_of(own)
    remembered = await package_of(await cat.slash("journal export", format="book"))
    assert all(each in remembered for each in ("<dc:title>הסכר<", "<dc:creator>Ann Onymous<", "<dc:language>he<"))

    await room.mod.slash("journal export", format="story", title="The Weir", author="Ann Onymous")
    other = await room.another()
    await other.bob.slash("journal import", file=("a.json", await cat.exported("json")))
    assert "Ann Onymous" in await other.bob.export("story")
    await forget(ann)
    package = await package_of(await cat.slash("journal export", format="book"))
    assert "The Weir" in package and "Onymous" not in package + room.backup()


async def test_a_book_that_is_too_large_comes_in_volumes_with_all_of_its_pictures(room, tmp_path):
    for number in range(3):
        await room.ann.slash("scene start", title=f"Day {number}")
        await room.ann.show(("big.png", drawing(number, size=(400, 400))), f"Sight {number}")
    job = room.bot.services.store.folder.database, room.record.id, "book", None, tmp_path
    most = jobs.export(*job, 10**7).path.stat().st_size - 20_000
    made = jobs.export(*job, most)
    paths = [made.path, *made.later_volumes]
    volumes = [files_in(each.read_bytes()) for each in paths]
    assert len(paths) == 2 and all(each.stat().st_size <= most for each in paths)
    assert sum(name.startswith("picture") for each in volumes for name in each) == 3
    assert b"Volume 2" in volumes[1]["book.opf"] and b"Day 2" in volumes[1]["contents.xhtml"]
