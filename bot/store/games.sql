-- `game` is deflated JSON. `due` is when it next needs attention.
CREATE TABLE games (
    name TEXT PRIMARY KEY COLLATE NOCASE,
    due INTEGER,
    game BLOB NOT NULL
) STRICT;
CREATE INDEX games_due ON games (due) WHERE due IS NOT NULL;

-- Every address from which a game takes mail.
CREATE TABLE correspondents (
    address TEXT NOT NULL,
    game TEXT NOT NULL REFERENCES games (name),
    PRIMARY KEY (address, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX correspondents_game ON correspondents (game);

-- A game's record, which only grows. The blobs are deflated JSON; a note has no state or events.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games (name),
    turn INTEGER NOT NULL,
    kind TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    follows INTEGER, -- the entry whose state this one began from
    entry BLOB NOT NULL,
    state BLOB,
    events BLOB
) STRICT;
CREATE INDEX entries_game ON entries (game, id);
CREATE INDEX entries_turn ON entries (game, turn, kind);

-- A hash of the sender and Message-ID of each mail that has been acted on.
CREATE TABLE taken (
    identity TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- One row: how many mails have come from strangers.
CREATE TABLE strangers (
    mails INTEGER NOT NULL
) STRICT;
INSERT INTO strangers VALUES (0);

-- The last hour's answers, for the limit on each address.
CREATE TABLE answers (
    address TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;
CREATE INDEX answers_address ON answers (address, at);
