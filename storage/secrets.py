"""What one seat alone may see. It is kept beside the journal, and only two kinds of reader can reach it."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic_core import from_json, to_json

from engine.base.ids import EntryId, TableId
from storage.journal import StoredJournal
from storage.statements import Statements


def keep(table: TableId, secrets: Mapping[EntryId, object]) -> Statements:
    """This follows the saving of their entries. Each secret is for the seat that made its entry."""
    for entry, secret in secrets.items():
        query = "INSERT INTO secrets SELECT table_id, n, seat, ? FROM entries WHERE table_id = ? AND n = ?"
        yield query, (to_json(secret).decode(), table, entry)


@dataclass(frozen=True, slots=True)
class RulesJournal(StoredJournal):
    """For deciding commands, which may use anyone's secret. What they reveal, they emit as ordinary events."""

    def secret(self, entry: EntryId) -> object:
        row = self.db.execute("SELECT body FROM secrets WHERE table_id = ? AND n = ?", (self.table, entry)).fetchone()
        return row and from_json(row[0])
