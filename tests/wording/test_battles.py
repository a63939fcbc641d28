"""Battles, played in the made-up language that shows where each sentence comes from."""

from functools import partial

import pytest

from engine.hosting.waiting import waits
from tests.battles import scenario_file, troop
from tests.crawl import Crawl
from tests.wording.reader import NEVER, Reader

# Between them, these have every special rule and every kind of objective.
TROOPS = (
    troop("Луки", "Север", "B1 C1", range=6, stealth=True, morale=True, magic=2),
    troop("Вождь", "Север", "D2", leader=True, armour=5, shields=6, sure_footed=True),
    troop("Кони", "Юг", "C7 D7", charge=True, fly=True, magic=2),
    troop("Засада", "Юг", "F8", reserves=True),
)
OBJECTIVES = (
    {"kind": "hold", "at": ["C4"]},
    {"kind": "carry", "at": ["E5"]},
    {"kind": "kill", "troop": "Вождь"},
    {"kind": "escape", "troop": "Кони"},
)
FILE = scenario_file(*TROOPS, size=8, terrain={"B3": "*", "F4": "#"}, objective=OBJECTIVES, turns=3)


async def play_out(reader, *players):
    """Takes each card’s first button until the battle or the war is over, and tries every new kind of control."""
    room = reader.room
    crawls = {
        each.id: Crawl(each, lambda name, most: ["Слово"], reader.saw, other=room.mod.actor, never=NEVER)
        for each in players
    }
    for step in range(150):
        battle = room.game.battle
        if battle.result and not battle.is_respite:
            return
        awaited = {room.table.roster[wait.seat].user for wait in waits(room.table)}
        player = next((each for each in players if each.id in awaited), players[0])
        card = await player.slash("skirmish show")
        await crawls[player.id].follow(f"step {step}", card, 2 if battle.turn else 0)
        if room.game.battle.revision == battle.revision:
            is_planned = battle.pace == "planned" and not battle.is_respite
            # A spell may have to be answered in words, which a form asks for.
            passes = is_planned or battle.declaration
            reader.saw(f"step {step}", await (player.slash("pass") if passes else player.press(card, card.buttons[0])))
    pytest.fail("the battle never ended")


async def keep_a_battle_open(room):
    if not room.game.battle or room.game.battle.result:
        await room.ann.slash("skirmish new", file=FILE)


async def test_every_command_of_a_battle_speaks_in_whole_entries(room, language):
    reader = Reader(room)
    await room.ann.slash("scene start", title="Брод", cast="Мара [3] vs Волк [4]")
    await reader.crawl(room.ann, room.bob, partial(keep_a_battle_open, room), in_a_battle=True)
    reader.assert_clean(least=300)


@pytest.mark.parametrize("kind", ["alone", "duel", "planned", "tabletop", "scene", "war"])
async def test_a_whole_battle_speaks_in_whole_entries(room, language, kind):
    reader = Reader(room)
    if kind == "scene":
        await room.ann.slash("scene start", title="Брод", cast="Мара [3] vs Волк [4]")
        await room.ann.slash("scene fight")
    elif kind == "war":
        offer = await room.ann.slash("skirmish war", pace="planned")
        await room.ann.press(offer, offer.buttons[0])
    else:
        options = {
            "alone": {},
            "duel": {"opponent": room.bob},
            "planned": {"opponent": room.bob, "pace": "planned"},
            "tabletop": {"mode": "tabletop", "pace": "auto", "turns": 1},
        }
        await room.ann.slash("skirmish new", file=FILE, **options[kind])
    await play_out(reader, room.ann, room.bob)
    for command in ("notes", "recap", "catchup", "skirmish show", "undo"):
        reader.saw(command, await room.ann.slash(command))
    if kind in ("alone", "scene", "war"):
        await reader.exports(room.ann)
    reader.assert_clean(least=50)
