-- A page is a group's pinned 'notes', a 'notebook' that is played on, or 'silent' where posts and cards say it all.
ALTER TABLE pages ADD COLUMN kind         TEXT    NOT NULL DEFAULT 'notes';
ALTER TABLE pages ADD COLUMN has_controls INTEGER NOT NULL DEFAULT 0;
CREATE INDEX pages_with_controls ON pages (table_id) WHERE has_controls;

-- The messages of single plays that the bot may have to change.
CREATE TABLE cards (
    table_id INTEGER NOT NULL,
    message  INTEGER NOT NULL,
    place    INTEGER NOT NULL,
    -- The entry that it can be drawn again from, or 0.
    entry    INTEGER NOT NULL,
    -- The game whose live controls it holds, or ''.
    live_row TEXT    NOT NULL,
    -- How many changes it has yet to show.
    behind   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, message)
) WITHOUT ROWID;
CREATE INDEX cards_by_entry ON cards (table_id, entry) WHERE entry > 0;
CREATE INDEX cards_live ON cards (table_id, place) WHERE live_row != '';
CREATE INDEX cards_behind ON cards (table_id, place) WHERE behind > 0;
