"""Trying, in one real channel, each thing that the running notes need."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot import wire
from bot.errors import describe
from bot.ui.card import Card, File

_WHY = {
    10003: "There is no such channel. Copy its id again, with Developer Mode on.",
    30003: "The channel has all the pins that it can hold. Unpin one.",
    50001: "The bot cannot see it. Add the bot to the server, give it View Channel, or mention it in a private thread.",
    50008: "That is no text channel. In a forum, give the id of a post.",
    50083: "The thread is archived. Post in it to reopen it.",
    160005: "The thread is locked. Unlock it, or give the bot Manage Threads.",
    wire.AUTOMOD: "AutoMod blocked it. Exempt the bot's role.",
}
_CARD = "Rollnote is checking this channel, and will delete this message."

# Whether it worked, what was tried, and how to mend it if it did not.
Finding = tuple[bool, str, str]


async def try_channel(token: str, id: int) -> list[Finding]:
    findings: list[Finding] = []

    async def attempt(what: str, needs: str, act: Callable[[], Awaitable[Any]]) -> Any:
        try:
            result = await act()
        except discord.HTTPException as error:
            mend = _WHY.get(error.code) or (f"Give the bot {needs} there." if error.status == 403 else "Try again.")
            findings.append((False, what, f"{mend} ({describe(error)})"))
            return None
        findings.append((True, what, "works"))
        return result

    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)
        channel = client.get_partial_messageable(id)

        async def post(card: Card, nonce: str) -> discord.Message:
            return await channel.send(
                **wire.message(card), silent=True, nonce=f"{nonce}{discord.utils.utcnow():%H%M%S%f}"
            )

        sending = "Send Messages (in a thread, Send Messages in Threads) and Embed Links"
        if message := await attempt("Post", sending, lambda: post(Card(_CARD), "post")):

            async def pin_and_unpin() -> None:
                await message.pin()
                await message.unpin()

            await attempt("Edit", "Embed Links", lambda: message.edit(**wire.message(Card(f"{_CARD} Edited."))))
            await attempt("Pin", "Pin Messages and Read Message History", pin_and_unpin)
            file = Card(_CARD, file=File("check.txt", _CARD.encode()))
            attached = await attempt("Attach", "Attach Files", lambda: post(file, "file"))

            async def delete() -> None:
                for each in filter(None, (message, attached)):
                    await each.delete()

            await attempt("Delete", "View Channel", delete)
    return findings
