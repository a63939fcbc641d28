"""Nothing that a person has made is replaced without a question."""

from tests.battles import blues, reds, set_up
from tests.cogs.oracles.test_oracles import paste

ANSWERS = ["Keep both", "Replace", "Cancel"]


async def test_a_saved_roll(room):
    await room.ann.slash("tray add", name="axe", dice="d12")
    assert "Saved axe" in (await room.ann.slash("tray add", name="axe", dice="d12")).text, "the same needs no question"
    question = await room.ann.slash("tray add", name="Axe", dice="d8")
    assert (question.buttons, question.private) == (ANSWERS, True)
    assert (await room.ann.press(question, "Keep both")).buttons == ["axe", "Axe (2)"]
    assert [(await room.ann.slash("r", dice=name)).text.split()[0] for name in ("axe", "axe (2)")] == ["1d12", "1d8"]
    await room.ann.press(await room.ann.slash("tray add", name="axe", dice="d4"), "Replace")
    assert "1d4 =" in (await room.ann.slash("r", dice="axe")).text


async def test_an_oracle_even_across_a_restart(room):
    await paste(room.ann, "Weather", "Rain\nRain again")
    question = await paste(room.ann, "weather", "Sun\nSun again")
    assert question.buttons == ANSWERS and "Sun again" in question.text
    assert "Rain" in (await room.ann.slash("oracle roll", name="Weather")).text
    await room.restart()
    assert (await room.ann.press(question, "Keep both")).private
    assert "Sun" in (await room.ann.slash("oracle roll", name="weather (2)")).text
    await room.ann.press(await paste(room.ann, "Weather", "Fog\nFog again"), "Cancel")
    assert "Rain" in (await room.ann.slash("oracle roll", name="Weather")).text
    await room.ann.press(await paste(room.ann, "Weather", "Fog\nFog again"), "Replace")
    assert "Fog" in (await room.ann.slash("oracle roll", name="Weather")).text


async def test_oracles_that_are_kept_beside_older_ones_call_each_other(room):
    def book(wind):
        return ("book.md", f"## Sky\n1. {{Wind}}\n2. {{Wind}} too\n\n## Wind\n1. {wind}\n2. {wind} too\n".encode())

    await room.ann.slash("oracle add", file=book("Gale"))
    await room.ann.press(await room.ann.slash("oracle add", file=book("Breeze")), "Keep both")
    assert "Gale" in (await room.ann.slash("oracle roll", name="Sky")).text
    assert "Breeze" in (await room.ann.slash("oracle roll", name="Sky (2)")).text


async def test_a_warband_that_is_saved_from_a_battle(room):
    await set_up(room, reds("A1"), blues("J10"))
    await room.bob.slash("warband save", name="Mine")
    await room.bob.press(await room.bob.slash("warband save", name="Mine", side="Blue"), "Keep both")
    listing = (await room.bob.slash("warband list")).text
    assert all(part in listing for part in ("Mine (2)", "Reds", "Blues"))
