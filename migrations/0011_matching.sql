-- Searches for an opponent, and rematches.

SET LOCAL lock_timeout = '500ms';
LOCK games IN SHARE ROW EXCLUSIVE MODE;

-- The games that wait for a match. A row may outlast its game's wait by a moment.
CREATE TABLE seeks (
    game_id      uuid PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    realm_id     uuid NOT NULL,
    user_id      uuid NOT NULL,
    -- A hash of all that two seekers must agree on.
    terms        bytea NOT NULL,
    rating       double precision NOT NULL,
    rating_range double precision NOT NULL,
    create_time  timestamptz NOT NULL DEFAULT clock_timestamp(),
    -- Put off for as long as the seeker is there.
    expire_time  timestamptz NOT NULL
) WITH (vacuum_truncate = false);

CREATE INDEX seeks_by_terms ON seeks (realm_id, terms, create_time);
CREATE INDEX seeks_by_user ON seeks (user_id);

CALL tengen_add_table('seeks');

-- A finished game's rematch, or the game in which its creator was matched instead.
CREATE TABLE next_games (
    game_id uuid PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    next_id uuid NOT NULL REFERENCES games ON DELETE CASCADE
);

CREATE INDEX next_games_by_next ON next_games (next_id);

CALL tengen_add_table('next_games');
