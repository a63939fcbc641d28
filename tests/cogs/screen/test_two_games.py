"""Two games that differ only in their secrets look the same to everyone who is not let into them."""

import io
import json
import logging
import random
import re
import shutil
import zipfile
from contextlib import asynccontextmanager

import pytest

from bot.client import Rollnote
from cogs.cast import cards as cast_cards
from engine.dice.source import FairDice
from tests import speed
from tests.cogs.screen.test_screen import start
from tests.crawl import Crawl, commands_of
from tests.play import Player, Room, ScriptedDice, settings_in

NOTICE = "A whisper waits"
# Only those who are let in ever type this.
CANARY = "Quetzal"
# Ids that Discord or chance gives, and times. Small numbers, such as an entry's, are all compared.
ARBITRARY = re.compile(
    # A Push button holds its roller, and then the last digits of its request's id.
    r"(?<=push:-:)[0-9]+:[0-9]+|"
    r"-?[0-9]{13,}|(?<=:)[0-9a-f]{8}\b|(?<=<t:)[0-9]+|(?<=\"at\":)[0-9]+|urn:uuid:[0-9a-f-]+|T[0-9:]{8}Z"
)
# Their answers depend on how fast the machine is.
TIMED = ("skirmish forecast", "forecast", "warband_fight")


def a_file(words, n):
    """Only "Rain falls" is for the players. The rest is as game masters write their own notes."""
    rows = [f"## Scene: Vex {n}", "", f"Rain falls. %%{words}%%", "", "### GM notes", words, "", f"<!-- {words} -->"]
    return "prep.md", "\n".join(rows).encode()


async def give_a_sheet(player, who, text):
    await player.press(await player.slash("sheet add", who=who, text=text), "Keep it")


async def hide_something(room, chance, n):
    """The names are those that the others will try."""
    ann, guest, words = room.ann, room.eve, f"{CANARY} {n}"
    ways = [
        lambda: ann.slash("cast add", name=f"Vex {n or ''}", tag=words, secret=True),
        lambda: ann.slash("track add", name=f"Vex {n or ''}", size=4, secret=True),
        lambda: ann.slash("gm prepare", title=f"Vex {n or ''}", cast="vs Vex", text=words),
        lambda: ann.slash("gm note", text=words, about="Tom"),
        lambda: ann.slash("roll", dice=f"d6 {CANARY}", secret=True),
        lambda: ann.slash("ask", question=f"Is it {words}?", secret=True),
        lambda: ann.slash("hurt", who="Vex"),
        lambda: ann.slash("whisper", to=room.cat, text=words),
        lambda: room.cat.slash("roll", dice=f"2d6 {CANARY}", secret=True),
        lambda: room.cat.slash("r", dice=f"D20+5 {CANARY}, GM only."),
        lambda: room.cat.slash("gm note", text=words),
        lambda: ann.slash("gm load", file=a_file(words, n)),
        lambda: guest.slash("gm note", text=words),
        lambda: guest.slash("gm load", file=a_file(words, n)),
        lambda: give_a_sheet(guest, "Vex", f"{CANARY} 1d20+4\nHP 7/9"),
        lambda: ann.slash("sheet set", who="Vex", name=words),
    ]
    await (ways[n] if n < len(ways) else chance.choice(ways))()


async def reveal_and_undo(room, words):
    """Both games do this, with other words. Once it is undone, nothing may tell them apart."""
    await room.ann.slash("cast add", name=words, tag=words, secret=True)
    for player, card in (
        (
            room.eve,
            await room.eve.slash("gm prepare", title=words, cast=f"vs {words}", text=words, clocks=f"{words} 4"),
        ),
        (room.ann, await room.ann.slash("gm note", text=words)),
        (room.cat, await room.cat.slash("whisper", to=room.ann, text=words)),
    ):
        await player.press(card, card.buttons[0])
        assert words in room.notes
        await player.slash("undo")


async def start_from_a_file(room, words):
    """This stands, and only its opening is published."""
    await room.ann.slash("gm load", file=a_file(words, "opens"))
    await start(room.ann, await room.ann.slash("gm screen"), "Vex opens")
    assert "Rain falls" in room.notes


@asynccontextmanager
async def a_game(folder, migrated, seed, has_secrets):
    folder.mkdir(mode=0o700)
    shutil.copy(migrated, folder)
    dice, chance = ScriptedDice(), random.Random(seed)
    env = speed.Env(Rollnote(settings_in(folder), dice, shard_count=1), settle_timeout=50)
    await env.start()
    try:
        room = await Room.open(env)
        room.dan = Player(room, room.guild.add_member(env.create_user("Dan")))
        room.eve = Player(room, room.guild.add_member(env.create_user("Eve")))
        await room.ann.slash("settings", gm=room.ann, nudge=24)
        await room.ann.slash("gm add", player=room.eve)
        await room.bob.slash("cast add", name="Tom")
        await room.cat.slash("cast add", name="Kit")
        await start_from_a_file(room, CANARY if has_secrets else "Nothing")
        await room.ann.slash("scene start", title="Road", cast="vs Wolf")
        await give_a_sheet(room.ann, "Wolf", f"{CANARY} 1d20+4\nHP 31/31\nA {CANARY}." if has_secrets else "HP 9/9")
        await room.ann.slash("sheet set", who="Wolf", name="HP", value="-10")
        await reveal_and_undo(room, CANARY if has_secrets else "Nothing")
        for n, player in enumerate((room.bob, room.cat, room.ann, room.bob)):
            await player.slash("line", action=f"Walk on past [[The Mill]] {n}")
            for each in range(4 * has_secrets):
                await hide_something(room, chance, 4 * n + each)
            dice.fair = FairDice(seed + n)
        await room.ann.slash("away")
        for each in range(has_secrets):
            await hide_something(room, chance, each + 3)
        yield room
    finally:
        await env.shutdown()
        env.bot.release()


async def everything_in(answer):
    if isinstance(answer, list):
        return json.dumps(answer)
    parts = [answer.raw, answer.private, answer.form, [message.components for message in answer.messages]]
    for file in answer.files:
        data = await file.read()
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                data = b"".join(map(archive.read, archive.namelist()))
        parts.append(data.decode(errors="replace"))
    return "\n".join(map(str, parts))


async def as_seen_by(who, room, wanted):
    player, steps = getattr(room, who), []
    crawl = Crawl(
        player, lambda option, most: ["Vex"], lambda *step: steps.append(step), other=player.actor, depth=1, never=TIMED
    )
    commands = [each for each in commands_of(room.bot) if wanted(each.qualified_name)]
    for command in commands:
        if command.qualified_name == "journal export":
            for format in command.parameters[0].choices:
                for options in ({"secrets": True, "title": "A tale"}, {"scene": "Road"}):
                    steps.append((format.name, await player.slash("journal export", format=format.value, **options)))
        await crawl.command(command)
        if command.qualified_name == "settings" and who == "mod":
            # Taking the game master's seat does not open their screen.
            await player.slash("settings", gm=player)
            for screen in (each for each in commands if each.qualified_name.startswith("gm s")):
                await crawl.command(screen)
            # An enemy's sheet goes with that seat, so it is given back.
            await player.slash("settings", gm=room.ann)
            assert room.table.gm == room.table.seat_of(room.ann.id)
    seen = [(name, await everything_in(answer)) for name, answer in steps]
    seen += [("the channel", each.raw) for each in room.shown() if NOTICE not in each.raw]
    return [(name, ARBITRARY.sub("#", text)) for name, text in seen]


def where_they_part(one, other):
    same = next((at for at, pair in enumerate(zip(one, other, strict=False)) if len(set(pair)) > 1), 0)
    return [text[max(same - 100, 0) : same + 100] for text in (one, other)]


async def compare(tmp_path, migrated, who, seed, wanted=lambda name: name not in TIMED):
    views = []
    for has_secrets in (False, True):
        async with a_game(tmp_path / str(has_secrets), migrated, seed, has_secrets) as room:
            for keeper in (room.ann, room.eve):
                assert has_secrets == (CANARY in (await keeper.slash("gm screen")).text)
            views.append(await as_seen_by(who, room, wanted))
    for without, with_secrets in zip(*views, strict=True):
        assert without == with_secrets, f"{without[0]} differs: {where_they_part(without[1], with_secrets[1])}"
    return views[1]


@pytest.mark.parametrize(("who", "seed"), [("bob", 1), ("mod", 2), ("dan", 3)])
async def test_a_player_a_moderator_and_a_stranger_see_the_same_in_both_games(tmp_path, migrated, caplog, who, seed):
    caplog.set_level(logging.INFO)
    seen = await compare(tmp_path, migrated, who, seed)
    assert {"/who name", "/journal search", "book"} <= {name for name, _ in seen}
    assert len(seen) > 300 and not any(CANARY in text or "went wrong" in text for _, text in seen)
    assert CANARY not in caplog.text


async def test_it_fails_when_one_card_reads_past_its_view(tmp_path, migrated, monkeypatch):
    def counting(view, page=0, honest=cast_cards.cast_list):
        return honest(view, page).add(str(view.journal.db.execute("SELECT count(*) FROM hidden").fetchone()))

    monkeypatch.setattr(cast_cards, "cast_list", counting)
    with pytest.raises(AssertionError, match="/cast list differs"):
        await compare(tmp_path, migrated, "bob", 1, lambda name: name == "cast list")
