"""A screen as one Markdown file, which a person can write by hand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast, get_args

from engine.base import limits, text
from engine.base.decoding import decoded
from engine.base.grid import unwrapped
from engine.base.refusal import Refusal
from engine.events.secrets import Hidden, HiddenCharacter, HiddenTrack, Note, PreparedScene
from engine.hosting import hiding
from engine.model.scene import DEFAULT_RES, Role
from engine.model.state import Game
from engine.rules.scene import castlist
from engine.rules.tracks.commands import AddTrack

CPU_SECONDS = 20
EXAMPLE = "## Scene: The mill\nCast: Bandits [4]\nClocks: Alarm 4\n\nSmoke rises.\n\n## Note: Vex\nShe lies."

_KINDS = {"scene": ("cast", "clocks"), "character": ("res", "role", "tag"), "clock": ("size", "at"), "note": ()}
_HEADING = re.compile(
    r"#{1,6}[ \t]*[*_]*(scene|character|clock|track|note)[*_]*[ \t]*(?:[:：–—-][*_]*[ \t]*(.*))?", re.I
)
_FIELD = re.compile(r"(?:[-*] +)?[*_]*(cast|clocks?|res|role|tag|size|at)[*_]*[ \t]*[:：][*_]*[ \t]*(.*)", re.I)
_NUMBERS = re.compile(r"(?:([0-9]{1,4}) ?/ ?)?(-?[0-9]{1,4})")


@dataclass(slots=True)
class _Section:
    line: int
    kind: str
    name: str
    # Each with its line.
    fields: dict[str, tuple[int, str]] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)

    def text(self, key: str) -> str:
        return self.fields.get(key, (0, ""))[1]

    def numbers(self, key: str) -> tuple[int | None, int | None]:
        """A number, or two as in 2/4."""
        if not self.text(key):
            return None, None
        if not (found := _NUMBERS.fullmatch(self.text(key))):
            self.line = self.fields[key][0]
            raise Refusal(f"{key.capitalize()} must be a number, such as 4.")
        return (int(found[1]) if found[1] else None), int(found[2])


def require_size(size: int) -> None:
    if size > limits.SCREEN_BYTES:
        raise Refusal(f"A screen's file is {limits.SCREEN_BYTES // 2**20} MiB at most.")


def _fault(line: int, why: object) -> Refusal:
    return Refusal(f"Line {line}: {str(why).removesuffix(' Nobody was added.')} Nothing was loaded.")


def _sections(content: str) -> Iterator[_Section]:
    section, is_front_matter = None, False
    for number, line in enumerate(content.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        line = line.replace("\u00a0", " ").strip("\ufeff\x1a").rstrip()
        heading, pair = _HEADING.fullmatch(line.strip()), _FIELD.fullmatch(line.strip())
        if heading:
            yield from [section] if section else []
            section = _Section(number, heading[1].lower().replace("track", "clock"), (heading[2] or "").strip())
        elif line.startswith("## ") or not (section or is_front_matter or line[:1] in ("", "#", "-", "`")):
            raise _fault(number, "Each part starts with a heading: ## Scene:, ## Character:, ## Clock: or ## Note:.")
        elif section is None:
            is_front_matter ^= line == "---"
        elif pair and not section.words and section.kind != "note":
            key = pair[1].lower().replace("clocks", "clock").replace("clock", "clocks")
            if key not in _KINDS[section.kind] or key in section.fields:
                raise _fault(number, f"A {section.kind} has {', '.join(_KINDS[section.kind])}, each once.")
            section.fields[key] = number, pair[2]
        elif unwrapped(line) or (section.words and not line):
            section.words.append(line.removeprefix("\\"))
    yield from [section] if section else []


def _things(section: _Section, game: Game) -> Iterator[Hidden]:
    """Words under a character or a clock are a note about it."""
    words, name = "\n".join(section.words).strip(), section.name
    if section.kind == "scene":
        yield hiding.scene(name, section.text("cast"), words, section.text("clocks"))
    elif section.kind == "character":
        if (role := section.text("role").lower() or "enemy") not in get_args(Role):
            section.line = section.fields["role"][0]
            raise Refusal(f"The role must be one of {', '.join(get_args(Role))}.")
        now, full = section.numbers("res")
        made = hiding.character(
            name, DEFAULT_RES if full is None else full, cast(Role, role), section.text("tag")
        ).character
        yield HiddenCharacter(made if now is None else replace(made, res=limits.within("Res", now, 0, made.max_res)))
    elif section.kind == "clock":
        (now, size), start = section.numbers("size"), section.numbers("at")[1]
        yield HiddenTrack(AddTrack(name, size, now or start).track())
    if section.kind == "note" or (words and section.kind != "scene"):
        yield hiding.note(words, name, game)


def read(source: Path | str, game: Game) -> list[Hidden]:
    """From a file, or from what was pasted."""
    found: list[Hidden] = []
    for section in _sections(source if isinstance(source, str) else decoded(source.read_bytes())):
        try:
            found += _things(section, game)
            limits.within("The number of secrets", len(found), 0, limits.SECRETS)
        except Refusal as why:
            raise _fault(section.line, why) from None
    if not found:
        raise Refusal(
            f"That holds no scene, character, clock or note. Write it like this: {text.shortened(EXAMPLE, 60)}"
        )
    return found


def _words(words: str) -> str:
    """A line that could be taken for a heading, a field or a fence has a backslash before it."""
    lines = (
        f"\\{line}" if (line.lstrip()[:1] in "#\\`" and line) or _FIELD.fullmatch(line.strip()) else line
        for line in words.split("\n")
    )
    return "\n" + "\n".join(lines) + "\n" if words else ""


def _part(heading: str, words: str = "", **fields: object) -> str:
    rows = "".join(f"{key.capitalize()}: {value}\n" for key, value in fields.items() if value != "")
    return f"\n## {heading}\n{rows}{_words(words)}"


def _one_line(cast: str) -> str:
    listed = castlist.parse(cast) if "\n" in cast else ()
    entries = (
        f"{each.name}{each.tag and f' - {each.tag}'}{f' [{each.res}]' if each.res else ''}"
        f"{f' ({role})' if (role := each.role or each.side) else ''}"
        for each in listed
    )
    return "; ".join(entries) or cast


def written(things: Sequence[Hidden]) -> str:
    """Rolls and whispers are left out, since they cannot be written by hand."""
    parts = ["# Screen\n"]
    for thing in things:
        match thing:
            case PreparedScene():
                clocks = hiding.written(thing.tracks)
                parts.append(_part(f"Scene: {thing.name}", thing.text, cast=_one_line(thing.cast), clocks=clocks))
            case HiddenCharacter(who):
                res = who.max_res if who.res == who.max_res else f"{who.res}/{who.max_res}"
                parts.append(_part(f"Character: {who.name}", res=res, role=who.role, tag=who.tag))
            case HiddenTrack(track):
                parts.append(
                    _part(f"Clock: {track.name}", size=track.size if track.can_move else "", at=track.value or "")
                )
            case Note():
                parts.append(_part(f"Note: {thing.about}".removesuffix(": "), thing.text))
    return "".join(parts)
