from typing import Literal

from bot.ui.route import Route
from engine.base.ids import ChannelId, CharacterId
from engine.model.scene import Role


class Bring(Route, name="bring"):
    channel: ChannelId


class PasteForm(Route, name="paste_form"):
    pass


class CharacterForm(Route, name="character_form"):
    character: CharacterId


class CastPage(Route, name="cast"):
    page: int


class GiveRole(Route, name="role"):
    first: CharacterId
    last: CharacterId
    role: Role


class Keep(Route, name="keep"):
    character: CharacterId


class Discard(Route, name="discard"):
    character: CharacterId


class KeepMenu(Route, name="keep_one"):
    """`start` only keeps two menus on one card apart."""

    start: int


class DiscardMenu(Route, name="discard_one"):
    start: int


Deed = Literal["enter", "leave", "claim", "keep", "discard", "unpicture"]


class OnCard(Route, name="character"):
    """A button on a character's own card. For someone else's character, it is confirmed first."""

    character: CharacterId
    deed: Deed
    is_confirmed: bool


class CardMenu(Route, name="character_menu"):
    pass


class Paste(Route, name="paste"):
    pass


class Join(Route, name="join"):
    pass


class JoinForm(Route, name="join_form"):
    pass
