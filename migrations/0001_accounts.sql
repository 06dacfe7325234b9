-- Users, how they sign in, and the apps that bring them.

-- A set of users who can see each other. Every realm but the default one is an app's.
CREATE TABLE realms (
    id                    uuid PRIMARY KEY,
    number                bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    app_name              text,
    key_hash              bytea UNIQUE,
    old_key_hash          bytea UNIQUE,
    old_key_expire_time   timestamptz,
    create_time           timestamptz NOT NULL DEFAULT now()
);

INSERT INTO realms (id) VALUES ('00000000-0000-0000-0000-000000000000');

-- A deleted user stays as a nameless row for as long as somebody else's game refers to it.
CREATE TABLE users (
    id            uuid PRIMARY KEY,
    number        bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    realm_id      uuid NOT NULL REFERENCES realms,
    role          text NOT NULL CHECK (role IN ('guest', 'user', 'admin')),
    username      text,
    display_name  text NOT NULL,
    password_hash text,
    -- Who vouches for the user: an OpenID Connect issuer, or '' for the realm's app.
    issuer        text,
    external_id   text,
    -- Whose quotas the user draws on: its own id, or for a guest one made from its address.
    quota_holder  uuid NOT NULL,
    disabled      boolean NOT NULL DEFAULT false,
    create_time   timestamptz NOT NULL DEFAULT now(),
    delete_time   timestamptz
);

CREATE UNIQUE INDEX users_by_username ON users (realm_id, lower(username COLLATE "C"));
CREATE UNIQUE INDEX users_by_external_id ON users (realm_id, issuer, external_id);
CREATE INDEX users_by_realm ON users (realm_id, number);
CREATE INDEX users_by_quota_holder ON users (quota_holder);
CREATE INDEX users_who_administer ON users (id) WHERE role = 'admin';
CREATE INDEX users_who_may_lapse ON users (number) WHERE role = 'guest' AND delete_time IS NULL;

-- An access token is good only while its session's row exists.
CREATE TABLE sessions (
    id               uuid PRIMARY KEY,
    user_id          uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    refresh_hash     bytea NOT NULL,
    -- The secret before the last rotation, and the salt from which its successor was derived.
    old_refresh_hash bytea,
    rotation_salt    bytea,
    rotate_time      timestamptz NOT NULL DEFAULT now(),
    expire_time      timestamptz NOT NULL
);

CREATE INDEX sessions_by_user ON sessions (user_id);
CREATE INDEX sessions_by_expiry ON sessions (expire_time);

-- Keyed by a hash of the name tried, whether or not anybody has that name.
CREATE TABLE sign_in_attempts (
    key         bytea PRIMARY KEY,
    attempts    integer NOT NULL,
    expire_time timestamptz NOT NULL
);

CREATE INDEX sign_in_attempts_by_expiry ON sign_in_attempts (expire_time);

-- Used unless keys are configured. The newest signs; the others verify what they signed.
CREATE TABLE signing_keys (
    number      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    private_pem text NOT NULL,
    expire_time timestamptz
);

CREATE UNIQUE INDEX signing_keys_have_one_current ON signing_keys ((true)) WHERE expire_time IS NULL;

CREATE TABLE audit_events (
    number    bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    time      timestamptz NOT NULL DEFAULT now(),
    -- NULL for the command line.
    actor_id  uuid,
    action    text NOT NULL,
    target_id uuid
);
