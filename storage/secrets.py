"""What one seat alone may see. It is kept beside the journal, where only that seat's view and the rules can read it."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic_core import from_json, to_json

from engine.base.ids import EntryId, Seat, TableId, UserId, mark_of
from storage.journal import StoredJournal
from storage.screens import Screen
from storage.statements import Statements


def keep(table: TableId, secrets: Mapping[EntryId, object]) -> Statements:
    """This follows the saving of their entries. Each secret is for the seat that made its entry."""
    for entry, secret in secrets.items():
        query = "INSERT INTO secrets SELECT table_id, n, seat, ? FROM entries WHERE table_id = ? AND n = ?"
        yield query, (to_json(secret).decode(), table, entry)


@dataclass(frozen=True, slots=True)
class SeatJournal(StoredJournal):
    """The journal, and the secrets of one seat."""

    seat: Seat | None = None
    # Who is looking. A screen is a person's and not a seat's, since anyone can take up an empty seat.
    user: UserId = 0

    @property
    def screen(self) -> Screen:
        return Screen(self.db, self.table, mark_of(self.user))

    def secret(self, entry: EntryId) -> object:
        query = "SELECT body FROM secrets WHERE table_id = ? AND n = ? AND seat = ?"
        row = self.db.execute(query, (self.table, entry, self.seat)).fetchone()
        return row and from_json(row[0])
