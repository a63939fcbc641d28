"""The oracles that someone can roll: those in their own library first, and then their table's."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.base import limits, names
from engine.base.ids import TableId, UserId
from engine.base.refusal import Refusal
from engine.model.oracle import Oracle
from storage import codec, library, oracles
from storage.statements import Statement
from storage.store import Store


@dataclass(frozen=True, slots=True)
class Listed:
    name: str
    source: str
    is_own: bool
    is_tables: bool


@dataclass(frozen=True, slots=True)
class Shelf:
    store: Store
    user: UserId
    table: TableId | None

    def own(self) -> dict[str, str]:
        """The source of each, by its name."""
        return dict(self.store.read(library.listing, self.user, "oracle"))

    def listing(self) -> list[Listed]:
        own, tables = self.own(), dict(self.store.read(oracles.listing, self.table)) if self.table else {}
        return [Listed(name, source, name in own, name in tables) for name, source in (tables | own).items()]

    def exactly(self, name: str) -> Oracle | None:
        body = self.store.read(library.body, self.user, "oracle", name)
        body = body or (self.store.read(oracles.body, self.table, name) if self.table else None)
        return codec.ORACLE.validate_json(body) if body else None

    def find(self, typed: str) -> Oracle:
        if found := self.exactly(typed):
            return found
        if not (listed := self.listing()):
            raise Refusal("You have no oracles yet. /oracle add makes one from any list, and /spark needs none.")
        found = self.exactly(names.find(typed, listed, "oracle").name)
        assert found
        return found

    async def keep(self, new: Sequence[Oracle]) -> None:
        await self.store.write(await self.keeping(new))

    async def keeping(self, new: Sequence[Oracle]) -> list[Statement]:
        bodies, sizes = (
            list(map(codec.oracle_text, new)),
            await self.store.read_on_thread(library.sizes, self.user, "oracle"),
        )
        sizes |= {names.plain(oracle.name): len(body) for oracle, body in zip(new, bodies, strict=True)}
        if len(sizes) > limits.ORACLES or sum(sizes.values()) > limits.LIBRARY_BYTES:
            most = f"{limits.ORACLES:,} oracles, or {limits.LIBRARY_BYTES // 2**20} MiB of them"
            raise Refusal(f"One person can keep {most}, so none was added. Make room with /oracle remove.")
        pairs = zip(new, bodies, strict=True)
        return [each for o, body in pairs for each in library.keep(self.user, "oracle", o.name, body, o.source)]

    async def remove(self, called: Sequence[str]) -> None:
        await self.store.write(each for name in called for each in library.drop_named(self.user, "oracle", name))
