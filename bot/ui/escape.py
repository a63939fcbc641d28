"""The one escaper. Everything that anyone typed passes through here on its way to Discord."""

import re

from bot.story.markup import ASTERISKS, Dialect, Row, label_and_address, rows
from engine.base.text import EMOJI
from engine.dice.read import FACES

# A colon matters in a link or an :emoji:, and an ampersand in an &entity;. A server's emoji is left whole.
_SPECIAL = re.compile(rf"(?P<emoji>(?a:{EMOJI.pattern}))|[\\*_~`|<\[]|@(?=everyone|here)|:(?=//|[\w+-]+:)|&(?=#?\w+;)")
_LINE_START = re.compile(r"^(?:[>#+=-]|[0-9]+(?=[.)](?:\s|$)))")
_INDENT = re.compile(r"^[ \t]+")
# Discord cannot put one quote inside another.
_INNER_BAR = "┃ "
_BRACKETED_LINK = re.compile(r"(?<![\\(])<(https?://[^\s<>]+)>")
_ESCAPED = re.compile(r"\\(.)")
_LOOKS_ROLLED = re.compile(f"[\n{FACES}🎲]")
# Escaping can double a line, and it must still fit one embed.
_LONGEST = 3_700


def _inline(text: str) -> str:
    if not text or text.replace(" ", "").isalnum():
        return text
    return _SPECIAL.sub(lambda found: found[0] if found["emoji"] else f"\\{found[0]}", text)


def _guard_start(line: str) -> str:
    found = _LINE_START.match(line)
    if not found:
        return line
    return f"{found[0]}\\{line[found.end() :]}" if found[0].isdigit() else f"\\{line}"


def literal(text: str) -> str:
    """A name, a title or a sentence with names in it, exactly as it is."""
    return _guard_start(_inline(text))


def _masked(link: str) -> str:
    label, address = label_and_address(link)
    return f"[{_inline(label)}](<{address}>)"


_DISCORD = Dialect(
    _inline,
    {**ASTERISKS, "spoiler": ("||", "||"), "underlined": ("__", "__")},
    {
        "roll": lambda roll: f"`🎲 {roll[1:-1]}`",
        # Only the bot's own code is between single backticks.
        "code": "``{}``".format,
        "link": "<{}>".format,
        "masked": _masked,
        "emoji": str,
        "time": str,
    },
)


def _set(row: Row, bar: str) -> str:
    # Plain spaces at the start of a line would vanish, or make a code block.
    text = _guard_start(_INDENT.sub(lambda indent: "\u2002" * len(indent[0]), row.text))
    return f"{bar * row.is_quote}{'  ' * row.depth}{row.marker and f'{row.marker} '}{text}"


def as_posted(words: str) -> str:
    """Prose that is a whole message, with none of the bot's words beside it."""
    return "\n".join(_set(row, "> ") for row in rows(words, _DISCORD, _LONGEST))


def quoted(words: str) -> str:
    """Prose behind a quote bar, where it is plainly a player's and cannot pass for a roll."""
    lines = (_set(row, _INNER_BAR) for row in rows(words, _DISCORD, _LONGEST))
    return "\n".join(f"> {line}" if line.strip() else "> \u200b" for line in lines) + "\n"


def run_in(words: str) -> str | None:
    """Prose that can share a line with the bot's own words, or None if it must be quoted."""
    if _LOOKS_ROLLED.search(words) or len(words) > 300:
        return None
    row = rows(words, _DISCORD)[0]
    return _set(row, "") if row.is_plain else None


def unescaped(text: str) -> str:
    return _ESCAPED.sub(r"\1", text)


def unquoted(body: str) -> str:
    """The prose that `quoted` put in a card."""
    lines = (line[2:] for line in _BRACKETED_LINK.sub(r"\1", body).split("\n") if line.startswith("> "))
    lines = (f"> {line.removeprefix(_INNER_BAR)}" if line.startswith(_INNER_BAR) else line for line in lines)
    return unescaped("\n".join("" if line == "\u200b" else line for line in lines))


def linked(text: str, link: str) -> str:
    """`text` is the bot's own words."""
    return f"[{text}]({link})" if link else text
