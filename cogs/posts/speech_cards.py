"""Dialogue, as a card or as a character's own message."""

from bot.story.view import TableView
from bot.ui import look
from bot.ui.blocks import Speech, Status
from bot.ui.card import BODY, CONTENT, OPTIONS, SCENE, Card, Form, Menu, Option, TextField
from bot.ui.escape import literal
from bot.ui.pictures import picture
from cogs.posts import routes
from cogs.shared import line_cards
from cogs.shared.cast_rows import member
from engine.base import limits
from engine.base.ids import Seat
from engine.dice.typed.inline import with_rolls
from engine.events.scene import Spoke
from engine.model.scene import Character
from engine.rules.scene.acting import playable

_DROPPED = "Discord drops words typed straight after /say. Pick text first, or mention me in a post."


def _spoken(view: TableView) -> tuple[Character, Speech]:
    spoke = view.entries[-1].first(Spoke)
    assert spoke
    return view.game.cast[spoke.character], Speech(with_rolls(spoke.text, spoke.inline))


def speaker(view: TableView) -> Character:
    return _spoken(view)[0]


def as_message(view: TableView) -> Card | None:
    """None if it would take several messages, of which some might fail."""
    words = _spoken(view)[1]
    content = f"{look.markdown(words)}\n-# {literal(line_cards.signature(view, view.entries[-1]))}"
    if len(content) <= CONTENT:
        return Card(content=content)
    return (
        Card([words, Status(line_cards.signature(view, view.entries[-1]))], SCENE) if look.size(words) <= BODY else None
    )


def introduction(view: TableView) -> Card:
    """It comes before a character's first words, since their picture must be on some message to have an address."""
    character = speaker(view)
    return Card([member(view, character)], SCENE, picture=picture(view, character))


def form(view: TableView, seat: Seat | None, chosen: Character | None, words: str = "") -> Form:
    table = view.table
    others = (c for c in table.game.cast.values() if seat and table.plays_character(c) == seat)
    choices = list(dict.fromkeys([*filter(None, [chosen]), *playable(table, seat), *others]))[:OPTIONS]
    options = [Option(character.name, str(character.id), chosen=character is choices[0]) for character in choices]
    fields: list[TextField | Menu] = [Menu("Who speaks?", "who", options)] if options else []
    return Form(
        "Say", routes.SayForm().id(), [*fields, TextField("What do they say?", "text", limits.PROSE, words, _DROPPED)]
    )
