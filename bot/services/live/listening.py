"""Which ordinary messages are for the bot. Any other is dropped as it arrives, and is never stored or logged."""

from collections.abc import Callable, Collection
from functools import partial

import discord

from bot.wire import Json
from engine.base.ids import ChannelId
from storage import pictures, places
from storage.store import Store
from storage.tables import Place

# A plain message, and a reply.
_WRITTEN = (0, 19)


class Listening:
    def __init__(self, client: discord.Client, store: Store, may_read: bool) -> None:
        self._client = client
        self._store = store
        self.may_read = may_read
        # The channels whose posts may be kept. This is only a quick filter: it can hold a channel that has since been
        # erased, so `keeps_posts` still asks the database.
        self._channels = store.read(places.keeping_posts) if may_read else set()

    def screen(self, parsers: dict[str, Callable[[Json], None]]) -> None:
        """Stand before discord.py's own parsers, since building a message costs as much as a roll."""
        for event, is_wanted in (
            ("MESSAGE_CREATE", self._is_for_the_bot),
            ("MESSAGE_UPDATE", lambda data: data.get("edited_timestamp") and self._is_for_the_bot(data)),
            ("MESSAGE_DELETE", self._may_matter),
            ("MESSAGE_DELETE_BULK", self._may_matter),
        ):
            parsers[event] = partial(self._pass_on, is_wanted, parsers[event])

    def keeps_posts(self, place: Place) -> bool:
        chosen = self._store.read(places.keeps_posts, place.channel)
        return bool(chosen and self.may_read) if place.guild else place.member and chosen is not False

    async def keep_posts(self, channel: ChannelId, is_on: bool) -> None:
        await self._store.write(places.keep_posts(channel, is_on))
        (self._channels.add if is_on else self._channels.discard)(channel)

    def mentions(self, guild: discord.Guild | None = None) -> tuple[str, ...]:
        """The @ picker offers the bot's own role under the same name, so that counts too."""
        id, role = self._client.user and self._client.user.id, guild and guild.self_role
        return f"<@{id}>", f"<@!{id}>", *([role.mention] if role else ())

    def names_its_role(self, guild: discord.Guild | None, roles: Collection[int]) -> bool:
        return bool(guild and roles and (role := guild.self_role) and role.id in roles)

    @staticmethod
    def _pass_on(is_wanted: Callable[[Json], object], parse: Callable[[Json], None], data: Json) -> None:
        if is_wanted(data):
            parse(data)

    def _is_kept_place(self, data: Json) -> bool:
        return not data.get("guild_id") or int(data["channel_id"]) in self._channels

    def _is_for_the_bot(self, data: Json) -> bool:
        if data.get("type") not in _WRITTEN:
            return False
        if (roles := data.get("mention_roles")) and not (data["author"].get("bot") or data.get("webhook_id")):
            if self.names_its_role(self._client.get_guild(int(data.get("guild_id") or 0)), list(map(int, roles))):
                return True
        if not (content := data.get("content")):
            return False
        if data["author"].get("bot") or data.get("webhook_id"):
            # A proxy bot posts a player's words through a webhook. A reply to a command has an interaction.
            is_ours = data.get("application_id") == str(self._client.application_id)
            return (
                bool(data.get("webhook_id"))
                and not (is_ours or "interaction_metadata" in data)
                and self._is_kept_place(data)
            )
        return self._is_kept_place(data) or ("<@" in content and any(each in content for each in self.mentions()))

    def _may_matter(self, data: Json) -> bool:
        ids = data.get("ids") or [data["id"]]
        return self._is_kept_place(data) or any(self._store.read(pictures.is_on, int(id)) for id in ids)
