-- Facts about the installation, such as its id.
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE desyncs (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id TEXT NOT NULL,
    rules TEXT NOT NULL,
    seat INTEGER NOT NULL,
    tick INTEGER NOT NULL,
    -- A JSON list of what the client said differed.
    fields TEXT NOT NULL,
    reported_at INTEGER NOT NULL
) STRICT;

CREATE TABLE admin_log (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    detail TEXT NOT NULL,
    done_at INTEGER NOT NULL
) STRICT;

-- The images and sounds that administrators have uploaded.
CREATE TABLE media (
    name TEXT PRIMARY KEY,
    hash TEXT NOT NULL,
    extension TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    -- Both are null for a sound.
    width INTEGER,
    height INTEGER
) STRICT;

-- The epochs whose node may store results. Deleting one fences it.
CREATE TABLE epochs (
    epoch INTEGER PRIMARY KEY AUTOINCREMENT,
    issued_at INTEGER NOT NULL
) STRICT;
