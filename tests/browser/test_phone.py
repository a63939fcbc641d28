import pytest
from playwright.async_api import expect

from tests.browser.phone import CHROMIUM, phone
from tests.conftest import WOLVES

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on the PATH"),
    pytest.mark.asyncio(loop_scope="session"),
]


async def test_menace_of_wolves_from_start_to_end(dice):
    dice.will_roll(2, 5, 3, 6)
    async with phone(dice) as ann:
        await ann.slash("scene start", title="Menace of Wolves", cast=" ".join(WOLVES.split()))
        await ann.sees("9 vs 8")
        await ann.slash("line", action="Halfling: Light the fire")
        await ann.sees("2 · Incomplete")
        await ann.tap("Reroll")
        await ann.sees("Nimble halfling 2")
        await ann.tap("Next line")
        await ann.submit(Outcome="Damp wood, but it catches", Action="Spear throw")
        await ann.sees("3 · On the line")
        await ann.slash("line", action="Pack: Lunge from the dark", against="halfling")
        for _ in range(2):
            await ann.tap("Hurt Nimble halfling")
        await ann.sees("Nimble halfling out")
        await ann.slash("scene end")
        await ann.sees("The end")
        await ann.tap("Keep Nimble halfling")
        await ann.sees("Nimble halfling is kept")
        assert not await ann.overflows()


async def test_three_saved_rolls_take_three_taps_and_no_scrolling(dice):
    dice.will_roll(10, 3, 15)
    rolls = {"longsword": ("d20+7", "= 17"), "damage": ("d8+4", "= 7"), "stealth": ("d20+5 vs 14", "Success")}
    async with phone(dice) as ann:
        for name, (roll, _) in rolls.items():
            await ann.slash("tray add", name=name, dice=roll)
        await ann.slash("tray show")
        await ann.page.locator("#channel-timeline").evaluate("list => list.scrollTo(0, list.scrollHeight)")
        for name, (_, shown) in rolls.items():
            await expect(ann.card.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
            await ann.tap(name)
            await expect(ann.card.get_by_text(shown).first).to_be_in_viewport(ratio=1)
        assert ann.taps == 3
        assert not await ann.overflows()
