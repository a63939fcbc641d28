-- The message that an entry was kept from, so that no post is kept twice.
ALTER TABLE entries ADD COLUMN post TEXT;
CREATE INDEX entries_by_post ON entries (table_id, post) WHERE post IS NOT NULL;

-- Whether a place's ordinary messages are kept. NULL is yes in the bot's own DM, and no anywhere else.
ALTER TABLE places ADD COLUMN keeps_posts INTEGER;

-- Where Discord holds a character's picture. A webhook can only show one by its address.
CREATE TABLE pictures (
    table_id INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    message  INTEGER NOT NULL,
    address  TEXT    NOT NULL,
    PRIMARY KEY (table_id, name)
) WITHOUT ROWID;
CREATE INDEX pictures_by_message ON pictures (message);
