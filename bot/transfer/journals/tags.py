"""Lonelog's tags, such as [N:Janitor|tired] and [Clock:Suspicion 1/6]."""

import re
from collections.abc import Callable

from bot.transfer.journals.pieces import Somebody, Tracked
from engine.base import limits
from engine.model.scene import Role

TAG = re.compile(
    r"(?<!\[)\[#?(PC|N|F|L|E|Clock|Track|Timer|Thread|Inv): *([^\[\]|\n]{1,100})((?:\|[^\[\]\n]{0,400})?)\](?!\()"
)
_ROLES: dict[str, Role] = {"PC": "protagonist", "N": "other", "F": "enemy"}
_READING = re.compile(r"(.*?)[ |]+(-?[0-9]{1,4})(?: ?/ ?([0-9]{1,4}))?\|?")
_RES = re.compile(r"Res ([0-9]{1,2})")
_CLOSED = ("closed", "abandoned", "resolved")


def _introduce(who: Somebody, details: list[str]) -> list[str]:
    """The first tag of someone gives them their own. Returns the details that nothing was made of."""
    if found := next(filter(None, map(_RES.fullmatch, details)), None):
        who.res, details = who.res or int(found[1]), [each for each in details if each != found[0]]
    tag = ", ".join(details)
    if not who.tag and len(tag) <= limits.TAG and not re.search(r"[0-9+]|^target$", tag):
        who.tag = tag
    return [] if tag == who.tag else details


def untagged(row: str, meet: Callable[[str, Role], Somebody | None], tracks: list[Tracked]) -> str:
    """The row with each tag as plain words. It is empty if all that it held is now in the cast or in `tracks`."""
    says_more = bool(TAG.sub("", row).strip(" ,"))

    def plain(tag: re.Match[str]) -> str:
        nonlocal says_more
        kind, name, details = tag[1], tag[2].strip(), [each.strip() for each in tag[3].split("|") if each.strip()]
        reading = _READING.fullmatch(tag[2].strip() + tag[3])
        if kind in _ROLES:
            who = meet(name, _ROLES[kind])
            says_more |= not who or bool(_introduce(who, details))
        elif kind == "Thread":
            tracks.append(Tracked(name, is_closed=any(each.lower() in _CLOSED for each in details)))
            says_more |= any(each.lower() not in ("open", *_CLOSED) for each in details)
        elif reading and kind not in ("L", "Inv"):
            tracks.append(Tracked(reading[1], int(reading[2]), int(reading[3] or 0)))
        else:
            says_more, name = True, f"[[{name}]]"
        return f"{name} ({', '.join(details)})" if details else name

    words = TAG.sub(plain, row)
    return words if says_more else ""
