CREATE TABLE players (
    id TEXT PRIMARY KEY,
    -- guest, registered or external.
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    -- The name without case or Unicode form. Only a registered player owns a name; any other's key
    -- ends in their id.
    name_key TEXT NOT NULL UNIQUE,
    -- An argon2id hash, in PHC form.
    password TEXT,
    -- The game's own id for an external player.
    account TEXT UNIQUE,
    -- In lower case.
    email TEXT,
    email_verified INTEGER NOT NULL DEFAULT 0,
    admin INTEGER NOT NULL DEFAULT 0,
    -- The reason, while they are banned.
    ban TEXT,
    -- Both in thousandths of a point.
    rating INTEGER NOT NULL DEFAULT 1500000,
    uncertainty INTEGER NOT NULL DEFAULT 500000,
    ranked_matches INTEGER NOT NULL DEFAULT 0,
    ranked_wins INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL
) STRICT;

CREATE INDEX players_by_email ON players (email) WHERE email IS NOT NULL;
CREATE INDEX guests ON players (created_at) WHERE kind = 'guest';
CREATE INDEX leaderboard ON players (rating, id)
    WHERE ranked_matches > 0 AND kind <> 'guest' AND ban IS NULL;

CREATE TABLE sign_ins (
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    -- The SHA-256 of the one refresh token that is current.
    token TEXT NOT NULL,
    agent TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    used_at INTEGER NOT NULL
) STRICT;

CREATE INDEX sign_ins_by_player ON sign_ins (player, used_at);
CREATE INDEX sign_ins_by_use ON sign_ins (used_at);

-- The hashes of refresh tokens that may still be within their grace.
CREATE TABLE replaced_tokens (
    sign_in TEXT NOT NULL REFERENCES sign_ins (id) ON DELETE CASCADE,
    token TEXT NOT NULL,
    replaced_at INTEGER NOT NULL,
    PRIMARY KEY (sign_in, token)
) STRICT, WITHOUT ROWID;

CREATE TABLE mailed_links (
    -- The SHA-256 of the token in the link.
    token TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    purpose TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;

CREATE INDEX mailed_links_by_player ON mailed_links (player);

CREATE TABLE outbox (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    recipient TEXT NOT NULL,
    subject TEXT NOT NULL,
    -- It holds a link, so it is emptied once it is sent or has expired.
    body TEXT NOT NULL,
    -- waiting, sent or failed.
    state TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    error TEXT,
    created_at INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;

CREATE INDEX outbox_due ON outbox (due_at) WHERE state = 'waiting';
CREATE INDEX outbox_by_player ON outbox (player);

ALTER TABLE matches ADD COLUMN ranked INTEGER NOT NULL DEFAULT 0;
-- A replay's hash is emptied when its file is removed for its age.
CREATE INDEX matches_with_replays ON matches (ended_at) WHERE replay <> '';

ALTER TABLE match_players ADD COLUMN player TEXT REFERENCES players (id) ON DELETE SET NULL;
-- A copy of the match's `public`, so that a profile's page reads no private match.
ALTER TABLE match_players ADD COLUMN listed INTEGER NOT NULL DEFAULT 0;
-- Both are null unless the match changed ratings.
ALTER TABLE match_players ADD COLUMN rating_before INTEGER;
ALTER TABLE match_players ADD COLUMN rating_after INTEGER;

CREATE INDEX history ON match_players (player, match_position) WHERE player IS NOT NULL;
CREATE INDEX public_history ON match_players (player, match_position)
    WHERE player IS NOT NULL AND listed = 1;
CREATE INDEX rated_history ON match_players (player, match_position)
    WHERE rating_after IS NOT NULL;
