"""A character as one row of a card."""

from bot.story.view import TableView
from bot.ui.escape import literal
from engine.model.scene import Character


def res(character: Character) -> str:
    return f"Res {character.res}/{character.max_res}{' · **out**' if character.is_out else ''}"


def name_and_res(character: Character) -> str:
    return f"{literal(character.name)} · {res(character)}"


def member(view: TableView, character: Character, *, with_role: bool = True) -> str:
    player = view.player(character.owner)
    parts = (
        f"**{literal(character.name)}**{f' *({literal(character.tag)})*' if character.tag else ''}",
        res(character),
        character.role if with_role or character.role not in ("protagonist", "enemy") else "",
        literal(player) if player else "",
    )
    return " · ".join(filter(None, parts))


def in_plain_words(view: TableView, character: Character) -> str:
    """The same as `member`, for small print."""
    name = f"{character.name} ({character.tag})" if character.tag else character.name
    return " · ".join(filter(None, (name, res_in_plain_words(character), character.role, view.player(character.owner))))


def res_in_plain_words(character: Character) -> str:
    return f"Res {character.res}/{character.max_res}{' · out' if character.is_out else ''}"
