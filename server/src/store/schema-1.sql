CREATE TABLE races (
    id        INTEGER PRIMARY KEY,
    ended_at  TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    seed      TEXT NOT NULL,
    goal      INTEGER NOT NULL,
    seconds   REAL NOT NULL,
    timed_out INTEGER NOT NULL
);

CREATE TABLE scores (
    race   INTEGER NOT NULL REFERENCES races,
    place  INTEGER NOT NULL,
    -- A hash of who they are to this server. Null for its own bots.
    player TEXT,
    name   TEXT NOT NULL,
    score  INTEGER NOT NULL,
    won    INTEGER NOT NULL,
    PRIMARY KEY (race, place)
) WITHOUT ROWID;

CREATE INDEX wins ON scores (player) WHERE won;

CREATE TABLE bans (
    player  TEXT PRIMARY KEY,
    name    TEXT NOT NULL,
    address TEXT
);
