-- Games, their events, and the work that the service owes them.

-- One row a game, holding the fold of its events and the columns by which it is found.
-- A move changes no indexed column, as a rule, and the free space lets it stay on its page.
CREATE TABLE games (
    id                uuid PRIMARY KEY,
    number            bigint GENERATED ALWAYS AS IDENTITY,
    realm_id          uuid NOT NULL REFERENCES realms,
    creator_id        uuid NOT NULL REFERENCES users,
    opponent_id       uuid REFERENCES users,
    state             text NOT NULL CHECK (state IN ('waiting', 'active', 'finished')),
    in_lobby          boolean NOT NULL,
    -- Whether a second person has taken a seat, which takes it off its creator's quota.
    shared            boolean NOT NULL DEFAULT false,
    invite_code       text,
    labels            jsonb NOT NULL,
    seq               integer NOT NULL,
    to_act            smallint[] NOT NULL,
    seat_users        uuid[] NOT NULL,
    create_time       timestamptz NOT NULL,
    update_time       timestamptz NOT NULL,
    finish_time       timestamptz,
    deadline_time     timestamptz,
    -- Never later than the game's next deadline or lease. It may be earlier: a sweep then resets it.
    wake_time         timestamptz,
    -- While a search is owed: until when a replica holds it, and the event that it answers.
    lease_expire_time timestamptz,
    work_cause        integer,
    work_failures     smallint NOT NULL DEFAULT 0,
    -- Only a shortcut: a replica that does not know this version folds the events instead.
    snapshot_version  smallint NOT NULL,
    snapshot          bytea NOT NULL
) WITH (fillfactor = 70, toast_tuple_target = 4080);

CREATE INDEX games_by_creator ON games (creator_id, number);
CREATE INDEX games_by_opponent ON games (opponent_id, number) WHERE opponent_id IS NOT NULL;
CREATE INDEX games_unfinished_by_creator ON games (creator_id, number) WHERE finish_time IS NULL;
CREATE INDEX games_unfinished_by_opponent ON games (opponent_id, number)
    WHERE finish_time IS NULL AND opponent_id IS NOT NULL;
CREATE INDEX games_unfinished_by_realm ON games (realm_id) WHERE finish_time IS NULL;
CREATE INDEX games_by_finish ON games (finish_time) WHERE finish_time IS NOT NULL;
CREATE INDEX games_in_lobby ON games (realm_id, number) WHERE in_lobby;
CREATE UNIQUE INDEX games_by_invite_code ON games (invite_code) WHERE invite_code IS NOT NULL;
CREATE INDEX games_by_wake ON games (wake_time) WHERE wake_time IS NOT NULL;

-- The record of truth: gapless for each game, and never changed.
CREATE TABLE events (
    game_id  uuid NOT NULL REFERENCES games ON DELETE CASCADE,
    time     timestamptz NOT NULL,
    seq      integer NOT NULL,
    -- For the result of owed work, the last event of the call that caused it.
    reply_to integer,
    -- NULL for the service.
    seat     smallint,
    encoding smallint NOT NULL,
    body     jsonb NOT NULL,
    PRIMARY KEY (game_id, seq)
);

-- Idempotency keys, each committed with its effect. They outlive a deleted game, so that a late
-- retry cannot bring it back.
CREATE TABLE requests (
    user_id     uuid NOT NULL,
    request_id  bytea NOT NULL,
    fingerprint bytea NOT NULL,
    game_ids    uuid[] NOT NULL,
    first_seq   integer NOT NULL,
    last_seq    integer NOT NULL,
    create_time timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (user_id, request_id)
);

CREATE INDEX requests_by_age ON requests (create_time);

CREATE TABLE ratings (
    user_id    uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    pool       text NOT NULL,
    realm_id   uuid NOT NULL REFERENCES realms,
    rating     double precision NOT NULL,
    deviation  double precision NOT NULL,
    volatility double precision NOT NULL,
    games      integer NOT NULL,
    PRIMARY KEY (user_id, pool)
);

CREATE INDEX ratings_by_rank ON ratings (realm_id, pool, rating, user_id);

CREATE TABLE reviews (
    game_id           uuid PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    state             text NOT NULL CHECK (state IN ('running', 'done', 'failed')),
    assessments       jsonb NOT NULL DEFAULT '[]',
    failures          smallint NOT NULL DEFAULT 0,
    lease_expire_time timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX reviews_running ON reviews (lease_expire_time) WHERE state = 'running';

-- One row: when a replica was last known to be serving.
CREATE TABLE pulse (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    time     timestamptz NOT NULL
);

INSERT INTO pulse (time) VALUES (now());

-- The gaps in the pulse, which no clock is charged for.
CREATE TABLE outages (
    end_time   timestamptz PRIMARY KEY,
    start_time timestamptz NOT NULL
);
