"""Commands that are typed out in full in the demo, such as "/r 2d6+1". SimCord's page would post them as chat."""

import re
from typing import Any

import simcord
from discord import AppCommandOptionType as Type
from discord import app_commands

from bot.client import Rollnote

Command = app_commands.Command[Any, ..., Any]


def commands_of(bot: Rollnote) -> dict[str, Command]:
    return {each.qualified_name: each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)}


def pattern(bot: Rollnote) -> str:
    """A command's name, and then what follows it. Python and JavaScript read it alike."""
    return rf"^/({'|'.join(sorted(commands_of(bot), key=len, reverse=True))})(?:\s+([\s\S]*))?$"


def _options(command: Command, typed: str, players: list[simcord.MemberActor]) -> dict[str, object]:
    """Each is written as name:value, though the first needs no name."""
    kinds = {each.display_name: each.type for each in command.parameters}
    first, *rest = re.split(rf"(?:^|\s)({'|'.join(kinds) or '(?!)'}):\s*", typed)
    given = dict(zip(rest[::2], rest[1::2], strict=True)) | ({next(iter(kinds), ""): first} if first.strip() else {})

    def read(kind: Type | None, value: str) -> object:
        if kind is Type.integer and value.lstrip("-").isdecimal():
            return int(value)
        if kind is Type.user:
            return next((each for each in players if each.name.lower() == value.lstrip("@").lower()), value)
        return value.lower() == "true" if kind is Type.boolean else value

    return {name: read(kinds.get(name), value.strip()) for name, value in given.items()}


def run_typed_commands(bot: Rollnote, player: simcord.MemberActor, players: list[simcord.MemberActor]) -> None:
    post = player.send

    async def send(channel: simcord.ChannelHandle, content: str = "", **more: Any) -> Any:
        if not (found := re.match(pattern(bot), content.strip())):
            return await post(channel, content, **more)
        result = await player.slash(channel, found[1], **_options(commands_of(bot)[found[1]], found[2] or "", players))
        if not (answer := result.response or next(iter(result.followups), None)):
            raise simcord.SetupError("That command opens a form. Pick it from the list instead.")
        return answer

    player.send = send  # type: ignore[method-assign]
