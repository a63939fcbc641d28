"""Importing by an old path. Nothing is loaded twice: an old path only leads to the module that is there now."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from operator import attrgetter
from types import ModuleType
from typing import Any, NoReturn

from released import table


@dataclass(frozen=True)
class Retired:
    """Stands for a name that has no meaning left. It imports, and says why when it is used."""

    name: str
    why: str

    def __call__(self, *args: object, **kwargs: object) -> NoReturn:
        raise NotImplementedError(f"{self.name} is retired. {self.why}")


def look_up(old: str, name: str) -> Any:
    # This imports the engine, so it waits until an old path is used.
    from released import members

    if why := table.why_retired(old, name):
        return Retired(f"{old}.{name}", why)
    module, new_name = table.place_of(old, name)
    return members.as_released(attrgetter(new_name)(import_module(module)))


def _moved_out(old: str, name: str) -> Any:
    if name not in table.names_moved_from(old):
        raise AttributeError(f"module {old!r} has no attribute {name!r}")
    return look_up(old, name)


class _OldPath(ModuleType):
    """A module that is no longer at this path. Reading or patching a name goes to wherever that name is now."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.__unpatched__: dict[str, Any] = {}

    def __dir__(self) -> list[str]:
        present = vars(import_module(table.home(self.__name__)))
        return sorted(name for name in {*present, *table.names_moved_from(self.__name__)} if not name.startswith("_"))

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return dir(self)
        if name.startswith("__"):
            raise AttributeError(name)
        inner = f"{self.__name__}.{name}"
        return import_module(inner) if _is_old_path(inner) else look_up(self.__name__, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("__") or isinstance(value, _OldPath):
            super().__setattr__(name, value)
        else:
            module, new_name = table.place_of(self.__name__, name)
            self.__unpatched__.setdefault(name, getattr(import_module(module), new_name, None))
            setattr(import_module(module), new_name, value)

    def __delattr__(self, name: str) -> None:
        """Test tools undo a patch by deleting it, since the name was never in this module's own dictionary."""
        setattr(self, name, self.__unpatched__[name])


class _OldPathLoader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldPath(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        import_module("released.members")


def _alias(new: str) -> property:
    return property(lambda self: getattr(self, new), lambda self, value: setattr(self, new, value))


class _PresentLoader(SourceFileLoader):
    """Loads a module that is there, and gives it the names that have left it and the old names of its members."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_moved_out, module.__name__)
        for owner, renamed in table.renamed_members(module.__name__).items():
            for old, new in renamed.items():
                setattr(getattr(module, owner), old, _alias(new))


def _is_old_path(name: str) -> bool:
    if name in table.MODULES or not name.startswith(table.FIRST):
        return name in table.MODULES
    if name.split(".")[1] not in table.PACKAGES:
        return False
    try:
        return find_spec(table.home(name)) is not None
    except ModuleNotFoundError:
        return False


class Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in (*table.PACKAGES, "rollnote"):
            return None
        is_old = _is_old_path(name)
        has_changed = is_old or table.names_moved_from(name) or table.renamed_members(name)
        present = PathFinder.find_spec(name, path) if has_changed else None
        if present and present.origin:
            present.loader = _PresentLoader(name, present.origin)
            return present
        return ModuleSpec(name, _OldPathLoader(), is_package=True) if is_old else None
