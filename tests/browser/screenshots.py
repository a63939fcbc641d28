"""Remakes the README's screenshots from the running bot: make screenshots."""

import asyncio
import io
from pathlib import Path

from PIL import Image

from tests.browser.phone import WIDTH, phone
from tests.play import ScriptedDice

PICTURE = Path(__file__).parents[2] / "docs" / "screenshots.png"
SCALE, GAP = 2, 24
BATTLE_SEED, INTO_THE_REPLAY_MS = 3, 6_000


async def shot(message):
    await message.page.mouse.move(0, 0)
    await message.page.wait_for_timeout(500)
    return Image.open(io.BytesIO(await message.screenshot()))


async def story():
    dice = ScriptedDice()
    async with phone(dice, height=3000, scale=SCALE) as ann:
        await ann.tap("A story alone")
        await ann.tap("Rename")
        await ann.submit(**{"The scene": "The Drowned Chapel", "Your character": "Mara"})
        await ann.post("The bell has been ringing under the water since dusk.")
        dice.will_roll(2, 5, 2, 3)
        await ann.post("Mara: force the vestry door")
        await ann.tap("Reroll")
        await ann.post("=> It gives, and the cold comes out")
        await ann.post("? Is anyone inside")
        await ann.post("Mara: wade towards the altar")
        shots = [await shot(ann.messages.filter(has_text="📜 The Drowned").first), await shot(ann.card)]
        await ann.slash("spark", kind="twist")
        return [*shots, await shot(ann.card)]


async def quick_dice():
    dice = ScriptedDice()
    dice.will_roll(9, 16, 5, 6, 1, 4)
    async with phone(dice, height=3000, scale=SCALE) as ann:
        shots = [await shot(ann.card)]
        for typed in ("d20+5 adv vs 15 stealth", "4d6 drop lowest # strength"):
            await ann.slash("r", dice=typed)
            shots.append(await shot(ann.card))
        return shots


async def battle():
    # Tall enough that the page never scrolls.
    async with phone(ScriptedDice(BATTLE_SEED), height=3000, scale=SCALE) as ann:
        await ann.slash("skirmish new", pace="planned")
        await ann.tap("Plan turn 1")
        await ann.pick("Move", "Move: take cover")
        await ann.tap("Send plan")
        await ann.page.wait_for_timeout(INTO_THE_REPLAY_MS)
        return [await shot(ann.card)]


async def main():
    columns = [await story(), await battle(), await quick_dice()]
    height = max(sum(each.height + GAP for each in column) for column in columns) + GAP
    sheet = Image.new("RGB", (3 * WIDTH * SCALE, height), columns[0][0].convert("RGB").getpixel((2, 2)))
    for index, column in enumerate(columns):
        top = GAP
        for each in column:
            sheet.paste(each, (index * WIDTH * SCALE, top))
            top += each.height + GAP
    sheet.save(PICTURE, optimize=True)
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    asyncio.run(main())
