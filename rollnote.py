"""Rollnote's launcher, and the import names of earlier releases."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

# Where each `rollnote.…` module went, with several homes if it was split. The rest only lost that prefix.
MOVED = {
    "engine.dice.expression": "engine.dice.expression engine.dice.pool engine.dice.cup",
    "bot.ask": "bot.interactions.context",
    "bot.background": "bot.services.background",
    "bot.cli": "bot.cli.commands",
    "bot.demo": "bot.cli.demo",
    "bot.exports": "bot.journal.exports",
    "bot.exports.book": "bot.journal.book",
    "bot.exports.importing": "bot.journal.importing",
    "bot.exports.search": "bot.journal.search",
    "bot.health": "bot.cli.health",
    "bot.jobs": "bot.workers.jobs bot.workers.process",
    "bot.logins": "bot.cli.logins",
    "bot.logs": "bot.cli.logs bot.errors",
    "bot.notes": "bot.services.notes",
    "bot.places": "bot.interactions.places",
    "bot.reminders": "bot.services.reminders",
    "bot.reply": "bot.interactions.reply",
    "bot.router": "bot.interactions.router",
    "bot.running": "bot.cli.running",
    "bot.story": "bot.journal",
    "bot.story.emphasis": "bot.journal.markup",
    "bot.story.passages": "bot.journal.paragraphs",
    "bot.story.teller": "bot.journal.narrator",
    "bot.tables": "bot.services.tables",
    "bot.upkeep": "bot.services.upkeep",
    "bot.views": "bot.cards",
    "bot.views.battle": "cogs.skirmish.cards bot.cards.status",
    "bot.views.card": "bot.cards.card bot.cards.route",
    "bot.views.dice": "cogs.dice.cards",
    "bot.views.forecast": "cogs.skirmish.forecast_card",
    "bot.views.forms": "cogs.scenes.forms cogs.cast.forms cogs.skirmish.forms",
    "bot.views.group": "cogs.groups.cards cogs.groups.catchup cogs.groups.pings cogs.groups.undo_card",
    "bot.views.help": "cogs.help.cards",
    "bot.views.journal": "cogs.journal.cards",
    "bot.views.line": "cogs.scenes.line_cards",
    "bot.views.map": "cogs.skirmish.map",
    "bot.views.notes": "bot.cards.notes cogs.scenes.notes",
    "bot.views.odds": "cogs.dice.odds_cards",
    "bot.views.prompt": "cogs.skirmish.prompt cogs.skirmish.choices",
    "bot.views.scene": "cogs.scenes.cards cogs.cast.cards bot.cards.status",
    "bot.views.shown": "bot.cards.snapshot",
    "bot.workers": "bot.workers.pool",
    "cogs.base": "bot.interactions.cog",
    "cogs.cast": "cogs.cast.commands",
    "cogs.complete": "bot.interactions.autocomplete cogs.cast.autocomplete cogs.scenes.autocomplete "
    "cogs.skirmish.autocomplete",
    "cogs.dice": "cogs.dice.commands",
    "cogs.group": "cogs.groups.commands",
    "cogs.help": "cogs.help.commands",
    "cogs.journal": "cogs.journal.commands",
    "cogs.lines": "cogs.scenes.line_commands",
    "cogs.scenes": "cogs.scenes.commands",
    "cogs.skirmish": "cogs.skirmish.commands",
    "cogs.tokens": "cogs.skirmish.token_commands",
    "cogs.troops": "cogs.skirmish.troop_commands",
    "engine.scene.lines": "engine.scene.lines engine.scene.acting",
    "engine.skirmish.setup": "engine.skirmish.setup engine.skirmish.by_hand",
    "engine.scene.line": "engine.scene.recall",
    "storage.journal": "storage.journal storage.appending",
}
# What each name became.
RENAMED = {
    "Ask": "CommandContext",
    "Deputies": "AutomaticPlayers",
    "Passage": "Paragraph",
    "Sequel": "Consequence",
    "Shown": "TableSnapshot",
    "TableDeputies": "TableAutomaticPlayers",
    "Teller": "Narrator",
    "Wish": "DeclaredAction",
}

# A path makes this module a package, so that Python asks the finder below for what is inside it.
__path__: list[str] = []


def _homes(old: str) -> list[str]:
    """The modules that now hold what one held. A module of a package that moved went with it."""
    if old in MOVED:
        return MOVED[old].split()
    package, _, module = old.rpartition(".")
    return [f"{_homes(package)[0]}.{module}"] if package else [old]


class _ReleasedModule(ModuleType):
    """An old name for a module. It passes each attribute on to the module that now has it."""

    def homes(self) -> list[ModuleType]:
        return [import_module(home) for home in _homes(self.__name__.removeprefix("rollnote."))]

    def __dir__(self) -> list[str]:
        now = {name for module in self.homes() for name in vars(module) if not name.startswith("_")}
        return sorted(now | {old for old, new in RENAMED.items() if new in now})

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return dir(self)
        # With the new package's `__path__`, Python would load its modules a second time under the old names.
        modules = [] if name.startswith("__") else self.homes()
        for wanted in (name, RENAMED.get(name, name)):
            for module in modules:
                if hasattr(module, wanted):
                    return getattr(module, wanted)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")


class _ReleasedNames:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        prefix, _, old = name.partition(".")
        if prefix != "rollnote" or old.partition(".")[0] not in ("bot", "cogs", "engine", "storage"):
            return None
        return ModuleSpec(name, self, is_package=True) if find_spec(_homes(old)[0]) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _ReleasedModule(spec.name)

    def exec_module(self, module: _ReleasedModule) -> None:
        """A module that moved whole is that very module under its old name, so that patching it still works."""
        home, *others = module.homes()
        if not (others or hasattr(home, "__path__") or vars(home).keys() & RENAMED.values()):
            sys.modules[module.__name__] = home


def main() -> None:
    # Imported here so that spawned workers, which import this module again, stay small.
    from bot.cli.commands import main as command_line

    command_line()


if __name__ == "__main__":
    main()
else:
    sys.meta_path.append(_ReleasedNames())
