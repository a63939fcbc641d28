"""Where a released module or name is now, as `moved.toml` has it."""

import tomllib
from importlib import resources

PACKAGES = ("bot", "cogs", "engine", "storage")
# The first release kept every package inside this one.
FIRST = "rollnote."

_TABLE = tomllib.loads(resources.files(__package__).joinpath("moved.toml").read_text("utf-8"))
MODULES: dict[str, str] = _TABLE["modules"]
NAMES: dict[str, dict[str, str]] = _TABLE["names"]
MEMBERS: dict[str, dict[str, str]] = _TABLE["members"]
RETIRED: dict[str, str] = _TABLE["retired"]


def history(old: str) -> list[str]:
    """The paths that a module had in each release, earliest first."""
    return [old, MODULES.get(old, old.removeprefix(FIRST))] if old.startswith(FIRST) else [old]


def home(old: str) -> str:
    """The module that holds most of what one held."""
    last = history(old)[-1]
    return MODULES.get(last, last)


def place_of(old: str, name: str) -> tuple[str, str]:
    """The module that holds a name now, and what it is called there."""
    for path in history(old):
        if found := NAMES.get(path, {}).get(name):
            module, _, new_name = found.partition(":")
            return module, new_name or name
    return home(old), name


def names_moved_from(old: str) -> list[str]:
    retired = (key.split(":") for key in RETIRED)
    moved = (name for path in history(old) for name in NAMES.get(path, ()))
    return [*moved, *(name for path, name in retired if path in history(old))]


def renamed_members(module: str) -> dict[str, dict[str, str]]:
    """The old and new names of members, for each of a module's classes that has any."""
    return {key.partition(":")[2]: renamed for key, renamed in MEMBERS.items() if key.startswith(f"{module}:")}


def why_retired(old: str, name: str) -> str | None:
    return next(filter(None, (RETIRED.get(f"{path}:{name}") for path in history(old))), None)
