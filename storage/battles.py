"""The records of warbands, which outlast the tables that they fought at."""

import json
from collections import Counter
from collections.abc import Sequence

from engine.base import names
from engine.base.ids import TableId, UserId
from engine.model.table import Table
from storage.database import Connection
from storage.statements import Statements

_WARBAND = "FROM library WHERE user = ?1 AND kind = 'warband' AND key = ?2"


def follow_result(table: TableId, before: Table, after: Table) -> Statements:
    """Add a battle that has just ended to its warbands' records, or take it out if that end has been undone."""
    old, new = before.game.battle, after.game.battle
    if not (old and new) or old.chapter != new.chapter or old.result == new.result:
        return
    for index, side in enumerate(new.sides):
        if not (side.is_warband and (player := after.roster.get(side.player or 0))):
            continue
        row = (player.user, names.plain(side.name), table, new.chapter)
        if new.result and new.result.ending != "abandoned":
            outcome = "drawn" if new.result.winner is None else "won" if new.result.winner == index else "lost"
            yield f"REPLACE INTO warband_results SELECT id, ?3, ?4, ?5 {_WARBAND}", (*row, outcome)
        else:
            where = f"warband IN (SELECT id {_WARBAND}) AND table_id = ?3 AND chapter = ?4"
            yield f"DELETE FROM warband_results WHERE {where}", row


def record(db: Connection, user: UserId, name: str) -> Counter[str]:
    query = f"SELECT outcome, count(*) FROM warband_results WHERE warband IN (SELECT id {_WARBAND}) GROUP BY outcome"
    return Counter(dict(db.execute(query, (user, names.plain(name)))))


def carry_record(user: UserId, name: str, outcomes: Sequence[str]) -> Statements:
    """Results from another host, which belong to no table here."""
    yield (
        "REPLACE INTO warband_results SELECT (SELECT id " + _WARBAND + "), 0, key, value FROM json_each(?3)",
        (user, names.plain(name), json.dumps(outcomes)),
    )
