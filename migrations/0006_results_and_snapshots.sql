-- Results as columns, and a move that writes little.

SET LOCAL lock_timeout = '500ms';
LOCK games, events, requests, pulse;

-- Set when a game finishes. For the games that 0.1.0 finished, a job sets them.
ALTER TABLE games
    ADD pool           text,
    ADD rated          boolean,
    ADD ply            integer,
    -- NULL for an imported game whose file gives no result.
    ADD ending         text,
    ADD winner_seat    smallint,
    ADD winner_color   text,
    ADD margin         double precision,
    -- By seat. NULL unless the game changed ratings, and for the games that 0.1.0 finished.
    ADD ratings_before double precision[],
    ADD rating_changes double precision[],
    -- The size of `snapshots.state`, so that the storage quota needs no join.
    ADD state_bytes    integer;

-- A game as of one event, so that a read folds only the events after it. Only a shortcut.
--
-- `games.snapshot` is the same shortcut for 0.1.0, which needs it to be of the last event. It is
-- left empty, with version 0, unless such a replica is serving.
CREATE TABLE snapshots (
    game_id  uuid PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    seq      integer NOT NULL,
    version  smallint NOT NULL,
    state    bytea NOT NULL,
    position bytea NOT NULL
) WITH (fillfactor = 90);

CALL tengen_add_table('snapshots');

-- The foreign key cost every event a query and a row lock. It guarded nothing, since events are
-- inserted only by the statement that writes their game's row. This trigger does its cascading.
ALTER TABLE events DROP CONSTRAINT events_game_id_fkey;

CREATE FUNCTION tengen_delete_events() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM events WHERE game_id = OLD.id;
    RETURN NULL;
END $$;

CREATE TRIGGER delete_events AFTER DELETE ON games FOR EACH ROW EXECUTE FUNCTION tengen_delete_events();

-- PostgreSQL parses a check anew for every statement that updates the table.
ALTER TABLE games DROP CONSTRAINT games_state_check;

-- Expired keys are found by walking the table, which costs a move nothing.
DROP INDEX requests_by_age;

-- Replicas after 0.1.0 set `marked_time` with `time`, so a difference shows that 0.1.0 is serving.
ALTER TABLE pulse ADD marked_time timestamptz, ADD unmarked_time timestamptz;
UPDATE pulse SET marked_time = time;

-- The parameters of the statement that changes games. Replicas send these in binary, field by
-- field, so a release that needs another field must add another type.
CREATE TYPE tengen_event AS (
    seq      integer,
    time     timestamptz,
    reply_to integer,
    seat     smallint,
    encoding smallint,
    body     jsonb
);

CREATE TYPE tengen_change AS (
    game_id         uuid,
    earlier_seq     integer,
    earlier_time    timestamptz,
    seq             integer,
    time            timestamptz,
    to_act          smallint[],
    deadline_time   timestamptz,
    wake_time       timestamptz,
    lease_time      timestamptz,
    work_cause      integer,
    inline_snapshot bytea,
    session_id      uuid,
    user_id         uuid,
    request_id      bytea,
    fingerprint     bytea,
    request_seq     integer,
    events          tengen_event[]
);
