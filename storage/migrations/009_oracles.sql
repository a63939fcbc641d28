-- The oracles that each table has been given, as its journal has them, so that one is found without reading that.
CREATE TABLE oracles (
    table_id INTEGER NOT NULL,
    key      TEXT    NOT NULL,
    name     TEXT    NOT NULL,
    seat     INTEGER NOT NULL,
    source   TEXT    NOT NULL,
    body     TEXT    NOT NULL,
    UNIQUE (table_id, key)
);

-- The file that a thing came in with others.
ALTER TABLE library ADD COLUMN source TEXT NOT NULL DEFAULT '';
CREATE INDEX library_names ON library (user, kind, name, source);
