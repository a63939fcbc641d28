"""The released keywords, and members whose shape has changed. They are put back once an old path is used."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import cache, wraps
from typing import Any

from pydantic import TypeAdapter

from bot.story import telling
from bot.story.narrator import Narrator
from bot.story.view import TableView
from bot.transfer.book import Book
from bot.ui.blocks import Status
from bot.ui.card import Card
from bot.ui.look import laid_out
from engine.events.base import fold
from engine.events.rewind import Rewind
from engine.model.battle import Orders
from engine.model.state import Game, State
from engine.model.table import Person, Player, Table
from engine.play.rights import require_may_import
from engine.play.transaction import Transaction
from storage.journal import Chapter, StoredJournal
from storage.rules_journal import RulesJournal
from storage.tables import TableRecord

# Each present keyword, and what it was called.
_KEYWORDS = {
    "tx": "action",
    "automatic": "deputies",
    "wizardry": "deputy",
    "consequences": "sequels",
    "own_seats": "voices",
    "context": "setting",
    "view": "snapshot",
    "secrets": "sealed",
}


@cache
def _with_old_keywords(function: Callable[..., Any]) -> Callable[..., Any]:
    taken = inspect.signature(function, follow_wrapped=False).parameters
    renamed = {old: new for new, old in _KEYWORDS.items() if new in taken and old not in taken}
    if not renamed or inspect.iscoroutinefunction(function):
        return function

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **{renamed.get(key, key): value for key, value in kwargs.items()})

    return call


def as_released(thing: Any) -> Any:
    """A function or a class of ours that also takes its released keywords. A class is still the very same class."""
    if not getattr(thing, "__module__", "").startswith(("engine.", "bot.", "cogs.")):
        return thing
    if inspect.isclass(thing):
        for name, member in list(vars(thing).items()):
            if inspect.isfunction(member) and (adapted := _with_old_keywords(member)) is not member:
                setattr(thing, name, adapted)
    return _with_old_keywords(thing) if inspect.isfunction(thing) else thing


def _set(owner: object, **members: Any) -> None:
    for name, member in members.items():
        setattr(owner, name, member)


_set(State, fold=fold)
_set(RulesJournal, sealed=lambda self, entry: TypeAdapter(tuple[Orders, ...]).validate_python(self.secret(entry) or ()))

# Each of a player's released fields, and the game and the field of the notice that has taken its place.
_NOTICES = {
    "told_of_scene": ("scene", "is_told"),
    "told_of_battle": ("battle", "is_told"),
    "scene_due": ("scene", "due"),
    "battle_due": ("battle", "due"),
}


def _from_notice(game: str, field: str) -> property:
    return property(lambda player: getattr(player.notice(game), field))


def _init_player(self: Player, *args: Any, **kwargs: Any) -> None:
    old = {name: kwargs.pop(name) for name in _NOTICES if name in kwargs}
    _PLAYER_INIT(self, *args, **kwargs)
    for name, value in old.items():
        game, field = _NOTICES[name]
        others = (notice for notice in self.notices if notice.game != game)
        object.__setattr__(self, "notices", (*others, replace(self.notice(game), **{field: value})))


_PLAYER_INIT = Player.__init__
_set(Player, __init__=_init_player, **{name: _from_notice(*place) for name, place in _NOTICES.items()})


def _init_rewind(self: Rewind, *args: Any, **kwargs: Any) -> None:
    """It was made of six named parts."""
    if len(args) + len(kwargs) == 2:
        _REWIND_INIT(self, *args, **kwargs)
        return
    old = dict(zip(("scene", "changed_battle", "battle", "cast", "new_heirs", "tracks"), args, strict=False)) | kwargs
    cast, tracks = ({id: was for id, was in old[part].items() if was} for part in ("cast", "tracks"))
    changed = {"scene": [], "cast": list(old["cast"]), "tracks": list(old["tracks"]), "heirs": list(old["new_heirs"])}
    was = Game(cast, old["scene"], old["battle"], (), tracks)
    _REWIND_INIT(self, was, changed | ({"battle": []} if old["changed_battle"] else {}))


_REWIND_INIT = Rewind.__init__
_set(
    Rewind,
    __init__=_init_rewind,
    scene=property(lambda rewind: rewind.was.scene),
    battle=property(lambda rewind: rewind.was.battle),
    changed_battle=property(lambda rewind: "battle" in rewind.changed),
    cast=property(lambda rewind: rewind.earlier("cast")),
    tracks=property(lambda rewind: rewind.earlier("tracks")),
    new_heirs=property(lambda rewind: tuple(rewind.changed.get("heirs", ()))),
)


class _ReleasedJournal:
    """A journal that a program wrote for a released protocol, with the look-ups that the rules have gained since."""

    def __init__(self, journal: Any) -> None:
        self._journal = journal

    def __getattr__(self, name: str) -> Any:
        return getattr(self._journal, name)

    def secret(self, entry: int) -> object:
        return self._journal.sealed(entry)

    def last_play_here(self) -> object:
        return getattr(self._journal, "last_play_here", lambda: None)()


def _init_transaction(self: Transaction, *args: Any, **kwargs: Any) -> None:
    _TRANSACTION_INIT(self, *args, **kwargs)
    if not hasattr(self.journal, "secret"):
        _set(self, journal=_ReleasedJournal(self.journal))


_TRANSACTION_INIT = Transaction.__init__
_set(Transaction, __init__=_init_transaction)


def custom_id(route: str, epoch: str, *values: int | str) -> str:
    """The first release's way to write what `Route.id` writes now."""
    return ":".join((route, epoch, *map(str, values)))


def require_empty(record: TableRecord, caller: Person) -> None:
    require_may_import(record.table, caller)


def narrator(table: Table, journal: StoredJournal, chapter: int, **options: bool) -> Narrator:
    """One class told every kind of chapter, and was given the parts of a view."""
    return telling.narrator(TableView(table, "", journal, 0), chapter, **options)


def book(
    title: str,
    state: State,
    journal: StoredJournal,
    only: Chapter | None = None,
    roster: dict[int, Player] | None = None,
    has_links: bool = False,
) -> Book:
    return Book(title, TableView(Table(state, roster or {}), "", journal, 0), only, has_links)


def with_status(card: Card, *lines: str) -> Card:
    return card.add(*map(Status, lines))


def _set_text(card: Card, body: str, footer: str) -> None:
    card.blocks = [body, Status(footer)]


def _init_card(self: Card, *args: Any, **kwargs: Any) -> None:
    """Its text was two strings: `body`, which came first, and `footer`, which came third."""
    if args and not isinstance(args[0], str):
        _CARD_INIT(self, *args, **kwargs)
        return
    given = dict(zip(_CARD_FIELDS, args, strict=False)) | kwargs
    body, footer = given.pop("body", ""), given.pop("footer", "")
    _CARD_INIT(self, **given)
    if body or footer:
        _set_text(self, body or _body(self), footer or _footer(self))


def _body(card: Card) -> str:
    return laid_out(card.blocks)[0]


def _footer(card: Card) -> str:
    return laid_out(card.blocks)[1]


_CARD_INIT = Card.__init__
_CARD_FIELDS = (
    "body",
    "colour",
    "footer",
    "content",
    "buttons",
    "menus",
    "file",
    "private",
    "pings",
    "picture",
    "speaker",
)
_set(
    Card,
    __init__=_init_card,
    body=property(_body, lambda card, body: _set_text(card, body, _footer(card))),
    footer=property(_footer, lambda card, footer: _set_text(card, _body(card), footer)),
)
