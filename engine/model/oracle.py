"""A random table. Its fields are a stored format."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import ConfigDict, Field

from engine.base import fields
from engine.base.fields import UNLESS_UNSET, Tag, Title

# The dice that an oracle can be rolled on: a sum such as 2d6+1, or digits such as d6;d6.
SUM = r"([1-9][0-9]?)?d([1-9][0-9]{0,3}|10000)([+-][0-9]{1,3})?"
PATTERN = rf"^(?:{SUM}|d[1-9][0-9]{{0,2}}(?:;d[1-9][0-9]?){{1,2}})$"
Key = Annotated[int, Field(ge=-1_000, le=10**9)]
Span = tuple[Key, Key]
# One table calls another as {name}, or for several different results as {name x2}.
CALL = re.compile(r"\{\s*([^{}\n]{1,100}?)(?:\s+[x×]([2-9]))?\s*\}")
_DIE = "(?:[1-9][0-9]?)?d[1-9][0-9]{0,2}"
DICE = re.compile(
    rf"(?<![\w/.]){_DIE}(?: ?[-+] ?{_DIE}){{0,5}}(?: ?[-+×*x] ?[0-9]{{1,4}}(?:,000)*(?![0-9]*d[0-9]))?(?!\w)"
)


@dataclass(frozen=True, slots=True)
class Row:
    # The rolls that give it. A row with none is listed, and never rolled.
    spans: Annotated[tuple[Span, ...], Field(max_length=100)]
    text: Annotated[str, Field(max_length=fields.ORACLE_ROW)]

    def holds(self, value: int) -> bool:
        return any(low <= value <= high for low, high in self.spans)


@dataclass(frozen=True, slots=True)
class Oracle:
    __pydantic_config__ = ConfigDict(extra="forbid")

    name: Title
    die: Annotated[str, Field(pattern=PATTERN)]
    rows: Annotated[tuple[Row, ...], Field(min_length=1, max_length=fields.ORACLE_ROWS)]
    # The file that it came in with others, by which they can be removed together.
    source: Annotated[Tag, UNLESS_UNSET] = ""

    def calls(self) -> list[str]:
        named = (call[1] for row in self.rows if "{" in row.text for call in CALL.finditer(row.text))
        return [name for name in dict.fromkeys(named) if not DICE.fullmatch(name)]
