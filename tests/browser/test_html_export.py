"""The HTML export, as a browser lays it out."""

import io

import pytest
from pypdf import PdfReader

from engine.rules.scene.lines import WriteLine
from engine.rules.scene.prose import Narrate
from engine.rules.scene.scenes import StartScene
from tests.bot.test_round_trip import exported
from tests.browser.phone import CHROMIUM, chromium
from tests.desk import Desk

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on the PATH"),
    pytest.mark.asyncio(loop_scope="session"),
]


async def test_in_print_no_heading_is_left_at_the_foot_of_a_page():
    desk = Desk()
    for scene in range(60):
        desk.play(StartScene(f"Heading {scene}"))
        for _ in range(1 + scene % 4):
            desk.play(WriteLine("Walk on"))
    async with chromium() as browser:
        page = await browser.new_page()
        await page.set_content(exported(desk, "html"))
        pages = [each.extract_text() for each in PdfReader(io.BytesIO(await page.pdf(format="A5"))).pages]
    story = [text for text in pages if "Walk on" in text]
    assert len(story) > 15
    assert all("Walk on" in text.rpartition("Heading")[2] for text in story)


async def test_hebrew_prose_runs_from_right_to_left():
    desk = Desk()
    for command in (Narrate("שלום, עולם!"), Narrate("Hello, world!"), WriteLine("לרוץ מהר!")):
        desk.play(command)
    async with chromium() as browser:
        page = await browser.new_page()
        await page.set_content(exported(desk, "html"))
        directions = await page.locator(".words").evaluate_all("all => all.map(one => getComputedStyle(one).direction)")
    assert directions == ["rtl", "ltr", "rtl"]
