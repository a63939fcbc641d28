"""Reading oracles in a worker. The readers are imported there, so the bot's own process never loads them."""

from dataclasses import dataclass, field
from pathlib import Path

from engine.base import limits
from engine.base.refusal import Refusal
from engine.model.oracle import Oracle

CPU_SECONDS = 20


@dataclass(slots=True)
class Read:
    oracles: list[Oracle] = field(default_factory=list)
    # What the player should know, each with the name of the table that it is about, or none.
    notes: list[tuple[str, str]] = field(default_factory=list)


def require_size(size: int) -> None:
    if size > limits.ORACLE_BYTES:
        raise Refusal(f"That file is {size / 2**20:.1f} MiB, and the most is {limits.ORACLE_BYTES // 2**20} MiB.")


def read(source: Path | str, filename: str, name: str, taken: dict[str, str]) -> Read:
    """From a file, or from what was pasted."""
    from bot.transfer.readers import files

    return files.read_text(source if isinstance(source, str) else files.decoded(source), filename, name, taken)
