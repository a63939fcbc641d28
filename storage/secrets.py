"""What one seat alone may see. It is kept beside the journal, and only two kinds of reader can reach it."""

from collections.abc import Mapping

from pydantic_core import to_json

from engine.base.ids import EntryId, TableId
from storage.statements import Statements


def keep(table: TableId, secrets: Mapping[EntryId, object]) -> Statements:
    """This follows the saving of their entries. Each secret is for the seat that made its entry."""
    for entry, secret in secrets.items():
        query = "INSERT INTO secrets SELECT table_id, n, seat, ? FROM entries WHERE table_id = ? AND n = ?"
        yield query, (to_json(secret).decode(), table, entry)
