import pytest

ROLLED = "`🎲 1d20+3: [14] + 3 = 17`"


async def test_dice_in_prose_are_rolled_once_and_shown_in_place_everywhere(room, dice):
    dice.will_roll(4, 14)
    card = await room.ann.slash("line", action="I swing [[d20+3]] at [[Old Tam]] in the [[D20 Tavern]]")
    assert f"I swing {ROLLED} at \\[\\[Old Tam]] in the \\[\\[D20 Tavern]]" in card.raw
    assert ROLLED in (await room.ann.press(card, "Reroll")).raw
    assert ROLLED in (await room.ann.slash("notes")).raw
    assert f"I swing {ROLLED} at [[Old Tam]]" in await room.export()
    assert 'I swing <span class="roll">1d20+3: [14] + 3 = 17</span> at' in await room.export("html")
    assert "= 17" in await room.export("lonelog")


@pytest.mark.parametrize("command", ["narrate", "outcome", "say"])
async def test_an_edit_never_rolls_or_loses_a_die_and_an_undo_strikes_it_through(room, dice, command):
    await room.ann.slash("line", action="Wait")
    dice.will_roll(14)
    await room.ann.slash(command, text="Thunder [[d20+3 damage]]")
    assert "Thunder 🎲 1d20+3: [14] + 3 = 17 damage" in room.notes
    await room.ann.submit(await room.ann.slash("edit"), text="Thunder [[d100]]")
    assert "Thunder [[d100]] 🎲 1d20+3: [14] + 3 = 17" in room.notes
    await room.ann.slash("undo")
    await room.ann.slash("undo")
    assert "~~🎲 1d20+3: [14] + 3 = 17~~" in room.notes and "Thunder" not in room.notes


@pytest.mark.parametrize("typed", [ROLLED, "⟦1d20+3: [14] + 3 = 17⟧", ":game_die: `1d20 = 20`"])
async def test_typed_text_cannot_pass_for_dice_in_prose(room, typed):
    card = await room.ann.slash("narrate", text=f"I swing {typed}")
    assert "`" not in card.raw.replace("\\`", "")
    assert 'class="roll"' not in await room.export("html")


@pytest.mark.parametrize(
    ("words", "why"),
    [("[[2d6+]]", "can't be rolled"), ("[[d20 p]]", "can't be private"), ("[[d6]]" * 11, "10 rolls at most")],
)
async def test_dice_that_cannot_be_rolled_are_refused_with_the_words_kept(room, words, why):
    refusal = await room.ann.refused("narrate", text=f"Careful prose {words}")
    assert why in refusal and "Careful prose" in refusal
