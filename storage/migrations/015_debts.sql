-- What a channel is still owed for a play. A row is written with the play, and deleted once the channel has been told.
CREATE TABLE debts (
    table_id INTEGER NOT NULL,
    place    INTEGER NOT NULL,
    last     INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    -- When to try again, or 0 while the play's own request is still answering.
    due      INTEGER NOT NULL,
    body     TEXT    NOT NULL,
    PRIMARY KEY (table_id, place, last, kind)
) WITHOUT ROWID;

-- The channel of the card that shows a picture, since the address dies with it. 0 where that is not known.
ALTER TABLE pictures ADD COLUMN channel INTEGER NOT NULL DEFAULT 0;
CREATE INDEX pictures_by_channel ON pictures (channel);

-- /edit finds a seat's harms and tracks by these.
INSERT OR IGNORE INTO refs
SELECT e.table_id, json_extract(value, '$.type'), e.seat, e.n
FROM entries e, json_each(iif(json_valid(e.events), e.events, '[]')) each
WHERE (instr(e.events, '"res_changed"') OR instr(e.events, '"track_opened"'))
    AND each.type = 'object' AND json_extract(value, '$.type') IN ('res_changed', 'track_opened');
