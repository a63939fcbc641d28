"""The demo's page in Chromium, at a phone's width."""

import re
import shutil
from contextlib import asynccontextmanager, suppress

from playwright.async_api import TimeoutError as PlaywrightTimeout
from playwright.async_api import async_playwright, expect

from bot.cli.demo import demo

WIDTH = 390
# The first is Chromium without its windows, which takes far less work.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Each new window would start a renderer for the browser's own controls, which costs more than the page does.
UNUSED = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"]
# The list takes the place of Playwright's, so it repeats those that keep the browser off the network or steady.
UNUSED += ["AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"]
UNUSED += ["PreconnectToSearch", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding"]
UNUSED += ["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"]
QUIET += [f"--disable-features={','.join(UNUSED)}"]
# The labels of Next line's fields, which name the character and the last read.
ACTION, OUTCOME = re.compile(r"^What (does .+|do they) do\?"), re.compile(r"^How did .+ (go|do)\?")
# The page has drawn the last answer, and is not waiting for suggestions.
SETTLED = """() => {
  const page = window.simcordPreview;
  return page?.ready && page.awaitingRevision === null && page.commandPicker.autocomplete.state !== "loading";
}"""


class Phone:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    @property
    def messages(self):
        return self.page.locator("#channel-message-list [data-message-id]")

    @property
    def card(self):
        """The latest message that has buttons."""
        return self.messages.filter(has=self.page.locator(".component-button")).last

    async def _act(self, action):
        """Do something that goes to the bot, and wait until the page shows the answer."""
        async with self.page.expect_response(lambda response: response.url.endswith("/api/action"), timeout=60_000):
            await action()
        await self.settle()

    async def settle(self):
        await self.page.wait_for_function(SETTLED)

    async def slash(self, command, /, **options):
        page = self.page
        await page.locator("#channel-composer-input").fill(f"/{command}")
        await page.locator(".command-entry").filter(has=page.get_by_text(f"/{command}", exact=True)).click()
        for name, value in options.items():
            field = page.locator(".command-pill").filter(has=page.get_by_text(name, exact=True)).locator("input")
            if not await field.count():
                await page.locator(".command-ghost").click()
                await page.locator(".command-suggestion").filter(has=page.get_by_text(name, exact=True)).click()
            await field.fill(value)
            await self.settle()
            suggestion = page.locator(".command-suggestion").filter(has=page.get_by_text(value, exact=True))
            if await suggestion.count():
                await suggestion.first.click()
                await self.settle()
        await self._act(page.locator("#send-message").click)

    def _buttons(self, message, label):
        return (message or self.card).locator(".component-button").filter(has_text=label)

    async def tap(self, label, message=None):
        """Taps a card's button, or else goes through More to a button or a row of its list."""
        if label != "More" and not await self._buttons(message, label).count():
            await self.tap("More", message)
            message = None
            if not await self._buttons(message, label).count():
                await self.pick("Something else", label)
                return
        self.taps += 1
        await self._act(self._buttons(message, label).first.click)

    @property
    def form(self):
        return self.page.locator("#modal-root")

    async def tick(self, label):
        """Taps a checkbox or a radio button of the open form."""
        self.taps += 1
        await self.form.locator(".choice-label").get_by_text(label, exact=True).click()

    async def submit(self, fields):
        """Fills in the open form and sends it. Each field is known by a part of its label."""
        self.taps += 1
        for label, value in fields.items():
            await self.form.get_by_role("textbox", name=label).fill(value)
        await self._act(self.form.get_by_role("button", name="Submit").click)

    async def next_line(self, action, outcome=""):
        """Writes a line by its button, with the `outcome` of the one before."""
        await self.tap("Next line")
        await self.submit({ACTION: action, OUTCOME: outcome} if outcome else {ACTION: action})

    async def pick(self, menu, option):
        self.taps += 2
        row = self.page.get_by_role("option", name=option)
        # A map that is still loading moves the card, and that closes its list.
        for _ in range(3):
            await self.card.get_by_role("combobox").filter(has_text=menu).click()
            with suppress(PlaywrightTimeout):
                await row.wait_for(timeout=3_000)
                break
        await self._act(row.click)

    async def post(self, words):
        await self.page.locator("#channel-composer-input").fill(words)
        await self._act(self.page.locator("#send-message").click)

    async def view_as(self, name):
        await self._act(lambda: self.page.locator("#viewer-picker").select_option(label=name))

    async def sees(self, text):
        await expect(self.page.locator("#channel-message-list")).to_contain_text(text)

    async def overflows(self):
        return await self.page.locator("#channel-timeline").evaluate("list => list.scrollWidth > list.clientWidth")

    async def screenshot(self, path, message=None):
        await self.settle()
        await self.page.mouse.move(0, 0)
        await (message or self.page).screenshot(path=path)


# A browser that is open already. Each page has a context of its own, so no test sees another's.
shared = []


@asynccontextmanager
async def chromium():
    if shared:
        yield shared[0]
        return
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@asynccontextmanager
async def phone(dice, *, wolves=False, width=WIDTH, height=844, scale=1, data=None):
    async with chromium() as browser, demo(dice=dice, wolves=wolves, data=data) as preview:
        page = await browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
        page.set_default_timeout(15_000)
        await page.goto(preview.url)
        found = Phone(page)
        await found.settle()
        yield found
        await page.close()
