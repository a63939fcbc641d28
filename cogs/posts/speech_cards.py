"""Dialogue, as a card or as a character's own message."""

from bot.cards.card import BODY, CONTENT, OPTIONS, SCENE, Card, Form, Menu, Option, TextField
from bot.cards.escape import as_posted, literal
from bot.cards.pictures import picture
from bot.cards.snapshot import TableSnapshot
from cogs.cast.cards import member
from cogs.posts import routes
from engine.base import limits
from engine.base.ids import Seat
from engine.base.text import emoji_named
from engine.dice.typed.inline import with_rolls
from engine.events.scene import CharacterAdded, Spoke
from engine.model.scene import Character
from engine.rules.scene.acting import playable


def _spoken(snapshot: TableSnapshot) -> tuple[Character, str]:
    spoke = snapshot.entries[-1].first(Spoke)
    assert spoke
    return snapshot.game.cast[spoke.character], as_posted(with_rolls(spoke.text, spoke.inline))


def speaker(snapshot: TableSnapshot) -> Character:
    return _spoken(snapshot)[0]


def _signature(snapshot: TableSnapshot) -> str:
    entry = snapshot.entries[-1]
    new = " · new to the cast" if entry.first(CharacterAdded) else ""
    return f"Played by {snapshot.player(entry.seat)}{new}"


def card(snapshot: TableSnapshot) -> Card:
    character, words = _spoken(snapshot)
    return Card(
        words, SCENE, _signature(snapshot), picture=picture(snapshot, character), speaker=emoji_named(character.name)
    )


def as_message(snapshot: TableSnapshot) -> Card | None:
    """None if it would take several messages, of which some might fail."""
    words = _spoken(snapshot)[1]
    content = f"{words}\n-# {literal(_signature(snapshot))}"
    if len(content) <= CONTENT:
        return Card(content=content)
    return Card(words, SCENE, _signature(snapshot)) if len(words) <= BODY else None


def introduction(snapshot: TableSnapshot) -> Card:
    """It comes before a character's first words, since their picture must be on some message to have an address."""
    character = speaker(snapshot)
    return Card(member(snapshot, character), SCENE, picture=picture(snapshot, character))


def form(snapshot: TableSnapshot, seat: Seat | None, chosen: Character | None, words: str = "") -> Form:
    table = snapshot.table
    others = (c for c in table.game.cast.values() if seat and table.plays_character(c) == seat)
    choices = list(dict.fromkeys([*filter(None, [chosen]), *playable(table, seat), *others]))[:OPTIONS]
    options = [Option(character.name, str(character.id), chosen=character is choices[0]) for character in choices]
    fields: list[TextField | Menu] = [Menu("Who speaks?", "who", options)] if options else []
    return Form("Say", routes.SayForm().id(), [*fields, TextField("What do they say?", "text", limits.PROSE, words)])
