"""Reading scenario files as people really save them, and writing them."""

import difflib
import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib import resources
from itertools import accumulate
from typing import Any

import tomli_w
from pydantic import ValidationError

from engine.base import limits
from engine.base.decoding import decoded
from engine.base.refusal import Refusal
from engine.base.text import shortened
from engine.rules.skirmish.scenario import VERSION, Scenario, TroopPlan

BUILT_IN = ("ford", "crossroads", "stockade", "stones", "blank")
_DOTTED = re.compile(r"""[\w"'“”-][ \t]*\.(?=[ \t]*[\w"'“”-])""")
_LONG_NUMBER = re.compile(r"[0-9a-fA-F_]{150}")
_SYNONYMS = {"close_combat": "melee", "troops": "troop", "shield": "shields", "shield_points": "shields"}


def require_size(size: int) -> None:
    if size > limits.SCENARIO_BYTES:
        raise Refusal(f"A scenario file is {limits.SCENARIO_BYTES // 1024} KiB at most.")


def read(data: bytes) -> Scenario:
    require_size(len(data))
    return parse(decoded(data))


def parse(text: str) -> Scenario:
    fields = _keyed(_toml(text), Scenario.model_fields, "The scenario")
    if isinstance(version := fields.get("version"), int) and version > VERSION:
        raise Refusal(f"That scenario is version {version}, and this Rollnote reads up to {VERSION}. Upgrade it.")
    troops = fields.get("troop", [])
    troops = [troops] if isinstance(troops, dict) else troops
    if not (isinstance(troops, list) and all(isinstance(troop, dict) for troop in troops)):
        raise Refusal("Each troop in a scenario starts with a line that says [[troop]].")
    if not (troops or "board" in fields):
        raise Refusal("That scenario has no troops and no board. /skirmish save makes a file to start from.")
    fields["troop"] = [_keyed(troop, TroopPlan.model_fields, _place(i, troop)) for i, troop in enumerate(troops)]
    try:
        return Scenario.model_validate(fields)
    except ValidationError as error:
        location = error.errors()[0]["loc"]
        in_troop = location[0] == "troop" and len(location) > 2
        place = _place(int(location[1]), troops[int(location[1])]) if in_troop else "The scenario"
        raise Refusal(f"{place}: {fault(error, 2 if in_troop else 0)}") from None


def fault(error: ValidationError, depth: int = 0) -> str:
    first = error.errors()[0]
    key = first["loc"][depth]
    if first["type"] == "missing":
        return f"“{key}” is missing."
    why = first["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    given = "" if key in ("board", "troop") else f" is {shortened(repr(first['input']), 40)}"
    return f"“{key}”{given}: {why[0].lower()}{why[1:]}."


def _require_plain_shape(text: str) -> None:
    """tomllib takes quadratic time and memory over a key of many parts, so such things are refused unread."""
    for number, line in enumerate(text.split("\n"), 1):
        if len(_DOTTED.findall(line)) > 50:
            raise Refusal(f"Line {number} of that scenario has a key of too many parts. A key is one word.")
        if _LONG_NUMBER.search(line):
            raise Refusal(f"Line {number} of that scenario has a number that is far too long.")
    if max(accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[\[\]{}]", text)), default=0) > 200:
        raise Refusal("That scenario's brackets are nested too deep.")


def _toml(text: str) -> dict[str, Any]:
    text = re.sub(r"\r\n?", "\n", text).replace("\u00a0", " ").replace("\ufeff", "").rstrip("\x1a")
    # A file pasted out of a message may still be in its code block.
    text = re.sub(r"(?m)^```\w*$", "", text)
    _require_plain_shape(text)
    # Phones and word processors curl quotation marks, so a file that fails gets a second try with straight ones.
    first_error = None
    for attempt in (text, text.translate(str.maketrans("“”„", '"""'))):
        try:
            return tomllib.loads(attempt)
        except (ValueError, RecursionError) as error:
            first_error = first_error or error
    raise Refusal(f"That scenario is not valid TOML: {shortened(str(first_error), 200)}.")


def _place(index: int, troop: dict[str, Any]) -> str:
    name = next((value for key, value in troop.items() if key.lower() == "name"), None)
    return f"Troop {index + 1}" + (f" ({shortened(str(name), limits.NAME)})" if name else "")


def _keyed(table: dict[str, Any], valid: Iterable[str], place: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for typed, value in table.items():
        key = re.sub(r"[\s-]+", "_", typed.strip().lower())
        key = _SYNONYMS.get(key, key)
        if key not in valid:
            nearest = difflib.get_close_matches(key, valid, 1, 0)[0]
            raise Refusal(f"{place}: “{shortened(typed, 40)}” is no key here. The nearest is “{nearest}”.")
        if key in found and not (key == "troop" and isinstance(value, list) and isinstance(found[key], list)):
            raise Refusal(f"{place}: “{key}” is given twice.")
        found[key] = found[key] + value if key in found else value
    return found


def _on_one_line(squares: re.Match[str]) -> str:
    return f"[{' '.join(squares[1].split()).removesuffix(',')}]"


def write(scenario: Scenario) -> str:
    """Laid out for editing by hand: the board as a picture, and each troop under a heading of its own."""
    board = "".join(f"{row}\n" for row in scenario.board)
    text = tomli_w.dumps(scenario.model_dump(exclude={"board", "troop"}) | {"board": board}, multiline_strings=True)
    for troop in scenario.troop:
        text += f"\n[[troop]]\n{tomli_w.dumps(troop.model_dump(exclude_defaults=True))}"
    return re.sub(r"(?ms)(?<=^at = )\[(.*?)\]", _on_one_line, text)


@cache
def built_in(name: str) -> Scenario:
    if name == "blank":
        return Scenario()
    return parse(resources.files(__package__).joinpath("scenarios", f"{name}.toml").read_text("utf-8"))


def find_built_in(typed: str) -> Scenario:
    wanted = typed.strip().lower()
    found = [name for name in BUILT_IN if wanted in f"{name} · {built_in(name).title}".lower()]
    if wanted not in BUILT_IN and len(found) != 1:
        raise Refusal(f"No scenario is called “{shortened(typed, 40)}”. Choose from {', '.join(BUILT_IN)}.")
    return built_in(wanted if wanted in BUILT_IN else found[0])
