-- A released migration never changes: its checksum is in every database that has run it.

CREATE TABLE matches (
    -- The order in which they were stored, which lists are paged by.
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    rules TEXT NOT NULL,
    ending TEXT NOT NULL,
    ticks INTEGER NOT NULL,
    tick_rate INTEGER NOT NULL,
    public INTEGER NOT NULL,
    -- Milliseconds since 1970, UTC.
    ended_at INTEGER NOT NULL,
    -- The SHA-256 of the replay, which names its file.
    replay TEXT NOT NULL
) STRICT;

CREATE INDEX public_matches ON matches (position) WHERE public = 1;

CREATE TABLE match_players (
    match_position INTEGER NOT NULL REFERENCES matches (position) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    account TEXT,
    bot INTEGER NOT NULL,
    -- Both are null unless the match has a verified result.
    place INTEGER,
    score INTEGER,
    PRIMARY KEY (match_position, seat)
) STRICT, WITHOUT ROWID;

-- The page and WASM module of each rules id that this server has run.
CREATE TABLE viewer_files (
    rules TEXT NOT NULL,
    path TEXT NOT NULL,
    hash TEXT NOT NULL,
    PRIMARY KEY (rules, path)
) STRICT, WITHOUT ROWID;

CREATE INDEX viewer_files_by_path ON viewer_files (path);
