"""Making and changing what is hidden. None of this is a play, since even an empty play shows in a table's waits."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.base import limits, names, text
from engine.base.refusal import Refusal, Stale
from engine.events.secrets import HiddenCharacter, HiddenTrack, Note, PreparedScene
from engine.model.scene import DEFAULT_RES, Character, Role
from engine.model.state import Game
from engine.model.track import Track
from engine.rules.scene import castlist
from engine.rules.tracks.commands import AddTrack, MoveTrack

# "Alarm 4", "Alarm [4]" or "Alarm 1/4".
_SIZED = re.compile(r"(.*?[^\s:(\[])[\s:(\[]+(?:(-?[0-9]{1,4}) ?/ ?)?([0-9]{1,4})[)\]]?")


def character(name: str, res: int = DEFAULT_RES, role: Role | None = None, tag: str = "") -> HiddenCharacter:
    res, tag = limits.within("Res", res, 1, limits.RES), text.one_line("The tag", tag, limits.TAG, required=False)
    return HiddenCharacter(Character(0, text.name(name), role or "enemy", res, res, tag))


def tracks(typed: str) -> tuple[Track, ...]:
    """A list such as "Alarm 4; Dusk 1/6; Who paid them?"."""
    found = []
    for each in filter(None, map(str.strip, re.split(r"[;\n]|(?<=[0-9)\]]),", typed))):
        sized = _SIZED.fullmatch(each)
        found.append((AddTrack(sized[1], int(sized[3]), int(sized[2] or 0)) if sized else AddTrack(each)).track())
    limits.within("The number of clocks", len(found), 0, limits.PREPARED_TRACKS)
    if len({names.key(each.name) for each in found}) < len(found):
        raise Refusal("Two of those clocks have the same name.")
    return tuple(found)


def written(listed: Sequence[Track]) -> str:
    """As `tracks` reads them."""
    return "; ".join(
        f"{each.name} {f'{each.value}/' if each.value else ''}{each.size}" if each.can_move else each.name
        for each in listed
    )


def scene(title: str, cast: str = "", opening: str = "", clocks: str = "") -> PreparedScene:
    if cast := text.prose("The cast", cast, limits.PROSE, required=False):
        limits.within("The number of characters", len(castlist.parse(cast)), 1, limits.STAGE)
    opening = text.prose("The opening", opening, limits.PROSE, required=False)
    return PreparedScene(text.one_line("The title", title, limits.TITLE), cast, opening, tracks(clocks))


def note(words: str, about: str, game: Game, hidden: Sequence[names.Named] = ()) -> Note:
    """`about` is taken for the character or the track that it names, and otherwise stays as it was typed."""
    about = text.one_line("What it is about", about, limits.TAG, required=False)
    found = names.matching(about, [*hidden, *game.cast.values(), *game.tracks.values()]) if about else []
    known = found[0] if len(found) == 1 else None
    id = known.id if isinstance(known, Character) else 0
    return Note(text.prose("The note", words, limits.PROSE), known.name if known else about, id)


def moved(thing: HiddenCharacter | HiddenTrack, by: int, seen: int | None = None) -> HiddenCharacter | HiddenTrack:
    """`seen` is the number on the card that was pressed."""
    if seen not in (None, thing.track.value if isinstance(thing, HiddenTrack) else thing.character.res):
        raise Stale(f"{thing.name} has changed since that card. /gm screen has it as it is now.")
    if isinstance(thing, HiddenTrack):
        return HiddenTrack(MoveTrack(0, by).moved(thing.track))
    was = thing.character
    limits.within("The amount", abs(by), 1, limits.RES)
    if (res := min(max(was.res + by, 0), was.max_res)) == was.res:
        raise Refusal(f"{was.name} is {'at full Res' if res else 'out'} already.")
    return HiddenCharacter(replace(was, res=res))
