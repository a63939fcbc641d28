-- Plans, by the entry that sealed each. They are outside the journal, so that nothing which reads it can show one.
CREATE TABLE plans (
    table_id INTEGER NOT NULL,
    n        INTEGER NOT NULL,
    body     TEXT    NOT NULL,
    PRIMARY KEY (table_id, n)
) WITHOUT ROWID;

-- How each of a warband's battles went. A row outlasts its table, and goes with its warband.
CREATE TABLE warband_results (
    warband  INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    chapter  INTEGER NOT NULL,
    outcome  TEXT    NOT NULL,
    PRIMARY KEY (warband, table_id, chapter)
) WITHOUT ROWID;

CREATE TRIGGER warband_removed AFTER DELETE ON library BEGIN
    DELETE FROM warband_results WHERE warband = old.id;
END;
