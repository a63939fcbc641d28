"""A scene goes onto the map, and comes back."""

import io
import os
import random
import re
import zipfile

import pytest
from PIL import Image

from engine.dice.source import FairDice
from storage.audit import audit

WOLVES = "Ranger [3], Hedge Wizard [3] vs Wolf Pack [6], Dire Wolf [2]; Innkeeper (other)"


@pytest.fixture
async def wolves(room):
    await room.ann.slash("scene start", title="Wolves", cast=WOLVES)
    await room.ann.slash("line", action="Ranger: Hear them coming")
    return room


def res(room):
    return {each.name: each.res for each in room.game.cast.values()}


async def first_token(room):
    """The wizard's magic, which is only stored."""
    room.bot.dice.will_draw((2, "magic"))
    return await room.ann.slash("draw")


async def test_one_command_and_one_tap_lead_to_a_choice_on_the_map(wolves, monkeypatch):
    monkeypatch.setattr("cogs.skirmish.fight_commands.TRIALS", 60)
    card = await wolves.ann.slash("scene fight")
    troops = (await wolves.ann.more(card)).text
    assert "Ranger: #1\nspeed 2, shoot 3, melee 2, shields 3" in troops and "Wolf Pack: #3\n" in troops
    assert "Innkeeper" not in troops and "flag at G7" in card.text and re.search(r"won \d+% of 60 trial", card.text)
    assert card.buttons == ["Begin", "Other ground", "More"] and card.files
    begun = await wolves.ann.press(card, "Begin")
    assert wolves.game.battle.choice_is_due and begun.files and "It comes to a fight" in wolves.notes


async def test_the_ground_and_the_objective_are_changed_and_stats_are_remembered(wolves):
    ann, card = wolves.ann, await wolves.ann.slash("scene fight")
    rows = wolves.game.battle.rows
    card = await ann.choose(await ann.press(card, "Other ground"), "Another objective", "Kill")
    assert "must kill" in card.text and wolves.game.battle.rows != rows
    await ann.slash("troop edit", troop="Ranger", melee=5, rules="fly")
    assert "on the map" in await ann.refused("scene end")
    await ann.slash("skirmish end")
    await ann.slash("hurt", who="Ranger")
    assert "speed 2, shoot 3, melee 5, shields 2, Fly" in (await ann.more(await ann.slash("scene fight"))).text


async def test_the_fallen_are_out_the_wounded_are_hurt_and_one_undo_takes_it_all_back(wolves):
    ann, before = wolves.ann, res(wolves)
    await ann.choose(await ann.slash("scene fight"), "Is anyone a group?", "Split Wolf Pack into 3")
    await first_token(wolves)
    await ann.slash("skirmish adjust", model="Dire Wolf", shields=0)
    await ann.slash("line", action="Ranger: Shout to the others")
    await ann.slash("line", action="Ranger: Shout again")
    await ann.slash("skirmish adjust", model="3", shields=0)
    wolves.bot.dice.will_draw((2, "magic"))
    await ann.slash("draw")
    wolves.bot.dice.will_roll(1, 1)
    await ann.slash("magic", spell="bolt")
    ended = await ann.slash("skirmish end")
    (hurt,) = (name for name in ("Ranger", "Hedge Wizard") if res(wolves)[name] == 2)
    assert f"{hurt} lost 1 Res. Wolf Pack lost 2 Res. The fight put Dire Wolf out." in ended.text
    assert res(wolves) == before | {hurt: 2, "Wolf Pack": 4, "Dire Wolf": 0} and ended.buttons[0] == "Next line"
    story = (await ann.slash("notes", scene="scene 1")).text
    told = ["Hear them", "comes to a fight", "Dire Wolf fell", "Shout to", "Wolf Pack lost a fighter", "fight is lost"]
    assert sorted(told, key=story.index) == told
    assert "Dire Wolf · Out" in (await ann.slash("who", name="Dire Wolf")).text
    assert "fight is lost" in wolves.notes
    await ann.slash("undo")
    assert res(wolves) == before and wolves.game.fight and "fight is lost" not in wolves.notes


async def test_the_book_reads_straight_through_and_either_chapter_exports_alone(wolves):
    ann = wolves.ann
    await ann.slash("scene fight")
    await ann.slash("troop orders", order="auto")
    await ann.slash("draw", until="end")
    await ann.slash("narrate", text="Then it was quiet")
    with zipfile.ZipFile(io.BytesIO(await ann.exported("book"))) as book:
        (chapter,) = (
            text for name in book.namelist() if "a fight" in (text := book.read(name).decode("utf-8", "ignore"))
        )
    told = ["Hear them", "Before the first blow", "The fight ", "Then it was quiet"]
    assert sorted(told, key=chapter.index) == told and chapter.count("<img") == 2 and "Res" not in chapter
    for number, part in enumerate(("scene 1", "battle 1")):
        file = await (await ann.slash("journal export", format="json", scene=part)).files[0].read()
        other = await wolves.another(f"other-{number}")
        assert "Imported" in (await other.ann.slash("journal import", file=("a.json", file))).text


@pytest.mark.parametrize("has_begun", [False, True])
async def test_an_edge_puts_two_tokens_in_the_bag(wolves, has_begun):
    ann = wolves.ann
    wolves.bot.dice.will_roll(6)
    line = await ann.slash("line", action="Hedge Wizard: Climb the rock")
    await ann.submit(await ann.press(line, "Outcome"), text="Up", note="High ground")
    await ann.slash("scene fight")
    card = await (first_token(wolves) if has_begun else ann.slash("skirmish show"))
    await ann.choose(await ann.press(card, "More"), "Spend an edge", "High ground")
    await (ann.slash("skirmish show") if has_begun else first_token(wolves))
    assert wolves.game.battle.bag.count((1, "shoot")) == 5 and not wolves.game.tracks


async def test_a_hero_has_their_portrait_on_the_map(wolves):
    Image.new("RGB", (64, 64), "magenta").save(face := io.BytesIO(), "PNG")
    await wolves.ann.slash("cast edit", who="Ranger", portrait=("face.png", face.getvalue()))
    drawn = Image.open(io.BytesIO(await (await wolves.ann.slash("scene fight")).files[0].read())).convert("RGB")
    assert any(red > 230 and green < 30 and blue > 230 for _, (red, green, blue) in drawn.getcolors())


async def test_a_fight_needs_both_sides(room):
    assert "No scene is open" in await room.ann.refused("scene fight")
    await room.ann.slash("scene start", title="Inn", cast="Mara")
    assert "a friend and an enemy" in await room.ann.refused("scene fight")


async def with_a_game_master(room):
    await room.ann.slash("settings", gm=room.ann)
    await room.ann.slash("scene start", title="Wolves", cast="Tom [4], Kit [3] vs Bandits [5], Vex [2]")
    await room.bob.slash("cast claim", who="Tom")
    await room.cat.slash("cast claim", who="Kit")


async def test_players_share_a_side_each_with_a_plan_and_the_hidden_come_as_reserves(room):
    await with_a_game_master(room)
    await room.ann.slash("cast add", name="Lurker", role="enemy", secret=True)
    assert "Only Ann or a moderator" in await room.bob.refused("scene fight")
    card = await room.ann.slash("scene fight")
    assert "once Bob, Cat and Ann have planned" in card.text and "Lurker" not in card.text
    plan = await room.cat.slash("plan")
    assert "Kit" in plan.text and "Tom" not in plan.text
    await room.ann.choose(card, "Another objective", "Get past")
    for player in (room.bob, room.cat, room.ann):
        await player.press(await player.choose(await player.slash("plan"), "Order", "Move: hold"), "Send plan")
    shown = await room.ann.choose(await room.ann.slash("gm screen"), "Reveal", "🎭 Lurker")
    assert "Lurker will arrive next turn" in (await room.ann.press(shown, "Reveal")).text
    for player in (room.bob, room.cat, room.ann):
        played = await player.slash("pass")
    assert "Lurker" in played.text and "Lurker arrived from reserve" in await room.export()
    assert audit(room.bot.services.store.folder.database)


def expected_res(entries):
    """Worked out from the blows alone, by the rule in the manual."""
    now, troops, models, wounded = {}, {}, {}, set()
    for event in (event for entry in entries if not entry.undone for event in entry.events):
        if event.type == "character_added":
            now[event.character.id] = event.character.res
        elif event.type in ("res_changed", "rerolled"):
            now[event.character] = event.res
        elif event.type == "battle_set_up":
            troops, models, wounded = {}, {}, set()
        elif event.type == "mustered":
            troops[event.troop.id] = event.troop
            models |= {model.number: [model.troop, False] for model in event.models}
        elif event.type == "troop_removed":
            del troops[event.troop]
        elif event.type in ("attacked", "bolted") and event.wounds:
            wounded.add(models[event.target][0])
            models[event.target][1] = not event.shields
        for troop in troops.values() if event.type == "battle_ended" else ():
            fallen, had = [is_dead for id, is_dead in models.values() if id == troop.id], now[troop.character]
            lost = sum(fallen) * troop.shields or int(troop.id in wounded)
            now[troop.character] = 0 if all(fallen) or not had else max(had - lost, 1)
    return now


@pytest.mark.parametrize("seed", range(3 * int(os.environ.get("FUZZ", 1))))
async def test_res_and_who_is_out_are_always_right(room, seed):
    chance, room.bot.dice.fair, ends = random.Random(seed), FairDice(seed), 0
    await with_a_game_master(room)
    players, rare = ["ann", "bob", "cat"], ["undo", "concede", "restart", "remove", "move", "line", "hurt", "undo"]
    steps = chance.sample(rare, len(rare))
    for step in (each for odd in steps for each in ("fight", *["turn"] * chance.randint(1, 2), odd)):
        player = getattr(room, chance.choice(players))
        if step == "fight" and not room.game.fight:
            await room.ann.slash("cast add", name=f"Wolf {room.table.state.entry}", role="enemy")
            await room.ann.slash("cast add", name=f"Ally {room.table.state.entry}", role="helper")
            await room.ann.slash("scene fight")
        for name in players if step == "turn" and room.game.fight else ():
            await getattr(room, name).slash("pass") if room.game.fight else None
        if step == "undo":
            asked = await room.ann.slash("undo")
            await room.ann.press(asked, "Act for them") if "Act for them" in asked.buttons else None
        elif step == "concede":
            await room.ann.slash("skirmish end")
        elif step == "restart":
            await room.restart()
        elif step == "remove":
            await room.cat.press(await room.cat.press(await room.cat.slash("privacy"), "Remove me"), "Yes")
            players.remove("cat")
        elif step == "move":
            other = await room.another("copy")
            await other.ann.slash("journal import", file=("a.json", (await room.ann.export("json")).encode()))
            assert other.game == room.game
        elif step in ("line", "hurt"):
            await (player.slash("line", action="Shout") if step == "line" else room.ann.slash("hurt", who="Tom"))
        entries = list(room.journal.entries())
        assert {id: each.res for id, each in room.game.cast.items()} == expected_res(entries), step
        ends = max(ends, sum(event.type == "came_back" for entry in entries for event in entry.events))
    assert ends and audit(room.bot.services.store.folder.database)


def troop(room, name):
    return next(each for each in room.game.battle.mustered() if each.name == name)


async def test_whoever_takes_a_side_during_a_fight_joins_that_side_whole(wolves):
    ann = wolves.ann
    await ann.slash("scene fight")
    await first_token(wolves)
    await ann.slash("cast edit", who="Innkeeper", role="enemy")
    assert troop(wolves, "Innkeeper").side == 1
    await ann.slash("cast edit", who="Innkeeper", role="helper")
    await ann.slash("troop edit", troop="Innkeeper", rules="fly")
    assert troop(wolves, "Innkeeper").side == 0 and "reserves" in dict(troop(wolves, "Innkeeper").rules)
    before = res(wolves)
    await ann.slash("skirmish adjust", model="Innkeeper", to="B2")
    await ann.slash("skirmish adjust", model="Ranger", shields=2)
    await ann.slash("skirmish adjust", model="Dire Wolf", shields=0)
    assert "fell earlier" in await ann.refused("troop remove", troop="Dire Wolf")
    assert "is an objective" in await ann.refused("skirmish terrain", kind="wall", squares="G7")
    await ann.slash("skirmish end")
    assert res(wolves) == before | {"Ranger": 2, "Dire Wolf": 0}


async def test_a_target_that_is_taken_out_of_the_battle_counts_as_killed(wolves):
    ann = wolves.ann
    await ann.choose(await ann.slash("scene fight"), "Another objective", "Kill")
    target = wolves.game.battle.troops[wolves.game.battle.objectives[0].troop].name
    await first_token(wolves)
    assert f"killing {target}" in (await ann.slash("troop remove", troop=target)).text
    assert wolves.game.battle.result.winner == 0


async def test_a_troop_follows_its_character_and_the_fallen_can_play_on_without_the_absent(room):
    await room.ann.slash("scene start", title="Wolves", cast="Tom [9] vs Ogre [9]")
    await room.bob.slash("cast add", name="Kit", role="protagonist", res=9)
    await room.ann.slash("scene fight")
    handed = await room.bob.slash("cast edit", who="Kit", player=room.cat)
    assert "Cat now plays Kit." in handed.text and "By hand" not in handed.text + room.notes
    assert "Kit" in (await room.cat.slash("plan")).text
    for player in (room.ann, room.cat):
        await player.press(await player.choose(await player.slash("plan"), "Order", "Move: hold"), "Send plan")
    await room.ann.slash("skirmish adjust", model="Tom", shields=0)
    assert "Cat" in await room.ann.refused("draw")
    await room.cat.slash("away", days=3)
    assert room.game.battle.turn == 1
    await room.ann.slash("draw")
    assert room.game.battle.turn == 2


def sizes(room):
    battle = room.game.battle
    return {each.name: (len(battle.models_of(each.id)), each.shields) for each in battle.mustered()}


async def test_everyone_is_one_model_until_a_player_says_otherwise(room):
    ann = room.ann
    await ann.slash("scene start", title="Cave", cast="Mara [3] vs Cyclops [6], Charles [4], Giant Rats [3]")
    card = await ann.slash("scene fight")
    single = {"Mara": (1, 3), "Cyclops": (1, 6), "Charles": (1, 4), "Giant Rats": (1, 3)}
    assert sizes(room) == single
    assert (await room.cat.choose(card, "Is anyone a group?", "Split Cyclops")).private and sizes(room) == single
    await ann.choose(card, "Is anyone a group?", "Split Giant Rats into 3 models")
    await ann.slash("skirmish end")
    card = await ann.slash("scene fight")
    assert sizes(room) == single | {"Giant Rats": (3, 1)}
    await ann.choose(card, "Is anyone a group?", "Make Giant Rats one model")
    assert sizes(room) == single


async def test_whoever_leaves_the_scene_or_is_put_out_leaves_the_map(wolves):
    ann = wolves.ann
    await ann.slash("scene fight")
    await ann.slash("cast leave", who="Dire Wolf")
    assert "Dire Wolf" not in sizes(wolves)
    await ann.slash("undo")
    assert "Dire Wolf" in sizes(wolves) and "Dire Wolf" in [each.name for each in wolves.game.on_stage()]
    wolves.bot.dice.will_draw((1, "speed"))
    await ann.slash("draw")
    await ann.slash("hurt", who="Ranger", amount=3)
    assert "Ranger" not in sizes(wolves) and not wolves.game.battle.token
    await ann.slash("cast leave", who="Wolf Pack")
    await ann.slash("hurt", who="Dire Wolf", amount=2)
    assert wolves.game.battle.result.winner == 0 and "The fight is won" in wolves.notes
    assert res(wolves)["Wolf Pack"] == 6 and audit(wolves.bot.services.store.folder.database)


async def test_an_edge_is_only_for_the_side_that_won_it_and_a_turn_does_not_wait_for_one_who_has_left(room):
    await with_a_game_master(room)
    room.bot.dice.will_roll(6)
    line = await room.bob.slash("line", action="Climb the rock")
    await room.bob.submit(await room.bob.press(line, "Outcome"), text="Up", note="High ground")
    card = await room.ann.slash("scene fight")
    refused = await room.ann.choose(await room.ann.press(card, "More"), "Spend an edge", "High ground")
    assert "Tom won that edge, so it is for their side only." in refused.text and room.game.tracks
    await room.cat.choose(await room.cat.press(card, "More"), "Spend an edge", "High ground")
    assert room.game.battle.favoured == (troop(room, "Kit").id,)
    await room.ann.slash("pass")
    await room.bob.slash("pass")
    await room.cat.slash("cast leave", who="Kit")
    assert room.game.battle.turn == 1
