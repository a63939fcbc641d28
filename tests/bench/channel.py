"""How much room a scene takes in a phone's channel, and what one line costs in each look."""

import asyncio
import statistics

from tests.bench.report import report
from tests.bench.service import ROUNDS, cpu, line, quiet, running
from tests.browser.phone import phone
from tests.play import ScriptedDice

CAST = "Ranger, Wizard, Halfling vs Wolf Pack [6], Dire Wolf [2]"
# Each line's player in a group, its words, its die and its outcome.
SCENE = (
    ("Bob", "Halfling: Light the fire", 2, "Wood's too wet!"),
    ("Ann", "Ranger: Spear throw", 3, "Glancing hit"),
    ("Ann", "Wizard: Ring of sparks", 1, ""),
    ("Ann", "Wolf Pack: Circle and snap", 6, ""),
    ("Ann", "Dire Wolf: Leap at the ranger", 4, "He goes down under it"),
    ("Bob", "Halfling: Sling stone", 4, ""),
)
# What a phone of 390 by 844 has left between its header and its composer.
SCREEN = 650
TABLES = 300


async def play_the_scene(page, dice, has_company):
    """Six lines, three outcomes, a wound and a quick read, all typed."""
    dice.will_roll(*(die for _, _, die, _ in SCENE), 2)
    await page.slash("scene start", title="Menace of Wolves", cast=CAST)
    for player, action, _, outcome in SCENE:
        if has_company:
            await page.view_as(player)
        await page.slash("line", action=action)
        if outcome:
            await page.slash("outcome", text=outcome)
    if has_company:
        await page.view_as("Ann")
    await page.slash("hurt", who="Ranger")
    await page.slash("r")


async def measured(has_company):
    """The messages that everyone sees, from the scene's first on: how many, their buttons, and each one's height."""
    dice = ScriptedDice()
    async with phone(dice, height=6_000) as page:
        before = await page.messages.count()
        await play_the_scene(page, dice, has_company)
        await page.page.wait_for_timeout(3_000)
        public = (await page.messages.filter(has_not_text="Only you can see this").all())[before:]
        buttons = sum([await each.locator(".component-button").count() for each in public])
        return buttons, {await each.inner_text(): (await each.bounding_box())["height"] for each in public}


async def room():
    buttons, heights = await measured(False)
    height = sum(heights.values())
    found, is_met = f"{len(heights)} in {height:,.0f} px, with {buttons} buttons", len(heights) <= 2 and buttons <= 3
    report("A scene alone: messages", found, f"2 in {SCREEN} px, with 3", is_met and height <= SCREEN)
    buttons, heights = await measured(True)
    height, notes = (
        sum(heights.values()),
        sum(each for text, each in heights.items() if "📜" in text or "pinned" in text),
    )
    found = f"{height:,.0f} px ({notes:,.0f} of them the pinned notes), with {buttons} buttons"
    report("The same scene as posts, with two players", found, "1,200 px, with 6", height <= 1_200 and buttons <= 6)


async def tapping():
    async with phone(ScriptedDice()) as ann:
        await ann.tap("Play an example scene")
        ann.taps = 0
        for number in range(1, 6):
            await ann.tap("Next line")
            await ann.submit(Action=f"Deed {number}", **{"Outcome": f"Result {number - 1}"} if number > 1 else {})
        report("Taps for a solo round of five lines", str(ann.taps), "10", ann.taps <= 10)
    async with running() as host:
        discord, page = host.discord, await line(host.discord, 1)
        await quiet(discord)
        start = len(discord.requests)
        await discord.press(page, "Reroll")
        await quiet(discord)
        count = len(discord.requests) - start
        report("Requests for a tap in the notebook, notes included", str(count), "1", count == 1)


async def one_at_a_time(host, first):
    """The CPU, in ms, for one line at each of many tables, with all that follows it."""
    start = cpu(host)
    for channel in range(first, first + TABLES):
        assert not (await line(host.discord, channel)).private
    await quiet(host.discord, 0.3)
    host.discord.exchanges.clear()
    return (cpu(host) - start) / TABLES * 1000


async def lone():
    """No table has a second line within the notes' pause, so nothing is shared between two lines."""
    async with running("tests.bench.least") as least, running() as ours:
        await ours.discord.use_posts(*range(1_001, 1_001 + TABLES))
        rounds = []
        for _ in range(ROUNDS + 1):
            rounds.append([await one_at_a_time(*each) for each in ((least, 1), (ours, 1), (ours, 1_001))])
            await asyncio.sleep(6)
    base = statistics.median(each[0] for each in rounds[1:])
    for index, look in enumerate(("the notebook", "posts"), 1):
        ratio = statistics.median(each[index] / each[0] for each in rounds[1:])
        found = f"{ratio:.2f}× the least bot ({statistics.median(each[index] for each in rounds[1:]):.2f} ms"
        report(f"A lone /line in {look}: CPU", f"{found} against {base:.2f} ms)", "2×", ratio <= 2)
