"""Dice that look like dice, and commands that can be tapped. Both need ids that Discord gives the running bot."""

import re
from dataclasses import dataclass, field

from engine.dice.read import FACES

# Typed code is between doubled backticks and typed dice are always quoted, so only the bot's own can match these.
_MARKED = re.compile(
    rf"(?s:```.*?```)|``[^`\n]+``|(?m:^> .*)|\\.|`/(?P<command>[a-z ]+)`|`[^`\n]*`|(?P<face>[{FACES}])"
)


@dataclass(slots=True)
class Marks:
    """Until these are filled in, cards show plain characters and names in code."""

    faces: dict[str, str] = field(default_factory=dict)
    commands: dict[str, str] = field(default_factory=dict)
    # The demo's page only draws a command's mention outside an embed.
    has_commands_in_embeds: bool = True

    def dressed(self, text: str, most: int, *, is_embed: bool = False) -> str:
        """An id is long, so a text that would no longer fit is left as it is."""
        commands = self.commands if self.has_commands_in_embeds or not is_embed else {}

        def mark(found: re.Match[str]) -> str:
            return self.faces.get(found["face"]) or commands.get(found["command"]) or found[0]

        dressed = _MARKED.sub(mark, text) if "`/" in text or not text.isascii() else text
        return dressed if len(dressed) <= most else text


# A process runs one bot.
MARKS = Marks()
