"""A journal as a story in Markdown, safe to drop into Obsidian."""

import json
import re
from collections.abc import Iterator

from bot.journal import scenes
from bot.journal.book import Book, Position
from bot.journal.markup import ASTERISKS, Dialect, Row, rows
from bot.journal.paragraphs import REMOVED, Aside, Heading, Paragraph, Remark, ToldLine, Words
from engine.skirmish.events import TokenDrawn
from engine.text import emoji_named

# Besides CommonMark's marks: Obsidian's #tags, $maths$, %%comments%%, ==highlights== and ^block ids.
_SPECIAL = re.compile(r"[\\*_~`|\[\]$^]|#(?![0-9]+\b)|%(?=%)|(?<=%)%|=(?==)|(?<==)=")
_LINE_START = re.compile(r"^(?:[+=-]|[0-9]+(?=[.)]))")


def _inline(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", emoji_named(text)).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _guard_start(line: str) -> str:
    return _LINE_START.sub(lambda found: f"{found[0]}\\" if found[0].isdigit() else f"\\{found[0]}", line)


def literal(text: str) -> str:
    return _guard_start(_inline(text))


_OBSIDIAN = Dialect(
    _inline,
    {**ASTERISKS, "spoiler": (r"\|\|", r"\|\|")},
    {"roll": lambda roll: f"`🎲 {roll[1:-1]}`", "link": "<{}>".format, "note": str, "tag": str},
)


def _block(row: Row) -> tuple[bool, bool]:
    return row.is_quote, bool(row.marker)


def prose(words: str, indent: str = "") -> str:
    """For the end of a line that has been begun. `indent` keeps the words in the block that holds them."""
    out, before = "", None
    for row in rows(words, _OBSIDIAN):
        text = _guard_start(row.text.strip())
        text = f"{'> ' * row.is_quote}{'    ' * row.depth}{row.marker and f'{row.marker} '}{text}"
        if _block(row) != _block(before or Row("")):
            # Without a blank line, what follows a list or a quote would be read as part of it.
            out += f"\n{indent.rstrip()}\n{indent}"
        elif before:
            out += f"{'' if row.marker else '  '}\n{indent}"
        out, before = out + text, row
    return out


def _source(link: str) -> str:
    return link and f" [↗]({link})"


def _line(told: ToldLine) -> str:
    line = told.line
    rolls = ", ".join(f"~~`{scenes.roll_text(r)}`~~" if r.undone else f"`{scenes.roll_text(r)}`" for r in line.rolls)
    who = f"**{literal(told.name)}**" + (f" against {literal(told.against)}" if told.against else "")
    if line.entry.undone and not told.is_late:
        return f"~~{who}: {prose(' '.join(line.action.split()) or REMOVED)}~~ {rolls} (undone)"
    lead = f"*{literal(scenes.back_to(told))}:*" if told.is_late else f"{who}: {prose(line.action or REMOVED)}"
    parts = [f"{lead} {rolls}{_source(line.entry.link)}".rstrip()]
    if line.expect and not told.is_late:
        parts.append(f"- Expected: {prose(line.expect, '  ')}")
    for consequence in line.consequences:
        harm = literal(scenes.harm_text(consequence.harm))
        if consequence.text is None:
            parts.append(f"- {harm}")
        else:
            words = scenes.consequence_lead(consequence) + prose(consequence.text or REMOVED, "  ")
            parts.append(f"- {words} ({harm})" if harm else f"- {words}")
    return "\n".join(parts)


def words(paragraph: Words) -> str:
    lead = f"**{literal(paragraph.text)}:** " if paragraph.text else ""
    return f"\n{lead}{prose(paragraph.words)}{_source(paragraph.link)}\n"


def _paragraph(paragraph: Paragraph) -> str:
    match paragraph:
        case Heading():
            return f"\n### {paragraph.text}\n"
        case ToldLine():
            return f"\n{_line(paragraph)}\n"
        case Words():
            return words(paragraph)
        case Aside():
            by = f"**{literal(paragraph.by)}:** " if paragraph.by else ""
            return f"\n> {by}{prose(paragraph.words, '> ')}{' ' if paragraph.words else ''}`{paragraph.text}`\n"
        case Remark():
            text = literal(paragraph.text)
            text = (
                f"**{text}**" if isinstance(paragraph.event, TokenDrawn) else text if paragraph.follows else f"*{text}*"
            )
            text = f"~~{text}~~" if paragraph.struck else text
            return f"- {text}\n" if paragraph.follows else f"\n{text}\n"


def write(book: Book) -> Iterator[str]:
    title = json.dumps(book.title, ensure_ascii=False).replace("<", "\\u003c")
    yield f"---\ntitle: {title}\ntags: [rollnote]\n---\n\n# {literal(book.title)}\n"
    for index, (character, description) in enumerate(book.cast()):
        tag = f", {literal(character.tag)}" if character.tag else ""
        yield "\n## Cast\n\n" if not index else ""
        yield f"- **{literal(character.name)}**{tag} ({character.role}, Res {scenes.res(character)})"
        yield f"  \n  {prose(description, '  ')}\n" if description else "\n"
    for chapter in book.chapters():
        game = book.game(chapter)
        battle = game.battle
        who = (
            [f"{t.name} ×{len(battle.models_of(t.id))} for {battle.sides[t.side].name}" for t in battle.mustered()]
            if battle
            else [c.name for c in game.cast.values()]
        )
        label = f"[{chapter.label}]({link})" if (link := book.link(chapter.id)) else chapter.label
        yield f"\n## {literal(chapter.title)}{' (undone)' if chapter.undone else ''}\n"
        yield f"\n*{' · '.join(filter(None, (label, book.date(chapter), literal(', '.join(who)))))}*\n"
        yield from (
            _paragraph(paragraph) for paragraph in book.paragraphs(chapter) if not isinstance(paragraph, Position)
        )
