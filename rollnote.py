"""Rollnote's launcher."""

import released  # noqa: F401

# A path makes this module a package, so that the first release's `rollnote.…` paths can be imported.
__path__: list[str] = []


def main() -> None:
    # Imported here so that spawned workers, which import this module again, stay small.
    from bot.cli.commands import main as command_line

    command_line()


if __name__ == "__main__":
    main()
