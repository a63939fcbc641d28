"""Adding entries to a table's journal."""

from collections.abc import Sequence

from engine.base import limits
from engine.base.ids import PlaceId, TableId
from engine.events.journal import Entry, refold
from engine.events.rewind import Rewind
from engine.events.scene import LineWritten
from engine.events.table import InterludeBegan, Undone
from engine.model.scene import Scene
from engine.model.state import Game, State
from storage import codec, oracles
from storage.journal import INTERLUDE
from storage.statements import Statements

PLAYS_PER_CHECKPOINT = 25
# Rewinds that are too old to use are deleted about this often. A prime, so that no rhythm of play always misses it.
ENTRIES_PER_TRIM = 23
_INSERT = f"INSERT INTO entries (table_id, line, undone, {codec.CHECKED_COLUMNS}) VALUES (?, ?, 0{', ?' * 10})"


def append(
    table: TableId, entries: Sequence[Entry], before: Game, after: State, rows: Sequence[Sequence[object]] = ()
) -> Statements:
    """`rows` are the entries' columns, if the caller has worked them out already."""
    for entry, row in zip(entries, rows or map(codec.entry_row, entries), strict=True):
        written = entry.first(LineWritten)
        yield _INSERT, (table, written and written.line, *row)
        for kind, subject in sorted(entry.references()):
            yield "INSERT INTO refs VALUES (?, ?, ?, ?)", (table, kind, subject, entry.n)
        if entry.chapter == entry.n and (interlude := entry.first(InterludeBegan)):
            row = (table, entry.n, interlude.number, INTERLUDE, codec.game_text(Game()), entry.place)
            yield "INSERT INTO chapters VALUES (?, ?, 'interlude', ?, ?, ?, ?)", row
        if entry.kind == "aside":
            yield from oracles.follow(table, entry)
        if entry.kind == "undo" and (mark := entry.first(Undone)):
            yield ("UPDATE entries SET undone = 1 WHERE table_id = ? AND n = ?", (table, mark.entry))
            yield ("DELETE FROM checkpoints WHERE table_id = ? AND n >= ?", (table, mark.entry))
            yield "DELETE FROM rewinds WHERE table_id = ? AND place = ? AND n = ?", (table, entry.place, mark.entry)
    yield from _note_chapters(table, after.place, before, after.game)
    if after.campaign:
        yield from _rewinds(table, entries, before, after)
        yield from _place_state(table, after, entries[-1].at)
    elif after.plays % PLAYS_PER_CHECKPOINT < sum(entry.kind == "play" for entry in entries):
        yield from _checkpoint(table, after)


def _note_chapters(table: TableId, place: PlaceId, before: Game, after: Game) -> Statements:
    old, new = before.chapters(), after.chapters()
    for id, chapter in new.items():
        if id not in old or old[id].title != chapter.title:
            kind = "scene" if isinstance(chapter, Scene) else "battle"
            row = (table, id, kind, chapter.number, chapter.title, place)
            yield ("INSERT OR REPLACE INTO chapters VALUES (?, ?, ?, ?, ?, NULL, ?)", row)
    for id in old.keys() - new.keys():
        closing = codec.game_text(before.of_chapter(old[id]))
        yield (
            "UPDATE chapters SET closing = ? WHERE table_id = ? AND chapter = ?",
            (closing, table, id),
        )


def _checkpoint(table: TableId, state: State) -> Statements:
    yield ("INSERT INTO checkpoints VALUES (?, ?, ?)", (table, state.entry, codec.game_text(state.game)))
    # Enough are kept that the deepest undo still finds one behind it.
    yield (
        "DELETE FROM checkpoints WHERE table_id = ?1 AND n < "
        "(SELECT n FROM checkpoints WHERE table_id = ?1 ORDER BY n DESC LIMIT 1 OFFSET ?2)",
        (table, limits.UNDO // PLAYS_PER_CHECKPOINT + 1),
    )


def _rewinds(table: TableId, entries: Sequence[Entry], game: Game, after: State) -> Statements:
    """A campaign has these in place of checkpoints, since its plays are not undone in the order that they came."""
    plays = [entry for entry in entries if entry.kind == "play"]
    for play in plays:
        before, game = game, after.game if play is plays[-1] else refold(game.copy(), [play])
        rewind = codec.REWIND.dump_json(Rewind.of(before, game)).decode()
        yield "INSERT INTO rewinds VALUES (?, ?, ?, ?)", (table, after.place, play.n, rewind)
    if after.undoable == limits.UNDO and any(play.n % ENTRIES_PER_TRIM == 0 for play in plays):
        here = "FROM rewinds WHERE table_id = ?1 AND place = ?2"
        yield (
            f"DELETE {here} AND n <= (SELECT n {here} ORDER BY n DESC LIMIT 1 OFFSET ?3)",
            (table, after.place, limits.UNDO),
        )


def _place_state(table: TableId, state: State, at: int) -> Statements:
    here = state.here
    stage = f",{','.join(map(str, here.scene.stage))}," if here.scene else ""
    yield (
        "INSERT INTO places (table_id, number, state, stage, is_open, last, played_at) "
        "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) "
        "ON CONFLICT (table_id, number) DO UPDATE SET state = ?3, stage = ?4, is_open = ?5, last = ?6, played_at = ?7",
        (table, state.place, codec.PLACE.dump_json(here).decode(), stage, here.is_open, state.entry, at),
    )
