-- Stored matches that the game's `finished` hook has yet to accept.
CREATE TABLE unheard_matches (
    match_position INTEGER PRIMARY KEY REFERENCES matches (position) ON DELETE CASCADE,
    tag TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due_at INTEGER NOT NULL
) STRICT;

CREATE INDEX unheard_matches_due ON unheard_matches (due_at);
