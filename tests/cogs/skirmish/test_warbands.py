"""A player's own troops, and evening a battle up."""

import json
from operator import le

import pytest

from bot.workers.process import WorkerLost
from cogs.skirmish import commands, jobs, setting_up, sizing
from cogs.skirmish.warband_cards import troop_line
from engine.base.refusal import Refusal
from engine.rules.skirmish import balancing, buying, muster
from engine.rules.skirmish.forecast import Forecast
from engine.rules.skirmish.scenario import Scenario
from engine.rules.skirmish.warband import EXAMPLE, parse
from tests.battles import blues, reds, scenario_file
from tests.cogs.posts.test_posts import forget
from tests.fit_points import first_sides_share

LOPSIDED = reds("A1 B1 C1 D1", shoot=2), blues("A5")


@pytest.fixture(autouse=True)
def longer_searches(monkeypatch):
    monkeypatch.setattr(sizing, "SECONDS", 1.5)
    monkeypatch.setattr(setting_up, "BUYING_SECONDS", 0.3)
    monkeypatch.setattr(commands, "FORECAST_BATTLES", 60)


@pytest.mark.parametrize(
    "typed",
    [
        EXAMPLE,
        "Sword Sisters (5)\nSpeed 4, shoot 4, magic -\nMelee: 3\nShields: 2",
        "Sword Sisters*5 speed 4 shoot 4 melee 3 shields 2",
        "5 Sword Sisters: Speed 4, Shoot 4, Melee 3, Shields 2",
        "- **Sword Sisters** (×5) spd=4 ranged=4 close combat 3 hp 2",
        "5x Sword Sisters, 4 speed, 4 shoot, 3 melee, 2 shields",
    ],
)
def test_a_troop_is_read_however_it_is_written(typed):
    warband = parse("Mine", typed)
    assert (list(map(troop_line, warband.troops)), warband.notes) == ([EXAMPLE], [])


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Sword Sisters", "can’t read"),
        ("Ogre x1 shields 3", "no speed, shoot, melee or magic"),
        ("Ogre speed 2 speed 3", "“speed” is given twice"),
        ("Ogre speed 99", "speed"),
        ("Ogre speed 1; ogre speed 2", "The list has ogre twice"),
        ("Knights x5 toughness 3 speed 3", "don’t know “toughness 3”"),
        ("Wolves x4 fast speed 5", "don’t know “fast”"),
        ("Rats x31 melee 1", "models"),
        ("Ogre x1 speed 2 toughness 3", "can’t read “toughness 3”"),
    ],
)
def test_a_troop_that_cannot_be_read_is_refused_with_the_reason(typed, why):
    with pytest.raises(Refusal, match=why):
        parse("Mine", typed)


def test_several_troops_on_one_line_keep_their_own_counts_and_a_doubt_is_named():
    warband = parse("Mine", "Ogre speed 2 shields 6, 5x Goblins speed 3 and 3 Scouts speed 4 shoot 3+")
    assert [(each.name, each.models) for each in warband.troops] == [("Ogre", 1), ("Goblins", 5), ("Scouts", 3)]
    assert "write shoot on 3" in warband.notes[0]


async def test_a_warband_says_how_it_was_read_and_can_be_edited_listed_exported_and_removed(room):
    card = await room.ann.slash("warband add", name="Ravens", troops=f"{EXAMPLE} Unit 7 speed 5 shoot on 3")
    assert card.private and "Sword Sisters ×5: speed 4, shoot 4, melee 3, shields 2" in card.text
    assert "Unit 7: I took models 1, shoot 0, melee 0, shields 1" in card.text
    form = await room.ann.slash("warband add", name="ravens")
    assert "Unit 7 x1 speed 5 shoot 0 melee 0 shields 1 shoot on 3" in form.field("troops")["value"]
    refused = await room.ann.submit(form, troops="A long list that is no troop")
    assert "can’t read" in refused.text and "A long list that is no troop" in refused.text
    assert "points · No battles yet" in (await room.ann.dm.slash("warband list")).text
    library = await room.ann.press(await room.ann.slash("privacy"), "Export library")
    assert json.loads(await library.files[0].read())["warbands"][0]["troops"][1]["shoot_on"] == 3
    await room.ann.press(await room.ann.slash("warband remove", name="rav"), "Remove it")
    assert "no warbands yet" in await room.ann.refused("skirmish new", warband="Ravens")


async def test_a_duel_of_warbands_keeps_their_records_and_goes_on_with_the_survivors(room):
    await room.ann.slash("warband add", name="Ravens", troops="Archers x3 speed 1 shoot 1 melee 1 shields 2")
    card = await room.ann.slash(
        "skirmish new", scenario="ford", warband="Ravens", title="Crow Hill", opponent=room.bob, pace="manual"
    )
    troops = (await room.ann.more(card)).text
    assert "Crow Hill" in card.text and "Marsh Raiders" in troops and "Sword Sisters" not in troops
    form = await room.bob.press(card, "Bring a warband")
    card = await room.bob.submit(form, name="Rats", troops="Archers x2 speed 1 melee 1")
    assert "points.\nArchers II: #4, #5" in (await room.bob.more(card)).text and "I took shoot 0" in card.text
    room.bot.dice.will_draw((1, "shoot"))
    room.bot.dice.will_roll(1, 1, 1)
    await room.ann.slash("draw")
    await room.bob.press(await room.ann.slash("skirmish adjust", model="2", shields=0), "Agree")
    end = (await room.bob.slash("skirmish end")).text
    assert "Ravens: Won 1, drawn 0, lost 0." in end and "Rats: Won 0, drawn 0, lost 1." in end
    await room.bob.slash("undo")
    assert "No battles yet" in (await room.ann.slash("warband list")).text
    card = await room.ann.press(await room.bob.slash("skirmish end"), "Next battle")
    assert "Archers: #1, #3\n" in (await room.ann.more(card)).text
    assert "points · Won 1," in (await room.ann.slash("warband list")).text
    await forget(room.bob)
    assert len(room.bot.services.store.reader.execute("SELECT * FROM warband_results").fetchall()) == 1


async def test_a_warband_that_was_read_without_doubt_is_shown_only_on_the_battles_card(room):
    form = await room.bob.press(
        await room.ann.slash("skirmish new", scenario="ford", opponent=room.bob), "Bring a warband"
    )
    card = await room.bob.submit(form, name="Rats", troops="Biters x2 speed 1 shoot 0 melee 3 shields 2")
    assert len(card.messages) == 1
    assert "Biters: #6, #7\nspeed 1, melee 3, shields 2" in (await room.bob.more(card)).text
    assert "points · No battles yet" in (await room.bob.slash("warband list")).text


async def test_a_warband_that_is_one_troop_of_its_own_name_is_named_once(room):
    await room.ann.slash("warband add", name="Reavers", troops="Reavers x4 speed 1 shoot 0 melee 3 shields 2")
    await room.ann.slash("skirmish new", scenario="ford", warband="Reavers", opponent=room.bob)
    recap = (await room.bob.slash("recap")).text
    assert "Reavers: 4/4" in recap and "Fen: Marsh Raiders 6/6, Bog Witch 1/1" in recap


async def test_a_side_can_be_saved_and_the_bot_brings_an_enemy_of_its_size(room):
    await room.ann.slash("skirmish new", file=scenario_file(*LOPSIDED, size=5, turns=2))
    assert "Reds ×4: speed 1, shoot 2" in (await room.ann.slash("warband save", name="Mine")).text
    assert "Reds ×4" in (await room.ann.slash("warband save", name="mine")).text
    await room.ann.slash("warband add", name="Mine", troops="Reds x4 speed 1 shoot 2 melee 1 shields 2")
    before = room.game.battle
    await room.ann.choose(
        await room.ann.press(await room.ann.slash("skirmish show"), "Bring a warband"), "Bring", "Mine"
    )
    battle = room.game.battle
    assert "The enemy is bought to match" in room.said and "Playing battles" not in room.said
    assert battle.troops[1] == before.troops[1] and len(battle.living(0)) == 4
    assert (battle.troops[2], len(battle.living(1))) != (before.troops[2], 1)


async def test_even_it_up_proposes_numbers_that_both_players_must_agree_to(room):
    card = await room.ann.slash("skirmish new", file=scenario_file(*LOPSIDED, size=5, turns=2), opponent=room.bob)
    before, forecast = room.stored(), await room.ann.press(card, "Is it fair?")
    assert "Only this battle’s players" in (await room.cat.press(forecast, "Even it up")).text
    assert "Play on" in (await room.ann.press(forecast, "Back to the battle")).buttons
    offer = await room.ann.press(forecast, "Even it up")
    assert offer.buttons == ["Use these numbers", "Back to the battle"]
    assert "→" in offer.text and "95% intervals" in offer.text
    proposal = await room.ann.press(offer, "Use these numbers")
    assert "→" in proposal.text and room.stored() == before
    assert "Bob agrees" in (await room.bob.press(proposal, "Agree")).text and room.stored() != before


@pytest.mark.parametrize(
    ("label", "waiting", "stopped"),
    [("Is it fair?", "Forecasting…", "The forecast stopped"), ("Even it up", "Playing battles", "numbers stopped")],
)
async def test_a_card_that_says_to_wait_does_not_outlive_a_lost_worker(
    room, monkeypatch, caplog, label, waiting, stopped
):
    card = await room.ann.slash("skirmish new", file=scenario_file(*LOPSIDED, size=5, turns=2))
    if label == "Even it up":
        card = await room.ann.press(card, "Is it fair?")

    async def lost(*job):
        raise WorkerLost

    monkeypatch.setattr(room.bot.services.workers, "report", lost)
    assert "Nothing was changed" in (await room.ann.press(card, label)).text
    assert stopped in room.said and waiting not in room.said
    caplog.clear()


def test_the_search_ends_on_numbers_that_fresh_battles_find_fair():
    battle = muster.battle_from(Scenario(board=["....."] * 5, troop=LOPSIDED, turns=2))
    search, check = balancing.Search(battle, [0, 1], 1), Forecast()
    search.run(lambda: False)
    fair = balancing.changed(battle, search.best()[0])
    for _ in range(500):
        check.play_one(fair, 2)
    assert not balancing.is_lopsided(check)
    (_, *reds_were), (_, *blues_were) = buying.numbers_of(battle)
    (_, *reds_are), (_, *blues_are) = buying.numbers_of(fair)
    assert all(map(le, reds_are, reds_were)) and all(map(le, blues_were, blues_are))


def test_a_bought_enemy_is_mended_where_points_mislead():
    """Points know nothing of the objective, for which the Blues only have to live through two turns."""
    troops = [reds("A1 B1 C1"), blues("A5 B5 C5")]
    objective = [{"kind": "kill", "troop": "Blues"}]
    battle = muster.battle_from(Scenario(board=["....."] * 5, troop=troops, turns=2, objective=objective))
    assert first_sides_share(buying.matched(battle, 1), 100, 1) < 0.25
    assert 0.35 <= first_sides_share(jobs.fair_enemy(battle, 1, 10), 200, 1) <= 0.65
