import pytest_asyncio

from tests.browser.phone import chromium, shared


@pytest_asyncio.fixture(scope="package", loop_scope="session", autouse=True)
async def one_browser():
    """It belongs to the session's loop, so each module here marks its tests to run on that."""
    async with chromium() as browser:
        shared.append(browser)
        yield
        shared.clear()
