-- 'left' or 'cut-off', for a player who lost by not being there.
ALTER TABLE match_players ADD COLUMN forfeit TEXT;

-- The room that each invitation led to, once a match has been played in it.
CREATE TABLE past_invitations (
    -- The SHA-256 of the invitation's code.
    code TEXT PRIMARY KEY,
    room TEXT NOT NULL
) STRICT, WITHOUT ROWID;
