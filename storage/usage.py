"""How much has been stored, for the quotas."""

from hashlib import blake2b

from engine.base.ids import TableId, UserId
from storage.database import Connection
from storage.statements import Statements
from storage.tables import Place


def _importer(user: UserId) -> int:
    """A hash, so that the count can outlast /privacy without keeping the id."""
    return int.from_bytes(blake2b(str(user).encode(), digest_size=6).digest())


def of_server(db: Connection, place: Place) -> int:
    """A DM counts as a server of its own."""
    where = "guild = ?" if place.guild else "id = (SELECT table_id FROM places WHERE channel = ? AND is_in)"
    query = f"SELECT total(size) FROM tables WHERE {where} AND is_placed"
    return int(db.execute(query, (place.guild or place.channel,)).fetchone()[0])


def imported_by(db: Connection, user: UserId) -> int:
    return int(db.execute("SELECT total(imported) FROM tables WHERE importer = ?", (_importer(user),)).fetchone()[0])


def note_import(table: TableId, user: UserId | None, size: int) -> Statements:
    """With no user, it is the operator's."""
    yield (
        "UPDATE tables SET size = ?1, imported = ?1, importer = ?2 WHERE id = ?3",
        (size, user and _importer(user), table),
    )
