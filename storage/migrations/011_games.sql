-- What a player has been told, and when their deadlines fall, is now a list by game: [["scene", true, 1800000000]].
CREATE TABLE new_turns (
    table_id      INTEGER NOT NULL,
    place         INTEGER NOT NULL,
    seat          INTEGER NOT NULL,
    turn_here     INTEGER NOT NULL,
    awaited_since INTEGER NOT NULL,
    reminders     INTEGER NOT NULL,
    remind_at     INTEGER NOT NULL,
    missed        INTEGER NOT NULL,
    notices       TEXT    NOT NULL,
    -- The earliest of those deadlines, or 0.
    due_at        INTEGER NOT NULL,
    PRIMARY KEY (table_id, place, seat)
) WITHOUT ROWID;
INSERT INTO new_turns
SELECT table_id, place, seat, turn_here, awaited_since, reminders, remind_at, missed,
    json_remove(
        json_array(
            json_array('scene', json(iif(told_of_scene, 'true', 'false')), scene_due),
            json_array('battle', json(iif(told_of_battle, 'true', 'false')), battle_due)
        ),
        -- There is no third item, so that path removes nothing.
        iif(told_of_battle OR battle_due, '$[2]', '$[1]'),
        iif(told_of_scene OR scene_due, '$[2]', '$[0]')
    ),
    due_at
FROM turns;
DROP TABLE turns;
ALTER TABLE new_turns RENAME TO turns;
CREATE INDEX turns_to_remind ON turns (remind_at) WHERE remind_at > 0;
CREATE INDEX turns_due ON turns (due_at) WHERE due_at > 0;

-- What one seat alone may see, such as a sealed plan, by the entry that it goes with.
-- It is outside the journal, so that nothing which reads the journal can show it.
CREATE TABLE secrets (
    table_id INTEGER NOT NULL,
    n        INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    body     TEXT    NOT NULL,
    PRIMARY KEY (table_id, n)
) WITHOUT ROWID;
INSERT INTO secrets SELECT table_id, n, seat, body FROM plans JOIN entries USING (table_id, n);
DROP TABLE plans;
