"""The one escaper. Everything that anyone typed passes through here on its way to Discord."""

import re

from bot.journal.emphasis import emphasised
from engine.dice.read import FACES
from engine.text import EMOJI

# A colon matters in a link or an :emoji:, and an ampersand in an &entity;. A server's emoji is left whole.
_SPECIAL = re.compile(rf"(?P<emoji>(?a:{EMOJI.pattern}))|[\\*_~`|<\[]|@(?=everyone|here)|:(?=//|[\w+-]+:)|&(?=#?\w+;)")
_LINE_START = re.compile(r"^(?:[>#+=-]|[0-9]+(?=[.)](?:\s|$)))")
_INDENT = re.compile(r"^[ \t]+", re.M)
_ESCAPED = re.compile(r"\\(.)")
_LOOKS_ROLLED = re.compile(f"[\n{FACES}🎲]")
# Escaping can double a line, and it must still fit one embed.
_LONGEST = 3_800


def _inline(text: str) -> str:
    if text.replace(" ", "").isalnum():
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


def _lines(words: str) -> list[str]:
    # Plain spaces at the start of a line would vanish, or make a code block.
    words = _INDENT.sub(lambda indent: "\u2002" * len(indent[0]), words)
    return [_guard_start(line) for line in emphasised(words, _inline, longest=_LONGEST).split("\n")]


def quoted(words: str) -> str:
    """Prose behind a quote bar, where it is plainly a player's and cannot pass for a roll."""
    return "\n".join(f"> {line}" if line.strip() else "> \u200b" for line in _lines(words)) + "\n"


def run_in(words: str) -> str | None:
    """Prose that can share a line with the bot's own words, or None if it must be quoted."""
    return None if _LOOKS_ROLLED.search(words) or len(words) > 300 else _lines(words)[0]


def unquoted(body: str) -> str:
    """The prose that `quoted` put in a card."""
    lines = (line[2:] for line in body.split("\n") if line.startswith("> "))
    return _ESCAPED.sub(r"\1", "\n".join("" if line == "\u200b" else line for line in lines))


def linked(text: str, link: str) -> str:
    """`text` is the bot's own words."""
    return f"[{text}]({link})" if link else text
