"""The import paths of earlier releases."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from released import table
from released.finder import Retired

ROOT = Path(__file__).parents[1]


def offered(file):
    lines = (ROOT / "tests" / "data" / "released" / file).read_text("utf-8").splitlines()
    return [line.split() for line in lines if "__main__" not in line]


def run(script):
    return subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip()


@pytest.mark.parametrize("file", ["imports.txt", "names-1.0.txt", "names-1.1.txt", "names-1.2.txt"])
def test_every_released_module_and_public_name_still_imports(file):
    missing = [
        f"{module}.{name}"
        for module, *names in offered(file)
        for name in ["__name__", *names]
        if not hasattr(import_module(module), name)
    ]
    assert not missing


def test_no_file_is_loaded_twice():
    for module, *_ in offered("names-1.0.txt") + offered("names-1.1.txt"):
        import_module(module)
    ours = [module for name, module in sys.modules.items() if name.partition(".")[0] in (*table.PACKAGES, "rollnote")]
    files = [module.__spec__.origin for module in ours if module.__spec__.origin]
    assert len(files) == len(set(files)) > 300


def test_an_old_path_gives_the_very_same_class_and_can_be_patched(monkeypatch):
    from engine.base import limits
    from engine.rules.scene.recall import Line

    assert import_module("rollnote.engine.scene.line").Line is import_module("engine.scene.recall").Line is Line
    for undos, old in enumerate(["rollnote.engine.limits", "engine.limits"], 3):
        monkeypatch.setattr(import_module(old), "UNDO", undos)
        assert undos == limits.UNDO


def test_a_name_that_has_left_a_module_which_is_still_there_imports_from_it():
    assert run("from storage.tables import Record, TableRecord; print(Record is TableRecord)") == "True"


def test_a_program_written_for_a_release_plays_with_its_old_members_and_keywords():
    script = """
from engine.action import Action
from engine.dice.source import FairDice
from engine.scene import stage
from engine.scene.cast import AddCharacter
from engine.event import Seated
from engine.table import Person, Player, Table
action = Action(Table(), Person(1, "Ann"), 0, FairDice(1), None)
AddCharacter("Mara").run(action=action)
action.state.fold(Seated(2))
player = Player(1, 1, "Ann", battle_due=7, told_of_scene=True)
print(stage.find_own(action=action, who="mara").name, action.table.voices(1), action.state.seats, action.sealed)
print(player.battle_due, player.scene_due, player.told_of_scene, player.told_of_battle, player.due_at)
"""
    assert run(script) == "Mara {1} 2 {}\n7 0 True False 7"


def test_a_retired_name_imports_and_says_why_when_it_is_used():
    assert table.RETIRED
    for key, why in table.RETIRED.items():
        module, name = key.split(":")
        retired = getattr(import_module(module), name)
        assert isinstance(retired, Retired)
        with pytest.raises(NotImplementedError) as raised:
            retired()
        assert why in str(raised.value)


@pytest.mark.parametrize(
    "module", ["rollnote.nothing", "rollnote.engine.nothing", "rollnote.engine.text.nothing", "engine.scene.nothing"]
)
def test_what_was_never_there_does_not_import(module):
    with pytest.raises(ModuleNotFoundError):
        import_module(module)


@pytest.mark.parametrize("launcher", [["rollnote.py"], ["-m", "rollnote"]])
def test_the_launcher_runs_as_a_script_and_as_a_module(launcher):
    command = [sys.executable, *launcher, "forecast", "stones", "--battles", "2"]
    assert "2 battles" in subprocess.check_output(command, cwd=ROOT, text=True)


def test_an_extension_written_as_the_second_release_taught_still_plays():
    script = """
from dataclasses import dataclass
from bot.cards.card import Button, Card
from bot.cards.snapshot import TableSnapshot
from bot.journal.registry import Setting, tells
from cogs.scenes import cards as scene_view, routes
from engine.decide import decide
from engine.dice.source import FairDice
from engine.group import Undo
from engine.journal import Replay
from engine.scene.lines import WriteLine
from engine.state import Game
from engine.table import Person, Table

class Journal:
    def last_play(self): return first.entries[0]
    def game_before(self, n): return Game()

ann = Person(1, "Ann")
first = decide(Table(), WriteLine("Climb"), ann, 0, FairDice(1), Journal())
snapshot = TableSnapshot(first.table, "e", None, 0, first.entries)
card = Card("Up", 1, "Small", buttons=[Button("Go", snapshot.id(routes.Reroll(1, 2)))])
card.body += " we go"
print(card.body, card.footer, card.buttons[0].id, "Ann" in scene_view.changed(snapshot).body)
print(decide(first.table, Undo(), ann, 0, FairDice(1), Journal()).table.game == Game())
"""
    assert run(script) == "Up we go Small reroll:e:1:2 True\nTrue"
