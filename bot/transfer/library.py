"""Reading the export of a person's library, in a worker."""

import gzip
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from engine.base import limits
from engine.base.decoding import decoded
from engine.base.fields import Name
from engine.base.refusal import Refusal
from engine.base.text import shortened
from engine.model.oracle import Oracle

FORMAT = "rollnote-library"
CPU_SECONDS = 30
# Its oracles, in characters of up to three bytes each.
_MOST_BYTES = 3 * limits.LIBRARY_BYTES
_FOREIGN = "That is not a Rollnote library. /privacy has the button that exports one."


@dataclass(frozen=True, slots=True)
class Roll:
    name: Name
    dice: str


@dataclass(frozen=True, slots=True)
class Band:
    name: Name
    # The skirmish checks these.
    troops: list[dict[str, Any]]
    record: dict[Literal["won", "drawn", "lost"], Annotated[int, Field(ge=0, le=10_000)]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Exported:
    format: Literal["rollnote-library"]
    version: Literal[1]
    rolls: Annotated[list[Roll], Field(max_length=limits.TRAY)] = field(default_factory=list)
    warbands: Annotated[list[Band], Field(max_length=limits.WARBANDS)] = field(default_factory=list)
    oracles: Annotated[list[Oracle], Field(max_length=limits.ORACLES)] = field(default_factory=list)


def require_size(size: int) -> None:
    if size > _MOST_BYTES:
        raise Refusal(f"A library is {_MOST_BYTES // 2**20} MiB at most.")


def read(path: Path) -> Exported:
    data = path.read_bytes()
    if data.startswith(b"\x1f\x8b"):
        try:
            with gzip.open(path) as packed:
                require_size(len(data := packed.read(_MOST_BYTES + 1)))
        except (OSError, EOFError, zlib.error):
            raise Refusal("That file is cut off or damaged. Export the library again.") from None
    if FORMAT not in (text := decoded(data))[:200]:
        raise Refusal(_FOREIGN)
    try:
        return TypeAdapter(Exported).validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        why = shortened(f"{'.'.join(map(str, first['loc']))} {first['msg']}", 200)
        raise Refusal(f"That library is damaged, or from a newer Rollnote: {why}. Nothing was added.") from None
