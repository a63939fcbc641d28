-- What is hidden at a table. It is outside the journal, so that nothing which reads the journal can show it.
-- People are named by a hash of their id. `holder`, `first` and `second` are its audience, with 0 for nobody.
CREATE TABLE hidden (
    table_id INTEGER NOT NULL,
    id       INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    -- Its kind's place on the screen.
    rank     INTEGER NOT NULL,
    -- The order in which those of its kind were kept. It counts everyone's, so it is never shown.
    turn     INTEGER NOT NULL,
    author   INTEGER NOT NULL,
    holder   INTEGER NOT NULL,
    first    INTEGER NOT NULL,
    second   INTEGER NOT NULL,
    -- The entry that revealed it, or 0. It is hidden again if that is undone.
    revealed INTEGER NOT NULL,
    thing    TEXT    NOT NULL,
    UNIQUE (table_id, id)
);

CREATE INDEX hidden_in_order ON hidden (table_id, rank, turn DESC, holder, first, second, author, revealed);

CREATE TABLE sharings (
    table_id INTEGER NOT NULL,
    guest    INTEGER NOT NULL,
    holder   INTEGER NOT NULL,
    PRIMARY KEY (table_id, guest, holder)
) WITHOUT ROWID;
