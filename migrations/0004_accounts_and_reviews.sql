-- Replayed refresh tokens, deletions that outlast their call, and taking turns at reviews.

-- Users who can no longer sign in, and whose games and ratings have yet to be dealt with.
CREATE TABLE pending_deletions (
    user_id     uuid PRIMARY KEY,
    create_time timestamptz NOT NULL DEFAULT now()
);

-- Deletions that were broken off before this table existed.
INSERT INTO pending_deletions (user_id)
SELECT id FROM users u
WHERE delete_time IS NOT NULL
  AND (EXISTS (SELECT FROM ratings WHERE user_id = u.id)
       OR EXISTS (SELECT FROM games WHERE creator_id = u.id AND finish_time IS NULL)
       OR EXISTS (SELECT FROM games WHERE opponent_id = u.id AND finish_time IS NULL));

-- The first eight bytes of the hashes of the refresh secrets that a session has used, newest first.
CREATE TABLE used_refresh_tokens (
    session_id uuid PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    hashes     bytea[] NOT NULL
);

-- Whose turn a review takes: a hash of the id of the user who asked for it.
CREATE TABLE review_askers (
    game_id uuid PRIMARY KEY REFERENCES reviews ON DELETE CASCADE,
    asker   bigint NOT NULL
);

CALL tengen_add_table('used_refresh_tokens');
CALL tengen_add_table('pending_deletions');
CALL tengen_add_table('review_askers');
