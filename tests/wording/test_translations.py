"""A game in each language that has a folder."""

import re
from functools import partial

import discord
import pytest

from bot import languages
from tests.wording.catalogue import TEMPLATE
from tests.wording.reader import Reader
from tests.wording.test_battles import keep_a_battle_open, play_out
from tests.wording.test_every_sentence import a_scene, an_adventure, keep_a_scene_open

FOLDER = TEMPLATE.parent
CODES = sorted(path.parent.name for path in FOLDER.glob("*/*.mo"))


class Missing:
    """Stands where gettext would fall back to English, and notes each entry for which it does."""

    def __init__(self):
        self.entries = set()

    def gettext(self, sentence):
        self.entries.add(sentence)
        return sentence

    def pgettext(self, context, sentence):
        return self.gettext(sentence)

    def ngettext(self, one, many, count):
        return self.gettext(many)


class Watcher(Reader):
    """Reads nothing itself. The room fails a test in which Discord refuses anything, or anything goes wrong."""

    def saw(self, step, seen=None):
        pass

    def check(self, step, text):
        pass


@pytest.fixture(params=CODES)
def missing(request, room, discord_in, monkeypatch):
    """Everyone reads one of the languages. Gives the entries that were shown in English."""
    monkeypatch.setattr(languages, "FOLDER", str(FOLDER))
    fallback = Missing()
    monkeypatch.setattr(languages.load(request.param, str(FOLDER)).catalogue, "_fallback", fallback)
    discord_in(discord_tag(request.param))
    yield fallback.entries
    assert room.table.state.settings.language == request.param


async def test_an_adventure_and_its_exports_have_no_english(room, missing):
    watcher = Watcher(room)
    await an_adventure(room, watcher)
    await watcher.exports(room.ann)
    assert not missing


async def test_every_command_button_and_form_has_no_english_and_nothing_that_discord_refuses(room, missing):
    await a_scene(room, room.ann, room.ann)
    await Watcher(room).crawl(room.ann, room.mod, partial(keep_a_scene_open, room))
    assert not missing


async def test_nor_has_any_in_a_battle(room, missing):
    watcher = Watcher(room)
    await room.ann.slash("skirmish new", scenario="beacon", turns=1)
    await play_out(watcher, room.ann)
    await watcher.crawl(room.ann, room.bob, partial(keep_a_battle_open, room), in_a_battle=True)
    assert not missing


async def test_a_troop_is_typed_in_the_words_that_its_card_shows(room, missing):
    await room.ann.slash("narrate", text="Wort")
    english = "Wache x2 speed 2 shoot 1 melee 3 magic 1 shields 4 move 5 shoot on 3 armour 5 range 7 sure-footed fly"
    shown = await room.ann.slash("warband add", name="Eins", troops=english)
    row = next(each for each in shown.text.splitlines() if "Wache ×2" in each)
    assert "speed" not in row
    again = await room.ann.slash("warband add", name="Zwei", troops=row[row.index("Wache") :])
    assert row in again.text.splitlines()
    example = (await room.ann.slash("warband add", name="Drei", troops="?")).text.splitlines()[0].rpartition(":")[2]
    assert "speed" not in example and "×5" in (await room.ann.slash("warband add", name="Drei", troops=example)).text


@pytest.mark.parametrize("cast", ["Jörg [3] und Éloi [2]", "Jörg [3] et Éloi [2]", "Jörg y Éloi", "Jörg [3] e Éloi"])
async def test_a_cast_is_joined_by_any_languages_word_for_and(room, cast):
    await room.ann.slash("scene start", title="Hof", cast=cast)
    assert [(each.name, each.tag) for each in room.game.cast.values()] == [("Jörg", ""), ("Éloi", "")]


@pytest.mark.parametrize("typed", ["Münze", "moneda", "moeda"])
async def test_a_coin_is_tossed_by_its_name_in_any_language(room, typed):
    assert re.search("Heads|Tails", (await room.ann.slash("r", dice=typed)).text)


async def test_a_chance_is_written_as_the_reader_would_write_it(room, discord_in, monkeypatch):
    monkeypatch.setattr(languages, "FOLDER", str(FOLDER))
    discord_in("de")
    assert "58,3\u00a0%" in (await room.ann.slash("odds", of="dice", dice="2d6 vs 7")).raw


def discord_tag(code):
    return next(each.value for each in discord.Locale if languages.code_for(each.value) == code)
