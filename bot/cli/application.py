"""How the Discord application has to be set up. The doctor reports what is amiss, and `rollnote setup` mends it."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import discord

from bot.interactions import places
from bot.ui import faces

DESCRIPTION = "Quick dice, stories played by post, and small battles on a map. Start with /help."
_SCOPES = ["applications.commands", "bot"]


@dataclass(frozen=True, slots=True)
class Change:
    what: str
    # What goes wrong without it, if anything does.
    otherwise: str
    # As Discord's API takes them. `AppInfo.edit` in discord.py 2.7 drops the endpoint, so it is not used.
    fields: dict[str, Any]


def _installing(application: discord.AppInfo) -> Iterator[Change]:
    config = application.guild_integration_config
    asks = (config and config.oauth2_install_params) or application.install_params
    has = asks.permissions if asks else discord.Permissions.none()
    lacks = discord.Permissions.none() if has.administrator else places.INVITE & ~has
    # Discord replaces both kinds of install at once, so each change sends them all. It keeps any extra permission.
    on_servers = {"scopes": _SCOPES, "permissions": (has | places.INVITE).value}
    on_accounts = {"scopes": _SCOPES[:1], "permissions": 0}
    kinds = {"0": {"oauth2_install_params": on_servers}, "1": {"oauth2_install_params": on_accounts}}
    fields = {"integration_types_config": kinds}
    if config is None or application.user_integration_config is None:
        yield Change("Allow installs on servers and on accounts", "The commands are registered for both.", fields)
    if not (asks and "bot" in asks.scopes):
        yield Change("Have Add App bring the bot user", "Add App would add no bot user, and so no notes.", fields)
    if missing := [name for name, is_missing in lacks if is_missing]:
        names = ", ".join(name.replace("read_messages", "view_channels").replace("_", " ") for name in missing)
        is_needed = asks and "bot" in asks.scopes and (lacks & places.PERMISSIONS).value
        yield Change(f"Ask for: {names}", "The notes need them." if is_needed else "", fields)


def changes(application: discord.AppInfo, *, reads_messages: bool) -> list[Change]:
    found, flags = list(_installing(application)), application.flags
    if application.interactions_endpoint_url:
        why = "Discord sends every command to that address, and none to this bot."
        found.append(Change("Clear the Interactions Endpoint URL", why, {"interactions_endpoint_url": None}))
    if reads_messages and not (flags.gateway_message_content or flags.gateway_message_content_limited):
        wanted = flags | discord.ApplicationFlags(gateway_message_content_limited=True)
        found.append(
            Change("Switch on Message Content Intent", "ROLLNOTE_READ_MESSAGES is set.", {"flags": wanted.value})
        )
    if not application.icon:
        icon = f"data:image/png;base64,{base64.b64encode(faces.picture(5)).decode()}"
        found.append(Change("Give it a die for an icon", "", {"icon": icon}))
    if not application.description:
        found.append(Change(f"Describe it: {DESCRIPTION}", "", {"description": {"default": DESCRIPTION}}))
    return found


async def make(token: str, wanted: list[Change]) -> list[Change]:
    """Returns those that Discord refused. What is only for looks goes by itself, so that it cannot hold up the rest."""
    looks = [each for each in wanted if each.fields.keys() & {"icon", "description"}]
    needed = {name: value for each in wanted if each not in looks for name, value in each.fields.items()}
    refused = []
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)
        edit = discord.http.Route("PATCH", "/applications/@me")
        if needed:
            await client.http.request(edit, json=needed)
        for each in looks:
            try:
                await client.http.request(edit, json=each.fields)
            except discord.HTTPException:
                refused.append(each)
    return refused


def links(id: int) -> str:
    own = f"https://discord.com/oauth2/authorize?client_id={id}&integration_type=1&scope=applications.commands"
    return (
        f"Add it to a server:\n  {places.server_link(id)}\n"
        f"Add it to your own account, to roll in any server or DM:\n  {own}"
    )
