-- What each entry refers to, by kind and subject, so that no look-up has to search the text of its events.
CREATE TABLE refs (
    table_id INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    subject  INTEGER NOT NULL,
    n        INTEGER NOT NULL,
    PRIMARY KEY (table_id, kind, subject, n)
) WITHOUT ROWID;

-- A damaged entry is passed over here. `rollnote doctor` is what reports it.
CREATE TEMP TABLE happened AS
SELECT * FROM (
    SELECT e.table_id, e.n, e.seat, e.chapter,
        json_extract(each.value, '$.type') AS type,
        json_extract(each.value, '$.author') AS author,
        json_extract(each.value, '$.spell') AS spell
    FROM entries e, json_each(iif(json_valid(e.events), e.events, '[]')) each
    WHERE each.type = 'object'
)
WHERE type NOT IN ('token_drawn', 'token_spent', 'moved', 'attacked');

INSERT OR IGNORE INTO refs
SELECT table_id, 'story', seat, n FROM happened
WHERE type IN ('line_written', 'outcome_written', 'narrated', 'spoke', 'scene_ended')
UNION ALL
SELECT table_id, 'words', seat, n FROM happened
WHERE type IN ('reworded', 'described', 'portrayed', 'read_rolled', 'notation_rolled', 'asked', 'consulted', 'sparked',
    'oracle_shared', 'track_closed') OR (type = 'declared' AND spell = 'words')
UNION ALL
SELECT table_id, 'words', author, n FROM happened WHERE type IN ('described', 'portrayed')
UNION ALL
SELECT table_id, type, chapter, n FROM happened WHERE type IN ('reworded', 'scene_ended', 'magic_rolled');

DROP TABLE happened;
DROP INDEX entries_reworded;
DROP INDEX entries_ending;
