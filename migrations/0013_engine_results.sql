-- What the adaptive engine goes by.

SET LOCAL lock_timeout = '500ms';
LOCK games, users IN SHARE ROW EXCLUSIVE MODE;

-- A user's last 30 results against the built-in engine, newest first. They stay when a game is deleted.
CREATE TABLE engine_results (
    user_id     uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    pool        text NOT NULL,
    levels      smallint[] NOT NULL,
    half_points smallint[] NOT NULL,
    PRIMARY KEY (user_id, pool)
);

CALL tengen_add_table('engine_results');

CREATE FUNCTION tengen_note_engine_result() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    engine_seat integer := array_position(NEW.seat_users, NULL);
    created jsonb := (SELECT body #> '{fact,created}' FROM events WHERE game_id = NEW.id AND seq = 1);
    level smallint := created -> 'players' -> (engine_seat - 1) -> 'engine' ->> 'level';
BEGIN
    INSERT INTO engine_results AS r (user_id, pool, levels, half_points)
    SELECT id, NEW.pool, ARRAY[level],
           ARRAY[CASE WHEN NEW.winner_seat IS NULL THEN 1 WHEN NEW.winner_seat = engine_seat THEN 0 ELSE 2 END]
    FROM users WHERE id = NEW.creator_id AND delete_time IS NULL
      AND level IS NOT NULL AND NOT created ? 'outside_engines'
    ON CONFLICT (user_id, pool) DO UPDATE SET levels = excluded.levels || r.levels[:29],
        half_points = excluded.half_points || r.half_points[:29];
    RETURN NULL;
END $$;

CREATE TRIGGER note_engine_result AFTER UPDATE OF ending ON games FOR EACH ROW
    WHEN (OLD.ending IS NULL AND NEW.opponent_id IS NULL AND tengen_counts(NEW.ending, NEW.seat_users)
          AND NOT tengen_is_forfeit(NEW))
    EXECUTE FUNCTION tengen_note_engine_result();
