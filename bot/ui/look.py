"""Laying a card's blocks out as Discord's markdown, and breaking what is too long into pages."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ui import rolls, story
from bot.ui.blocks import Block, Gap, Heading, Hint, Prose, Read, Rolled, Speech, Status, Told
from bot.ui.card import BODY, FOOTER, MESSAGES, Card, File
from bot.ui.escape import as_posted, literal, quoted
from engine.base.text import emoji_named


def split(text: str, most: int = BODY) -> list[str]:
    """Break between lines. The escaper keeps every line short enough for a page."""
    pages: list[str] = []
    while len(text) > most:
        cut = text.rfind("\n", 0, most + 1)
        cut = cut if cut > 0 else text.rfind(" ", 0, most) + 1 or most
        pages.append(text[:cut].rstrip("\n"))
        text = text[cut:].lstrip("\n")
    return [*pages, text] if text.strip() or not pages else pages


def markdown(block: Block) -> str:
    match block:
        case str():
            return block
        case Rolled():
            return rolls.laid_out(block.roll)
        case Heading():
            text = f"`{block.text}`" if block.is_notation else literal(block.text)
            parts = "##" if block.is_large else "###", block.mark, text
            return " ".join(filter(None, parts)) + (block.link and f" · [go there]({block.link})")
        case Prose():
            text = story.led(block.lead, block.words, block.tail) if block.lead else quoted(block.words)
            return text.removesuffix("\n") if block.is_close else text
        case Speech():
            return as_posted(block.words)
        case Told():
            return story.told(block.paragraphs)
        case Read():
            return rolls.of_a_read(block.dice)
        case Hint():
            return block.text and f"*{block.text}*"
        case Status() | Gap():
            return ""


def laid_out(blocks: Sequence[Block]) -> tuple[str, str]:
    """An embed's text and its footer. Small print goes in the footer, unless there is too much of it for one."""
    rows = [row for block in blocks if (row := markdown(block)) or isinstance(block, Gap)]
    status = " · ".join([block.text for block in blocks if isinstance(block, Status) and block.text])
    if len(status) > FOOTER:
        return "\n".join([*rows, *map(literal, status.split("\n"))]), ""
    return "\n".join(rows), status and emoji_named(status).replace("\n", ", ")


def size(*blocks: Block) -> int:
    """How much of an embed's text some blocks take."""
    return len(laid_out(blocks)[0])


def fill(blocks: Sequence[Block]) -> list[list[Block]]:
    """Short blocks, with as many to a page as fit."""
    pages: list[list[Block]] = [[]]
    used = -1
    for block in blocks:
        length = size(block) + 1
        if used + length > BODY:
            pages.append([])
            used = -1
        pages[-1].append(block)
        used += length
    return pages


def pages(blocks: Sequence[Block]) -> tuple[list[str], Status]:
    """Blocks of any length as the text of each page, and the small print that is left for a footer."""
    body, footer = laid_out(blocks)
    return split(body), Status(footer)


def paged(card: Card) -> list[Card]:
    """A card laid out, as several if it is too long. The first keeps the controls, so that an edit finds it."""
    (first, *rest), status = pages(card.blocks)
    # It is laid out in place, so that sending it does not escape its prose a second time.
    card.blocks = (first, status)
    if not rest:
        return [card]
    more = [Card([page], card.colour) for page in rest]
    if len(rest) >= MESSAGES:
        more = [Card(content="The rest is in this file.", file=File("more.md", "\n".join(rest).encode()))]
    hidden_alike = (replace(each, private=card.private, is_for_a_seat=card.is_for_a_seat) for each in more)
    return [card, *hidden_alike]
