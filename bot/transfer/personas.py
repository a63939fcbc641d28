"""Characters from a Tupperbox or PluralKit export. Only a name and a public description are read."""

import json
from pathlib import Path
from typing import Any

from engine.base import limits, names, text
from engine.base.decoding import decoded
from engine.base.refusal import Refusal
from engine.rules.scene.cast import Persona

CPU_SECONDS = 10
_FOREIGN = "That JSON is no export from Tupperbox or PluralKit, or it is cut off. Export it again."


def require_size(size: int) -> None:
    if size > limits.CAST_FILE_BYTES:
        raise Refusal(f"A cast's file is {limits.CAST_FILE_BYTES // 2**20} MiB at most.")


def _persona(member: dict[str, Any]) -> Persona:
    # PluralKit's first version has these flags on the member itself.
    privacy = member["privacy"] if isinstance(member.get("privacy"), dict) else member

    def public(field: str) -> str:
        value = member.get(field)
        return value if isinstance(value, str) and privacy.get(f"{field}_privacy") != "private" else ""

    # As in PluralKit itself, a private name is shown only where there is no display name. Its owner picks who comes.
    name = public("nick") or public("name") or public("display_name") or str(member.get("name") or "")
    words = text.mentions_named(public("description"), lambda id: None)[: limits.PROSE]
    name = text.one_line("A name", text.shortened(text.tidy(name), limits.NAME), limits.NAME, required=False)
    return Persona(name, text.prose("A description", words, limits.PROSE, required=False))


def read(path: Path) -> list[Persona] | str:
    """Any other file is a cast list, and its text is returned."""
    if not (content := decoded(path.read_bytes())).lstrip().startswith("{"):
        return text.prose("That list", content, 5 * limits.PROSE)
    try:
        whole = json.loads(content)
    except ValueError:
        raise Refusal(_FOREIGN) from None
    members = whole.get("tuppers") or whole.get("members")
    found = [_persona(each) for each in members if isinstance(each, dict)] if isinstance(members, list) else []
    if not (distinct := list({names.plain(each.name): each for each in found if each.name}.values())):
        raise Refusal(_FOREIGN)
    limits.within("The number of characters in it", len(distinct), 1, 2 * limits.CAST)
    return distinct
