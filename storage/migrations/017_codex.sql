-- The names that passages have brought up. Like the index of words, it only narrows a search, and is filled with it.
CREATE TABLE names (
    table_id INTEGER NOT NULL,
    key      TEXT    NOT NULL,
    anchor   INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    PRIMARY KEY (table_id, key, anchor)
) WITHOUT ROWID;

-- The index is built again in the background, with those names and with who spoke.
DELETE FROM words;
DELETE FROM indexed;

CREATE TEMP TABLE happened AS
SELECT e.table_id, e.n, json_extract(each.value, '$.type') AS type, each.value AS event
FROM entries e, json_each(iif(json_valid(e.events), e.events, '[]')) each
WHERE (instr(e.events, '"character_') OR instr(e.events, '"discarded"')) AND each.type = 'object';

INSERT OR IGNORE INTO refs
SELECT table_id, 'cast', json_extract(event, '$.character.id'), n FROM happened
WHERE type IN ('character_added', 'character_edited')
UNION ALL
SELECT table_id, 'former', 0, n FROM happened
WHERE type = 'discarded'
    OR (type = 'character_edited' AND json_extract(event, '$.character.name') != json_extract(event, '$.was.name'));

DROP TABLE happened;
