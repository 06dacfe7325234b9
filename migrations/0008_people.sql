-- Records, blocks, hidden games, public games and shared links.

SET LOCAL lock_timeout = '500ms';
LOCK games, pulse;
LOCK users IN SHARE ROW EXCLUSIVE MODE;

ALTER TABLE games
    -- NULL in a game that only 0.1.0 has written, until it has finished and a job has filled it in.
    ADD public             boolean,
    ADD hidden_by_creator  boolean NOT NULL DEFAULT false,
    ADD hidden_by_opponent boolean NOT NULL DEFAULT false;

-- A user's results. They stay when a game is deleted.
CREATE TABLE records (
    user_id     uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    pool        text NOT NULL,
    -- 'rated', 'unrated' or 'engine'.
    kind        text NOT NULL,
    wins        integer NOT NULL,
    losses      integer NOT NULL,
    draws       integer NOT NULL,
    -- When the last of these games was counted. A rating's deviation grows from then on.
    update_time timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (user_id, pool, kind)
);

CALL tengen_add_table('records');

-- Whether a game was played to a win or a draw against somebody else, or against the engine.
CREATE FUNCTION tengen_counts(ending text, seat_users uuid[]) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT ending NOT IN ('aborted', 'declined', 'expired')
       AND cardinality(seat_users) = 2 AND seat_users[1] IS DISTINCT FROM seat_users[2]
$$;

CREATE FUNCTION tengen_count_result() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO records AS r (user_id, pool, kind, wins, losses, draws)
    SELECT u.id, NEW.pool,
           CASE WHEN NEW.opponent_id IS NULL THEN 'engine' WHEN NEW.rated THEN 'rated' ELSE 'unrated' END,
           (NEW.winner_seat = seat IS TRUE)::integer, (NEW.winner_seat <> seat IS TRUE)::integer,
           (NEW.winner_seat IS NULL)::integer
    FROM unnest(NEW.seat_users) WITH ORDINALITY AS seats (user_id, seat)
    JOIN users u ON u.id = seats.user_id
    WHERE u.delete_time IS NULL AND tengen_counts(NEW.ending, NEW.seat_users)
    -- Every game locks its two rows in this order.
    ORDER BY u.id
    ON CONFLICT (user_id, pool, kind) DO UPDATE SET wins = r.wins + excluded.wins,
        losses = r.losses + excluded.losses, draws = r.draws + excluded.draws, update_time = now();
    RETURN NULL;
END $$;

-- The result columns are set once: when the game ends, or by a job if 0.1.0 ended it.
CREATE TRIGGER count_result AFTER UPDATE OF ending ON games FOR EACH ROW
    WHEN (OLD.ending IS NULL AND NEW.ending IS NOT NULL) EXECUTE FUNCTION tengen_count_result();

CREATE TABLE blocks (
    user_id    uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    blocked_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    number     bigint GENERATED ALWAYS AS IDENTITY,
    PRIMARY KEY (user_id, blocked_id)
);

CREATE INDEX blocks_by_blocked ON blocks (blocked_id);

CALL tengen_add_table('blocks');

-- The token is kept as it is, like an invite code, so that asking again gives the same link.
CREATE TABLE shared_links (
    game_id uuid PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    token   text NOT NULL UNIQUE
);

CALL tengen_add_table('shared_links');
