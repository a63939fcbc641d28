-- A table can now be played in several places, so what belonged to its one channel moves out of it.
CREATE TABLE places (
    table_id   INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    -- NULL for a place that came in an import, and has no channel here.
    channel    INTEGER,
    guild      INTEGER,
    parent     INTEGER,
    name       TEXT    NOT NULL DEFAULT '',
    member     INTEGER NOT NULL DEFAULT 0,
    can_post   INTEGER NOT NULL DEFAULT 0,
    can_pin    INTEGER NOT NULL DEFAULT 0,
    rights     INTEGER NOT NULL DEFAULT 0,
    obstacle   TEXT    NOT NULL DEFAULT '',
    is_private INTEGER NOT NULL DEFAULT 0,
    -- 0 once it has left its table. It keeps its channel, for links.
    is_in      INTEGER NOT NULL DEFAULT 0,
    gone_at    INTEGER,
    -- Gone only because the server removed the bot, so it comes back if the bot does.
    evicted    INTEGER NOT NULL DEFAULT 0,
    -- The rest is for campaigns: its own scene and battle, the ids on its stage as ",1,4,", and its last entry.
    state      TEXT,
    stage      TEXT    NOT NULL DEFAULT '',
    is_open    INTEGER NOT NULL DEFAULT 0,
    last       INTEGER NOT NULL DEFAULT 0,
    played_at  INTEGER NOT NULL DEFAULT 0,
    -- While a play elsewhere has yet to be caught up with here, the terms that its waits were worked out from.
    unsettled  TEXT,
    PRIMARY KEY (table_id, number)
);
INSERT INTO places (table_id, number, channel, guild, parent, name, member, can_post, can_pin, rights, obstacle, is_in, gone_at, evicted)
SELECT id, 0, channel, guild, parent, name, member, can_post, can_pin, rights, obstacle, 1, gone_at, evicted
FROM tables WHERE channel IS NOT NULL;
CREATE UNIQUE INDEX places_by_channel ON places (channel) WHERE is_in;
CREATE INDEX places_by_guild ON places (guild);
CREATE INDEX places_by_parent ON places (parent) WHERE parent IS NOT NULL;
CREATE INDEX places_gone ON places (gone_at) WHERE gone_at IS NOT NULL;
CREATE INDEX places_open ON places (table_id, last) WHERE is_open;
CREATE INDEX places_unsettled ON places (table_id) WHERE unsettled IS NOT NULL;

-- A copy of the notes can be posted in any of a campaign's places.
ALTER TABLE copies ADD COLUMN channel INTEGER NOT NULL DEFAULT 0;
UPDATE copies SET channel = coalesce((SELECT channel FROM tables WHERE id = table_id), 0);

-- A table that is not placed is being imported or erased, and is swept away at the next start.
CREATE TABLE new_tables (
    id        INTEGER PRIMARY KEY,
    is_placed INTEGER NOT NULL DEFAULT 0,
    guild     INTEGER,
    epoch     TEXT    NOT NULL,
    played_at INTEGER NOT NULL DEFAULT 0,
    size      INTEGER NOT NULL DEFAULT 0,
    imported  INTEGER NOT NULL DEFAULT 0,
    importer  INTEGER,
    -- As it is seen from the place of its last entry.
    state     TEXT    NOT NULL
);
INSERT INTO new_tables SELECT id, channel IS NOT NULL, guild, epoch, played_at, size, imported, importer, state FROM tables;
DROP TABLE tables;
ALTER TABLE new_tables RENAME TO tables;
CREATE INDEX tables_by_guild ON tables (guild);
CREATE INDEX tables_by_importer ON tables (importer) WHERE importer IS NOT NULL;

-- How each seat stands in each place.
CREATE TABLE turns (
    table_id       INTEGER NOT NULL,
    place          INTEGER NOT NULL,
    seat           INTEGER NOT NULL,
    turn_here      INTEGER NOT NULL,
    awaited_since  INTEGER NOT NULL,
    reminders      INTEGER NOT NULL,
    remind_at      INTEGER NOT NULL,
    missed         INTEGER NOT NULL,
    told_of_scene  INTEGER NOT NULL,
    told_of_battle INTEGER NOT NULL,
    scene_due      INTEGER NOT NULL,
    battle_due     INTEGER NOT NULL,
    -- The earlier of those two deadlines, or 0.
    due_at         INTEGER NOT NULL,
    PRIMARY KEY (table_id, place, seat)
) WITHOUT ROWID;
INSERT INTO turns
SELECT table_id, 0, seat, turn, awaited_since, reminders, remind_at, missed, told_of_scene, told_of_battle, scene_due, battle_due, due_at
FROM seats;
CREATE INDEX turns_to_remind ON turns (remind_at) WHERE remind_at > 0;
CREATE INDEX turns_due ON turns (due_at) WHERE due_at > 0;

-- The only place that says who anyone is.
CREATE TABLE new_seats (
    table_id   INTEGER NOT NULL,
    seat       INTEGER NOT NULL,
    user       INTEGER NOT NULL,
    name       TEXT    NOT NULL,
    joined     INTEGER NOT NULL,
    last       INTEGER NOT NULL,
    away_until INTEGER NOT NULL,
    turn       INTEGER NOT NULL,
    rolled     INTEGER NOT NULL,
    unanswered INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
INSERT INTO new_seats SELECT table_id, seat, user, name, joined, last, away_until, turn, rolled, unanswered FROM seats;
DROP TABLE seats;
ALTER TABLE new_seats RENAME TO seats;
CREATE INDEX seats_by_user ON seats (user);

ALTER TABLE entries ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
ALTER TABLE chapters ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
CREATE INDEX chapters_by_place ON chapters (table_id, place, chapter);

-- Public threads under `parent` join by themselves. The contents page is one message, with a checksum of what it shows.
CREATE TABLE campaigns (
    table_id INTEGER PRIMARY KEY,
    guild    INTEGER,
    parent   INTEGER UNIQUE,
    gone_at  INTEGER,
    evicted  INTEGER NOT NULL DEFAULT 0,
    channel  INTEGER,
    message  INTEGER,
    shown    INTEGER NOT NULL DEFAULT 0,
    pinned   INTEGER NOT NULL DEFAULT 0
);

-- Threads that do not join a campaign by themselves: those that left it, and those told that they keep their own game.
CREATE TABLE apart (
    channel  INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL
);

-- What takes back each of the latest plays in a campaign's place.
CREATE TABLE rewinds (
    table_id INTEGER NOT NULL,
    place    INTEGER NOT NULL,
    n        INTEGER NOT NULL,
    rewind   TEXT    NOT NULL,
    PRIMARY KEY (table_id, place, n)
);
