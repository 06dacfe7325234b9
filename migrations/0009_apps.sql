-- An app's games, its feed of events, and its webhooks.
--
-- Triggers write the feed, so that it also has what replicas of 0.1.0 do. A plain move of a later
-- release leaves `state` alone and so fires none: its own statement adds the event.

SET LOCAL lock_timeout = '500ms';
-- Nobody can move meanwhile. With the pulse stopped too, that is an outage, and no clock is charged.
LOCK games, pulse, reviews, users, realms IN SHARE ROW EXCLUSIVE MODE;

-- Every game of an app's realm. A deleted game's row stays for as long as its events do.
CREATE TABLE app_games (
    game_id     uuid PRIMARY KEY,
    realm_id    uuid NOT NULL,
    number      bigint NOT NULL,
    -- The app's own if it created the game, and else those of `games`.
    labels      jsonb NOT NULL,
    -- The user whose labels they are, if there are any and they are not the app's.
    labeller_id uuid,
    delete_time timestamptz,
    -- Of a deleted game, whose log is gone.
    result      jsonb
);

INSERT INTO app_games (game_id, realm_id, number, labels, labeller_id)
SELECT id, realm_id, number, labels, CASE WHEN labels <> '{}' THEN creator_id END
FROM games WHERE realm_id <> '00000000-0000-0000-0000-000000000000';

CREATE INDEX app_games_by_realm ON app_games (realm_id, number);
CREATE INDEX app_games_by_label ON app_games USING gin (labels);
CREATE INDEX app_games_by_labeller ON app_games (labeller_id) WHERE labeller_id IS NOT NULL;
CREATE INDEX app_games_deleted ON app_games (delete_time) WHERE delete_time IS NOT NULL;

CALL tengen_add_table('app_games');

-- Events as their causes commit them, in no reliable order. The ids of one game's events rise,
-- since each is taken under the lock on that game's row.
CREATE TABLE new_app_events (
    realm_id   uuid NOT NULL,
    id         bigint GENERATED ALWAYS AS IDENTITY,
    time       timestamptz NOT NULL DEFAULT clock_timestamp(),
    game_id    uuid NOT NULL,
    seq        integer NOT NULL,
    type       text NOT NULL,
    state      text NOT NULL,
    to_act     smallint[] NOT NULL,
    seat_users uuid[] NOT NULL,
    PRIMARY KEY (realm_id, id)
-- It is mostly empty, and truncating it would lock out every move of an app.
) WITH (vacuum_truncate = false);

CALL tengen_add_table('new_app_events');

-- The same events once they are committed, numbered from 1 with no gaps, under a lock on `feeds`.
CREATE TABLE app_events (
    realm_id   uuid NOT NULL,
    number     bigint NOT NULL,
    time       timestamptz NOT NULL,
    game_id    uuid NOT NULL,
    seq        integer NOT NULL,
    type       text NOT NULL,
    state      text NOT NULL,
    to_act     smallint[] NOT NULL,
    seat_users uuid[] NOT NULL,
    PRIMARY KEY (realm_id, number)
);

CALL tengen_add_table('app_events');

-- Each app's last numbered event.
CREATE TABLE feeds (
    realm_id    uuid PRIMARY KEY REFERENCES realms,
    last_number bigint NOT NULL DEFAULT 0,
    last_time   timestamptz NOT NULL DEFAULT 'epoch'
) WITH (fillfactor = 20);

INSERT INTO feeds (realm_id) SELECT id FROM realms WHERE app_name IS NOT NULL;

CALL tengen_add_table('feeds');

CREATE FUNCTION tengen_add_feed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO feeds (realm_id) VALUES (NEW.id);
    RETURN NULL;
END $$;

CREATE TRIGGER add_feed AFTER INSERT ON realms FOR EACH ROW EXECUTE FUNCTION tengen_add_feed();

CREATE FUNCTION tengen_announce_game() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' THEN
        UPDATE app_games SET delete_time = now(), result = (
            SELECT body #> '{fact,finished,result}' FROM events WHERE game_id = OLD.id AND seq = OLD.seq)
        WHERE game_id = OLD.id;
        INSERT INTO new_app_events (realm_id, game_id, seq, type, state, to_act, seat_users)
        VALUES (OLD.realm_id, OLD.id, OLD.seq + 1, 'game.deleted', 'finished', '{}', OLD.seat_users);
        RETURN NULL;
    END IF;
    IF TG_OP = 'INSERT' THEN
        INSERT INTO app_games (game_id, realm_id, number, labels, labeller_id)
        VALUES (NEW.id, NEW.realm_id, NEW.number, NEW.labels, CASE WHEN NEW.labels <> '{}' THEN NEW.creator_id END);
    END IF;
    INSERT INTO new_app_events (realm_id, game_id, seq, type, state, to_act, seat_users)
    VALUES (NEW.realm_id, NEW.id, NEW.seq,
            CASE WHEN TG_OP = 'INSERT' THEN 'game.created'
                 WHEN NEW.state = 'finished' THEN 'game.finished' ELSE 'game.changed' END,
            NEW.state, NEW.to_act, NEW.seat_users);
    RETURN NULL;
END $$;

CREATE TRIGGER announce_creation AFTER INSERT ON games FOR EACH ROW
    WHEN (NEW.realm_id <> '00000000-0000-0000-0000-000000000000') EXECUTE FUNCTION tengen_announce_game();

CREATE TRIGGER announce_change AFTER UPDATE OF state ON games FOR EACH ROW
    WHEN (NEW.realm_id <> '00000000-0000-0000-0000-000000000000' AND NEW.seq <> OLD.seq)
    EXECUTE FUNCTION tengen_announce_game();

-- Triggers fire in the order of their names, so this one still finds the game's events.
CREATE TRIGGER announce_deletion AFTER DELETE ON games FOR EACH ROW
    WHEN (OLD.realm_id <> '00000000-0000-0000-0000-000000000000') EXECUTE FUNCTION tengen_announce_game();

CREATE FUNCTION tengen_announce_review() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO new_app_events (realm_id, game_id, seq, type, state, to_act, seat_users)
    SELECT realm_id, id, seq, 'review.finished', state, to_act, seat_users FROM games
    WHERE id = NEW.game_id AND realm_id <> '00000000-0000-0000-0000-000000000000';
    RETURN NULL;
END $$;

CREATE TRIGGER announce_review AFTER UPDATE OF state ON reviews FOR EACH ROW
    WHEN (OLD.state = 'running' AND NEW.state <> 'running') EXECUTE FUNCTION tengen_announce_review();

-- Changes whenever one of an app's users is banned, deleted or renamed. Until it does, a replica
-- may act for the users that it remembers.
CREATE TABLE app_user_stamps (
    realm_id uuid PRIMARY KEY,
    stamp    uuid NOT NULL
);

CALL tengen_add_table('app_user_stamps');

CREATE FUNCTION tengen_stamp_users() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO app_user_stamps VALUES (NEW.realm_id, gen_random_uuid())
    ON CONFLICT (realm_id) DO UPDATE SET stamp = excluded.stamp;
    RETURN NULL;
END $$;

CREATE TRIGGER stamp_users AFTER UPDATE OF disabled, delete_time, display_name ON users FOR EACH ROW
    WHEN (NEW.realm_id <> '00000000-0000-0000-0000-000000000000') EXECUTE FUNCTION tengen_stamp_users();

CREATE TABLE webhooks (
    id                     uuid PRIMARY KEY,
    number                 bigint GENERATED ALWAYS AS IDENTITY,
    realm_id               uuid NOT NULL REFERENCES realms,
    url                    text NOT NULL,
    -- Empty for all.
    types                  text[] NOT NULL,
    secret                 bytea NOT NULL,
    old_secret             bytea,
    old_secret_expire_time timestamptz,
    disabled               boolean NOT NULL DEFAULT false,
    -- The events up to this one have their deliveries.
    last_number            bigint NOT NULL,
    create_time            timestamptz NOT NULL DEFAULT now()
) WITH (fillfactor = 50);

CREATE INDEX webhooks_by_realm ON webhooks (realm_id, number);

CALL tengen_add_table('webhooks');

-- They go when their events do. Those of a deleted webhook are removed by its job.
CREATE TABLE deliveries (
    webhook_id   uuid NOT NULL,
    event_number bigint NOT NULL,
    -- NULL once it is delivered or given up.
    due_time     timestamptz DEFAULT now(),
    attempts     integer NOT NULL DEFAULT 0,
    attempt_time timestamptz,
    status       smallint,
    -- NULL unless the last try failed.
    error        text,
    PRIMARY KEY (webhook_id, event_number)
);

CREATE INDEX deliveries_due ON deliveries (webhook_id, due_time, event_number) WHERE due_time IS NOT NULL;

CALL tengen_add_table('deliveries');

-- Finished games are left to the job that fills in their results.
UPDATE games g SET public = true WHERE finish_time IS NULL AND (
    SELECT body #> '{fact,created,terms,public}' = 'true' FROM events WHERE game_id = g.id AND seq = 1);

CREATE INDEX games_public ON games (realm_id, number) WHERE public;

-- The challenges of users who were banned or deleted before those were cleared away.
INSERT INTO jobs (kind, key)
SELECT 'clear_challenges', id FROM users u
WHERE (disabled OR delete_time IS NOT NULL)
  AND EXISTS (SELECT FROM games WHERE creator_id = u.id AND NOT shared AND opponent_id IS NOT NULL);
