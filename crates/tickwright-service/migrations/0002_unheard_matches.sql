-- Stored matches that the game's `finished` hook has yet to accept.
CREATE TABLE unheard_matches (
    match_position INTEGER PRIMARY KEY REFERENCES matches (position) ON DELETE CASCADE,
    tag TEXT NOT NULL
) STRICT;
