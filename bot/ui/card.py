"""What a message or a form holds, in terms that need no Discord."""

from dataclasses import dataclass, field
from typing import Literal

CONTENT = 2_000
BODY = 4_096
# An embed holds 6,000 characters in all.
FOOTER = 1_000
BUTTONS = 5
LABEL = 80
OPTION = 100
OPTIONS = 25
FORM_LABEL = 45
ALT_TEXT = 1_024
# Where only a user has installed the app, a response may have five follow-ups. One is kept for a ping.
MESSAGES = 5

NEUTRAL = 0x8A7F6A
SCENE = 0xC9A45C
READ_COLOURS = (0xC0392B, 0xE07B39, 0xE3B53C, 0x8FA3AD, 0x4FA86B, 0x3F8FE0)

Style = Literal["primary", "plain", "good", "danger"]


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    id: str
    style: Style = "plain"
    # Counted from 0. Without one, buttons fill the rows in order.
    row: int | None = None


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    detail: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: str
    id: str
    options: list[Option]
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes
    alt: str = ""


@dataclass(slots=True)
class Card:
    """One message. `body` is its embed's text, already escaped."""

    body: str = ""
    colour: int = NEUTRAL
    footer: str = ""
    content: str = ""
    buttons: list[Button] = field(default_factory=list)
    menus: list[Menu] = field(default_factory=list)
    file: File | None = None
    private: bool = False
    pings: list[int] = field(default_factory=list)
    # A character's picture beside the text, and their name above it.
    picture: File | None = None
    speaker: str = ""
    # It was drawn from one seat's view, so it may hold secrets.
    is_for_a_seat: bool = False


@dataclass(frozen=True, slots=True)
class TextField:
    label: str
    id: str
    most: int
    value: str = ""
    hint: str = ""
    required: bool = True


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    id: str
    fields: list[TextField | Menu]


def split(text: str, most: int = BODY) -> list[str]:
    """Break between lines. The escaper keeps every line short enough for a page."""
    pages: list[str] = []
    while len(text) > most:
        cut = text.rfind("\n", 0, most + 1)
        cut = cut if cut > 0 else text.rfind(" ", 0, most) + 1 or most
        pages.append(text[:cut].rstrip("\n"))
        text = text[cut:].lstrip("\n")
    return [*pages, text] if text.strip() or not pages else pages


def paged(card: Card) -> list[Card]:
    """A card that is too long, as several. The first keeps the buttons, so that an edit finds it."""
    if len(card.body) <= BODY:
        return [card]
    first, *rest = split(card.body)
    card.body = first
    if len(rest) >= MESSAGES:
        whole = File("more.md", "\n".join(rest).encode())
        return [card, Card(content="The rest is in this file.", file=whole, private=card.private)]
    return [card, *(Card(page, card.colour, private=card.private, is_for_a_seat=card.is_for_a_seat) for page in rest)]
