import io
import re

import pytest
from PIL import Image

from engine.events.skirmish import Attacked
from engine.rules.skirmish import scenario_file as files
from tests.battles import agreed, blues, draw, largest, reds, scenario_file, set_up, where


async def test_the_ford_is_played_solo_with_only_buttons(room):
    card = await room.ann.slash("skirmish new", scenario="ford")
    assert room.game.battle.tokens_left() == 22
    assert "Sword Sisters (circles): #1 F1" in card.files[0].description
    assert Image.open(io.BytesIO(await card.files[0].read())).format == "PNG"
    for _ in range(80):
        if "Rematch" in card.buttons:
            break
        card = await room.ann.press(card, card.buttons[0])
        assert not card.private
        assert len(card.messages) == 1
    assert re.search("Victory for (Order|Fen)|draw", card.text.splitlines()[-1])
    assert "Play on" in (await room.ann.press(card, "Rematch")).buttons
    assert "Another battle" in (await room.ann.press(card, "Rematch")).text


@pytest.mark.usefixtures("posts")
async def test_with_both_sides_on_auto_a_battle_is_one_command_one_message_and_every_die_is_noted(room):
    await room.ann.slash("skirmish new", scenario="ford")
    await room.ann.slash("troop orders", order="auto")
    card = await room.ann.slash("draw", until="end")
    assert "Rematch" in card.buttons
    assert len(card.messages) == 1
    assert len(card.text) < 1_500
    rolled = sum(room.bot.services.tables.get(room.channel.id).table.state.tally)
    assert len(re.findall("[⚀-⚅]", room.notes)) == rolled > 20
    undone = await room.ann.slash("undo")
    assert "Play on" in undone.buttons and room.game.battle.tokens_left() == 22
    assert len(re.findall("[⚀-⚅]", "".join(re.findall("~~.*~~", room.notes)))) == rolled


async def test_until_choice_stops_at_the_turns_end(room):
    await set_up(room, reds("A1", order="auto", shields=20), blues("J10", order="auto", shields=20))
    assert "Turn 1 ended" in (await room.bob.slash("draw", until="choice")).text
    assert (room.game.battle.turn, room.game.battle.in_turn) == (1, False)


@pytest.mark.parametrize(("pace", "due"), [("auto", "Cat"), ("manual", None)])
async def test_under_auto_pace_an_answer_draws_on_to_the_next_choice_and_pings(room, dice, pace, due):
    await set_up(room, reds("A1"), blues("J10"), pace=pace)
    await room.cat.slash("troop orders", order="ask")
    card = await draw(room, 1, "speed")
    dice.will_draw((1, "shoot"), (2, "speed"))
    card = await room.bob.press(card, "Hold")
    assert ("Waiting for Cat" in card.text) == bool(due)
    assert card.messages[0].content == (f"<@{room.cat.id}> Your move, Blues · Skirmish, turn 1" if due else "")


async def test_two_taps_on_draw_are_one_draw_and_a_due_choice_shows_its_prompt_again(room, dice):
    card = await set_up(room, reds("A1"), blues("J10"))
    dice.will_draw((1, "speed"))
    await room.bob.press(card, "Draw")
    stale = await room.cat.press(card, "Draw")
    assert stale.private and "moved on" in stale.text
    assert "Where should Reds go?" in (await room.cat.press(stale, "Show the battle")).text
    again = await room.cat.slash("draw")
    assert again.private
    assert "Waiting for Bob" in again.text
    assert "Advance" in again.buttons
    assert len(room.game.battle.bag) == 5


async def test_out_of_turn_commands_are_refused_with_whose_turn_it_is(room):
    await set_up(room, reds("A1"), blues("J10"))
    assert "Draw a token" in await room.bob.refused("move")
    stranger = type(room.bob)(room, room.guild.add_member(room.env.create_user("Dee")))
    assert "Only this battle’s players" in await stranger.refused("draw")
    card = await draw(room, 1, "speed")
    assert "is for Bob to make" in await room.cat.refused("move")
    assert "is for Bob to make" in (await room.cat.press(card, "Advance")).text
    assert "Waiting for Bob to move Reds" in await room.bob.refused("shoot")
    assert "Bob plays Reds" in await room.cat.refused("troop orders", order="hold", troop="reds")
    assert "still being fought" in await room.bob.refused("skirmish new")
    assert "Ann acts for Bob" in (await room.ann.press(await room.ann.press(card, "Advance"), "Act for them")).text


@pytest.mark.parametrize(
    ("model", "square"), [("3", "f7"), ("#3", "F 7"), ("reds 3", "F07"), ("Reds 3 · F5, 2 shields", "Ｆ７")]
)
async def test_squares_and_models_are_read_as_people_type_them(room, model, square):
    await set_up(room, reds("A1 B1 F5"), blues("J10"))
    await draw(room, 1, "speed")
    assert "Reds #3 moved to F7" in (await room.bob.slash("move", model=model, to=square)).text
    assert "can’t act" in await room.bob.refused("move", model="3", to="F8")
    assert "off the board" in await room.bob.refused("move", model="1", to="Q3")


async def test_a_troop_heads_for_a_square_and_the_rest_can_follow_an_order(room):
    await set_up(room, reds("A1 B1", speed=2), blues("J10"))
    await draw(room, 1, "speed")
    await room.bob.slash("move", to="J1")
    assert (where(room, 1), where(room, 2)) == ("E1", "F1")
    await draw(room, 1, "speed")
    assert "Draw" in (await room.bob.slash("move", model="1", to="E2", order="hold")).buttons


async def test_a_standing_order_moves_and_aims_but_still_asks_about_magic(room):
    await set_up(room, reds("A1", speed=2, magic=2), blues("A10"))
    await room.bob.choose(await draw(room, 1, "speed"), "Standing order", "Always advance")
    assert where(room, 1) == "A5"
    await draw(room, 1, "speed")
    assert where(room, 1) == "A9"
    await draw(room, 1, "magic")
    assert "What should Reds cast" in (await draw(room, 1, "magic")).text


async def test_the_automatic_player_takes_cover_walks_round_walls_and_finishes_the_hurt(room):
    await set_up(room, reds("A1", melee=0), blues("J10", shoot=4), terrain={"C1": "*"})
    await draw(room, 1, "speed")
    await room.bob.slash("move")
    assert where(room, 1) == "C1"
    await room.bob.slash("skirmish end")

    await set_up(
        room, reds("A1", speed=4, shoot=0, melee=4), blues("A3", melee=0), terrain={f"{c}2": "#" for c in "ABCDEF"}
    )
    for _ in range(4):
        await draw(room, 1, "speed")
        await room.bob.slash("move")
    assert where(room, 1) in ("B3", "B4", "A4")
    await room.bob.slash("skirmish end")

    await set_up(room, reds("B2"), blues("A1 C3"))
    await draw(room, 1, "melee")
    await agreed(room, room.bob, "skirmish adjust", model="3", shields=1)
    assert "at Blues #3" in (await room.bob.slash("melee")).text


async def test_a_tabletop_battle_goes_through_two_turns_with_menus_that_remember(room, dice):
    one_shot = {"speed": 0, "melee": 0, "shields": 5}
    await set_up(room, reds("A1 B1", **one_shot), blues("A9 B9", **one_shot), mode="tabletop", solo=True)
    card = await room.bob.choose(await draw(room, 1, "shoot"), "Target", "Blues #4")
    card = await room.bob.choose(card, "Cover", "Hard")
    dice.will_roll(6, 5)
    assert "Reds shot at Blues #4 on 6+: ⚅ ⚄. 1 hit" in (await room.bob.press(card, "Fire")).text
    assert "Turn 1 ended" in (await room.bob.press(await draw(room, 2, "shoot"), "Pass")).text
    assert "at Blues #4 on 6+" in (await room.bob.press(await draw(room, 1, "shoot"), "Fire")).text
    assert "Turn 2 ended" in (await room.bob.press(await draw(room, 2, "shoot"), "Fire")).text


async def test_a_battle_is_built_from_blank_saved_and_loaded(room):
    await room.ann.slash("skirmish new", scenario="blank")
    stats = {"models": 2, "speed": 1, "shoot": 2, "melee": 3, "shields": 2}
    await room.ann.slash("troop add", name='Zoë\'s "Own"', side="Dawn", **stats, sure_footed=True)
    assert "no troops yet" in await room.ann.refused("draw")
    await room.ann.slash("troop add", name="Orcs", side="Dusk", **stats, magic=2, move=5)
    assert "Choose from Dawn and Dusk" in await room.ann.refused("troop add", name="Elves", side="Noon", **stats)
    assert "“speed” is 13" in await room.ann.refused("troop edit", troop="orcs", speed=13)
    await room.ann.slash("troop edit", troop="orcs", models=3)
    await room.ann.slash("skirmish terrain", kind="woods", squares="C3:E5, h8")
    assert "can’t be a wall" in await room.ann.refused("skirmish terrain", kind="wall", squares="A1:P1")
    saved = await (await room.ann.slash("skirmish save")).files[0].read()
    other = await room.another()
    await other.ann.slash("skirmish new", file=("mine.toml", saved))
    assert (other.game.battle.rows, other.game.battle.troops) == (room.game.battle.rows, room.game.battle.troops)
    assert other.game.battle.models == room.game.battle.models
    assert "".join(room.game.battle.rows).count("*") == 10


async def test_a_troop_added_mid_battle_gets_its_tokens_next_turn(room):
    await set_up(room, reds("A1", speed=0, melee=0, shoot=2), blues("J10", speed=0, shoot=0, melee=0))
    await draw(room, 1, "shoot", 1)
    await agreed(room, room.cat, "troop add", name="Aid", side="Blue", models=1, speed=3, shoot=0, melee=0, shields=1)
    assert room.game.battle.tokens_left() == 1
    assert "Turn 1 ended" in (await draw(room, 1, "shoot", 1)).text
    assert room.game.battle.tokens_left() == 5


async def test_a_declined_side_is_free_to_claim(room):
    card = await room.cat.press(await set_up(room, reds("A1"), blues("J10")), "Decline")
    await room.mod.press(card, "Claim Blue")
    assert "Mod plays Blue" in (await room.bob.slash("skirmish show")).text


@pytest.mark.parametrize("mode", ["board", "tabletop"])
async def test_the_largest_battle_with_the_longest_names_breaks_no_limit(room, mode):
    """SimCord rejects anything over Discord's limits, and the fixture fails on the warning."""
    file = scenario_file(*largest(), size=26, turns=1, title="_" * 100, magic_rule="bank")
    card = await room.ann.slash("skirmish new", file=file, opponent=room.ann, mode=mode)
    listed = (await room.ann.more(card)).text
    assert all(troop["name"] in listed for troop in largest())
    for _ in range(25):
        card = await room.ann.press(card, card.buttons[0])
        assert not card.private
    for command in ("skirmish show", "notes", "undo"):
        assert not (await room.ann.slash(command)).private
    if mode == "board":
        card = await room.ann.slash("troop orders", order="auto")
        assert len(card.messages) == 1
        assert "Rematch" in card.buttons
        earlier = await room.ann.press(await room.ann.slash("notes"), "Earlier")
        assert earlier.private
        assert (await room.bob.slash("catchup")).private


FORD = files.write(files.built_in("ford"))


@pytest.mark.parametrize(
    "data",
    [
        f"```toml\n{FORD}```".encode(),
        FORD.encode("utf-8-sig"),
        FORD.encode("utf-16"),
        FORD.encode("utf-16-be"),
        FORD.replace("\n", "\r\n").encode(),
        FORD.replace("speed", "Speed").replace("[[troop]]", "[[Troop]]", 1).replace("[[troop]]", "[[Troop]]").encode(),
        FORD.replace("melee", "close_combat").encode(),
        FORD.replace("= 4", '= "4"').encode(),
        FORD.replace('"Order"', "“Order”").encode(),
    ],
    ids=[
        "code block",
        "bom",
        "utf-16",
        "utf-16 with no bom",
        "windows",
        "capitals",
        "close_combat",
        "quoted number",
        "curly quotes",
    ],
)
def test_a_scenario_file_saved_another_way_is_the_same_battle(data):
    assert files.read(data) == files.built_in("ford")


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("shoot = 2", "shot = 2", "Troop 2 (Marsh Raiders): “shot” is no key here. The nearest is “shoot”"),
        ("turns", "turn", "The scenario: “turn” is no key here. The nearest is “turns”"),
        (".......#........", ".......#.......", "Row 5 is 15 long, but the others are 16"),
        (".......#........", ".......X........", "“X” at H5 is no terrain"),
        ('"F1"', '"H5"', "Sword Sisters: H5 is a wall"),
        ('"F1"', '"G1"', "two models would share G1"),
        ('"F1"', '"F40"', "F40 is off the board"),
        ("shields = 3\n", "", "Troop 3 (Bog Witch): “shields” is missing"),
        ("models = 6", "models = true", "“models” is True"),
        ("models = 6", "models = 60", "60 models at most"),
        ('side = "Fen"', 'side = "Bog"', "there are two sides"),
        ("version = 1", "version = 2", "version 2"),
        ("turns = 6", "turns = ", "line 3"),
        ("turns = 6", "#" * 70_000, "64 KiB"),
    ],
    ids=lambda value: value[:20],
)
async def test_a_bad_scenario_file_is_refused_with_the_place(room, old, new, why):
    assert why in await room.ann.refused("skirmish new", file=("bad.toml", FORD.replace(old, new, 1).encode()))


@pytest.mark.parametrize("name", files.BUILT_IN[:-1])
async def test_each_built_in_scenario_plays_to_its_end(room, name):
    await room.ann.slash("skirmish new", scenario=name)
    await room.ann.slash("troop orders", order="auto")
    assert "Rematch" in (await room.ann.slash("draw", until="end")).buttons
    assert room.journal.last_play().first(Attacked)


async def test_a_forecast_touches_neither_the_game_nor_its_dice(room, dice, monkeypatch):
    monkeypatch.setattr("cogs.skirmish.commands.FORECAST_BATTLES", 1_000)
    await set_up(room, reds("A1 B1 C1", shoot=6), blues("A5", shields=1, shoot=0, melee=0))
    before = room.stored()
    dice.will_roll(3)
    card = await room.cat.slash("skirmish forecast")
    assert "Red 100.0% (99.6%–100.0%)" in card.text
    assert "1,000 battles" in card.text
    assert (room.stored(), list(dice.rolls)) == (before, [3])


async def test_an_answer_that_moves_nobody_is_acknowledged(room):
    await set_up(room, reds("A1"), blues("J10"))
    assert "Reds stayed put" in (await room.bob.press(await draw(room, 1, "speed"), "Hold")).text
