-- The ladders of named queues. That of the unnamed queue is in `players`.
CREATE TABLE ratings (
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    queue TEXT NOT NULL,
    -- Both in thousandths of a point.
    rating INTEGER NOT NULL,
    uncertainty INTEGER NOT NULL,
    ranked_matches INTEGER NOT NULL,
    ranked_wins INTEGER NOT NULL,
    PRIMARY KEY (player, queue)
) STRICT, WITHOUT ROWID;

CREATE INDEX ladders ON ratings (queue, rating, player);

ALTER TABLE matches ADD COLUMN queue TEXT NOT NULL DEFAULT '';
-- A copy of the match's `queue`, so that a profile's chart reads no match of another ladder.
ALTER TABLE match_players ADD COLUMN ladder TEXT NOT NULL DEFAULT '';
ALTER TABLE match_players ADD COLUMN team INTEGER;
-- A JSON object of numbers.
ALTER TABLE match_players ADD COLUMN figures TEXT NOT NULL DEFAULT '{}';

DROP INDEX rated_history;
CREATE INDEX rated_history ON match_players (player, ladder, match_position)
    WHERE rating_after IS NOT NULL;

CREATE TABLE saved_data (
    player TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    -- How many times it has been written.
    version INTEGER NOT NULL,
    -- JSON.
    data TEXT NOT NULL
) STRICT;

-- The keys of the changes to saved data that were to be made only once, and have been.
CREATE TABLE saved_data_receipts (
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    receipt TEXT NOT NULL,
    PRIMARY KEY (player, receipt)
) STRICT, WITHOUT ROWID;

-- Parties and lobbies.
CREATE TABLE player_groups (
    id TEXT PRIMARY KEY,
    -- party or lobby.
    kind TEXT NOT NULL,
    -- The SHA-256 of its invitation's code.
    code TEXT NOT NULL UNIQUE,
    -- JSON.
    state TEXT NOT NULL,
    used_at INTEGER NOT NULL
) STRICT;

CREATE INDEX player_groups_by_use ON player_groups (used_at);

-- A row outlasts its sign-in by a moment, so that the rest of its group can be found and told.
CREATE TABLE group_members (
    player TEXT NOT NULL,
    -- A copy of the group's, so that a player is in one group of each kind.
    kind TEXT NOT NULL,
    group_id TEXT NOT NULL REFERENCES player_groups (id) ON DELETE CASCADE,
    -- The order in which they came.
    arrival INTEGER NOT NULL,
    sign_in TEXT NOT NULL,
    address TEXT NOT NULL,
    -- JSON.
    options TEXT NOT NULL,
    team INTEGER,
    ready INTEGER NOT NULL,
    PRIMARY KEY (player, kind)
) STRICT, WITHOUT ROWID;

CREATE INDEX group_members_by_group ON group_members (group_id, arrival);
CREATE INDEX group_members_by_sign_in ON group_members (sign_in);

CREATE TABLE chat_messages (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Such as `party:ID` or `team:ROOM:1`.
    channel TEXT NOT NULL,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    body TEXT NOT NULL,
    sent_at INTEGER NOT NULL,
    -- The ids of those who were in the channel, with spaces between.
    audience TEXT NOT NULL
) STRICT;

CREATE INDEX chat_by_channel ON chat_messages (channel, position);
CREATE INDEX chat_by_player ON chat_messages (player);
CREATE INDEX chat_by_age ON chat_messages (sent_at);

CREATE TABLE mutes (
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    muted TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    PRIMARY KEY (player, muted)
) STRICT, WITHOUT ROWID;

CREATE INDEX mutes_by_muted ON mutes (muted);

-- A copy of each message that was reported, which outlasts the message.
CREATE TABLE chat_reports (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    message INTEGER NOT NULL,
    channel TEXT NOT NULL,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    body TEXT NOT NULL,
    reporter TEXT REFERENCES players (id) ON DELETE SET NULL,
    reported_at INTEGER NOT NULL,
    UNIQUE (reporter, message)
) STRICT;

CREATE INDEX chat_reports_by_player ON chat_reports (player);
