"""A table with the real engine and the real storage, in memory and with no Discord."""

import sqlite3
from dataclasses import replace

from engine.decide import decide
from engine.table import Person
from storage import battles, codec, database, statements, tables
from storage.tables import Place, Record
from tests.play import ScriptedDice

ANN, BOB, CAT = Person(1, "Ann"), Person(2, "Bob"), Person(3, "Cat")


class Desk:
    def __init__(self, seed=1, db=None, channel=1):
        self.db = db or sqlite3.connect(":memory:", isolation_level=None)
        if not db:
            self.db.create_function("checksum", -1, codec.checksum)
            self.db.executescript(";".join(database.migrations()))
        self.record = tables.load(self.db, channel) or Record(Place(channel))
        self.dice = ScriptedDice(seed)
        self.now = 1_800_000_000

    @property
    def state(self):
        return self.record.table.state

    @property
    def battle(self):
        return self.state.game.battle

    @property
    def journal(self):
        return self.record.journal(self.db)

    def go_to(self, channel):
        """Another of a campaign's places, or a new thread of it."""
        place = Place(channel, 1, 1, f"Thread {channel}")
        record = tables.load(self.db, channel) or tables.load_to_join(self.db, self.record.id, place)
        self.record = replace(record, table=replace(record.table, thread=record.place.name))

    def play(self, command, who=ANN):
        """Returns the events."""
        before = self.record
        decision = decide(before.table, command, who, self.now, self.dice, self.journal)
        self.decision = decision
        self.record = replace(before, table=decision.table, is_joining=before.is_joining and not decision.entries)
        self.entries = decision.entries
        if self.record.is_stored:
            statements.run(self.db, tables.save(before, self.record, decision.entries, self.now))
            statements.run(self.db, battles.seal(self.record.id, decision.sealed))
        return [event for entry in decision.entries for event in entry.events]
