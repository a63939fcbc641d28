"""What a reader of oracles gives back."""

from dataclasses import dataclass, field

from engine.model.oracle import Oracle


@dataclass(slots=True)
class Read:
    oracles: list[Oracle] = field(default_factory=list)
    # What the player should know, each with the name of the table that it is about, or none.
    notes: list[tuple[str, str]] = field(default_factory=list)

    # Something was left out.
    is_doubtful: bool = False
    # The other reading, if its columns could as well be lists of their own.
    as_lists: list[Oracle] = field(default_factory=list)
