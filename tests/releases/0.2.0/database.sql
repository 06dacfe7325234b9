SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.tengen_event AS (
	seq integer,
	"time" timestamp with time zone,
	reply_to integer,
	seat smallint,
	encoding smallint,
	body jsonb
);
CREATE TYPE public.tengen_change AS (
	game_id uuid,
	earlier_seq integer,
	earlier_time timestamp with time zone,
	seq integer,
	"time" timestamp with time zone,
	to_act smallint[],
	deadline_time timestamp with time zone,
	wake_time timestamp with time zone,
	lease_time timestamp with time zone,
	work_cause integer,
	inline_snapshot bytea,
	session_id uuid,
	user_id uuid,
	request_id bytea,
	fingerprint bytea,
	request_seq integer,
	events public.tengen_event[]
);
CREATE FUNCTION public.tengen_add_feed() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO feeds (realm_id) VALUES (NEW.id);
    RETURN NULL;
END $$;
CREATE PROCEDURE public.tengen_add_table(IN new_table text)
    LANGUAGE plpgsql
    AS $$
DECLARE
    model regclass := 'sessions';
    granted record;
BEGIN
    INSERT INTO tengen_tables VALUES (new_table);
    FOR granted IN
        SELECT acl.grantee, acl.privilege_type
        FROM pg_class c, aclexplode(coalesce(c.relacl, acldefault('r', c.relowner))) acl
        WHERE c.oid = model
    LOOP
        EXECUTE format('GRANT %s ON %I TO %s', granted.privilege_type, new_table,
                       CASE granted.grantee WHEN 0 THEN 'PUBLIC' ELSE granted.grantee::regrole::text END);
    END LOOP;
    CALL tengen_close_tables();
END $$;
CREATE FUNCTION public.tengen_announce_game() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION public.tengen_announce_review() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO new_app_events (realm_id, game_id, seq, type, state, to_act, seat_users)
    SELECT realm_id, id, seq, 'review.finished', state, to_act, seat_users FROM games
    WHERE id = NEW.game_id AND realm_id <> '00000000-0000-0000-0000-000000000000';
    RETURN NULL;
END $$;
CREATE FUNCTION public.tengen_announce_tournament() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    t tournaments := coalesce(NEW, OLD);
BEGIN
    INSERT INTO new_app_events (realm_id, game_id, seq, type, state, round, to_act, seat_users)
    SELECT t.realm_id, t.id, t.seq + (TG_OP = 'DELETE')::integer,
           CASE WHEN TG_OP = 'INSERT' THEN 'tournament.created'
                WHEN TG_OP = 'DELETE' THEN 'tournament.deleted'
                WHEN t.state = 'finished' THEN 'tournament.finished'
                WHEN t.round > OLD.round THEN 'tournament.round_started'
                ELSE 'tournament.changed' END,
           CASE WHEN t.cancelled THEN 'cancelled' ELSE t.state END, t.round, '{}', '{}'
    WHERE t.realm_id <> '00000000-0000-0000-0000-000000000000';
    RETURN NULL;
END $$;
CREATE PROCEDURE public.tengen_close_tables()
    LANGUAGE plpgsql
    AS $$
DECLARE
    -- By their usual names, and whatever PostgREST's `authenticator` can become. A role that
    -- bypasses row-level security, as Supabase's `service_role` does, is the operator's own.
    publishing oid[] := ARRAY (
        WITH RECURSIVE assumed (role) AS (
            SELECT roleid FROM pg_auth_members WHERE member = to_regrole('authenticator')
            UNION SELECT roleid FROM pg_auth_members JOIN assumed ON member = role)
        SELECT oid FROM pg_roles
        WHERE NOT rolbypassrls AND rolname <> current_user
          AND (rolname IN ('anon', 'anonymous', 'web_anon', 'authenticated')
               OR oid IN (SELECT role FROM assumed)));
    granted record;
    heir name;
BEGIN
    IF publishing = '{}' THEN
        RETURN;
    END IF;
    PERFORM pg_advisory_xact_lock(hashtextextended('tengen privileges', 0));
    FOR granted IN
        WITH tables AS (SELECT to_regclass(name)::oid AS oid FROM tengen_tables)
        SELECT c.oid::regclass AS relation, acl.grantee, string_agg(acl.privilege_type, ', ') AS privileges
        FROM pg_class c, aclexplode(c.relacl) acl
        WHERE pg_has_role(c.relowner, 'USAGE') AND acl.grantee <> c.relowner
          AND (acl.grantee = 0 OR acl.grantee = ANY (publishing))
          AND (c.oid IN (SELECT oid FROM tables)
               OR c.relkind = 'S' AND c.oid IN (
                   SELECT objid FROM pg_depend
                   WHERE classid = 'pg_class'::regclass AND refobjid IN (SELECT oid FROM tables)))
        GROUP BY 1, 2
    LOOP
        IF granted.grantee <> 0 THEN
            EXECUTE format('REVOKE ALL ON %s FROM %s CASCADE', granted.relation, granted.grantee::regrole);
            CONTINUE;
        END IF;
        -- Granted to everybody: the roles that sign in to the server keep it.
        FOR heir IN
            SELECT rolname FROM pg_roles
            WHERE rolcanlogin AND NOT rolsuper AND rolname <> 'authenticator' AND oid <> ALL (publishing)
        LOOP
            EXECUTE format('GRANT %s ON %s TO %I', granted.privileges, granted.relation, heir);
        END LOOP;
        EXECUTE format('REVOKE ALL ON %s FROM PUBLIC', granted.relation);
    END LOOP;
END $$;
CREATE FUNCTION public.tengen_count_result() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION public.tengen_counts(ending text, seat_users uuid[]) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT ending NOT IN ('aborted', 'declined', 'expired')
       AND cardinality(seat_users) = 2 AND seat_users[1] IS DISTINCT FROM seat_users[2]
$$;
CREATE FUNCTION public.tengen_delete_events() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM events WHERE game_id = OLD.id;
    RETURN NULL;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.games (
    id uuid NOT NULL,
    number bigint NOT NULL,
    realm_id uuid NOT NULL,
    creator_id uuid NOT NULL,
    opponent_id uuid,
    state text NOT NULL,
    in_lobby boolean NOT NULL,
    shared boolean DEFAULT false NOT NULL,
    invite_code text,
    labels jsonb NOT NULL,
    seq integer NOT NULL,
    to_act smallint[] NOT NULL,
    seat_users uuid[] NOT NULL,
    create_time timestamp with time zone NOT NULL,
    update_time timestamp with time zone NOT NULL,
    finish_time timestamp with time zone,
    deadline_time timestamp with time zone,
    wake_time timestamp with time zone,
    lease_expire_time timestamp with time zone,
    work_cause integer,
    work_failures smallint DEFAULT 0 NOT NULL,
    snapshot_version smallint NOT NULL,
    snapshot bytea NOT NULL,
    pool text,
    rated boolean,
    ply integer,
    ending text,
    winner_seat smallint,
    winner_color text,
    margin double precision,
    ratings_before double precision[],
    rating_changes double precision[],
    state_bytes integer,
    public boolean,
    hidden_by_creator boolean DEFAULT false NOT NULL,
    hidden_by_opponent boolean DEFAULT false NOT NULL
)
WITH (fillfactor='70', toast_tuple_target='4080');
CREATE FUNCTION public.tengen_is_forfeit(game public.games) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    RETURN EXISTS (SELECT FROM pairings WHERE game_id = game.id)
       AND (tengen_is_no_show(game, 1, game.ending, game.winner_seat)
            OR tengen_is_no_show(game, 2, game.ending, game.winner_seat));
END $$;
CREATE FUNCTION public.tengen_is_no_show(game public.games, place integer, ending text, winner integer) RETURNS boolean
    LANGUAGE sql STABLE
    AS $$
    SELECT game.seat_users[place] IS NOT NULL AND winner IS DISTINCT FROM place
       AND ending IN ('timeout', 'abandoned', 'cleared', 'aborted')
       AND NOT EXISTS (SELECT FROM events WHERE game_id = game.id AND seat = place
                       AND NOT body -> 'fact' ?| '{offered,offer_closed,hinted}')
$$;
CREATE FUNCTION public.tengen_mark_pairing() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    tournament uuid := (SELECT tournament_id FROM pairings WHERE game_id = OLD.id AND marks IS NULL);
    games_left integer;
    result jsonb;
BEGIN
    IF tournament IS NULL THEN
        RETURN NULL;
    END IF;
    UPDATE tournaments SET games_in_play = games_in_play - 1, seq = seq + 1
    WHERE id = tournament AND state = 'active' RETURNING games_in_play INTO games_left;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    result := (SELECT body #> '{fact,finished,result}' FROM events WHERE game_id = OLD.id AND seq = NEW.seq);
    UPDATE pairings SET marks = ARRAY (
        SELECT CASE
            WHEN winner = place THEN 'win'
            -- The game went with its only person's account.
            WHEN TG_OP = 'DELETE' THEN CASE WHEN own IS NULL AND other IS NOT NULL THEN 'win' ELSE 'loss' END
            -- The engine failed.
            WHEN is_aborted AND own IS NOT NULL AND other IS NULL THEN 'win'
            WHEN tengen_is_no_show(OLD, place, result ->> 'ending', winner) THEN 'no_show'
            WHEN winner IS NULL AND NOT is_aborted THEN 'draw'
            ELSE 'loss' END
        FROM generate_series(1, 2) AS place,
            LATERAL (SELECT OLD.seat_users[place] AS own, OLD.seat_users[3 - place] AS other,
                         (result ->> 'winner')::integer AS winner, result ->> 'ending' = 'aborted' AS is_aborted) AS facts
        ORDER BY place)
    WHERE game_id = OLD.id;
    IF games_left = 0 THEN
        INSERT INTO jobs AS j (kind, key) VALUES ('advance_tournament', tournament)
        ON CONFLICT (kind, key) DO UPDATE SET is_requeued = j.lease_id IS NOT NULL,
            due_time = CASE WHEN j.lease_id IS NULL THEN now() ELSE j.due_time END;
    END IF;
    RETURN NULL;
END $$;
CREATE FUNCTION public.tengen_note_engine_result() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION public.tengen_stamp_users() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO app_user_stamps VALUES (NEW.realm_id, gen_random_uuid())
    ON CONFLICT (realm_id) DO UPDATE SET stamp = excluded.stamp;
    RETURN NULL;
END $$;
CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.app_events (
    realm_id uuid NOT NULL,
    number bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    game_id uuid NOT NULL,
    seq integer NOT NULL,
    type text NOT NULL,
    state text NOT NULL,
    to_act smallint[] NOT NULL,
    seat_users uuid[] NOT NULL,
    round integer
);
CREATE TABLE public.app_games (
    game_id uuid NOT NULL,
    realm_id uuid NOT NULL,
    number bigint NOT NULL,
    labels jsonb NOT NULL,
    labeller_id uuid,
    delete_time timestamp with time zone,
    result jsonb
);
CREATE TABLE public.app_user_stamps (
    realm_id uuid NOT NULL,
    stamp uuid NOT NULL
);
CREATE TABLE public.audit_events (
    number bigint NOT NULL,
    "time" timestamp with time zone DEFAULT now() NOT NULL,
    actor_id uuid,
    action text NOT NULL,
    target_id uuid
);
ALTER TABLE public.audit_events ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_events_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.blocks (
    user_id uuid NOT NULL,
    blocked_id uuid NOT NULL,
    number bigint NOT NULL
);
ALTER TABLE public.blocks ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.blocks_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.deliveries (
    webhook_id uuid NOT NULL,
    event_number bigint NOT NULL,
    due_time timestamp with time zone DEFAULT now(),
    attempts integer DEFAULT 0 NOT NULL,
    attempt_time timestamp with time zone,
    status smallint,
    error text
);
CREATE TABLE public.engine_results (
    user_id uuid NOT NULL,
    pool text NOT NULL,
    levels smallint[] NOT NULL,
    half_points smallint[] NOT NULL
);
CREATE TABLE public.entrants (
    tournament_id uuid NOT NULL,
    number integer NOT NULL,
    user_id uuid,
    engine jsonb,
    status text NOT NULL,
    has_joined boolean NOT NULL,
    rating double precision NOT NULL,
    lot double precision DEFAULT random() NOT NULL
);
CREATE TABLE public.events (
    game_id uuid NOT NULL,
    "time" timestamp with time zone NOT NULL,
    seq integer NOT NULL,
    reply_to integer,
    seat smallint,
    encoding smallint NOT NULL,
    body jsonb NOT NULL
);
CREATE TABLE public.feeds (
    realm_id uuid NOT NULL,
    last_number bigint DEFAULT 0 NOT NULL,
    last_time timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL
)
WITH (fillfactor='20');
ALTER TABLE public.games ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.games_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.jobs (
    kind text NOT NULL,
    key uuid NOT NULL,
    owner_id uuid,
    progress jsonb DEFAULT 'null'::jsonb NOT NULL,
    due_time timestamp with time zone DEFAULT now() NOT NULL,
    lease_id uuid,
    is_requeued boolean DEFAULT false NOT NULL,
    failures integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.new_app_events (
    realm_id uuid NOT NULL,
    id bigint NOT NULL,
    "time" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    game_id uuid NOT NULL,
    seq integer NOT NULL,
    type text NOT NULL,
    state text NOT NULL,
    to_act smallint[] NOT NULL,
    seat_users uuid[] NOT NULL,
    round integer
)
WITH (vacuum_truncate='false');
ALTER TABLE public.new_app_events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.new_app_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.next_games (
    game_id uuid NOT NULL,
    next_id uuid NOT NULL
);
CREATE TABLE public.outages (
    end_time timestamp with time zone NOT NULL,
    start_time timestamp with time zone NOT NULL
);
CREATE TABLE public.outside_reviews (
    id uuid NOT NULL,
    game_id uuid NOT NULL,
    engine text NOT NULL,
    state text NOT NULL,
    assessments jsonb DEFAULT '[]'::jsonb NOT NULL,
    is_latest boolean DEFAULT true NOT NULL,
    CONSTRAINT outside_reviews_state_check CHECK ((state = ANY (ARRAY['running'::text, 'done'::text, 'failed'::text])))
);
CREATE TABLE public.pairings (
    tournament_id uuid NOT NULL,
    round integer NOT NULL,
    board integer NOT NULL,
    entrants integer[] NOT NULL,
    marks text[],
    game_id uuid,
    game_number bigint
);
CREATE TABLE public.pulse (
    only_row boolean DEFAULT true NOT NULL,
    "time" timestamp with time zone NOT NULL,
    marked_time timestamp with time zone,
    unmarked_time timestamp with time zone,
    CONSTRAINT pulse_only_row_check CHECK (only_row)
);
CREATE TABLE public.ratings (
    user_id uuid NOT NULL,
    pool text NOT NULL,
    realm_id uuid NOT NULL,
    rating double precision NOT NULL,
    deviation double precision NOT NULL,
    volatility double precision NOT NULL,
    games integer NOT NULL
);
CREATE TABLE public.realms (
    id uuid NOT NULL,
    number bigint NOT NULL,
    app_name text,
    key_hash bytea,
    old_key_hash bytea,
    old_key_expire_time timestamp with time zone,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.realms ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.realms_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.records (
    user_id uuid NOT NULL,
    pool text NOT NULL,
    kind text NOT NULL,
    wins integer NOT NULL,
    losses integer NOT NULL,
    draws integer NOT NULL,
    update_time timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.requests (
    user_id uuid NOT NULL,
    request_id bytea NOT NULL,
    fingerprint bytea NOT NULL,
    game_ids uuid[] NOT NULL,
    first_seq integer NOT NULL,
    last_seq integer NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.reviews (
    game_id uuid NOT NULL,
    state text NOT NULL,
    assessments jsonb DEFAULT '[]'::jsonb NOT NULL,
    failures smallint DEFAULT 0 NOT NULL,
    lease_expire_time timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT reviews_state_check CHECK ((state = ANY (ARRAY['running'::text, 'done'::text, 'failed'::text])))
);
CREATE TABLE public.seeks (
    game_id uuid NOT NULL,
    realm_id uuid NOT NULL,
    user_id uuid NOT NULL,
    terms bytea NOT NULL,
    rating double precision NOT NULL,
    rating_range double precision NOT NULL,
    create_time timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    expire_time timestamp with time zone NOT NULL
)
WITH (vacuum_truncate='false');
CREATE TABLE public.sessions (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    refresh_hash bytea NOT NULL,
    old_refresh_hash bytea,
    rotation_salt bytea,
    rotate_time timestamp with time zone DEFAULT now() NOT NULL,
    expire_time timestamp with time zone NOT NULL
);
CREATE TABLE public.shared_links (
    game_id uuid NOT NULL,
    token text NOT NULL
);
CREATE TABLE public.sign_in_attempts (
    key bytea NOT NULL,
    attempts integer NOT NULL,
    expire_time timestamp with time zone NOT NULL
);
CREATE TABLE public.signing_keys (
    number bigint NOT NULL,
    private_pem text NOT NULL,
    expire_time timestamp with time zone
);
ALTER TABLE public.signing_keys ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.signing_keys_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.snapshots (
    game_id uuid NOT NULL,
    seq integer NOT NULL,
    version smallint NOT NULL,
    state bytea NOT NULL,
    "position" bytea NOT NULL
)
WITH (fillfactor='90');
CREATE TABLE public.tengen_tables (
    name text NOT NULL
);
CREATE TABLE public.tournaments (
    id uuid NOT NULL,
    number bigint NOT NULL,
    realm_id uuid NOT NULL,
    organiser_id uuid,
    name text NOT NULL,
    conditions jsonb NOT NULL,
    labels jsonb NOT NULL,
    state text NOT NULL,
    cancelled boolean DEFAULT false NOT NULL,
    rounds integer,
    round integer DEFAULT 0 NOT NULL,
    games_in_play integer DEFAULT 0 NOT NULL,
    seq integer DEFAULT 1 NOT NULL,
    token text,
    create_time timestamp with time zone NOT NULL,
    start_time timestamp with time zone,
    next_round_time timestamp with time zone,
    finish_time timestamp with time zone
)
WITH (fillfactor='70');
ALTER TABLE public.tournaments ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.tournaments_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.used_refresh_tokens (
    session_id uuid NOT NULL,
    hashes bytea[] NOT NULL
);
CREATE TABLE public.users (
    id uuid NOT NULL,
    number bigint NOT NULL,
    realm_id uuid NOT NULL,
    role text NOT NULL,
    username text,
    display_name text NOT NULL,
    password_hash text,
    issuer text,
    external_id text,
    quota_holder uuid NOT NULL,
    disabled boolean DEFAULT false NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL,
    delete_time timestamp with time zone,
    CONSTRAINT users_role_check CHECK ((role = ANY (ARRAY['guest'::text, 'user'::text, 'admin'::text])))
);
ALTER TABLE public.users ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.users_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.webhooks (
    id uuid NOT NULL,
    number bigint NOT NULL,
    realm_id uuid NOT NULL,
    url text NOT NULL,
    types text[] NOT NULL,
    secret bytea NOT NULL,
    old_secret bytea,
    old_secret_expire_time timestamp with time zone,
    disabled boolean DEFAULT false NOT NULL,
    last_number bigint NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
)
WITH (fillfactor='50');
ALTER TABLE public.webhooks ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.webhooks_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
INSERT INTO public._sqlx_migrations VALUES (1, 'accounts', '2027-01-01 08:19:38.326465+00', true, '\xd1a933d1d5bdf48216aba417369b894601fa11bd4052dc880e68f375f5dc066cecbfcc337257a02f0f87fc6c9d481131', 133500348);
INSERT INTO public._sqlx_migrations VALUES (2, 'games', '2027-01-01 08:19:38.469822+00', true, '\xc6fdbba5e201a12ee12107d2c882ea9855480e6965f9eb850e669579af63488a293cf532863b872993c58af53cf45981', 140220565);
INSERT INTO public._sqlx_migrations VALUES (3, 'private tables', '2027-01-01 08:19:38.612577+00', true, '\xc79477f4161dc95af00741f903659552d98f3c54fd6ddef080be18111821f319d6fb93f13996941b7c991942f076876d', 23278557);
INSERT INTO public._sqlx_migrations VALUES (4, 'used refresh tokens', '2027-01-01 08:19:38.639943+00', true, '\x2e031fe47362450bd2e9557ba64f27cc5f85cfe2712c68d7fe5ae0aad2ceb6e2f060da2295259b5f29d1848fc20e7c3d', 16103427);
INSERT INTO public._sqlx_migrations VALUES (5, 'jobs', '2027-01-01 08:19:38.668027+00', true, '\x81b7ee27dcf99d5fd62434cc2f88a4475f3394c76857f2f27313d296382063a8a6698290f8b1c494c32640eb81db2850', 28222731);
INSERT INTO public._sqlx_migrations VALUES (6, 'results and snapshots', '2027-01-01 08:19:38.697813+00', true, '\x140f4c1996a4602b68630c844915005f06ffee2465edff42570504ef128ace268536af7259c908e30ac4adb1666e59cb', 26367001);
INSERT INTO public._sqlx_migrations VALUES (7, 'stored games index', '2027-01-01 08:19:38.727891+00', true, '\x6194220f51790abd548e86ee681452213cb75405bb14bfa14deb22fea47888295af245257d993144b4b8d66518ac427c', 7984608);
INSERT INTO public._sqlx_migrations VALUES (8, 'people', '2027-01-01 08:19:38.739845+00', true, '\xa6048eb1af9cc36424559c8803688dad4679ad75a6a3424ee70239a065c0aae917480f15132849e3e997ccafa16679a8', 35937053);
INSERT INTO public._sqlx_migrations VALUES (9, 'apps', '2027-01-01 08:19:38.779789+00', true, '\x7e64ce30a812e180b0bb85cfa4f4a7ffa918aba1ae670381b77dfde697f0211d830a392e69947cc952081f19dd81f090', 88113870);
INSERT INTO public._sqlx_migrations VALUES (10, 'outside reviews', '2027-01-01 08:19:38.871766+00', true, '\x01f26d8deb4d42565bb0ddac8b7a7bb8ed0446f8a8aeb476a82cd1fa318ad64e09ce8960d71c81afd1c4d54d0891c978', 16114458);
INSERT INTO public._sqlx_migrations VALUES (11, 'matching', '2027-01-01 08:19:38.891813+00', true, '\x475d8a38b0d9eb22d8d26bdcf7e5af6732da81148772940062b34201a575d4005faefec9396ae1814c5f6bc240ec9f50', 28031533);
INSERT INTO public._sqlx_migrations VALUES (12, 'tournaments', '2027-01-01 08:19:38.92421+00', true, '\x10737d1108ece9c2661e14f1abbcb76bf1e1d52bc20b4ff574b2bc2e1d5701931d9d98f057da406044abfdcb45b85160', 63823083);
INSERT INTO public._sqlx_migrations VALUES (13, 'engine results', '2027-01-01 08:19:38.991885+00', true, '\x6a4c41859867b0f1278cd01e040d3748909e268a694fa1f90164f5a5f2f2c2a78b905f1d8022db4a93b4ed8013354449', 12060734);
INSERT INTO public.app_events VALUES ('66811f00-b5a9-4be4-aba0-d29e1af3b1fb', 1, '2027-01-01 08:19:48.44771+00', '01a2d055-6a5d-731e-a074-32ca8869018d', 1, 'game.created', 'active', '{1}', '{30319ff0-3cc7-473a-ac56-62bebb821f92,NULL}', NULL);
INSERT INTO public.app_events VALUES ('66811f00-b5a9-4be4-aba0-d29e1af3b1fb', 2, '2027-01-01 08:19:48.46079+00', '01a2d055-6a5d-731e-a074-32ca8869018d', 3, 'game.changed', 'active', '{1}', '{30319ff0-3cc7-473a-ac56-62bebb821f92,NULL}', NULL);
INSERT INTO public.app_events VALUES ('66811f00-b5a9-4be4-aba0-d29e1af3b1fb', 3, '2027-01-01 08:19:49.507648+00', '01a2d055-6e81-7188-aa1b-0206f9733524', 1, 'game.created', 'active', '{1}', '{30319ff0-3cc7-473a-ac56-62bebb821f92,33b0cb68-28ff-4eec-986c-c6d3ee253d26}', NULL);
INSERT INTO public.app_events VALUES ('66811f00-b5a9-4be4-aba0-d29e1af3b1fb', 4, '2027-01-01 08:19:49.539219+00', '01a2d055-6e81-7188-aa1b-0206f9733524', 2, 'game.finished', 'finished', '{}', '{30319ff0-3cc7-473a-ac56-62bebb821f92,33b0cb68-28ff-4eec-986c-c6d3ee253d26}', NULL);
INSERT INTO public.app_games VALUES ('01a2d055-6a5d-731e-a074-32ca8869018d', '66811f00-b5a9-4be4-aba0-d29e1af3b1fb', 43, '{}', NULL, NULL, NULL);
INSERT INTO public.app_games VALUES ('01a2d055-6e81-7188-aa1b-0206f9733524', '66811f00-b5a9-4be4-aba0-d29e1af3b1fb', 48, '{"room": "7"}', NULL, NULL, NULL);
INSERT INTO public.audit_events OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-01 08:19:39.430798+00', NULL, 'create_user', '1bfabcef-6d5b-4182-8e4c-e85dd250431f');
INSERT INTO public.audit_events OVERRIDING SYSTEM VALUE VALUES (2, '2027-01-01 08:19:39.430798+00', NULL, 'grant_admin', '1bfabcef-6d5b-4182-8e4c-e85dd250431f');
INSERT INTO public.audit_events OVERRIDING SYSTEM VALUE VALUES (3, '2027-01-01 08:19:39.852538+00', '1bfabcef-6d5b-4182-8e4c-e85dd250431f', 'create_app', '66811f00-b5a9-4be4-aba0-d29e1af3b1fb');
INSERT INTO public.audit_events OVERRIDING SYSTEM VALUE VALUES (4, '2027-01-01 08:19:39.893449+00', '1bfabcef-6d5b-4182-8e4c-e85dd250431f', 'disable_user', '334c477e-2970-401d-bd84-1c5b7724981a');
INSERT INTO public.blocks OVERRIDING SYSTEM VALUE VALUES ('8c4ac834-c84d-4378-bab8-952dd5a9d61d', '1bfabcef-6d5b-4182-8e4c-e85dd250431f', 1);
INSERT INTO public.engine_results VALUES ('8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'go-area-7', '{3}', '{0}');
INSERT INTO public.entrants VALUES ('01a2d055-6b18-7184-91c9-f0f3ed29e133', 1, '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'playing', true, 1500, 0.9087408279658022);
INSERT INTO public.entrants VALUES ('01a2d055-6b18-7184-91c9-f0f3ed29e133', 2, 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', NULL, 'playing', false, 1500, 0.01584784108817794);
INSERT INTO public.entrants VALUES ('01a2d055-6c6a-74f1-a823-aaef45ff15b8', 1, '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'playing', true, 1500, 0.9730636102681975);
INSERT INTO public.entrants VALUES ('01a2d055-6c6a-74f1-a823-aaef45ff15b8', 2, 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', NULL, 'playing', false, 1500, 0.6316738613421593);
INSERT INTO public.events VALUES ('01a2d055-4923-71b3-8d11-c3d93886244d', '2027-01-01 08:19:39.938+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "renju"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4923-71b3-8d11-c3d93886244d', '2027-01-01 08:19:39.981+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4923-71b3-8d11-c3d93886244d', '2027-01-01 08:19:40.043+00', 3, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [6, 7], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4923-71b3-8d11-c3d93886244d', '2027-01-01 08:19:40.08+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [6, 8], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4923-71b3-8d11-c3d93886244d', '2027-01-01 08:19:40.125+00', 5, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [8, 8], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4923-71b3-8d11-c3d93886244d', '2027-01-01 08:19:40.164+00', 6, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [8, 6], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4923-71b3-8d11-c3d93886244d', '2027-01-01 08:19:40.197+00', 7, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [9, 5], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4923-71b3-8d11-c3d93886244d', '2027-01-01 08:19:40.259+00', 8, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 9], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4923-71b3-8d11-c3d93886244d', '2027-01-01 08:19:40.314+00', 9, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [5, 9], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4aac-74b8-9869-41129e7c5c7c', '2027-01-01 08:19:40.332+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "classic", "variant": "renju"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"fischer": {"initial": 7200000, "increment": 1000}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798780332}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4aac-74b8-9869-41129e7c5c7c', '2027-01-01 08:19:40.352+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "clocks": [{"reserve": {"main": 7200980, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798780352}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4aac-74b8-9869-41129e7c5c7c', '2027-01-01 08:19:40.394+00', 3, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [8, 8], "captures": []}}, "clocks": [{"reserve": {"main": 7200980, "periods": 0}, "deadline": 1798798781374}, {"reserve": {"main": 7200958, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4aac-74b8-9869-41129e7c5c7c', '2027-01-01 08:19:40.43+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [9, 8], "captures": []}}, "clocks": [{"reserve": {"main": 7201944, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200958, "periods": 0}, "deadline": 1798798781388}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4aac-74b8-9869-41129e7c5c7c', '2027-01-01 08:19:40.474+00', 5, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [9, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7201944, "periods": 0}, "deadline": 1798798782418}, {"reserve": {"main": 7201914, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4aac-74b8-9869-41129e7c5c7c', '2027-01-01 08:19:40.507+00', 6, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 9], "captures": []}}, "clocks": [{"reserve": {"main": 7202911, "periods": 0}, "deadline": null}, {"reserve": {"main": 7201914, "periods": 0}, "deadline": 1798798782421}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4aac-74b8-9869-41129e7c5c7c', '2027-01-01 08:19:40.56+00', 7, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [7, 10], "captures": []}}, "clocks": [{"reserve": {"main": 7202911, "periods": 0}, "deadline": 1798798783471}, {"reserve": {"main": 7202861, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4aac-74b8-9869-41129e7c5c7c', '2027-01-01 08:19:40.598+00', 8, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [8, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7203873, "periods": 0}, "deadline": null}, {"reserve": {"main": 7202861, "periods": 0}, "deadline": 1798798783459}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4aac-74b8-9869-41129e7c5c7c', '2027-01-01 08:19:40.642+00', 9, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [6, 8], "captures": []}}, "clocks": [{"reserve": {"main": 7203873, "periods": 0}, "deadline": 1798798784515}, {"reserve": {"main": 7203817, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4bf5-7553-a2fd-f897e1efbc48', '2027-01-01 08:19:40.66+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "pro", "variant": "renju"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"byoyomi": {"main": 7200000, "period": 30000, "periods": 3}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "clocks": [{"reserve": {"main": 7200000, "periods": 3}, "deadline": 1798798870660}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4bf5-7553-a2fd-f897e1efbc48', '2027-01-01 08:19:40.686+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "clocks": [{"reserve": {"main": 7199974, "periods": 3}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": 1798798870686}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4d36-76d6-aa73-d6d40ed411a5', '2027-01-01 08:19:40.981+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "long_pro", "variant": "renju"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"per_move": {"limit": 7200000}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798780981}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4d36-76d6-aa73-d6d40ed411a5', '2027-01-01 08:19:41.002+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798781002}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4d36-76d6-aa73-d6d40ed411a5', '2027-01-01 08:19:41.044+00', 3, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [6, 8], "captures": []}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798781044}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4d36-76d6-aa73-d6d40ed411a5', '2027-01-01 08:19:41.096+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [3, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798781096}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4d36-76d6-aa73-d6d40ed411a5', '2027-01-01 08:19:41.187+00', 6, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [5, 8], "captures": []}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798781187}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4d36-76d6-aa73-d6d40ed411a5', '2027-01-01 08:19:41.254+00', 8, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [5, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798781254}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4d36-76d6-aa73-d6d40ed411a5', '2027-01-01 08:19:41.295+00', 9, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [5, 7], "captures": []}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798781295}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4e84-74ee-8ea9-8faaa052272f', '2027-01-01 08:19:41.314+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "swap", "variant": "renju"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4e84-74ee-8ea9-8faaa052272f', '2027-01-01 08:19:41.378+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "white", "point": [7, 8], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4fce-76db-b078-b3c8834e2646', '2027-01-01 08:19:41.792+00', 5, NULL, 2, 1, '{"fact": {"opening_chosen": {"choice": {"choose_color": "white"}}}, "clocks": [{"reserve": {"main": 7202894, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200958, "periods": 0}, "deadline": 1798798782750}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4fce-76db-b078-b3c8834e2646', '2027-01-01 08:19:41.95+00', 9, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [5, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7204815, "periods": 0}, "deadline": null}, {"reserve": {"main": 7202879, "periods": 0}, "deadline": 1798798784829}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-510e-7278-8772-bce224f44716', '2027-01-01 08:19:41.966+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "rif", "variant": "renju"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"byoyomi": {"main": 7200000, "period": 30000, "periods": 3}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "clocks": [{"reserve": {"main": 7200000, "periods": 3}, "deadline": 1798798871966}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-510e-7278-8772-bce224f44716', '2027-01-01 08:19:41.978+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "clocks": [{"reserve": {"main": 7199988, "periods": 3}, "deadline": 1798798871966}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-510e-7278-8772-bce224f44716', '2027-01-01 08:19:42.018+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "white", "point": [8, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7199948, "periods": 3}, "deadline": 1798798871966}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5f0d-758b-8231-016273ea13a2', '2027-01-01 08:19:45.584+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [6, 8], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4bf5-7553-a2fd-f897e1efbc48', '2027-01-01 08:19:40.724+00', 3, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [6, 8], "captures": []}}, "clocks": [{"reserve": {"main": 7199974, "periods": 3}, "deadline": 1798798870698}, {"reserve": {"main": 7199962, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4bf5-7553-a2fd-f897e1efbc48', '2027-01-01 08:19:40.768+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [6, 10], "captures": []}}, "clocks": [{"reserve": {"main": 7199930, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199962, "periods": 3}, "deadline": 1798798870730}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4bf5-7553-a2fd-f897e1efbc48', '2027-01-01 08:19:40.799+00', 5, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [7, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7199930, "periods": 3}, "deadline": 1798798870729}, {"reserve": {"main": 7199931, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4bf5-7553-a2fd-f897e1efbc48', '2027-01-01 08:19:40.842+00', 6, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 9], "captures": []}}, "clocks": [{"reserve": {"main": 7199887, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199931, "periods": 3}, "deadline": 1798798870773}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4bf5-7553-a2fd-f897e1efbc48', '2027-01-01 08:19:40.876+00', 7, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [8, 8], "captures": []}}, "clocks": [{"reserve": {"main": 7199887, "periods": 3}, "deadline": 1798798870763}, {"reserve": {"main": 7199897, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4bf5-7553-a2fd-f897e1efbc48', '2027-01-01 08:19:40.919+00', 8, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [5, 9], "captures": []}}, "clocks": [{"reserve": {"main": 7199844, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199897, "periods": 3}, "deadline": 1798798870816}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4bf5-7553-a2fd-f897e1efbc48', '2027-01-01 08:19:40.959+00', 9, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [7, 8], "captures": []}}, "clocks": [{"reserve": {"main": 7199844, "periods": 3}, "deadline": 1798798870803}, {"reserve": {"main": 7199857, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4d36-76d6-aa73-d6d40ed411a5', '2027-01-01 08:19:41.14+00', 5, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [8, 7], "captures": []}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798781140}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4d36-76d6-aa73-d6d40ed411a5', '2027-01-01 08:19:41.218+00', 7, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [6, 9], "captures": []}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798781218}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4e84-74ee-8ea9-8faaa052272f', '2027-01-01 08:19:41.335+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4e84-74ee-8ea9-8faaa052272f', '2027-01-01 08:19:41.414+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [10, 7], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4e84-74ee-8ea9-8faaa052272f', '2027-01-01 08:19:41.456+00', 5, NULL, 2, 1, '{"fact": {"opening_chosen": {"choice": {"choose_color": "black"}}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4e84-74ee-8ea9-8faaa052272f', '2027-01-01 08:19:41.495+00', 6, NULL, 1, 1, '{"fact": {"moved": {"color": "white", "point": [8, 9], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4e84-74ee-8ea9-8faaa052272f', '2027-01-01 08:19:41.538+00', 7, NULL, 2, 1, '{"fact": {"moved": {"color": "black", "point": [6, 7], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4e84-74ee-8ea9-8faaa052272f', '2027-01-01 08:19:41.582+00', 8, NULL, 1, 1, '{"fact": {"moved": {"color": "white", "point": [8, 7], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4e84-74ee-8ea9-8faaa052272f', '2027-01-01 08:19:41.621+00', 9, NULL, 2, 1, '{"fact": {"moved": {"color": "black", "point": [6, 9], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4fce-76db-b078-b3c8834e2646', '2027-01-01 08:19:41.644+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "swap2", "variant": "renju"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"fischer": {"initial": 7200000, "increment": 1000}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798781644}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4fce-76db-b078-b3c8834e2646', '2027-01-01 08:19:41.665+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "clocks": [{"reserve": {"main": 7200979, "periods": 0}, "deadline": 1798798782644}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4fce-76db-b078-b3c8834e2646', '2027-01-01 08:19:41.706+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "white", "point": [6, 8], "captures": []}}, "clocks": [{"reserve": {"main": 7201938, "periods": 0}, "deadline": 1798798783644}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4fce-76db-b078-b3c8834e2646', '2027-01-01 08:19:41.75+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [4, 5], "captures": []}}, "clocks": [{"reserve": {"main": 7202894, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798781750}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5f0d-758b-8231-016273ea13a2', '2027-01-01 08:19:45.59+00', 4, NULL, 1, 1, '{"fact": {"offered": {"id": 4, "kind": "undo"}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5f0d-758b-8231-016273ea13a2', '2027-01-01 08:19:45.598+00', 5, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [0, 14], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4fce-76db-b078-b3c8834e2646', '2027-01-01 08:19:41.838+00', 6, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [8, 7], "captures": []}}, "clocks": [{"reserve": {"main": 7202894, "periods": 0}, "deadline": 1798798784732}, {"reserve": {"main": 7201912, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-4fce-76db-b078-b3c8834e2646', '2027-01-01 08:19:41.877+00', 7, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [8, 8], "captures": []}}, "clocks": [{"reserve": {"main": 7203855, "periods": 0}, "deadline": null}, {"reserve": {"main": 7201912, "periods": 0}, "deadline": 1798798783789}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-4fce-76db-b078-b3c8834e2646', '2027-01-01 08:19:41.91+00', 8, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [6, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7203855, "periods": 0}, "deadline": 1798798785765}, {"reserve": {"main": 7202879, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-510e-7278-8772-bce224f44716', '2027-01-01 08:19:42.219+00', 8, NULL, 2, 1, '{"fact": {"opening_chosen": {"choice": {"keep_fifth": [7, 9]}}}, "clocks": [{"reserve": {"main": 7199866, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199927, "periods": 3}, "deadline": 1798798872100}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-510e-7278-8772-bce224f44716', '2027-01-01 08:19:42.219+00', 9, NULL, 2, 1, '{"fact": {"moved": {"color": "black", "point": [7, 9], "captures": []}}, "clocks": [{"reserve": {"main": 7199866, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199881, "periods": 3}, "deadline": 1798798872100}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-510e-7278-8772-bce224f44716', '2027-01-01 08:19:42.256+00', 10, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [7, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7199866, "periods": 3}, "deadline": 1798798872122}, {"reserve": {"main": 7199844, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5240-76a8-93c9-468eda9ba81d', '2027-01-01 08:19:42.324+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "white", "point": [6, 8], "captures": []}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798782324}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5240-76a8-93c9-468eda9ba81d', '2027-01-01 08:19:42.366+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [5, 5], "captures": []}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798782366}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5240-76a8-93c9-468eda9ba81d', '2027-01-01 08:19:42.409+00', 5, NULL, 1, 1, '{"fact": {"opening_chosen": {"choice": {"declare_offers": 5}}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798782409}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5240-76a8-93c9-468eda9ba81d', '2027-01-01 08:19:42.499+00', 7, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [6, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798782499}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5240-76a8-93c9-468eda9ba81d', '2027-01-01 08:19:42.538+00', 8, NULL, 1, 1, '{"fact": {"opening_chosen": {"choice": {"offer_fifths": [[7, 5], [6, 7], [4, 6], [6, 5], [4, 8]]}}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798782538}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5240-76a8-93c9-468eda9ba81d', '2027-01-01 08:19:42.578+00', 9, NULL, 2, 1, '{"fact": {"opening_chosen": {"choice": {"keep_fifth": [6, 5]}}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798782538}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5240-76a8-93c9-468eda9ba81d', '2027-01-01 08:19:42.578+00', 10, NULL, 2, 1, '{"fact": {"moved": {"color": "black", "point": [6, 5], "captures": []}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798782578}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5381-7184-8472-0436d90cda4c', '2027-01-01 08:19:42.658+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "white", "point": [7, 8], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5381-7184-8472-0436d90cda4c', '2027-01-01 08:19:42.694+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [9, 6], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5381-7184-8472-0436d90cda4c', '2027-01-01 08:19:42.732+00', 5, NULL, 2, 1, '{"fact": {"opening_chosen": {"choice": {"choose_color": "black"}}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5381-7184-8472-0436d90cda4c', '2027-01-01 08:19:42.775+00', 6, NULL, 1, 1, '{"fact": {"moved": {"color": "white", "point": [6, 8], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5381-7184-8472-0436d90cda4c', '2027-01-01 08:19:42.815+00', 7, NULL, 1, 1, '{"fact": {"opening_chosen": {"choice": {"declare_offers": 3}}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5381-7184-8472-0436d90cda4c', '2027-01-01 08:19:42.867+00', 8, NULL, 2, 1, '{"fact": {"opening_chosen": {"choice": {"choose_color": "white"}}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5381-7184-8472-0436d90cda4c', '2027-01-01 08:19:42.911+00', 9, NULL, 1, 1, '{"fact": {"opening_chosen": {"choice": {"offer_fifths": [[9, 8], [6, 6], [5, 8]]}}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-54d4-729e-8a94-38d4ce462e05', '2027-01-01 08:19:42.995+00', 3, NULL, 2, 1, '{"fact": {"opening_chosen": {"choice": {"choose_color": "black"}}}, "clocks": [{"reserve": {"main": 7200978, "periods": 0}, "deadline": 1798798783973}, {"reserve": {"main": 7200958, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-54d4-729e-8a94-38d4ce462e05', '2027-01-01 08:19:43.135+00', 6, NULL, 2, 1, '{"fact": {"moved": {"color": "black", "point": [5, 5], "captures": []}}, "clocks": [{"reserve": {"main": 7201931, "periods": 0}, "deadline": 1798798785066}, {"reserve": {"main": 7202865, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-510e-7278-8772-bce224f44716', '2027-01-01 08:19:42.058+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [9, 9], "captures": []}}, "clocks": [{"reserve": {"main": 7199908, "periods": 3}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": 1798798872058}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-510e-7278-8772-bce224f44716', '2027-01-01 08:19:42.098+00', 5, NULL, 2, 1, '{"fact": {"opening_chosen": {"choice": {"choose_color": "white"}}}, "clocks": [{"reserve": {"main": 7199908, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199960, "periods": 3}, "deadline": 1798798872058}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-510e-7278-8772-bce224f44716', '2027-01-01 08:19:42.131+00', 6, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [8, 8], "captures": []}}, "clocks": [{"reserve": {"main": 7199908, "periods": 3}, "deadline": 1798798872039}, {"reserve": {"main": 7199927, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-510e-7278-8772-bce224f44716', '2027-01-01 08:19:42.173+00', 7, NULL, 1, 1, '{"fact": {"opening_chosen": {"choice": {"offer_fifths": [[7, 9], [8, 7]]}}}, "clocks": [{"reserve": {"main": 7199866, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199927, "periods": 3}, "deadline": 1798798872100}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5240-76a8-93c9-468eda9ba81d', '2027-01-01 08:19:42.271+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "yamaguchi", "variant": "renju"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"per_move": {"limit": 7200000}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798782271}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5240-76a8-93c9-468eda9ba81d', '2027-01-01 08:19:42.289+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798782289}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5240-76a8-93c9-468eda9ba81d', '2027-01-01 08:19:42.454+00', 6, NULL, 2, 1, '{"fact": {"opening_chosen": {"choice": {"choose_color": "white"}}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798782454}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5381-7184-8472-0436d90cda4c', '2027-01-01 08:19:42.593+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "soosyrv8", "variant": "renju"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5381-7184-8472-0436d90cda4c', '2027-01-01 08:19:42.613+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-54d4-729e-8a94-38d4ce462e05', '2027-01-01 08:19:42.931+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "taraguchi10", "variant": "renju"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"fischer": {"initial": 7200000, "increment": 1000}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798782931}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-54d4-729e-8a94-38d4ce462e05', '2027-01-01 08:19:42.953+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "clocks": [{"reserve": {"main": 7200978, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798782953}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-54d4-729e-8a94-38d4ce462e05', '2027-01-01 08:19:43.042+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "white", "point": [6, 8], "captures": []}}, "clocks": [{"reserve": {"main": 7201931, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200958, "periods": 0}, "deadline": 1798798784000}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-54d4-729e-8a94-38d4ce462e05', '2027-01-01 08:19:43.081+00', 5, NULL, 2, 1, '{"fact": {"opening_chosen": {"choice": {"choose_color": "black"}}}, "clocks": [{"reserve": {"main": 7201931, "periods": 0}, "deadline": null}, {"reserve": {"main": 7201919, "periods": 0}, "deadline": 1798798785000}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-54d4-729e-8a94-38d4ce462e05', '2027-01-01 08:19:43.183+00', 7, NULL, 1, 1, '{"fact": {"opening_chosen": {"choice": {"choose_color": "black"}}}, "clocks": [{"reserve": {"main": 7202883, "periods": 0}, "deadline": null}, {"reserve": {"main": 7202865, "periods": 0}, "deadline": 1798798786048}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5da6-712b-9bbd-81e6eea64470', '2027-01-01 08:19:45.208+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5f0d-758b-8231-016273ea13a2', '2027-01-01 08:19:45.598+00', 6, NULL, NULL, 1, '{"fact": {"offer_closed": {"id": 4, "outcome": "lapsed"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5f0d-758b-8231-016273ea13a2', '2027-01-01 08:19:45.609+00', 7, NULL, 1, 1, '{"fact": {"offered": {"id": 7, "kind": "draw"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5f0d-758b-8231-016273ea13a2', '2027-01-01 08:19:45.619+00', 8, NULL, 2, 1, '{"fact": {"offer_closed": {"id": 7, "outcome": "declined"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-54d4-729e-8a94-38d4ce462e05', '2027-01-01 08:19:43.223+00', 8, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [8, 8], "captures": []}}, "clocks": [{"reserve": {"main": 7202883, "periods": 0}, "deadline": 1798798786106}, {"reserve": {"main": 7203825, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-54d4-729e-8a94-38d4ce462e05', '2027-01-01 08:19:43.269+00', 9, NULL, 1, 1, '{"fact": {"opening_chosen": {"choice": {"choose_color": "white"}}}, "clocks": [{"reserve": {"main": 7203837, "periods": 0}, "deadline": null}, {"reserve": {"main": 7203825, "periods": 0}, "deadline": 1798798787094}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5681-7771-b4b9-365c2e839114', '2027-01-01 08:19:43.414+00', 6, NULL, 1, 1, '{"fact": {"undone": {"ply": 2, "steps": 2}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-56d0-753c-9f61-8644682ce443', '2027-01-01 08:19:43.436+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "last_move", "rated": false, "public": true, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-56d0-753c-9f61-8644682ce443', '2027-01-01 08:19:43.496+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [8, 7], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-56d0-753c-9f61-8644682ce443', '2027-01-01 08:19:43.51+00', 5, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [0, 13], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-56d0-753c-9f61-8644682ce443', '2027-01-01 08:19:43.524+00', 6, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [9, 7], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-56d0-753c-9f61-8644682ce443', '2027-01-01 08:19:43.548+00', 8, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [10, 7], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-56d0-753c-9f61-8644682ce443', '2027-01-01 08:19:43.56+00', 9, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [1, 6], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-56d0-753c-9f61-8644682ce443', '2027-01-01 08:19:43.574+00', 10, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [11, 7], "captures": []}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-56d0-753c-9f61-8644682ce443', '2027-01-01 08:19:43.574+00', 11, NULL, NULL, 1, '{"fact": {"finished": {"result": {"ending": "five", "margin": null, "winner": 1, "winner_color": "black"}}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-5d65-7616-8f0c-30c256967e7c', '2027-01-01 08:19:45.124+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "lose", "opening": "free", "variant": "renju"}}, "setup": {"black": [[6, 7], [8, 7], [7, 8], [7, 6]], "white": [[0, 14]], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6091-72f4-a9a2-c874f8ba4b1a', '2027-01-01 08:19:45.936+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"go": {"ko": "situational", "komi": 0.5, "size": 9, "scoring": "area", "handicap": 2, "allow_suicide": false}}, "setup": {"black": [], "white": [], "to_move": "white"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "engine", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"engine": {"level": 1, "think": 10000}}]}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6091-72f4-a9a2-c874f8ba4b1a', '2027-01-01 08:19:45.948+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "white", "point": null, "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-6091-72f4-a9a2-c874f8ba4b1a', '2027-01-01 08:19:45.994+00', 3, 2, 2, 1, '{"fact": {"moved": {"color": "black", "point": [2, 5], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-60dd-767a-8194-f8be735ac039', '2027-01-01 08:19:46.012+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"go": {"ko": "simple", "komi": 6.5, "size": 7, "scoring": "territory", "handicap": 0, "allow_suicide": true}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"byoyomi": {"main": 7200000, "period": 30000, "periods": 3}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}]}}, "clocks": [{"reserve": {"main": 7200000, "periods": 3}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-60dd-767a-8194-f8be735ac039', '2027-01-01 08:19:46.025+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}}, "clocks": [{"reserve": {"main": 7200000, "periods": 3}, "deadline": 1798798876025}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-60dd-767a-8194-f8be735ac039', '2027-01-01 08:19:46.044+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [0, 5], "captures": []}}, "clocks": [{"reserve": {"main": 7199981, "periods": 3}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": 1798798876044}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-60dd-767a-8194-f8be735ac039', '2027-01-01 08:19:46.057+00', 4, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [0, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7199981, "periods": 3}, "deadline": 1798798876038}, {"reserve": {"main": 7199987, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-563d-71e6-9661-50221452d135', '2027-01-01 08:19:43.292+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "swap2", "variant": "standard"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-563d-71e6-9661-50221452d135', '2027-01-01 08:19:43.314+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-563d-71e6-9661-50221452d135', '2027-01-01 08:19:43.321+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "white", "point": [7, 6], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-563d-71e6-9661-50221452d135', '2027-01-01 08:19:43.334+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [9, 5], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-563d-71e6-9661-50221452d135', '2027-01-01 08:19:43.344+00', 5, NULL, 2, 1, '{"fact": {"opening_chosen": {"choice": "add_stones"}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5681-7771-b4b9-365c2e839114', '2027-01-01 08:19:43.36+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "caro"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "engine", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"engine": {"level": 1, "think": 10000}}]}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5681-7771-b4b9-365c2e839114', '2027-01-01 08:19:43.37+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5681-7771-b4b9-365c2e839114', '2027-01-01 08:19:43.378+00', 3, 2, 2, 1, '{"fact": {"moved": {"color": "white", "point": [6, 6], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5681-7771-b4b9-365c2e839114', '2027-01-01 08:19:43.4+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [0, 14], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5681-7771-b4b9-365c2e839114', '2027-01-01 08:19:43.402+00', 5, 4, 2, 1, '{"fact": {"moved": {"color": "white", "point": [5, 6], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-56d0-753c-9f61-8644682ce443', '2027-01-01 08:19:43.461+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-56d0-753c-9f61-8644682ce443', '2027-01-01 08:19:43.477+00', 3, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [0, 14], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-56d0-753c-9f61-8644682ce443', '2027-01-01 08:19:43.537+00', 7, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [0, 12], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5d65-7616-8f0c-30c256967e7c', '2027-01-01 08:19:45.141+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-5d65-7616-8f0c-30c256967e7c', '2027-01-01 08:19:45.141+00', 3, NULL, NULL, 1, '{"fact": {"finished": {"result": {"ending": "foul", "margin": null, "winner": 2, "winner_color": "white"}}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-5da6-712b-9bbd-81e6eea64470', '2027-01-01 08:19:45.189+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "claim", "opening": "free", "variant": "renju"}}, "setup": {"black": [[6, 7], [8, 7], [7, 8], [7, 6]], "white": [[0, 14]], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-68b2-779c-8299-65bceac06a5e', '2027-01-01 08:19:48.017+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"go": {"ko": "positional", "komi": 7.5, "size": 9, "scoring": "area", "handicap": 0, "allow_suicide": false}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "off", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "imported", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": "1846", "time_control": null}, "players": [{"named": "秀策"}, {"named": "O"}]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-68b2-779c-8299-65bceac06a5e', '2027-01-01 08:19:48.017+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [4, 4], "captures": []}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-68b2-779c-8299-65bceac06a5e', '2027-01-01 08:19:48.017+00', 3, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [2, 2], "captures": []}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-68b2-779c-8299-65bceac06a5e', '2027-01-01 08:19:48.017+00', 4, NULL, NULL, 1, '{"fact": {"finished": {"result": {"ending": "score", "margin": 2.0, "winner": 1, "winner_color": "black"}}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-68c1-7397-b41b-5e32d94a23d9', '2027-01-01 08:19:48.032+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "off", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "imported", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"named": null}, {"named": null}]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-68c1-7397-b41b-5e32d94a23d9', '2027-01-01 08:19:48.032+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-68c1-7397-b41b-5e32d94a23d9', '2027-01-01 08:19:48.032+00', 3, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [8, 8], "captures": []}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-68c1-7397-b41b-5e32d94a23d9', '2027-01-01 08:19:48.032+00', 4, NULL, NULL, 1, '{"fact": {"finished": {"result": null}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-5dd8-7286-99de-852fd16e021c', '2027-01-01 08:19:45.236+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "renju"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5dd8-7286-99de-852fd16e021c', '2027-01-01 08:19:45.249+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5dd8-7286-99de-852fd16e021c', '2027-01-01 08:19:45.267+00', 3, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [7, 6], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5dd8-7286-99de-852fd16e021c', '2027-01-01 08:19:45.277+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [0, 14], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5dd8-7286-99de-852fd16e021c', '2027-01-01 08:19:45.286+00', 5, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": null, "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5dd8-7286-99de-852fd16e021c', '2027-01-01 08:19:45.304+00', 6, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": null, "captures": []}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-5dd8-7286-99de-852fd16e021c', '2027-01-01 08:19:45.304+00', 7, NULL, NULL, 1, '{"fact": {"finished": {"result": {"ending": "passes", "margin": null, "winner": null, "winner_color": null}}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-5e37-76f6-a8fc-3b5b38968cd3', '2027-01-01 08:19:45.325+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "off", "rated": true, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"fischer": {"initial": 7200000, "increment": 1000}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}]}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-5e37-76f6-a8fc-3b5b38968cd3', '2027-01-01 08:19:45.381+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798785381}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5e37-76f6-a8fc-3b5b38968cd3', '2027-01-01 08:19:45.4+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "clocks": [{"reserve": {"main": 7200981, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798785400}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5e37-76f6-a8fc-3b5b38968cd3', '2027-01-01 08:19:45.415+00', 4, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [7, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7200981, "periods": 0}, "deadline": 1798798786396}, {"reserve": {"main": 7200985, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5e37-76f6-a8fc-3b5b38968cd3', '2027-01-01 08:19:45.431+00', 5, NULL, 2, 1, '{"fact": {"finished": {"result": {"ending": "resignation", "margin": null, "winner": 1, "winner_color": "black"}}}, "clocks": [{"reserve": {"main": 7200965, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200985, "periods": 0}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-5eba-700a-82d1-a36d26b05768', '2027-01-01 08:19:45.46+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [[7, 7], [8, 6]], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-5eba-700a-82d1-a36d26b05768', '2027-01-01 08:19:45.485+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5eba-700a-82d1-a36d26b05768', '2027-01-01 08:19:45.494+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [6, 8], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5eba-700a-82d1-a36d26b05768', '2027-01-01 08:19:45.505+00', 4, NULL, 1, 1, '{"fact": {"offered": {"id": 4, "kind": "undo"}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5eba-700a-82d1-a36d26b05768', '2027-01-01 08:19:45.515+00', 5, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [0, 14], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5eba-700a-82d1-a36d26b05768', '2027-01-01 08:19:45.515+00', 6, NULL, NULL, 1, '{"fact": {"offer_closed": {"id": 4, "outcome": "lapsed"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5eba-700a-82d1-a36d26b05768', '2027-01-01 08:19:45.527+00', 7, NULL, 1, 1, '{"fact": {"offered": {"id": 7, "kind": "draw"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5eba-700a-82d1-a36d26b05768', '2027-01-01 08:19:45.535+00', 8, NULL, 2, 1, '{"fact": {"offer_closed": {"id": 7, "outcome": "accepted"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5eba-700a-82d1-a36d26b05768', '2027-01-01 08:19:45.535+00', 9, NULL, 2, 1, '{"fact": {"finished": {"result": {"ending": "agreement", "margin": null, "winner": null, "winner_color": null}}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-5f0d-758b-8231-016273ea13a2', '2027-01-01 08:19:45.548+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [[7, 7], [8, 6]], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-5f0d-758b-8231-016273ea13a2', '2027-01-01 08:19:45.569+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5f61-718c-b9e2-c81580280909', '2027-01-01 08:19:45.627+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [[7, 7], [8, 6]], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-5f61-718c-b9e2-c81580280909', '2027-01-01 08:19:45.649+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5f61-718c-b9e2-c81580280909', '2027-01-01 08:19:45.663+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [6, 8], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5f61-718c-b9e2-c81580280909', '2027-01-01 08:19:45.672+00', 4, NULL, 1, 1, '{"fact": {"offered": {"id": 4, "kind": "undo"}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5f61-718c-b9e2-c81580280909', '2027-01-01 08:19:45.685+00', 5, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [0, 14], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5f61-718c-b9e2-c81580280909', '2027-01-01 08:19:45.685+00', 6, NULL, NULL, 1, '{"fact": {"offer_closed": {"id": 4, "outcome": "lapsed"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5f61-718c-b9e2-c81580280909', '2027-01-01 08:19:45.694+00', 7, NULL, 1, 1, '{"fact": {"offered": {"id": 7, "kind": "draw"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5f61-718c-b9e2-c81580280909', '2027-01-01 08:19:45.706+00', 8, NULL, 1, 1, '{"fact": {"offer_closed": {"id": 7, "outcome": "withdrawn"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5fb9-77e7-8e23-a13d892db1d5', '2027-01-01 08:19:45.72+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [[7, 7], [8, 6]], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-5fb9-77e7-8e23-a13d892db1d5', '2027-01-01 08:19:45.748+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5fb9-77e7-8e23-a13d892db1d5', '2027-01-01 08:19:45.755+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [6, 8], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5fb9-77e7-8e23-a13d892db1d5', '2027-01-01 08:19:45.768+00', 4, NULL, 1, 1, '{"fact": {"offered": {"id": 4, "kind": "undo"}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-5fb9-77e7-8e23-a13d892db1d5', '2027-01-01 08:19:45.778+00', 5, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [0, 14], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5fb9-77e7-8e23-a13d892db1d5', '2027-01-01 08:19:45.778+00', 6, NULL, NULL, 1, '{"fact": {"offer_closed": {"id": 4, "outcome": "lapsed"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-5fb9-77e7-8e23-a13d892db1d5', '2027-01-01 08:19:45.786+00', 7, NULL, 1, 1, '{"fact": {"offered": {"id": 7, "kind": "draw"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-600a-7211-ad5d-1d5d44be0104', '2027-01-01 08:19:45.801+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"per_move": {"limit": 1000}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}]}}, "clocks": [{"reserve": {"main": 1000, "periods": 0}, "deadline": null}, {"reserve": {"main": 1000, "periods": 0}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-600a-7211-ad5d-1d5d44be0104', '2027-01-01 08:19:45.818+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}}, "clocks": [{"reserve": {"main": 1000, "periods": 0}, "deadline": 1798791586818}, {"reserve": {"main": 1000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-602e-70e4-b89d-b78429f0badb', '2027-01-01 08:19:45.837+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-602e-70e4-b89d-b78429f0badb', '2027-01-01 08:19:45.854+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-602e-70e4-b89d-b78429f0badb', '2027-01-01 08:19:45.865+00', 3, NULL, 1, 1, '{"fact": {"finished": {"result": {"ending": "aborted", "margin": null, "winner": null, "winner_color": null}}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6055-7368-a272-021cf0eb7a00', '2027-01-01 08:19:45.876+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6055-7368-a272-021cf0eb7a00', '2027-01-01 08:19:45.886+00', 2, NULL, 2, 1, '{"fact": {"finished": {"result": {"ending": "declined", "margin": null, "winner": null, "winner_color": null}}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-606b-76c4-8773-3b2ced82a07a', '2027-01-01 08:19:45.898+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6078-7497-996c-e6630db957d9', '2027-01-01 08:19:45.912+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "invite", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, "open"]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6083-767e-b153-8d7e01a7231c', '2027-01-01 08:19:45.922+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"go": {"ko": "positional", "komi": 7.5, "size": 9, "scoring": "area", "handicap": 0, "allow_suicide": false}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "lobby", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, "open"]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-61a5-7010-9a17-a60dd36b0eee', '2027-01-01 08:19:46.279+00', 5, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [1, 6], "captures": [[0, 6]]}}, "clocks": [{"reserve": {"main": 7199970, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199984, "periods": 3}, "deadline": 1798798876263}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-61a5-7010-9a17-a60dd36b0eee', '2027-01-01 08:19:46.292+00', 6, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [4, 2], "captures": []}}, "clocks": [{"reserve": {"main": 7199970, "periods": 3}, "deadline": 1798798876262}, {"reserve": {"main": 7199971, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-61a5-7010-9a17-a60dd36b0eee', '2027-01-01 08:19:46.303+00', 7, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [2, 4], "captures": []}}, "clocks": [{"reserve": {"main": 7199959, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199971, "periods": 3}, "deadline": 1798798876274}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-61a5-7010-9a17-a60dd36b0eee', '2027-01-01 08:19:46.312+00', 8, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": null, "captures": []}}, "clocks": [{"reserve": {"main": 7199959, "periods": 3}, "deadline": 1798798876271}, {"reserve": {"main": 7199962, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-61a5-7010-9a17-a60dd36b0eee', '2027-01-01 08:19:46.327+00', 9, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": null, "captures": []}}, "clocks": [{"reserve": {"main": 7199944, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199962, "periods": 3}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-61a5-7010-9a17-a60dd36b0eee', '2027-01-01 08:19:46.395+00', 10, 9, NULL, 1, '{"fact": {"dead_proposed": {"points": []}}, "clocks": [{"reserve": {"main": 7199944, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199962, "periods": 3}, "deadline": null}], "to_act": [1, 2]}');
INSERT INTO public.events VALUES ('01a2d055-61a5-7010-9a17-a60dd36b0eee', '2027-01-01 08:19:46.415+00', 11, NULL, 1, 1, '{"fact": {"resumed": {}}, "clocks": [{"reserve": {"main": 7199944, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199962, "periods": 3}, "deadline": 1798798876377}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-627c-767e-aa84-3305c01a135a', '2027-01-01 08:19:46.427+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"go": {"ko": "simple", "komi": 6.5, "size": 7, "scoring": "territory", "handicap": 0, "allow_suicide": true}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"byoyomi": {"main": 7200000, "period": 30000, "periods": 3}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}]}}, "clocks": [{"reserve": {"main": 7200000, "periods": 3}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-627c-767e-aa84-3305c01a135a', '2027-01-01 08:19:46.446+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}}, "clocks": [{"reserve": {"main": 7200000, "periods": 3}, "deadline": 1798798876446}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-627c-767e-aa84-3305c01a135a', '2027-01-01 08:19:46.458+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [0, 5], "captures": []}}, "clocks": [{"reserve": {"main": 7199988, "periods": 3}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": 1798798876458}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-627c-767e-aa84-3305c01a135a', '2027-01-01 08:19:46.466+00', 4, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [0, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7199988, "periods": 3}, "deadline": 1798798876454}, {"reserve": {"main": 7199992, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-627c-767e-aa84-3305c01a135a', '2027-01-01 08:19:46.475+00', 5, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [1, 6], "captures": [[0, 6]]}}, "clocks": [{"reserve": {"main": 7199979, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199992, "periods": 3}, "deadline": 1798798876467}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-60dd-767a-8194-f8be735ac039', '2027-01-01 08:19:46.068+00', 5, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [1, 6], "captures": [[0, 6]]}}, "clocks": [{"reserve": {"main": 7199970, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199987, "periods": 3}, "deadline": 1798798876055}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-60dd-767a-8194-f8be735ac039', '2027-01-01 08:19:46.078+00', 6, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [4, 2], "captures": []}}, "clocks": [{"reserve": {"main": 7199970, "periods": 3}, "deadline": 1798798876048}, {"reserve": {"main": 7199977, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-60dd-767a-8194-f8be735ac039', '2027-01-01 08:19:46.09+00', 7, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [2, 4], "captures": []}}, "clocks": [{"reserve": {"main": 7199958, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199977, "periods": 3}, "deadline": 1798798876067}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-60dd-767a-8194-f8be735ac039', '2027-01-01 08:19:46.101+00', 8, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": null, "captures": []}}, "clocks": [{"reserve": {"main": 7199958, "periods": 3}, "deadline": 1798798876059}, {"reserve": {"main": 7199966, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-60dd-767a-8194-f8be735ac039', '2027-01-01 08:19:46.113+00', 9, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": null, "captures": []}}, "clocks": [{"reserve": {"main": 7199946, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199966, "periods": 3}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-60dd-767a-8194-f8be735ac039', '2027-01-01 08:19:46.177+00', 10, 9, NULL, 1, '{"fact": {"dead_proposed": {"points": []}}, "clocks": [{"reserve": {"main": 7199946, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199966, "periods": 3}, "deadline": null}], "to_act": [1, 2]}');
INSERT INTO public.events VALUES ('01a2d055-61a5-7010-9a17-a60dd36b0eee', '2027-01-01 08:19:46.207+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"go": {"ko": "simple", "komi": 6.5, "size": 7, "scoring": "territory", "handicap": 0, "allow_suicide": true}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"byoyomi": {"main": 7200000, "period": 30000, "periods": 3}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}]}}, "clocks": [{"reserve": {"main": 7200000, "periods": 3}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-61a5-7010-9a17-a60dd36b0eee', '2027-01-01 08:19:46.233+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}}, "clocks": [{"reserve": {"main": 7200000, "periods": 3}, "deadline": 1798798876233}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-61a5-7010-9a17-a60dd36b0eee', '2027-01-01 08:19:46.256+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [0, 5], "captures": []}}, "clocks": [{"reserve": {"main": 7199977, "periods": 3}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": 1798798876256}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-61a5-7010-9a17-a60dd36b0eee', '2027-01-01 08:19:46.272+00', 4, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [0, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7199977, "periods": 3}, "deadline": 1798798876249}, {"reserve": {"main": 7199984, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-627c-767e-aa84-3305c01a135a', '2027-01-01 08:19:46.482+00', 6, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [4, 2], "captures": []}}, "clocks": [{"reserve": {"main": 7199979, "periods": 3}, "deadline": 1798798876461}, {"reserve": {"main": 7199985, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-600a-7211-ad5d-1d5d44be0104', '2027-01-01 08:19:46.902+00', 3, NULL, NULL, 1, '{"fact": {"finished": {"result": {"ending": "timeout", "margin": null, "winner": 2, "winner_color": "white"}}}, "clocks": [{"reserve": {"main": 0, "periods": 0}, "deadline": null}, {"reserve": {"main": 1000, "periods": 0}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-627c-767e-aa84-3305c01a135a', '2027-01-01 08:19:46.49+00', 7, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [2, 4], "captures": []}}, "clocks": [{"reserve": {"main": 7199971, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199985, "periods": 3}, "deadline": 1798798876475}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-627c-767e-aa84-3305c01a135a', '2027-01-01 08:19:46.499+00', 8, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": null, "captures": []}}, "clocks": [{"reserve": {"main": 7199971, "periods": 3}, "deadline": 1798798876470}, {"reserve": {"main": 7199976, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-627c-767e-aa84-3305c01a135a', '2027-01-01 08:19:46.508+00', 9, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": null, "captures": []}}, "clocks": [{"reserve": {"main": 7199962, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199976, "periods": 3}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-627c-767e-aa84-3305c01a135a', '2027-01-01 08:19:46.575+00', 10, 9, NULL, 1, '{"fact": {"dead_proposed": {"points": []}}, "clocks": [{"reserve": {"main": 7199962, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199976, "periods": 3}, "deadline": null}], "to_act": [1, 2]}');
INSERT INTO public.events VALUES ('01a2d055-627c-767e-aa84-3305c01a135a', '2027-01-01 08:19:46.591+00', 11, NULL, 1, 1, '{"fact": {"dead_proposed": {"points": [[4, 2]]}}, "clocks": [{"reserve": {"main": 7199962, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199976, "periods": 3}, "deadline": null}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-632d-71f5-a215-89e68383798d', '2027-01-01 08:19:46.604+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"go": {"ko": "simple", "komi": 6.5, "size": 7, "scoring": "territory", "handicap": 0, "allow_suicide": true}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"byoyomi": {"main": 7200000, "period": 30000, "periods": 3}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}]}}, "clocks": [{"reserve": {"main": 7200000, "periods": 3}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-632d-71f5-a215-89e68383798d', '2027-01-01 08:19:46.621+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}}, "clocks": [{"reserve": {"main": 7200000, "periods": 3}, "deadline": 1798798876621}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-632d-71f5-a215-89e68383798d', '2027-01-01 08:19:46.63+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [0, 5], "captures": []}}, "clocks": [{"reserve": {"main": 7199991, "periods": 3}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 3}, "deadline": 1798798876630}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-632d-71f5-a215-89e68383798d', '2027-01-01 08:19:46.642+00', 4, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [0, 6], "captures": []}}, "clocks": [{"reserve": {"main": 7199991, "periods": 3}, "deadline": 1798798876633}, {"reserve": {"main": 7199988, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-632d-71f5-a215-89e68383798d', '2027-01-01 08:19:46.651+00', 5, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [1, 6], "captures": [[0, 6]]}}, "clocks": [{"reserve": {"main": 7199982, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199988, "periods": 3}, "deadline": 1798798876639}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-632d-71f5-a215-89e68383798d', '2027-01-01 08:19:46.659+00', 6, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": [4, 2], "captures": []}}, "clocks": [{"reserve": {"main": 7199982, "periods": 3}, "deadline": 1798798876641}, {"reserve": {"main": 7199980, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-632d-71f5-a215-89e68383798d', '2027-01-01 08:19:46.668+00', 7, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [2, 4], "captures": []}}, "clocks": [{"reserve": {"main": 7199973, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199980, "periods": 3}, "deadline": 1798798876648}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-632d-71f5-a215-89e68383798d', '2027-01-01 08:19:46.675+00', 8, NULL, 2, 1, '{"fact": {"moved": {"color": "white", "point": null, "captures": []}}, "clocks": [{"reserve": {"main": 7199973, "periods": 3}, "deadline": 1798798876648}, {"reserve": {"main": 7199973, "periods": 3}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-632d-71f5-a215-89e68383798d', '2027-01-01 08:19:46.686+00', 9, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": null, "captures": []}}, "clocks": [{"reserve": {"main": 7199962, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199973, "periods": 3}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-632d-71f5-a215-89e68383798d', '2027-01-01 08:19:46.743+00', 10, 9, NULL, 1, '{"fact": {"dead_proposed": {"points": []}}, "clocks": [{"reserve": {"main": 7199962, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199973, "periods": 3}, "deadline": null}], "to_act": [1, 2]}');
INSERT INTO public.events VALUES ('01a2d055-632d-71f5-a215-89e68383798d', '2027-01-01 08:19:46.76+00', 11, NULL, 1, 1, '{"fact": {"dead_accepted": {}}, "clocks": [{"reserve": {"main": 7199962, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199973, "periods": 3}, "deadline": null}], "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-632d-71f5-a215-89e68383798d', '2027-01-01 08:19:46.772+00', 12, NULL, 2, 1, '{"fact": {"dead_accepted": {}}, "clocks": [{"reserve": {"main": 7199962, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199973, "periods": 3}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-632d-71f5-a215-89e68383798d', '2027-01-01 08:19:46.772+00', 13, NULL, NULL, 1, '{"fact": {"finished": {"result": {"ending": "score", "margin": 5.5, "winner": 2, "winner_color": "white"}}}, "clocks": [{"reserve": {"main": 7199962, "periods": 3}, "deadline": null}, {"reserve": {"main": 7199973, "periods": 3}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-63e1-7472-ae4c-4bcea16543dd', '2027-01-01 08:19:46.784+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"go": {"ko": "positional", "komi": 0.5, "size": 9, "scoring": "area", "handicap": 3, "allow_suicide": false, "handicap_bonus": "n"}}, "setup": {"black": [], "white": [], "to_move": "white"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-63f1-7021-9bca-0d4a38ce69f5', '2027-01-01 08:19:46.801+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"go": {"ko": "positional", "komi": 7.5, "size": 7, "scoring": "area", "handicap": 0, "allow_suicide": false}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": true, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "engine", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"engine": {"level": 3, "think": 10000}}], "arrangement": {"is_binding": false, "is_matched": false, "rematch_of": null, "start_time": null, "tournament": null, "is_adaptive": true, "no_show_limit": null}}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-63f1-7021-9bca-0d4a38ce69f5', '2027-01-01 08:19:46.837+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [3, 3], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-63f1-7021-9bca-0d4a38ce69f5', '2027-01-01 08:19:46.848+00', 3, 2, 2, 1, '{"fact": {"moved": {"color": "white", "point": [2, 3], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-63f1-7021-9bca-0d4a38ce69f5', '2027-01-01 08:19:46.888+00', 4, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [2, 4], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-63f1-7021-9bca-0d4a38ce69f5', '2027-01-01 08:19:46.899+00', 5, 4, 2, 1, '{"fact": {"moved": {"color": "white", "point": [2, 2], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-63f1-7021-9bca-0d4a38ce69f5', '2027-01-01 08:19:46.912+00', 6, NULL, 1, 1, '{"fact": {"finished": {"result": {"ending": "resignation", "margin": null, "winner": 2, "winner_color": "white"}}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6925-7716-9a29-dd084a365d88', '2027-01-01 08:19:48.166+00', 5, NULL, 1, 1, '{"fact": {"hinted": {}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6925-7716-9a29-dd084a365d88', '2027-01-01 08:19:48.178+00', 6, NULL, 1, 1, '{"fact": {"matched": {"pair": [[0, 1], [2, 0]], "path": [[0, 1], [0, 0], [2, 0]], "combo": 2, "points": 24}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6925-7716-9a29-dd084a365d88', '2027-01-01 08:19:48.19+00', 7, NULL, 1, 1, '{"fact": {"shuffled": {"layout": {"order": [[[0, 2], [3, 0]], [[2, 1], [0, 3]], [[1, 3], [4, 0]], [[5, 0], [3, 1]], [[0, 4], [6, 0]], [[3, 2], [6, 1]], [[0, 5], [1, 4]], [[6, 2], [1, 3]], [[5, 1], [6, 3]], [[5, 3], [4, 1]], [[7, 3], [7, 0]], [[1, 4], [3, 3]], [[7, 3], [5, 3]], [[3, 4], [7, 3]], [[8, 1], [2, 4]], [[8, 2], [6, 4]], [[2, 3], [4, 4]], [[3, 5], [5, 4]], [[9, 0], [2, 5]], [[1, 5], [4, 3]], [[6, 5], [1, 6]], [[1, 7], [4, 4]], [[8, 3], [8, 2]], [[0, 7], [2, 6]], [[10, 0], [3, 6]], [[9, 3], [8, 4]], [[5, 5], [0, 7]], [[7, 4], [3, 7]], [[4, 5], [10, 1]], [[11, 1], [10, 2]], [[4, 7], [9, 3]], [[12, 0], [8, 5]], [[9, 5], [7, 5]], [[4, 7], [13, 0]], [[11, 1], [9, 5]], [[5, 7], [2, 7]], [[10, 3], [8, 6]], [[10, 4], [2, 7]], [[7, 6], [13, 1]], [[12, 1], [11, 2]], [[13, 2], [5, 7]], [[11, 3], [7, 7]], [[9, 5], [12, 2]], [[13, 3], [10, 5]], [[9, 6], [11, 5]], [[8, 7], [12, 3]], [[11, 5], [9, 7]], [[13, 4], [10, 6]], [[6, 7], [11, 6]], [[10, 7], [12, 5]], [[12, 5], [13, 5]], [[11, 7], [13, 6]], [[12, 7], [6, 7]], [[13, 7], [12, 7]]], "tiles": [0, 0, 0, 26, 23, 2, 12, 6, 4, 8, 1, 19, 24, 20, 0, 13, 16, 2, 14, 8, 13, 24, 22, 20, 14, 16, 18, 27, 26, 18, 11, 13, 9, 28, 13, 28, 5, 5, 16, 18, 20, 15, 16, 23, 7, 18, 17, 14, 8, 6, 4, 3, 12, 21, 1, 23, 12, 25, 22, 24, 11, 15, 5, 27, 3, 19, 7, 26, 19, 11, 25, 9, 8, 15, 14, 10, 7, 9, 24, 9, 23, 28, 4, 19, 10, 7, 17, 1, 20, 15, 10, 27, 12, 28, 11, 3, 21, 6, 17, 17, 22, 27, 5, 22, 3, 21, 1, 26, 4, 6, 10, 21]}, "automatic": false}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6967-76cf-a1db-c4c54c6b6bef', '2027-01-01 08:19:48.198+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"lianliankan": {"shape": {"kinds": 28, "width": 14, "height": 8, "gravity": false, "border_paths": true}, "hint_limit": null, "idle_limit": null, "shuffle_limit": null}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "off", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"fischer": {"initial": 7200000, "increment": 500}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}]}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6967-76cf-a1db-c4c54c6b6bef', '2027-01-01 08:19:48.217+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6967-76cf-a1db-c4c54c6b6bef', '2027-01-01 08:19:48.217+00', 3, NULL, NULL, 1, '{"fact": {"dealt": {"layout": {"order": [[[9, 0], [4, 0]], [[13, 5], [13, 1]], [[11, 7], [4, 7]], [[8, 0], [1, 0]], [[0, 3], [0, 0]], [[1, 3], [0, 7]], [[12, 1], [13, 2]], [[2, 3], [2, 0]], [[1, 2], [2, 4]], [[1, 4], [1, 1]], [[9, 1], [0, 1]], [[10, 1], [7, 0]], [[0, 4], [3, 0]], [[13, 4], [12, 2]], [[0, 6], [11, 6]], [[4, 6], [7, 7]], [[13, 6], [11, 2]], [[7, 1], [10, 0]], [[13, 7], [9, 7]], [[0, 2], [12, 0]], [[2, 5], [2, 2]], [[6, 1], [7, 2]], [[8, 7], [5, 7]], [[2, 7], [8, 6]], [[3, 2], [2, 6]], [[3, 5], [4, 2]], [[4, 5], [0, 5]], [[2, 1], [10, 7]], [[4, 1], [4, 3]], [[9, 6], [6, 7]], [[9, 5], [1, 7]], [[12, 7], [12, 5]], [[9, 4], [1, 6]], [[10, 5], [7, 6]], [[7, 3], [12, 3]], [[8, 5], [10, 4]], [[5, 2], [3, 7]], [[6, 2], [5, 0]], [[3, 3], [5, 5]], [[11, 0], [10, 2]], [[7, 4], [3, 1]], [[8, 4], [10, 6]], [[6, 0], [4, 4]], [[5, 3], [3, 4]], [[9, 3], [5, 6]], [[12, 4], [11, 1]], [[11, 4], [9, 2]], [[7, 5], [6, 6]], [[6, 4], [5, 1]], [[12, 6], [13, 3]], [[11, 3], [6, 3]], [[8, 2], [13, 0]], [[11, 5], [8, 1]], [[10, 3], [6, 5]], [[8, 3], [1, 5]], [[3, 6], [5, 4]]], "tiles": [10, 23, 9, 6, 24, 4, 27, 13, 23, 24, 7, 14, 10, 15, 26, 16, 11, 23, 13, 15, 17, 7, 12, 26, 13, 14, 21, 22, 10, 27, 1, 22, 3, 16, 4, 17, 15, 8, 14, 5, 21, 21, 10, 24, 9, 28, 13, 20, 19, 2, 18, 12, 7, 19, 2, 25, 6, 16, 27, 20, 27, 6, 15, 23, 28, 11, 8, 8, 14, 21, 4, 18, 1, 3, 4, 28, 7, 25, 8, 5, 17, 12, 18, 22, 19, 11, 22, 6, 26, 12, 25, 17, 9, 3, 28, 19, 25, 5, 24, 5, 9, 16, 1, 2, 3, 26, 2, 20, 11, 1, 18, 20]}}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798788217}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798788217}], "to_act": [1, 2]}');
INSERT INTO public.events VALUES ('01a2d055-6967-76cf-a1db-c4c54c6b6bef', '2027-01-01 08:19:48.237+00', 4, NULL, 2, 1, '{"fact": {"matched": {"pair": [[9, 0], [4, 0]], "path": [[9, 0], [9, -1], [4, -1], [4, 0]], "combo": 1, "points": 19}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798788217}, {"reserve": {"main": 7200480, "periods": 0}, "deadline": 1798798788717}], "to_act": [1, 2]}');
INSERT INTO public.events VALUES ('01a2d055-68d0-75a0-91bb-79d3920f5796', '2027-01-01 08:19:48.048+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"lianliankan": {"shape": {"kinds": 2, "width": 4, "height": 2, "gravity": false, "border_paths": true}, "hint_limit": null, "idle_limit": null, "shuffle_limit": null}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-68d0-75a0-91bb-79d3920f5796', '2027-01-01 08:19:48.048+00', 2, NULL, NULL, 1, '{"fact": {"dealt": {"layout": {"order": [[[2, 0], [0, 0]], [[1, 1], [3, 1]], [[3, 0], [0, 1]], [[1, 0], [2, 1]]], "tiles": [2, 1, 2, 1, 1, 2, 1, 2]}}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-68d0-75a0-91bb-79d3920f5796', '2027-01-01 08:19:48.069+00', 3, NULL, 1, 1, '{"fact": {"matched": {"pair": [[2, 0], [0, 0]], "path": [[2, 0], [2, -1], [0, -1], [0, 0]], "combo": 1, "points": 19}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-68d0-75a0-91bb-79d3920f5796', '2027-01-01 08:19:48.086+00', 4, NULL, 1, 1, '{"fact": {"matched": {"pair": [[1, 1], [3, 1]], "path": [[1, 1], [1, 2], [3, 2], [3, 1]], "combo": 2, "points": 24}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-68d0-75a0-91bb-79d3920f5796', '2027-01-01 08:19:48.102+00', 5, NULL, 1, 1, '{"fact": {"matched": {"pair": [[3, 0], [0, 1]], "path": [[3, 0], [3, -1], [0, -1], [0, 1]], "combo": 3, "points": 29}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-68d0-75a0-91bb-79d3920f5796', '2027-01-01 08:19:48.117+00', 6, NULL, 1, 1, '{"fact": {"matched": {"pair": [[1, 0], [2, 1]], "path": [[1, 0], [1, 1], [2, 1]], "combo": 4, "points": 34}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-68d0-75a0-91bb-79d3920f5796', '2027-01-01 08:19:48.117+00', 7, NULL, NULL, 1, '{"fact": {"finished": {"result": {"ending": "cleared", "margin": null, "winner": 1, "winner_color": null}}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6925-7716-9a29-dd084a365d88', '2027-01-01 08:19:48.132+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"lianliankan": {"shape": {"kinds": 28, "width": 14, "height": 8, "gravity": true, "border_paths": false}, "hint_limit": 9, "idle_limit": 7200000, "shuffle_limit": 2}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "solo", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6925-7716-9a29-dd084a365d88', '2027-01-01 08:19:48.132+00', 2, NULL, NULL, 1, '{"fact": {"dealt": {"layout": {"order": [[[1, 2], [0, 2]], [[0, 1], [2, 0]], [[1, 1], [2, 1]], [[3, 0], [2, 2]], [[3, 2], [1, 2]], [[4, 0], [3, 2]], [[4, 2], [1, 3]], [[0, 3], [0, 2]], [[4, 2], [1, 4]], [[1, 5], [0, 4]], [[5, 2], [2, 3]], [[5, 1], [3, 3]], [[5, 2], [1, 6]], [[3, 4], [6, 1]], [[4, 3], [3, 5]], [[5, 3], [0, 5]], [[5, 4], [2, 4]], [[4, 4], [3, 6]], [[5, 5], [1, 7]], [[2, 5], [6, 2]], [[6, 4], [2, 7]], [[4, 6], [3, 7]], [[4, 7], [2, 7]], [[7, 0], [6, 4]], [[0, 6], [7, 2]], [[7, 2], [4, 7]], [[8, 0], [8, 2]], [[6, 5], [0, 7]], [[6, 5], [9, 1]], [[5, 6], [8, 2]], [[9, 1], [6, 6]], [[10, 1], [7, 6]], [[5, 7], [7, 4]], [[9, 2], [8, 3]], [[11, 0], [6, 7]], [[10, 1], [12, 0]], [[9, 3], [7, 5]], [[7, 7], [8, 5]], [[8, 6], [7, 7]], [[8, 7], [13, 0]], [[12, 1], [8, 7]], [[13, 1], [9, 4]], [[13, 2], [11, 1]], [[9, 7], [10, 2]], [[11, 2], [10, 4]], [[9, 6], [12, 2]], [[10, 5], [10, 4]], [[12, 3], [9, 7]], [[12, 4], [11, 3]], [[13, 3], [11, 4]], [[10, 6], [13, 4]], [[11, 5], [13, 5]], [[11, 6], [12, 5]], [[12, 6], [10, 7]], [[12, 7], [13, 6]], [[11, 7], [13, 7]]], "tiles": [25, 12, 25, 16, 28, 4, 17, 26, 10, 1, 22, 23, 22, 13, 11, 8, 12, 28, 11, 12, 4, 8, 22, 17, 18, 13, 10, 24, 2, 2, 16, 8, 28, 1, 7, 21, 10, 6, 18, 21, 24, 13, 11, 28, 1, 4, 20, 27, 26, 5, 6, 9, 3, 17, 19, 15, 26, 11, 6, 4, 9, 6, 14, 9, 10, 24, 21, 15, 17, 20, 27, 26, 7, 20, 8, 7, 5, 23, 14, 24, 3, 15, 19, 15, 21, 12, 3, 9, 27, 22, 1, 18, 23, 19, 20, 19, 25, 16, 5, 7, 14, 27, 3, 5, 23, 14, 13, 18, 25, 2, 16, 2]}}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6925-7716-9a29-dd084a365d88', '2027-01-01 08:19:48.143+00', 3, NULL, 1, 1, '{"fact": {"hinted": {}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6925-7716-9a29-dd084a365d88', '2027-01-01 08:19:48.153+00', 4, NULL, 1, 1, '{"fact": {"matched": {"pair": [[1, 2], [0, 2]], "path": [[1, 2], [0, 2]], "combo": 1, "points": 19}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6998-74f6-98c3-b9dd712931be', '2027-01-01 08:19:48.26+00', 3, NULL, 1, 1, '{"fact": {"matched": {"pair": [[2, 7], [6, 7]], "path": [[2, 7], [2, 8], [6, 8], [6, 7]], "combo": 1, "points": 19}}, "clocks": [{"reserve": {"main": 7200488, "periods": 0}, "deadline": 1798798788748}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798788248}], "to_act": [1, 2]}');
INSERT INTO public.events VALUES ('01a2d055-69b2-733b-9dc0-fcee2598a8a2', '2027-01-01 08:19:48.273+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "27287b69-e057-4565-a67f-20b495fc9e26"}]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-69b2-733b-9dc0-fcee2598a8a2', '2027-01-01 08:19:48.303+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "27287b69-e057-4565-a67f-20b495fc9e26"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-69b2-733b-9dc0-fcee2598a8a2', '2027-01-01 08:19:48.314+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-6998-74f6-98c3-b9dd712931be', '2027-01-01 08:19:48.248+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"lianliankan": {"shape": {"kinds": 28, "width": 14, "height": 8, "gravity": false, "border_paths": true}, "hint_limit": null, "idle_limit": null, "shuffle_limit": null}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "off", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "engine", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"fischer": {"initial": 7200000, "increment": 500}}}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"engine": {"level": 1, "think": 10000}}]}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6998-74f6-98c3-b9dd712931be', '2027-01-01 08:19:48.248+00', 2, NULL, NULL, 1, '{"fact": {"dealt": {"layout": {"order": [[[2, 7], [6, 7]], [[2, 0], [0, 0]], [[3, 0], [11, 0]], [[13, 4], [13, 0]], [[3, 1], [4, 0]], [[10, 0], [8, 0]], [[11, 1], [13, 1]], [[1, 7], [11, 7]], [[0, 7], [4, 7]], [[0, 4], [0, 2]], [[7, 0], [2, 1]], [[1, 0], [6, 0]], [[13, 2], [13, 5]], [[1, 1], [2, 2]], [[6, 1], [9, 0]], [[8, 7], [10, 7]], [[10, 1], [5, 0]], [[8, 6], [12, 7]], [[1, 4], [1, 2]], [[4, 1], [12, 0]], [[0, 5], [2, 4]], [[9, 1], [11, 2]], [[9, 7], [4, 6]], [[12, 2], [12, 5]], [[6, 6], [3, 7]], [[7, 6], [6, 5]], [[9, 2], [7, 1]], [[1, 5], [0, 1]], [[12, 4], [12, 1]], [[6, 4], [12, 6]], [[3, 2], [12, 3]], [[13, 6], [11, 6]], [[2, 5], [1, 3]], [[10, 6], [0, 6]], [[5, 4], [7, 5]], [[0, 3], [10, 2]], [[8, 5], [7, 7]], [[8, 4], [1, 6]], [[11, 4], [8, 1]], [[13, 3], [10, 3]], [[13, 7], [8, 3]], [[7, 4], [5, 5]], [[5, 3], [9, 5]], [[6, 3], [4, 4]], [[9, 3], [9, 6]], [[5, 1], [11, 3]], [[8, 2], [3, 4]], [[2, 3], [11, 5]], [[5, 6], [3, 6]], [[4, 2], [9, 4]], [[10, 4], [7, 2]], [[5, 7], [2, 6]], [[4, 5], [3, 3]], [[7, 3], [3, 5]], [[10, 5], [5, 2]], [[4, 3], [6, 2]]], "tiles": [16, 27, 16, 3, 1, 16, 27, 20, 10, 28, 10, 3, 21, 9, 4, 6, 20, 1, 21, 13, 28, 2, 26, 23, 16, 15, 24, 15, 25, 26, 6, 8, 17, 12, 17, 18, 11, 2, 21, 23, 5, 28, 21, 6, 14, 12, 17, 13, 18, 3, 7, 2, 19, 13, 8, 19, 25, 26, 10, 11, 18, 1, 4, 27, 22, 17, 18, 26, 24, 9, 10, 4, 6, 3, 12, 27, 5, 1, 7, 13, 12, 14, 5, 28, 14, 22, 19, 24, 15, 24, 9, 5, 8, 2, 14, 20, 4, 20, 23, 22, 11, 9, 23, 19, 11, 7, 25, 15, 25, 22, 8, 7]}}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798788248}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798788248}], "to_act": [1, 2]}');
INSERT INTO public.events VALUES ('01a2d055-6b4a-7691-8b20-148c71302a48', '2027-01-01 08:19:48.724+00', 2, NULL, 1, 1, '{"fact": {"finished": {"result": {"ending": "resignation", "margin": null, "winner": 2, "winner_color": "white"}}}, "clocks": [{"reserve": {"main": 7199956, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6c95-76df-a9ac-e13a20a34648', '2027-01-01 08:19:49.009+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 13, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "off", "rated": false, "public": true, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"fischer": {"initial": 7200000, "increment": 1000}}}, "players": [{"person": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}], "arrangement": {"is_binding": true, "is_matched": false, "rematch_of": null, "start_time": null, "tournament": {"id": "01a2d055-6c6a-74f1-a823-aaef45ff15b8", "round": 1, "sponsor": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, "is_adaptive": false, "no_show_limit": null}}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798789009}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6e81-7188-aa1b-0206f9733524', '2027-01-01 08:19:49.504+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "30319ff0-3cc7-473a-ac56-62bebb821f92", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "30319ff0-3cc7-473a-ac56-62bebb821f92"}, {"person": "33b0cb68-28ff-4eec-986c-c6d3ee253d26"}], "arrangement": {"is_binding": true, "is_matched": false, "rematch_of": null, "start_time": null, "tournament": null, "is_adaptive": false, "no_show_limit": null}}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6e81-7188-aa1b-0206f9733524', '2027-01-01 08:19:49.536+00', 2, NULL, 2, 1, '{"fact": {"finished": {"result": {"ending": "resignation", "margin": null, "winner": 1, "winner_color": "black"}}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-69e9-7217-906a-f35be3ab86a0', '2027-01-01 08:19:48.328+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "a1c57501-120f-4a6d-840b-58a02c071eb1"}]}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-69e9-7217-906a-f35be3ab86a0', '2027-01-01 08:19:48.354+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "a1c57501-120f-4a6d-840b-58a02c071eb1"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-69e9-7217-906a-f35be3ab86a0', '2027-01-01 08:19:48.373+00', 3, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-69b2-733b-9dc0-fcee2598a8a2', '2027-01-01 08:19:48.401+00', 4, NULL, 2, 1, '{"fact": {"finished": {"result": {"ending": "aborted", "margin": null, "winner": null, "winner_color": null}}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6a5d-731e-a074-32ca8869018d', '2027-01-01 08:19:48.444+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 15, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "30319ff0-3cc7-473a-ac56-62bebb821f92", "pairing": "engine", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "30319ff0-3cc7-473a-ac56-62bebb821f92"}, {"engine": {"level": 1, "think": 10000}}]}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6a5d-731e-a074-32ca8869018d', '2027-01-01 08:19:48.454+00', 2, NULL, 1, 1, '{"fact": {"moved": {"color": "black", "point": [7, 7], "captures": []}}, "to_act": [2]}');
INSERT INTO public.events VALUES ('01a2d055-6a5d-731e-a074-32ca8869018d', '2027-01-01 08:19:48.454+00', 3, 2, 2, 1, '{"fact": {"moved": {"color": "white", "point": [7, 8], "captures": []}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6a7f-7789-927f-b53915cca4d8', '2027-01-01 08:19:48.472+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 13, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": ["open", {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}], "arrangement": {"is_binding": false, "is_matched": true, "rematch_of": null, "start_time": null, "tournament": null, "is_adaptive": false, "no_show_limit": null}}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6a7f-7789-927f-b53915cca4d8', '2027-01-01 08:19:48.492+00', 2, NULL, 1, 1, '{"fact": {"joined": {"user": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6a7f-7789-927f-b53915cca4d8', '2027-01-01 08:19:48.509+00', 3, NULL, 1, 1, '{"fact": {"finished": {"result": {"ending": "resignation", "margin": null, "winner": 2, "winner_color": "white"}}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6ab9-7440-9f7f-93168712175e', '2027-01-01 08:19:48.531+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 13, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "any", "rated": false, "public": false, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": null}, "players": [{"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, {"challenged": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}], "arrangement": {"is_binding": false, "is_matched": false, "rematch_of": "01a2d055-6a7f-7789-927f-b53915cca4d8", "start_time": null, "tournament": null, "is_adaptive": false, "no_show_limit": null}}}, "to_act": []}');
INSERT INTO public.events VALUES ('01a2d055-6ab9-7440-9f7f-93168712175e', '2027-01-01 08:19:48.559+00', 2, NULL, 2, 1, '{"fact": {"joined": {"user": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}}, "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6b4a-7691-8b20-148c71302a48', '2027-01-01 08:19:48.68+00', 1, NULL, NULL, 1, '{"fact": {"created": {"start": {"moves": [], "rules": {"gomoku": {"size": 13, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "setup": {"black": [], "white": [], "to_move": "black"}}, "terms": {"undo": "off", "rated": false, "public": true, "creator": "8c4ac834-c84d-4378-bab8-952dd5a9d61d", "pairing": "challenge", "patience": {"join": 86400000, "absence": 604800000, "scoring": 600000}, "record_date": null, "time_control": {"fischer": {"initial": 7200000, "increment": 1000}}}, "players": [{"person": "f342dfe5-28e2-44f9-a2b7-257a584bc4d4"}, {"person": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}], "arrangement": {"is_binding": true, "is_matched": false, "rematch_of": null, "start_time": null, "tournament": {"id": "01a2d055-6b18-7184-91c9-f0f3ed29e133", "round": 1, "sponsor": "8c4ac834-c84d-4378-bab8-952dd5a9d61d"}, "is_adaptive": false, "no_show_limit": null}}}, "clocks": [{"reserve": {"main": 7200000, "periods": 0}, "deadline": 1798798788680}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": [1]}');
INSERT INTO public.events VALUES ('01a2d055-6c95-76df-a9ac-e13a20a34648', '2027-01-01 08:19:49.044+00', 2, NULL, 1, 1, '{"fact": {"finished": {"result": {"ending": "resignation", "margin": null, "winner": 2, "winner_color": "white"}}}, "clocks": [{"reserve": {"main": 7199965, "periods": 0}, "deadline": null}, {"reserve": {"main": 7200000, "periods": 0}, "deadline": null}], "to_act": []}');
INSERT INTO public.feeds VALUES ('66811f00-b5a9-4be4-aba0-d29e1af3b1fb', 4, '2027-01-01 08:19:49.539219+00');
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-4bf5-7553-a2fd-f897e1efbc48', 3, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 9, '{1}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:40.66+00', '2027-01-01 08:19:40.959+00', NULL, '2027-01-01 10:21:10.803+00', '2027-01-01 10:21:10.66+00', NULL, NULL, 0, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d04010180bab703b0ea010300000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d010001e4b8b7030301a6a4a48cda68f1b8b703030000beb4aa85da68040100000000beb4aa85da68040100000000090808e8afaa85da68beb4aa85da6800020f000200000000000801010301070700000180bab7030301020301060801000180bab7030301010301060a000001e6b9b70303010203010706010001dab9b70303010103010709000001bab9b70303010203010808010001bbb9b703030101030105090000018fb9b7030301020301070801000199b9b70303', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 152, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-4aac-74b8-9869-41129e7c5c7c', 2, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 9, '{1}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:40.332+00', '2027-01-01 08:19:40.642+00', NULL, '2027-01-01 10:19:44.515+00', '2027-01-01 10:19:40.332+00', NULL, NULL, 0, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d04010080bab703e80700000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d010001a1d8b703000186e0998cda68e9d7b703000000c4afaa85da68040100000000c4afaa85da68040100000000090808d8aaaa85da68c4afaa85da6800020f000100000000000801010301070700000180bab7030001020301080801000180bab70300010103010908000001d4c1b70300010203010906010001bec1b7030001010301070900000198c9b7030001020301070a010001fac8b70300010103010806000001dfd0b70300010203010608010001add0b70300', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 150, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-5d65-7616-8f0c-30c256967e7c', 14, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'finished', false, false, NULL, '{}', 3, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:45.124+00', '2027-01-01 08:19:45.141+00', '2027-01-01 08:19:45.141+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'gomoku-renju-15', false, 1, 'foul', 2, 'white', NULL, NULL, NULL, 150, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-4923-71b3-8d11-c3d93886244d', 1, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 9, '{1}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:39.938+00', '2027-01-01 08:19:40.314+00', NULL, NULL, NULL, NULL, NULL, 0, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000000b4aaaa85da68040100000000b4aaaa85da68040100000000090808c4a4aa85da68b4aaaa85da6800020f0000000000000008010103010707000000010203010607010000010103010608000000010203010808010000010103010806000000010203010905010000010103010709000000010203010509010000', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 125, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-4d36-76d6-aa73-d6d40ed411a5', 4, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 9, '{1}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:40.981+00', '2027-01-01 08:19:41.295+00', NULL, '2027-01-01 10:19:41.295+00', '2027-01-01 10:19:40.981+00', NULL, NULL, 0, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d04010280bab70300000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000180bab7030001dead998cda6880bab703000000deb9aa85da68040100000000deb9aa85da68040100000000090808eab4aa85da68deb9aa85da6800020f000300000000000801010301070700000180bab7030001020301060801000180bab7030001010301030600000180bab7030001020301080701000180bab7030001010301050800000180bab7030001020301060901000180bab7030001010301050600000180bab7030001020301050701000180bab70300', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 148, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-56d0-753c-9f61-8644682ce443', 13, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'finished', false, false, NULL, '{}', 11, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:43.436+00', '2027-01-01 08:19:43.574+00', '2027-01-01 08:19:43.574+00', NULL, NULL, NULL, NULL, 0, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040001000180b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d02010101010000000000acddaa85da68050100000000acddaa85da680401000000000b090998dbaa85da68acddaa85da6800000f000000000000000901010301070700000001020301000e01000001010301080700000001020301000d01000001010301090700000001020301000c010000010103010a07000000010203010106010000010103010b07000000', 'gomoku-freestyle-15', false, 9, 'five', 1, 'black', NULL, NULL, NULL, 212, true, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6091-72f4-a9a2-c874f8ba4b1a', 28, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 3, '{1}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,NULL}', '2027-01-01 08:19:45.936+00', '2027-01-01 08:19:45.994+00', NULL, NULL, NULL, NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 120, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-60dd-767a-8194-f8be735ac039', 29, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'active', false, true, NULL, '{}', 10, '{1,2}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:46.012+00', '2027-01-01 08:19:46.177+00', NULL, '2027-01-01 08:29:46.177+00', '2027-01-01 08:29:46.177+00', NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 161, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-61a5-7010-9a17-a60dd36b0eee', 30, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'active', false, true, NULL, '{}', 11, '{2}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:46.207+00', '2027-01-01 08:19:46.415+00', NULL, '2027-01-01 10:21:16.377+00', '2027-01-01 10:21:16.377+00', NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 161, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-510e-7278-8772-bce224f44716', 7, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 10, '{1}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:41.966+00', '2027-01-01 08:19:42.256+00', NULL, '2027-01-01 10:21:12.122+00', '2027-01-01 10:21:11.966+00', NULL, NULL, 0, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d04010180bab703b0ea010300000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d010001fab8b7030301f4b8a48cda68e4b8b703030000e0c8aa85da68040100000000e0c8aa85da680401000000000a08069cc4aa85da68e0c8aa85da6800020f000600000000000801010301070700000180bab70303010103010806010001f4b9b70303010103010909000001ccb9b7030301020701010180bab70303010203010808010001d8b9b7030301010704020709080701a4b9b70303010203010709000001b7b9b7030301020301070601000189b9b70303', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 152, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-4fce-76db-b078-b3c8834e2646', 6, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 9, '{2}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:41.644+00', '2027-01-01 08:19:41.95+00', NULL, '2027-01-01 10:19:44.829+00', '2027-01-01 10:19:41.644+00', NULL, NULL, 0, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d04010080bab703e80700000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d010001cfdfb7030000bfd0b7030001fae4998cda6800fcc3aa85da68050100000000fcc3aa85da6803010000000009080798bfaa85da68fcc3aa85da6800020f000500000000000801010301070700000180bab70300010103010608010001d3c1b7030001010301040500000192c9b7030001020701010180bab70300010203010807010001bec1b70300010103010808000001ced0b70300010203010606010001f8c8b703000101030105060000018fd8b70300', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 150, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-4e84-74ee-8ea9-8faaa052272f', 5, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 9, '{1}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:41.314+00', '2027-01-01 08:19:41.621+00', NULL, NULL, NULL, NULL, NULL, 0, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000000eabeaa85da68050100000000eabeaa85da6803010000000009080784baaa85da68eabeaa85da6800020f0004000000000008010103010707000000010103010708010000010103010a07000000010207010000010103010809010000010203010607000000010103010807010000010203010609000000', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 125, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-563d-71e6-9661-50221452d135', 11, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 5, '{2}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:43.292+00', '2027-01-01 08:19:43.344+00', NULL, NULL, NULL, NULL, NULL, 0, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000000e0d9aa85da68030100000000e0d9aa85da68010100000000050403f8d8aa85da68e0d9aa85da6800010f00050000000000040101030107070000000101030107060100000101030109050000000102070200', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 125, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-5240-76a8-93c9-468eda9ba81d', 8, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 10, '{2}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:42.271+00', '2027-01-01 08:19:42.578+00', NULL, '2027-01-01 10:19:42.578+00', '2027-01-01 10:19:42.271+00', NULL, NULL, 0, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d04010280bab70300000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000180bab703000080bab7030001e4c1998cda6800e4cdaa85da68050100000000e4cdaa85da680301000000000a0805fec8aa85da68e4cdaa85da6800020f000700000000000801010301070700000180bab7030001010301060801000180bab7030001010301050500000180bab7030001010703050180bab7030001020701010180bab7030001020301060601000180bab703000101070405070506070406060504080180bab7030001020301060500000180bab70300', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 148, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-5681-7771-b4b9-365c2e839114', 12, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{"room": "天元"}', 6, '{1}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,NULL}', '2027-01-01 08:19:43.36+00', '2027-01-01 08:19:43.414+00', NULL, NULL, NULL, NULL, NULL, 0, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d000000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0101904e01000000ecdaaa85da68030101000000ecdaaa85da6802010000000006050480daaa85da68ecdaaa85da6800030f0000000000000002010103010707000000010203010606010000', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 111, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-5da6-712b-9bbd-81e6eea64470', 15, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 2, '{2}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:45.189+00', '2027-01-01 08:19:45.208+00', NULL, NULL, NULL, NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 135, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-54d4-729e-8a94-38d4ce462e05', 10, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 9, '{2}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:42.931+00', '2027-01-01 08:19:43.269+00', NULL, '2027-01-01 10:19:47.094+00', '2027-01-01 10:19:42.931+00', NULL, NULL, 0, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d04010080bab703e80700000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d010001fdd7b7030000f1d7b7030001ac889a8cda6800cad8aa85da68040100000000cad8aa85da68040100000000090804a6d3aa85da68cad8aa85da6800020f000900000000000801010301070700000180bab7030001020701000180bab70300010103010608010001d2c1b70300010207010001bec1b70300010203010505000001ffc8b703000101070100018bc9b70300010203010808010001b1d0b70300010107010101c3d0b70300', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 150, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-5381-7184-8472-0436d90cda4c', 9, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 9, '{2}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:42.593+00', '2027-01-01 08:19:42.911+00', NULL, NULL, NULL, NULL, NULL, 0, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000000fed2aa85da68060100000000fed2aa85da6802010000000009080482ceaa85da68fed2aa85da6800020f0008000000000008010103010707000000010103010708010000010103010906000000010207010000010103010608010000010107030300010207010100010107040309080606050800', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 125, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-5dd8-7286-99de-852fd16e021c', 16, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'finished', false, false, NULL, '{}', 7, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:45.236+00', '2027-01-01 08:19:45.304+00', '2027-01-01 08:19:45.304+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'gomoku-renju-15', false, 5, 'passes', NULL, NULL, NULL, NULL, NULL, 170, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-5e37-76f6-a8fc-3b5b38968cd3', 17, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'finished', false, true, NULL, '{}', 5, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:45.325+00', '2027-01-01 08:19:45.431+00', '2027-01-01 08:19:45.431+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'gomoku-freestyle-15', true, 2, 'resignation', 1, 'black', NULL, '{1500,1500}', '{162.31089390629768,-162.31089390629768}', 178, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-627c-767e-aa84-3305c01a135a', 31, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'active', false, true, NULL, '{}', 11, '{2}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:46.427+00', '2027-01-01 08:19:46.591+00', NULL, '2027-01-01 08:29:46.575+00', '2027-01-01 08:29:46.575+00', NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 161, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-5fb9-77e7-8e23-a13d892db1d5', 21, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'active', false, true, NULL, '{}', 7, '{1}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:45.72+00', '2027-01-01 08:19:45.786+00', NULL, '2027-01-08 08:19:45.778+00', '2027-01-02 08:19:45.72+00', NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 131, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-5eba-700a-82d1-a36d26b05768', 18, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'finished', false, true, NULL, '{}', 9, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:45.46+00', '2027-01-01 08:19:45.535+00', '2027-01-01 08:19:45.535+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'gomoku-freestyle-15', false, 4, 'agreement', NULL, NULL, NULL, NULL, NULL, 153, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-5f0d-758b-8231-016273ea13a2', 19, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'active', false, true, NULL, '{}', 8, '{1}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:45.548+00', '2027-01-01 08:19:45.619+00', NULL, '2027-01-08 08:19:45.598+00', '2027-01-02 08:19:45.548+00', NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 131, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-602e-70e4-b89d-b78429f0badb', 23, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'finished', false, true, NULL, '{}', 3, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:45.837+00', '2027-01-01 08:19:45.865+00', '2027-01-01 08:19:45.865+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'gomoku-freestyle-15', false, 0, 'aborted', NULL, NULL, NULL, NULL, NULL, 129, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6055-7368-a272-021cf0eb7a00', 24, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'finished', false, false, NULL, '{}', 2, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:45.876+00', '2027-01-01 08:19:45.886+00', '2027-01-01 08:19:45.886+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'gomoku-freestyle-15', false, 0, 'declined', NULL, NULL, NULL, NULL, NULL, 129, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-606b-76c4-8773-3b2ced82a07a', 25, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'waiting', false, false, NULL, '{}', 1, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:45.898+00', '2027-01-01 08:19:45.898+00', NULL, '2027-01-02 08:19:45.898+00', '2027-01-02 08:19:45.898+00', NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 125, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-5f61-718c-b9e2-c81580280909', 20, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'active', false, true, NULL, '{}', 8, '{1}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:45.627+00', '2027-01-01 08:19:45.706+00', NULL, '2027-01-08 08:19:45.685+00', '2027-01-02 08:19:45.627+00', NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 131, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6078-7497-996c-e6630db957d9', 26, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'waiting', false, false, 'rtj4xyxa6ut4tjzq', '{}', 1, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,NULL}', '2027-01-01 08:19:45.912+00', '2027-01-01 08:19:45.912+00', NULL, '2027-01-02 08:19:45.912+00', '2027-01-02 08:19:45.912+00', NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 108, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6083-767e-b153-8d7e01a7231c', 27, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'waiting', true, false, NULL, '{}', 1, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,NULL}', '2027-01-01 08:19:45.922+00', '2027-01-01 08:19:45.922+00', NULL, '2027-01-02 08:19:45.922+00', '2027-01-02 08:19:45.922+00', NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 117, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-63f1-7021-9bca-0d4a38ce69f5', 34, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'finished', false, false, NULL, '{}', 6, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,NULL}', '2027-01-01 08:19:46.801+00', '2027-01-01 08:19:46.912+00', '2027-01-01 08:19:46.912+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'go-area-7', false, 4, 'resignation', 2, 'white', NULL, NULL, NULL, 172, true, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-632d-71f5-a215-89e68383798d', 32, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'finished', false, true, NULL, '{}', 13, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:46.604+00', '2027-01-01 08:19:46.772+00', '2027-01-01 08:19:46.772+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'go-territory-7', false, 7, 'score', 2, 'white', 5.5, NULL, NULL, 287, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-63e1-7472-ae4c-4bcea16543dd', 33, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 1, '{1}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:46.784+00', '2027-01-01 08:19:46.784+00', NULL, NULL, NULL, NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 144, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-600a-7211-ad5d-1d5d44be0104', 22, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'finished', false, true, NULL, '{}', 3, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:45.801+00', '2027-01-01 08:19:46.902+00', '2027-01-01 08:19:46.902+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'gomoku-freestyle-15', false, 0, 'timeout', 2, 'white', NULL, NULL, NULL, 141, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6967-76cf-a1db-c4c54c6b6bef', 39, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'active', false, true, NULL, '{}', 4, '{1,2}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:48.198+00', '2027-01-01 08:19:48.237+00', NULL, '2027-01-01 10:19:48.217+00', '2027-01-01 10:19:48.217+00', NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 501, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-68b2-779c-8299-65bceac06a5e', 35, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'finished', false, false, NULL, '{}', 4, '{}', '{NULL,NULL}', '2027-01-01 08:19:48.017+00', '2027-01-01 08:19:48.017+00', '2027-01-01 08:19:48.017+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'go-area-9', false, 2, 'score', 1, 'black', 2, NULL, NULL, 148, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-68c1-7397-b41b-5e32d94a23d9', 36, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'finished', false, false, NULL, '{}', 4, '{}', '{NULL,NULL}', '2027-01-01 08:19:48.032+00', '2027-01-01 08:19:48.032+00', '2027-01-01 08:19:48.032+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'gomoku-freestyle-15', false, 2, NULL, NULL, NULL, NULL, NULL, NULL, 111, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6ab9-7440-9f7f-93168712175e', 45, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'active', false, true, NULL, '{}', 2, '{1}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,f342dfe5-28e2-44f9-a2b7-257a584bc4d4}', '2027-01-01 08:19:48.531+00', '2027-01-01 08:19:48.559+00', NULL, '2027-01-08 08:19:48.559+00', '2027-01-02 08:19:48.531+00', NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 152, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6a7f-7789-927f-b53915cca4d8', 44, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'finished', false, true, NULL, '{}', 3, '{}', '{f342dfe5-28e2-44f9-a2b7-257a584bc4d4,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:48.472+00', '2027-01-01 08:19:48.509+00', '2027-01-01 08:19:48.509+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'gomoku-freestyle-13', false, 0, 'resignation', 2, 'white', NULL, NULL, NULL, 141, false, false, true);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-68d0-75a0-91bb-79d3920f5796', 37, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'finished', false, false, NULL, '{}', 7, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:48.048+00', '2027-01-01 08:19:48.117+00', '2027-01-01 08:19:48.117+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'lianliankan-still-4x2', false, 4, 'cleared', 1, NULL, NULL, NULL, NULL, 237, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6b4a-7691-8b20-148c71302a48', 46, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'finished', false, true, NULL, '{}', 2, '{}', '{f342dfe5-28e2-44f9-a2b7-257a584bc4d4,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:48.68+00', '2027-01-01 08:19:48.724+00', '2027-01-01 08:19:48.724+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'gomoku-freestyle-13', false, 0, 'resignation', 2, 'white', NULL, NULL, NULL, 195, true, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6925-7716-9a29-dd084a365d88', 38, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 7, '{1}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:48.132+00', '2027-01-01 08:19:48.19+00', NULL, '2027-01-01 10:19:48.178+00', '2027-01-01 10:19:48.132+00', NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 476, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-69e9-7217-906a-f35be3ab86a0', 42, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'a1c57501-120f-4a6d-840b-58a02c071eb1', 'active', false, true, NULL, '{}', 3, '{2}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,a1c57501-120f-4a6d-840b-58a02c071eb1}', '2027-01-01 08:19:48.328+00', '2027-01-01 08:19:48.373+00', NULL, '2027-01-08 08:19:48.373+00', '2027-01-02 08:19:48.328+00', NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 125, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-69b2-733b-9dc0-fcee2598a8a2', 41, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', '27287b69-e057-4565-a67f-20b495fc9e26', 'finished', false, true, NULL, '{}', 4, '{}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,27287b69-e057-4565-a67f-20b495fc9e26}', '2027-01-01 08:19:48.273+00', '2027-01-01 08:19:48.401+00', '2027-01-01 08:19:48.401+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'gomoku-freestyle-15', false, 1, 'aborted', NULL, NULL, NULL, NULL, NULL, 138, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6a5d-731e-a074-32ca8869018d', 43, '66811f00-b5a9-4be4-aba0-d29e1af3b1fb', '30319ff0-3cc7-473a-ac56-62bebb821f92', NULL, 'active', false, false, NULL, '{}', 3, '{1}', '{30319ff0-3cc7-473a-ac56-62bebb821f92,NULL}', '2027-01-01 08:19:48.444+00', '2027-01-01 08:19:48.454+00', NULL, NULL, NULL, NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 111, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6998-74f6-98c3-b9dd712931be', 40, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', NULL, 'active', false, false, NULL, '{}', 3, '{1,2}', '{8c4ac834-c84d-4378-bab8-952dd5a9d61d,NULL}', '2027-01-01 08:19:48.248+00', '2027-01-01 08:19:48.26+00', NULL, '2027-01-01 10:19:48.248+00', '2027-01-01 08:19:54.998+00', NULL, NULL, 0, 0, '\x', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 487, false, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6c95-76df-a9ac-e13a20a34648', 47, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'finished', false, true, NULL, '{}', 2, '{}', '{f342dfe5-28e2-44f9-a2b7-257a584bc4d4,8c4ac834-c84d-4378-bab8-952dd5a9d61d}', '2027-01-01 08:19:49.009+00', '2027-01-01 08:19:49.044+00', '2027-01-01 08:19:49.044+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'gomoku-freestyle-13', false, 0, 'resignation', 2, 'white', NULL, NULL, NULL, 195, true, false, false);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6e81-7188-aa1b-0206f9733524', 48, '66811f00-b5a9-4be4-aba0-d29e1af3b1fb', '30319ff0-3cc7-473a-ac56-62bebb821f92', '33b0cb68-28ff-4eec-986c-c6d3ee253d26', 'finished', false, true, NULL, '{}', 2, '{}', '{30319ff0-3cc7-473a-ac56-62bebb821f92,33b0cb68-28ff-4eec-986c-c6d3ee253d26}', '2027-01-01 08:19:49.504+00', '2027-01-01 08:19:49.536+00', '2027-01-01 08:19:49.536+00', NULL, NULL, NULL, NULL, 0, 0, '\x', 'gomoku-freestyle-15', false, 0, 'resignation', 1, 'black', NULL, NULL, NULL, 141, false, false, false);
INSERT INTO public.jobs VALUES ('expire_keys', '00000000-0000-0000-0000-000000000000', NULL, '0', '2027-01-01 09:19:39.143974+00', NULL, false, 0);
INSERT INTO public.jobs VALUES ('fill_results_1', '00000000-0000-0000-0000-000000000000', NULL, 'null', '2027-01-01 08:19:59.152619+00', NULL, false, 0);
INSERT INTO public.jobs VALUES ('tidy_feeds', '00000000-0000-0000-0000-000000000000', NULL, 'null', '2027-01-01 08:19:54.167157+00', NULL, false, 0);
INSERT INTO public.jobs VALUES ('adopt_reviews', '00000000-0000-0000-0000-000000000000', NULL, 'null', '2027-01-01 08:19:59.229512+00', NULL, false, 0);
INSERT INTO public.next_games VALUES ('01a2d055-6a7f-7789-927f-b53915cca4d8', '01a2d055-6ab9-7440-9f7f-93168712175e');
INSERT INTO public.pairings VALUES ('01a2d055-6b18-7184-91c9-f0f3ed29e133', 1, 1, '{2,1}', '{loss,win}', '01a2d055-6b4a-7691-8b20-148c71302a48', 46);
INSERT INTO public.pairings VALUES ('01a2d055-6c6a-74f1-a823-aaef45ff15b8', 1, 1, '{2,1}', '{loss,win}', '01a2d055-6c95-76df-a9ac-e13a20a34648', 47);
INSERT INTO public.pulse VALUES (true, '2027-01-01 08:19:51.991876+00', '2027-01-01 08:19:51.991876+00', NULL);
INSERT INTO public.ratings VALUES ('8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'gomoku-freestyle-15', '00000000-0000-0000-0000-000000000000', 1662.3108939062977, 290.3189637179804, 0.05999967537233814, 1);
INSERT INTO public.ratings VALUES ('f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'gomoku-freestyle-15', '00000000-0000-0000-0000-000000000000', 1337.6891060937023, 290.3189637179804, 0.05999967537233814, 1);
INSERT INTO public.realms OVERRIDING SYSTEM VALUE VALUES ('00000000-0000-0000-0000-000000000000', 1, NULL, NULL, NULL, NULL, '2027-01-01 08:19:38.326465+00');
INSERT INTO public.realms OVERRIDING SYSTEM VALUE VALUES ('66811f00-b5a9-4be4-aba0-d29e1af3b1fb', 2, 'Chat bot', '\x94f5bc842d6e35bfd818405385a8a115bb4290e9371c715e36dc38d0ccd4800c', NULL, NULL, '2027-01-01 08:19:39.852538+00');
INSERT INTO public.records VALUES ('8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'gomoku-freestyle-15', 'rated', 1, 0, 0, '2027-01-01 08:19:45.430141+00');
INSERT INTO public.records VALUES ('f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'gomoku-freestyle-15', 'rated', 0, 1, 0, '2027-01-01 08:19:45.430141+00');
INSERT INTO public.records VALUES ('8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'go-territory-7', 'unrated', 0, 1, 0, '2027-01-01 08:19:46.774296+00');
INSERT INTO public.records VALUES ('f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'go-territory-7', 'unrated', 1, 0, 0, '2027-01-01 08:19:46.774296+00');
INSERT INTO public.records VALUES ('8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'gomoku-freestyle-15', 'unrated', 0, 1, 1, '2027-01-01 08:19:46.903195+00');
INSERT INTO public.records VALUES ('f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'gomoku-freestyle-15', 'unrated', 1, 0, 1, '2027-01-01 08:19:46.903195+00');
INSERT INTO public.records VALUES ('8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'go-area-7', 'engine', 0, 1, 0, '2027-01-01 08:19:46.913956+00');
INSERT INTO public.records VALUES ('8c4ac834-c84d-4378-bab8-952dd5a9d61d', 'gomoku-freestyle-13', 'unrated', 3, 0, 0, '2027-01-01 08:19:49.045756+00');
INSERT INTO public.records VALUES ('f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 'gomoku-freestyle-13', 'unrated', 0, 3, 0, '2027-01-01 08:19:49.045756+00');
INSERT INTO public.records VALUES ('30319ff0-3cc7-473a-ac56-62bebb821f92', 'gomoku-freestyle-15', 'unrated', 1, 0, 0, '2027-01-01 08:19:49.537985+00');
INSERT INTO public.records VALUES ('33b0cb68-28ff-4eec-986c-c6d3ee253d26', 'gomoku-freestyle-15', 'unrated', 0, 1, 0, '2027-01-01 08:19:49.537985+00');
INSERT INTO public.reviews VALUES ('01a2d055-56d0-753c-9f61-8644682ce443', 'done', '[{"color": "black", "played": [7, 7], "best_line": [[8, 2], [7, 4], [9, 4], [8, 5], [9, 6], [9, 3], [10, 5], [8, 7], [8, 6], [11, 6], [9, 8], [9, 5], [7, 5], [9, 7], [6, 6], [5, 6]], "best_chance": 0.7192006, "played_wins": false, "best_wins_in": null, "played_chance": 0.8665855, "runner_up_chance": 0.70499533}, {"color": "white", "played": [0, 14], "best_line": [[8, 6], [8, 5], [7, 5], [6, 4], [6, 7], [7, 4], [6, 3], [9, 4], [8, 4], [9, 3], [9, 5], [7, 3], [8, 2], [10, 3], [11, 2], [9, 2]], "best_chance": 0.12614858, "played_wins": false, "best_wins_in": null, "played_chance": 0.0006945133, "runner_up_chance": 0.1256039}, {"color": "black", "played": [8, 7], "best_line": [[8, 6], [9, 7], [7, 6], [6, 6], [7, 8], [7, 9], [6, 7], [5, 8], [9, 5], [10, 4], [8, 9], [5, 6], [8, 7]], "best_chance": 0.99946827, "played_wins": false, "best_wins_in": null, "played_chance": 0.9993832, "runner_up_chance": 0.99928457}, {"color": "white", "played": [0, 13], "best_line": [[9, 7], [7, 6], [6, 5], [8, 6], [8, 8], [6, 8], [9, 5], [5, 9], [4, 10], [7, 9], [7, 5], [8, 5], [9, 6], [9, 4], [6, 7], [10, 3], [11, 2], [5, 7], [4, 6], [8, 10], [9, 11], [6, 9]], "best_chance": 0.0007743978, "played_wins": false, "best_wins_in": null, "played_chance": 0.0, "runner_up_chance": 0.0003816976}, {"color": "black", "played": [9, 7], "best_line": [[7, 8], [7, 6], [9, 6], [10, 5], [6, 7], [9, 7], [6, 9], [5, 10], [6, 8], [6, 6], [5, 8], [8, 8], [4, 7], [5, 7], [3, 6], [2, 5], [7, 10]], "best_chance": 1.0, "played_wins": true, "best_wins_in": 17, "played_chance": 1.0, "runner_up_chance": 1.0}, {"color": "white", "played": [0, 12], "best_line": [[10, 7], [8, 8], [12, 9], [8, 6], [8, 5], [6, 8], [9, 6], [11, 8], [9, 5], [7, 9], [6, 3], [7, 4], [6, 10], [5, 7], [6, 7], [4, 6], [3, 5], [8, 10]], "best_chance": 0.0, "played_wins": false, "best_wins_in": null, "played_chance": 0.0, "runner_up_chance": 0.0}, {"color": "black", "played": [10, 7], "best_line": [[6, 7], [5, 7], [10, 7]], "best_chance": 1.0, "played_wins": true, "best_wins_in": 3, "played_chance": 1.0, "runner_up_chance": null}, {"color": "white", "played": [1, 6], "best_line": [[0, 10], [6, 7]], "best_chance": 0.0, "played_wins": false, "best_wins_in": null, "played_chance": 0.0, "runner_up_chance": null}, {"color": "black", "played": [11, 7], "best_line": [[6, 7]], "best_chance": 1.0, "played_wins": true, "best_wins_in": 1, "played_chance": 1.0, "runner_up_chance": null}]', 0, '2027-01-01 09:19:43.609479+00');
INSERT INTO public.reviews VALUES ('01a2d055-63f1-7021-9bca-0d4a38ce69f5', 'done', '[{"go": {"nodes": 400, "best_lead": 2.346218, "played_lead": 2.346218}, "color": "black", "played": [3, 3], "best_line": [[3, 3], [3, 2], [2, 2], [4, 3], [4, 2], [3, 4], [3, 1], [2, 3], [3, 2], [2, 4], [4, 4]], "best_chance": 0.6224756, "played_wins": false, "best_wins_in": null, "played_chance": 0.6224756, "runner_up_chance": 0.47295237}, {"go": {"nodes": 400, "best_lead": -2.3109004, "played_lead": -2.1465409}, "color": "white", "played": [2, 3], "best_line": [[3, 4], [2, 4], [4, 3], [4, 4], [3, 5], [4, 2], [5, 3], [2, 3], [5, 2], [4, 5]], "best_chance": 0.37790024, "played_wins": false, "best_wins_in": null, "played_chance": 0.38454998, "runner_up_chance": 0.3700782}, {"go": {"nodes": 400, "best_lead": 2.1465409, "played_lead": 1.7156862}, "color": "black", "played": [2, 4], "best_line": [[2, 2], [3, 4], [2, 4], [1, 3], [4, 4], [3, 5], [4, 3], [1, 2], [2, 5]], "best_chance": 0.61545, "played_wins": false, "best_wins_in": null, "played_chance": 0.6252074, "runner_up_chance": 0.616403}, {"go": {"nodes": 400, "best_lead": -1.7156862, "played_lead": -3.7949178}, "color": "white", "played": [2, 2], "best_line": [[3, 2], [2, 2], [4, 3], [3, 4], [2, 1], [1, 3], [4, 2], [4, 4], [5, 4]], "best_chance": 0.37479258, "played_wins": false, "best_wins_in": null, "played_chance": 0.29883128, "runner_up_chance": 0.35843873}]', 0, '2027-01-01 09:19:46.936391+00');
INSERT INTO public.sessions VALUES ('63e3d684-73c9-40a4-a028-1276df0332fa', '1bfabcef-6d5b-4182-8e4c-e85dd250431f', '\x8945ec33f995a0d839cf2d8a665ac6a4eceeb57c4b763d1c94ad1c6968469fe3', NULL, NULL, '2027-01-01 08:19:39.553512+00', '2999-01-01 00:00:00+00');
INSERT INTO public.sessions VALUES ('6deec542-947c-4ab5-8a50-0f7912eff642', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', '\xf122b4dc20b93efa70249f6208a38f4dd52e3b6acfdda609442a206831864211', NULL, NULL, '2027-01-01 08:19:39.609562+00', '2999-01-01 00:00:00+00');
INSERT INTO public.sessions VALUES ('f1e4002d-a173-4f38-920e-eaee433ebc0f', 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', '\xd1571faad7a9b7fb1677a2cae34854c0fda4c6a948b7c794fa2e2ade59a3226d', NULL, NULL, '2027-01-01 08:19:39.669844+00', '2999-01-01 00:00:00+00');
INSERT INTO public.sessions VALUES ('eea9d6be-086c-4825-8ce8-4286021f217f', 'a1c57501-120f-4a6d-840b-58a02c071eb1', '\x0926fd228941e33326b71c07e1392036e34db32674a35a84ccd2652cabf05a19', NULL, NULL, '2027-01-01 08:19:39.819163+00', '2999-01-01 00:00:00+00');
INSERT INTO public.sessions VALUES ('8fc0b42d-78a8-4f8c-b681-30c49a68cfbd', '30319ff0-3cc7-473a-ac56-62bebb821f92', '\xb25bc8140d19e3d1b3d3305e4049985a7c3da9978b2d592e4a1d96f2e046b933', NULL, NULL, '2027-01-01 08:19:39.876307+00', '2999-01-01 00:00:00+00');
INSERT INTO public.sessions VALUES ('985f8971-84db-468b-9eba-24cd8c3ea5fc', '33b0cb68-28ff-4eec-986c-c6d3ee253d26', '\x5e47d777188cb1c9f858e8d1146ba5330fc45b0f636ac6f665bf06392d2156db', NULL, NULL, '2027-01-01 08:19:49.519979+00', '2999-01-01 00:00:00+00');
INSERT INTO public.shared_links VALUES ('01a2d055-6a7f-7789-927f-b53915cca4d8', 'Oq74w4ocrIPTbDXHhG7UcKg-Yx8UNDVIeNh1cH1FH8Q');
INSERT INTO public.signing_keys OVERRIDING SYSTEM VALUE VALUES (1, '-----BEGIN PRIVATE KEY-----
MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgPUzrcWih9rgBav5n
83x1CmGPzYRCL+hR0pUIE73ldlKhRANCAASt/6cgtE1RTEP/EFGpDx2+f5HcMpla
Mg61eMb2gNpp/yypb2Es33NOW9xqLT7jzKOT7bcwXKb9hbpTP/TFi5L6
-----END PRIVATE KEY-----
', NULL);
INSERT INTO public.snapshots VALUES ('01a2d055-4923-71b3-8d11-c3d93886244d', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000000c4a4aa85da68000000000000c4a4aa85da68000000000000010000c4a4aa85da68c4a4aa85da6800020f0000000000000000', '\x00020f00000fe1010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-4aac-74b8-9869-41129e7c5c7c', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d04010080bab703e80700000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000180bab7030001d89e998cda6880bab703000000d8aaaa85da68000000000000d8aaaa85da68000000000000010000d8aaaa85da68d8aaaa85da6800020f0001000000000000', '\x00020f00010fe1010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003000001000100010100000102010200');
INSERT INTO public.snapshots VALUES ('01a2d055-4bf5-7553-a2fd-f897e1efbc48', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d04010180bab703b0ea010300000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000180bab703030188a2a48cda6880bab703030000e8afaa85da68000000000000e8afaa85da68000000000000010000e8afaa85da68e8afaa85da6800020f0002000000000000', '\x00020f00020fe10100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000030000010001000000000202010200');
INSERT INTO public.snapshots VALUES ('01a2d055-4d36-76d6-aa73-d6d40ed411a5', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d04010280bab70300000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000180bab7030001eaa8998cda6880bab703000000eab4aa85da68000000000000eab4aa85da68000000000000010000eab4aa85da68eab4aa85da6800020f0003000000000000', '\x00020f00030fe10100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000030000010001000000000203010200');
INSERT INTO public.snapshots VALUES ('01a2d055-4e84-74ee-8ea9-8faaa052272f', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d0100000084baaa85da6800000000000084baaa85da6800000000000001000084baaa85da6884baaa85da6800020f0004000000000000', '\x00020f00040fe1010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000004000000000000000000010100010200');
INSERT INTO public.snapshots VALUES ('01a2d055-4fce-76db-b078-b3c8834e2646', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d04010080bab703e80700000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000180bab703000198b3998cda6880bab70300000098bfaa85da6800000000000098bfaa85da6800000000000001000098bfaa85da6898bfaa85da6800020f0005000000000000', '\x00020f00050fe101000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000400000000000000000001010100010200');
INSERT INTO public.snapshots VALUES ('01a2d055-510e-7278-8772-bce224f44716', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d04010180bab703b0ea010300000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000180bab7030301bcb6a48cda6880bab7030300009cc4aa85da680000000000009cc4aa85da680000000000000100009cc4aa85da689cc4aa85da6800020f0006000000000000', '\x00020f00060fe101000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000700000100000001010000010201010001000000030104010200');
INSERT INTO public.snapshots VALUES ('01a2d055-5240-76a8-93c9-468eda9ba81d', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d04010280bab70300000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000180bab7030001febc998cda6880bab703000000fec8aa85da68000000000000fec8aa85da68000000000000010000fec8aa85da68fec8aa85da6800020f0007000000000000', '\x00020f00070fe101000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000800000100000001010000010200021401010001000000030104010200');
INSERT INTO public.snapshots VALUES ('01a2d055-5381-7184-8472-0436d90cda4c', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d0100000082ceaa85da6800000000000082ceaa85da6800000000000001000082ceaa85da6882ceaa85da6800020f0008000000000000', '\x00020f00080fe101000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000900000100000001010000010201010001000001020800010000030104010200');
INSERT INTO public.snapshots VALUES ('01a2d055-54d4-729e-8a94-38d4ce462e05', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d04010080bab703e80700000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000180bab7030001a6c7998cda6880bab703000000a6d3aa85da68000000000000a6d3aa85da68000000000000010000a6d3aa85da68a6d3aa85da6800020f0009000000000000', '\x00020f00090fe101000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a00000100010100010001010001000000010201010001000103000101010a00000104010100010200');
INSERT INTO public.snapshots VALUES ('01a2d055-563d-71e6-9661-50221452d135', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000000f8d8aa85da68000000000000f8d8aa85da68000000000000010000f8d8aa85da68f8d8aa85da6800010f0005000000000000', '\x00010f00050fe101000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000400000000000000000001010100010200');
INSERT INTO public.snapshots VALUES ('01a2d055-5681-7771-b4b9-365c2e839114', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d000000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0101904e0100000080daaa85da6800000000000080daaa85da6800000000000001000080daaa85da6880daaa85da6800030f0000000000000000', '\x00030f00000fe1010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-56d0-753c-9f61-8644682ce443', 11, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040001000180b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d02010101010000000000acddaa85da68050100000000acddaa85da680401000000000b090998dbaa85da68acddaa85da6800000f000000000000000901010301070700000001020301000e01000001010301080700000001020301000d01000001010301090700000001020301000c010000010103010a07000000010203010106010000010103010b07000000', '\x00000f00000fe101000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000101000000000000000000000000000000000000000001000100010001000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010100000000000000000000000000000101000000000000000000000000000001010000000000000000000000000000010901070701000e01080701000d01090701000c010a07010106010b07090000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-5d65-7616-8f0c-30c256967e7c', 3, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d02010102010101000000eaf5aa85da68010100000000eaf5aa85da68000000000000030101c8f5aa85da68eaf5aa85da6800020f010004060708070708070601000e00000001010103010707000000', '\x00020f01000fe1010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000001000100010000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010100000000000000000000000000000101010707060000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-5da6-712b-9bbd-81e6eea64470', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000000caf6aa85da68000000000000caf6aa85da68000000000000010000caf6aa85da68caf6aa85da6800020f020004060708070708070601000e00000000', '\x00020f02000fe10100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000010000010000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010100000000000000000000000000000000050000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-68b2-779c-8299-65bceac06a5e', 4, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d050002000080b899298088b2a002c0cf24010431383436040106e7a780e7ad960401014f020101010100070100000000000000400000e2a2ab85da68010100000000e2a2ab85da68010100000000040202e2a2ab85da68e2a2ab85da68010900000000000000001e400000000000000002010103010404000000010203010202010000', '\x010900000000000000001e40000009510000000000000000000000000000000000000000010100000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000201040401020200000094eadea585988ad52e020081f09e8398d89cc1b201000000000000000000000000000000000000000000000000');
INSERT INTO public.snapshots VALUES ('01a2d055-68c1-7397-b41b-5e32d94a23d9', 4, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d050002000080b899298088b2a002c0cf2400040004000200000080a3ab85da6801010000000080a3ab85da6801010000000004020280a3ab85da6880a3ab85da6800000f0000000000000002010103010707000000010203010808010000', '\x00000f00000fe10100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000001010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002010707010808020000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-68d0-75a0-91bb-79d3920f5796', 7, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d020101010008000000aaa4ab85da68040100000000a0a3ab85da68000000000000070404a0a3ab85da68aaa4ab85da6802040202000100000000000000010500020802010201010201020402000000010103010300000101000201000101040200000004020002ff00ff0000130100010104010103010401010102030203011802000101040300000104030003ff00ff00011d03000101040100020103010001010201220400', '\x020402020001010104020200010800000000000000006a040802010201010201020402000000010103010300000101000201');
INSERT INTO public.snapshots VALUES ('01a2d055-6925-7716-9a29-dd084a365d88', 2, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000000c8a4ab85da68000000000000c8a4ab85da68000000000000020000c8a4ab85da68c8a4ab85da68020e081c01000180bab70301090102000000000101000270190c19101c04111a0a011617160d0b080c1c0b0c04081611120d0a18020210081c0107150a061215180d0b1c0104141b1a0506090311130f1a0b060409060e090a18150f11141b1a0714080705170e18030f130f150c03091b16011217131413191005070e1b0305170e0d121902100238010200020001020001010201030002020302010204000302040201030003000204020104010500040502020305010303050201060304060104030305050300050504020404040306050501070205060206040207040603070407020707000604000607020702040708000802060500070605090105060802090106060a01070605070704090208030b0006070a010c0009030705070708050806070708070d000c0108070d0109040d020b0109070a020b020a0409060c020a050a040c0309070c040b030d030b040a060d040b050d050b060c050c060a070c070d060b070d0700', '\x020e081c010001010e081c010070190c19101c04111a0a011617160d0b080c1c0b0c04081611120d0a18020210081c0107150a061215180d0b1c0104141b1a0506090311130f1a0b060409060e090a18150f11141b1a0714080705170e18030f130f150c03091b16011217131413191005070e1b0305170e0d1219021002000070190c19101c04111a0a011617160d0b080c1c0b0c04081611120d0a18020210081c0107150a061215180d0b1c0104141b1a0506090311130f1a0b060409060e090a18150f11141b1a0714080705170e18030f130f150c03091b16011217131413191005070e1b0305170e0d121902100238010200020001020001010201030002020302010204000302040201030003000204020104010500040502020305010303050201060304060104030305050300050504020404040306050501070205060206040207040603070407020707000604000607020702040708000802060500070605090105060802090106060a01070605070704090208030b0006070a010c0009030705070708050806070708070d000c0108070d0109040d020b0109070a020b020a0409060c020a050a040c0309070c040b030d030b040a060d040b050d050b060c050c060a070c070d060b070d07');
INSERT INTO public.snapshots VALUES ('01a2d055-69e9-7217-906a-f35be3ab86a0', 2, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d010000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0010a1c57501120f4a6d840b58a02c071eb10100000084a8ab85da6800000000000084a8ab85da68000000000000020000d0a7ab85da6884a8ab85da6800000f0000000000000000', '\x00000f00000fe1010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-69b2-733b-9dc0-fcee2598a8a2', 4, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d010000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d001027287b69e0574565a67f20b495fc9e26020100000b000000b4a7ab85da68010100000000b4a7ab85da68000000000000040101e2a6ab85da68e2a8ab85da6800000f0000000000000001010103010707000000', '\x00000f00000fe101000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000101010707010000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-6a5d-731e-a074-32ca8869018d', 1, 1, '\x1030319ff03cc7473aac5662bebb821f92000000000080b899298088b2a002c0cf2400001030319ff03cc7473aac5662bebb821f920101904e01000000b8a9ab85da68000000000000b8a9ab85da68000000000000010000b8a9ab85da68b8a9ab85da6800000f0000000000000000', '\x00000f00000fe1010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-6b4a-7691-8b20-148c71302a48', 2, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d01010080bab703e80702000180b899298088b2a002c0cf24000010f342dfe528e244f9a2b7257a584bc4d400108c4ac834c84d4378bab8952dd5a9d61d020101020101050001d4b9b703000080bab70300000090adab85da6800000000000090adab85da6800000000000002000090adab85da68e8adab85da6800000d0000000000000000000100011001a2d0556b18718491c9f0f3ed29e13301108c4ac834c84d4378bab8952dd5a9d61d000000000000', '\x00000d00000da901000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-6a7f-7789-927f-b53915cca4d8', 3, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d010000000080b899298088b2a002c0cf24000010f342dfe528e244f9a2b7257a584bc4d400108c4ac834c84d4378bab8952dd5a9d61d0201010201010500000098aaab85da6800000000000098aaab85da68000000000000030000f0a9ab85da68baaaab85da6800000d000000000000000000000000000100000000', '\x00000d00000da901000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-6ab9-7440-9f7f-93168712175e', 2, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d010000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0010f342dfe528e244f9a2b7257a584bc4d4010000009eabab85da680000000000009eabab85da68000000000000020000e6aaab85da689eabab85da6800000d000000000000000000000000011001a2d0556a7f7789927fb53915cca4d80000000000', '\x00000d00000da901000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-5dd8-7286-99de-852fd16e021c', 7, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d0201000003000000b0f8aa85da68030100000000b0f8aa85da68020100000000070505a8f7aa85da68b0f8aa85da6800020f000000000000000501010301070700000001020301070601000001010301000e0000000102030001000001010300000000', '\x00020f00000fe101000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000101000000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000010501070701070601000e0000030000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-5e37-76f6-a8fc-3b5b38968cd3', 5, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d01010080bab703e80702010080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0010f342dfe528e244f9a2b7257a584bc4d4020101010100050001c5c1b7030000d9c1b7030000008efaaa85da680101000000008efaaa85da68010100000000050202daf8aa85da68aefaaa85da6800000f000000000000000201010301070700000180bab7030001020301070601000180bab70300', '\x00000f00000fe10100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010100000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002010707010706020000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-5eba-700a-82d1-a36d26b05768', 9, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d010000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0010f342dfe528e244f9a2b7257a584bc4d40201000004000000d6fbaa85da68010100000002d6fbaa85da68010100000000090204e8faaa85da68fefbaa85da6800000f000000000002010707010806000201010301060800000001020301000e010000', '\x00000f00000fe10100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000101000000000000000000000000000100000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001010000000000000000000000000000000401070701080601060801000e040000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-5f0d-758b-8231-016273ea13a2', 2, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d010000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0010f342dfe528e244f9a2b7257a584bc4d401000000c2fcaa85da68000000000000c2fcaa85da6800000000000002000298fcaa85da68c2fcaa85da6800000f0000000000020107070108060000', '\x00000f00000fe10100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000101000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002010707010806020000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-5f61-718c-b9e2-c81580280909', 2, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d010000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0010f342dfe528e244f9a2b7257a584bc4d401000000e2fdaa85da68000000000000e2fdaa85da68000000000000020002b6fdaa85da68e2fdaa85da6800000f0000000000020107070108060000', '\x00000f00000fe10100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000101000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002010707010806020000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-5fb9-77e7-8e23-a13d892db1d5', 2, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d010000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0010f342dfe528e244f9a2b7257a584bc4d401000000a8ffaa85da68000000000000a8ffaa85da68000000000000020002f0feaa85da68a8ffaa85da6800000f0000000000020107070108060000', '\x00000f00000fe10100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000101000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002010707010806020000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-600a-7211-ad5d-1d5d44be0104', 3, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d010102e80700000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0010f342dfe528e244f9a2b7257a584bc4d4020101020101060001000000e807000000b480ab85da68000000000000b480ab85da680000000000000300009280ab85da68ac91ab85da6800000f0000000000000000', '\x00000f00000fe1010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-602e-70e4-b89d-b78429f0badb', 3, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d010000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0010f342dfe528e244f9a2b7257a584bc4d4020100000b000000fc80ab85da68000000000000fc80ab85da68000000000000030000da80ab85da689281ab85da6800000f0000000000000000', '\x00000f00000fe1010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-6055-7368-a272-021cf0eb7a00', 2, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d010000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0210f342dfe528e244f9a2b7257a584bc4d4020100000c000000a881ab85da68000000000000a881ab85da68000000000000020000a881ab85da68bc81ab85da6800000f0000000000000000', '\x00000f00000fe1010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-606b-76c4-8773-3b2ced82a07a', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d010000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0210f342dfe528e244f9a2b7257a584bc4d400000000d481ab85da68000000000000d481ab85da68000000000000010000d481ab85da68d481ab85da6800000f0000000000000000', '\x00000f00000fe1010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-6078-7497-996c-e6630db957d9', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d020000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0300000000f081ab85da68000000000000f081ab85da68000000000000010000f081ab85da68f081ab85da6800000f0000000000000000', '\x00000f00000fe1010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-6083-767e-b153-8d7e01a7231c', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d030000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d03000000008482ab85da680000000000008482ab85da680000000000000100008482ab85da688482ab85da68010900000000000000001e400000000000000000', '\x010900000000000000001e400000095100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO public.snapshots VALUES ('01a2d055-627c-767e-aa84-3305c01a135a', 2, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d01010180bab703b0ea010300000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0010f342dfe528e244f9a2b7257a584bc4d401000180bab7030301bcfca48cda6880bab7030300009c8aab85da680000000000009c8aab85da68000000000000020000f689ab85da689c8aab85da68010701020000000000001a400001000000000000', '\x010701020000000000001a40000107310000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO public.snapshots VALUES ('01a2d055-632d-71f5-a215-89e68383798d', 13, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d01010180bab703b0ea010300000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0010f342dfe528e244f9a2b7257a584bc4d40201010201010701000000000000164001dab9b7030300e5b9b703030000ee8eab85da68040100000000ee8eab85da680301000000000d0707d88cab85da68a88fab85da68010701020000000000001a40000100000000000a01010301000500000180bab7030301020301000601000180bab703030101030101060001000601f7b9b70303010203010402010001f4b9b70303010103010204000001eeb9b7030301020300010001ecb9b7030301010300000001e5b9b70303000b000001010c01dab9b7030301020c01e5b9b70303', '\x010701020000000000001a4000010731000000000000000000000000000000000000010100000000000000000000000100000000000100000000000000000100000000000001070100050100060101060104020102040000010000daba8ccde39bdcc6df010700ccf8e6b08ea1d393259ce488b987b88dec66deeffbb0d1c4aecb289ab79eafd09480812edaba8ccde39bdcc6df01daba8ccde39bdcc6df010000000000000100000000000000000000000000000101000000010100000000');
INSERT INTO public.snapshots VALUES ('01a2d055-63e1-7472-ae4c-4bcea16543dd', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d040000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d00108c4ac834c84d4378bab8952dd5a9d61d01000000c08fab85da68000000000000c08fab85da68000000000000010000c08fab85da68c08fab85da6801090000000000000000e03f030000000100000000000000000000010000', '\x01090000000000000000e03f0300095100000000000000000000000000000000000000000100000000010000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000001000000008f97a0dfb393eae9890100000000000000000000000000000000000000000100000000');
INSERT INTO public.snapshots VALUES ('01a2d055-63f1-7021-9bca-0d4a38ce69f5', 6, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d000000000180b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0103904e02010102010105000000a691ab85da68020100000000a691ab85da68020100000000060404e28fab85da68c091ab85da68010700000000000000001e40000000000000000401010301030300000001020301020301000001010301020400000001020301020201000000000000000001000000', '\x010700000000000000001e400000073100000000000000000000000000000000010100000000000001010100000000000001000000000000000000000000000000000000000004010303010203010204010202000000bfca91e0b9d6f8a587010400f493e5c48feed0b59101eaddc3a49799b2f6ea01aad0d1c6a496eeb11b000000000000000000000000000000000000000000000000');
INSERT INTO public.snapshots VALUES ('01a2d055-6967-76cf-a1db-c4c54c6b6bef', 3, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d01010080bab703f40302000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0010f342dfe528e244f9a2b7257a584bc4d401000180bab7030001f2999a8cda6880bab7030001f2999a8cda6800f2a5ab85da68000000000000f2a5ab85da68000000000000030000cca5ab85da68f2a5ab85da68020e081c00010000000000000000010002700a17090618041b0d1718070e0a0f1a100b170d0f11070c1a0d0e15160a1b0116031004110f080e0515150a18091c0d141302120c0713021906101b141b060f171c0b08080e1504120103041c07190805110c1216130b16061a0c191109031c131905180509100102031a02140b01121438090004000d050d010b0704070800010000030000010300070c010d02020302000102020401040101090100010a010700000403000d040c0200060b06040607070d060b0207010a000d07090700020c000205020206010702080705070207080603020206030504020405000502010a070401040309060607090501070c070c05090401060a05070607030c0308050a040502030706020500030305050b000a020704030108040a060600040405030304090305060c040b010b04090207050606060405010c060d030b03060308020d000b0508010a030605080301050306050400', '\x020e081c000100020e081c0001700a17090618041b0d1718070e0a0f1a100b170d0f11070c1a0d0e15160a1b0116031004110f080e0515150a18091c0d141302120c0713021906101b141b060f171c0b08080e1504120103041c07190805110c1216130b16061a0c191109031c131905180509100102031a02140b0112140000700a17090618041b0d1718070e0a0f1a100b170d0f11070c1a0d0e15160a1b0116031004110f080e0515150a18091c0d141302120c0713021906101b141b060f171c0b08080e1504120103041c07190805110c1216130b16061a0c191109031c131905180509100102031a02140b01121438090004000d050d010b0704070800010000030000010300070c010d02020302000102020401040101090100010a010700000403000d040c0200060b06040607070d060b0207010a000d07090700020c000205020206010702080705070207080603020206030504020405000502010a070401040309060607090501070c070c05090401060a05070607030c0308050a040502030706020500030305050b000a020704030108040a060600040405030304090305060c040b010b04090207050606060405010c060d030b03060308020d000b0508010a03060508030105030605040e081c0001700a17090618041b0d1718070e0a0f1a100b170d0f11070c1a0d0e15160a1b0116031004110f080e0515150a18091c0d141302120c0713021906101b141b060f171c0b08080e1504120103041c07190805110c1216130b16061a0c191109031c131905180509100102031a02140b0112140000700a17090618041b0d1718070e0a0f1a100b170d0f11070c1a0d0e15160a1b0116031004110f080e0515150a18091c0d141302120c0713021906101b141b060f171c0b08080e1504120103041c07190805110c1216130b16061a0c191109031c131905180509100102031a02140b01121438090004000d050d010b0704070800010000030000010300070c010d02020302000102020401040101090100010a010700000403000d040c0200060b06040607070d060b0207010a000d07090700020c000205020206010702080705070207080603020206030504020405000502010a070401040309060607090501070c070c05090401060a05070607030c0308050a040502030706020500030305050b000a020704030108040a060600040405030304090305060c040b010b04090207050606060405010c060d030b03060308020d000b0508010a0306050803010503060504');
INSERT INTO public.snapshots VALUES ('01a2d055-6091-72f4-a9a2-c874f8ba4b1a', 1, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d000000000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0101904e01000000a082ab85da68000000000000a082ab85da68000000000000010000a082ab85da68a082ab85da6801090001000000000000e03f0200000001000000', '\x01090001000000000000e03f0200095100000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000100000000b3a3e6eea0d1bbea870100000000000000000000000000000000000000000100000000');
INSERT INTO public.snapshots VALUES ('01a2d055-60dd-767a-8194-f8be735ac039', 2, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d01010180bab703b0ea010300000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0010f342dfe528e244f9a2b7257a584bc4d401000180bab7030301f2f5a48cda6880bab703030000d283ab85da68000000000000d283ab85da68000000000000020000b883ab85da68d283ab85da68010701020000000000001a400001000000000000', '\x010701020000000000001a40000107310000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO public.snapshots VALUES ('01a2d055-61a5-7010-9a17-a60dd36b0eee', 2, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d01010180bab703b0ea010300000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0010f342dfe528e244f9a2b7257a584bc4d401000180bab703030192f9a48cda6880bab703030000f286ab85da68000000000000f286ab85da68000000000000020000be86ab85da68f286ab85da68010701020000000000001a400001000000000000', '\x010701020000000000001a40000107310000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO public.snapshots VALUES ('01a2d055-6998-74f6-98c3-b9dd712931be', 2, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d00010080bab703f40302000080b899298088b2a002c0cf240000108c4ac834c84d4378bab8952dd5a9d61d0101904e01000180bab7030001b09a9a8cda6880bab7030001b09a9a8cda6800b0a6ab85da68000000000000b0a6ab85da68000000000000020000b0a6ab85da68b0a6ab85da68020e081c0001000000000000000001000270101b100301101b140a1c0a03150904061401150d1c021a17100f180f191a0608110c11120b021517051c15060e0c110d12030702130d0813191a0a0b1201041b1611121a18090a0406030c1b0501070d0c0e051c0e1613180f18090508020e14041417160b0917130b07190f1916080738020706070200000003000b000d040d00030104000a0008000b010d0101070b07000704070004000207000201010006000d020d05010102020601090008070a070a01050008060c070104010204010c000005020409010b02090704060c020c05060603070706060509020701010500010c040c0106040c0603020c030d060b06020501030a0600060504070500030a0208050707080401060b0408010d030a030d0708030704050505030905060304040903090605010b030802030402030b0505060306040209040a0407020507020604050303070303050a0505020403060200', '\x020e081c000100020e081c000170101b100301101b140a1c0a03150904061401150d1c021a17100f180f191a0608110c11120b021517051c15060e0c110d12030702130d0813191a0a0b1201041b1611121a18090a0406030c1b0501070d0c0e051c0e1613180f18090508020e14041417160b0917130b07190f19160807000070101b100301101b140a1c0a03150904061401150d1c021a17100f180f191a0608110c11120b021517051c15060e0c110d12030702130d0813191a0a0b1201041b1611121a18090a0406030c1b0501070d0c0e051c0e1613180f18090508020e14041417160b0917130b07190f1916080738020706070200000003000b000d040d00030104000a0008000b010d0101070b07000704070004000207000201010006000d020d05010102020601090008070a070a01050008060c070104010204010c000005020409010b02090704060c020c05060603070706060509020701010500010c040c0106040c0603020c030d060b06020501030a0600060504070500030a0208050707080401060b0408010d030a030d0708030704050505030905060304040903090605010b030802030402030b0505060306040209040a0407020507020604050303070303050a050502040306020e081c000170101b100301101b140a1c0a03150904061401150d1c021a17100f180f191a0608110c11120b021517051c15060e0c110d12030702130d0813191a0a0b1201041b1611121a18090a0406030c1b0501070d0c0e051c0e1613180f18090508020e14041417160b0917130b07190f19160807000070101b100301101b140a1c0a03150904061401150d1c021a17100f180f191a0608110c11120b021517051c15060e0c110d12030702130d0813191a0a0b1201041b1611121a18090a0406030c1b0501070d0c0e051c0e1613180f18090508020e14041417160b0917130b07190f1916080738020706070200000003000b000d040d00030104000a0008000b010d0101070b07000704070004000207000201010006000d020d05010102020601090008070a070a01050008060c070104010204010c000005020409010b02090704060c020c05060603070706060509020701010500010c040c0106040c0603020c030d060b06020501030a0600060504070500030a0208050707080401060b0408010d030a030d0708030704050505030905060304040903090605010b030802030402030b0505060306040209040a0407020507020604050303070303050a05050204030602');
INSERT INTO public.snapshots VALUES ('01a2d055-6c95-76df-a9ac-e13a20a34648', 2, 1, '\x108c4ac834c84d4378bab8952dd5a9d61d01010080bab703e80702000180b899298088b2a002c0cf24000010f342dfe528e244f9a2b7257a584bc4d400108c4ac834c84d4378bab8952dd5a9d61d020101020101050001ddb9b703000080bab703000000a2b2ab85da68000000000000a2b2ab85da68000000000000020000a2b2ab85da68e8b2ab85da6800000d0000000000000000000100011001a2d0556c6a74f1a823aaef45ff15b801108c4ac834c84d4378bab8952dd5a9d61d000000000000', '\x00000d00000da901000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010200');
INSERT INTO public.snapshots VALUES ('01a2d055-6e81-7188-aa1b-0206f9733524', 2, 1, '\x1030319ff03cc7473aac5662bebb821f92010000000080b899298088b2a002c0cf2400001030319ff03cc7473aac5662bebb821f92001033b0cb6828ff4eec986cc6d3ee253d260201010101000500000080baab85da6800000000000080baab85da6800000000000002000080baab85da68c0baab85da6800000f000000000000000000010000000000000000', '\x00000f00000fe1010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010200');
INSERT INTO public.tengen_tables VALUES ('_sqlx_migrations');
INSERT INTO public.tengen_tables VALUES ('realms');
INSERT INTO public.tengen_tables VALUES ('users');
INSERT INTO public.tengen_tables VALUES ('sessions');
INSERT INTO public.tengen_tables VALUES ('sign_in_attempts');
INSERT INTO public.tengen_tables VALUES ('signing_keys');
INSERT INTO public.tengen_tables VALUES ('audit_events');
INSERT INTO public.tengen_tables VALUES ('games');
INSERT INTO public.tengen_tables VALUES ('events');
INSERT INTO public.tengen_tables VALUES ('requests');
INSERT INTO public.tengen_tables VALUES ('ratings');
INSERT INTO public.tengen_tables VALUES ('reviews');
INSERT INTO public.tengen_tables VALUES ('pulse');
INSERT INTO public.tengen_tables VALUES ('outages');
INSERT INTO public.tengen_tables VALUES ('tengen_tables');
INSERT INTO public.tengen_tables VALUES ('used_refresh_tokens');
INSERT INTO public.tengen_tables VALUES ('jobs');
INSERT INTO public.tengen_tables VALUES ('snapshots');
INSERT INTO public.tengen_tables VALUES ('records');
INSERT INTO public.tengen_tables VALUES ('blocks');
INSERT INTO public.tengen_tables VALUES ('shared_links');
INSERT INTO public.tengen_tables VALUES ('app_games');
INSERT INTO public.tengen_tables VALUES ('new_app_events');
INSERT INTO public.tengen_tables VALUES ('app_events');
INSERT INTO public.tengen_tables VALUES ('feeds');
INSERT INTO public.tengen_tables VALUES ('app_user_stamps');
INSERT INTO public.tengen_tables VALUES ('webhooks');
INSERT INTO public.tengen_tables VALUES ('deliveries');
INSERT INTO public.tengen_tables VALUES ('outside_reviews');
INSERT INTO public.tengen_tables VALUES ('seeks');
INSERT INTO public.tengen_tables VALUES ('next_games');
INSERT INTO public.tengen_tables VALUES ('tournaments');
INSERT INTO public.tengen_tables VALUES ('entrants');
INSERT INTO public.tengen_tables VALUES ('pairings');
INSERT INTO public.tengen_tables VALUES ('engine_results');
INSERT INTO public.tournaments OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6b18-7184-91c9-f0f3ed29e133', 1, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', '周末赛', '{"pause": 0, "rated": false, "rules": {"gomoku": {"size": 13, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "format": "round_robin", "time_control": {"fischer": {"initial": 7200000, "increment": 1000}}, "no_show_limit": null}', '{}', 'finished', false, 1, 1, 0, 5, 'u-zUBn9RyskxWeZQAQPCqoO4xGGtkMbUB0D9RxKaCRc', '2027-01-01 08:19:48.632+00', '2027-01-01 08:19:48.661+00', NULL, '2027-01-01 08:19:48.766+00');
INSERT INTO public.tournaments OVERRIDING SYSTEM VALUE VALUES ('01a2d055-6c6a-74f1-a823-aaef45ff15b8', 2, '00000000-0000-0000-0000-000000000000', '8c4ac834-c84d-4378-bab8-952dd5a9d61d', '周末赛', '{"pause": 0, "rated": false, "rules": {"gomoku": {"size": 13, "fouls": "reject", "opening": "free", "variant": "freestyle"}}, "format": "swiss", "time_control": {"fischer": {"initial": 7200000, "increment": 1000}}, "no_show_limit": null}', '{}', 'finished', false, 1, 1, 0, 5, 'VWAG1fQN-NFKFbHCUG-h1rlWYOozYP6AyRJu2zy5HPA', '2027-01-01 08:19:48.97+00', '2027-01-01 08:19:48.989+00', NULL, '2027-01-01 08:19:49.292+00');
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES ('1bfabcef-6d5b-4182-8e4c-e85dd250431f', 1, '00000000-0000-0000-0000-000000000000', 'admin', 'root', 'root', '$argon2id$v=19$m=19456,t=2,p=1$Zn+RaGR+ititR3hyZwhrfw$qAOdjaSmV2cFE0YpzejAnaq5G7NvN+otlJCVQr4AJ0M', NULL, NULL, '1bfabcef-6d5b-4182-8e4c-e85dd250431f', false, '2027-01-01 08:19:39.430798+00', NULL);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES ('8c4ac834-c84d-4378-bab8-952dd5a9d61d', 2, '00000000-0000-0000-0000-000000000000', 'user', 'ada', 'ada 棋手', '$argon2id$v=19$m=19456,t=2,p=1$RD7FvyCYL1fwsani8lfJRw$gkWGOlqkP9k8TRfXkwtSwq3ObehtkrxFFCVAOIRug8k', NULL, NULL, '8c4ac834-c84d-4378-bab8-952dd5a9d61d', false, '2027-01-01 08:19:39.609562+00', NULL);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES ('f342dfe5-28e2-44f9-a2b7-257a584bc4d4', 3, '00000000-0000-0000-0000-000000000000', 'user', 'bob', 'bob 棋手', '$argon2id$v=19$m=19456,t=2,p=1$IsCfkcQSoyAOkBe1dWmZPA$jgskkAPQhuuUVuafBuB8TBuO2SnvTbtJAh56D3Np+d8', NULL, NULL, 'f342dfe5-28e2-44f9-a2b7-257a584bc4d4', false, '2027-01-01 08:19:39.669844+00', NULL);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES ('a1c57501-120f-4a6d-840b-58a02c071eb1', 6, '00000000-0000-0000-0000-000000000000', 'guest', NULL, 'Guest 6250', NULL, NULL, NULL, '12ca17b4-9af2-2894-36f3-03e0166030a2', false, '2027-01-01 08:19:39.819163+00', NULL);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES ('30319ff0-3cc7-473a-ac56-62bebb821f92', 7, '66811f00-b5a9-4be4-aba0-d29e1af3b1fb', 'user', NULL, 'Player 2760', NULL, '', '42', '30319ff0-3cc7-473a-ac56-62bebb821f92', false, '2027-01-01 08:19:39.876307+00', NULL);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES ('334c477e-2970-401d-bd84-1c5b7724981a', 5, '00000000-0000-0000-0000-000000000000', 'user', 'barred', 'barred 棋手', '$argon2id$v=19$m=19456,t=2,p=1$mvqSTafFmnAlnGPfwskRdw$tGS+RilWLgAWTzo/13FuVRgTzh+BxjaCWCMuPzLBThA', NULL, NULL, '334c477e-2970-401d-bd84-1c5b7724981a', true, '2027-01-01 08:19:39.797624+00', NULL);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES ('27287b69-e057-4565-a67f-20b495fc9e26', 4, '00000000-0000-0000-0000-000000000000', 'user', NULL, '', NULL, NULL, NULL, '27287b69-e057-4565-a67f-20b495fc9e26', false, '2027-01-01 08:19:39.732016+00', '2027-01-01 08:19:48.383202+00');
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES ('33b0cb68-28ff-4eec-986c-c6d3ee253d26', 8, '66811f00-b5a9-4be4-aba0-d29e1af3b1fb', 'user', NULL, '小明', NULL, '', '43', '33b0cb68-28ff-4eec-986c-c6d3ee253d26', false, '2027-01-01 08:19:49.493795+00', NULL);
INSERT INTO public.webhooks OVERRIDING SYSTEM VALUE VALUES ('bee1119b-3a7f-46af-96cc-8e53813397f2', 1, '66811f00-b5a9-4be4-aba0-d29e1af3b1fb', 'https://hooks.invalid/', '{game.deleted}', '\x1bb3f058711e1e6305655fad85970c5c67159f55435f7bdf161a6c0098eba487', NULL, NULL, false, 4, '2027-01-01 08:19:49.567289+00');
SELECT pg_catalog.setval('public.audit_events_number_seq', 4, true);
SELECT pg_catalog.setval('public.blocks_number_seq', 1, true);
SELECT pg_catalog.setval('public.games_number_seq', 48, true);
SELECT pg_catalog.setval('public.new_app_events_id_seq', 4, true);
SELECT pg_catalog.setval('public.realms_number_seq', 2, true);
SELECT pg_catalog.setval('public.signing_keys_number_seq', 2, true);
SELECT pg_catalog.setval('public.tournaments_number_seq', 2, true);
SELECT pg_catalog.setval('public.users_number_seq', 9, true);
SELECT pg_catalog.setval('public.webhooks_number_seq', 1, true);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.app_events
    ADD CONSTRAINT app_events_pkey PRIMARY KEY (realm_id, number);
ALTER TABLE ONLY public.app_games
    ADD CONSTRAINT app_games_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.app_user_stamps
    ADD CONSTRAINT app_user_stamps_pkey PRIMARY KEY (realm_id);
ALTER TABLE ONLY public.audit_events
    ADD CONSTRAINT audit_events_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_pkey PRIMARY KEY (user_id, blocked_id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (webhook_id, event_number);
ALTER TABLE ONLY public.engine_results
    ADD CONSTRAINT engine_results_pkey PRIMARY KEY (user_id, pool);
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_pkey PRIMARY KEY (tournament_id, number);
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_user_id_tournament_id_key UNIQUE (user_id, tournament_id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (game_id, seq);
ALTER TABLE ONLY public.feeds
    ADD CONSTRAINT feeds_pkey PRIMARY KEY (realm_id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (kind, key);
ALTER TABLE ONLY public.new_app_events
    ADD CONSTRAINT new_app_events_pkey PRIMARY KEY (realm_id, id);
ALTER TABLE ONLY public.next_games
    ADD CONSTRAINT next_games_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.outages
    ADD CONSTRAINT outages_pkey PRIMARY KEY (end_time);
ALTER TABLE ONLY public.outside_reviews
    ADD CONSTRAINT outside_reviews_game_id_engine_key UNIQUE (game_id, engine);
ALTER TABLE ONLY public.outside_reviews
    ADD CONSTRAINT outside_reviews_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pairings
    ADD CONSTRAINT pairings_game_id_key UNIQUE (game_id);
ALTER TABLE ONLY public.pairings
    ADD CONSTRAINT pairings_pkey PRIMARY KEY (tournament_id, round, board);
ALTER TABLE ONLY public.pulse
    ADD CONSTRAINT pulse_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (user_id, pool);
ALTER TABLE ONLY public.realms
    ADD CONSTRAINT realms_key_hash_key UNIQUE (key_hash);
ALTER TABLE ONLY public.realms
    ADD CONSTRAINT realms_number_key UNIQUE (number);
ALTER TABLE ONLY public.realms
    ADD CONSTRAINT realms_old_key_hash_key UNIQUE (old_key_hash);
ALTER TABLE ONLY public.realms
    ADD CONSTRAINT realms_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (user_id, pool, kind);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (user_id, request_id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.seeks
    ADD CONSTRAINT seeks_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.shared_links
    ADD CONSTRAINT shared_links_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.shared_links
    ADD CONSTRAINT shared_links_token_key UNIQUE (token);
ALTER TABLE ONLY public.sign_in_attempts
    ADD CONSTRAINT sign_in_attempts_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.signing_keys
    ADD CONSTRAINT signing_keys_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.tengen_tables
    ADD CONSTRAINT tengen_tables_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_token_key UNIQUE (token);
ALTER TABLE ONLY public.used_refresh_tokens
    ADD CONSTRAINT used_refresh_tokens_pkey PRIMARY KEY (session_id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_number_key UNIQUE (number);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
CREATE INDEX app_games_by_label ON public.app_games USING gin (labels);
CREATE INDEX app_games_by_labeller ON public.app_games USING btree (labeller_id) WHERE (labeller_id IS NOT NULL);
CREATE INDEX app_games_by_realm ON public.app_games USING btree (realm_id, number);
CREATE INDEX app_games_deleted ON public.app_games USING btree (delete_time) WHERE (delete_time IS NOT NULL);
CREATE INDEX blocks_by_blocked ON public.blocks USING btree (blocked_id);
CREATE INDEX deliveries_due ON public.deliveries USING btree (webhook_id, due_time, event_number) WHERE (due_time IS NOT NULL);
CREATE INDEX games_by_creator ON public.games USING btree (creator_id, number);
CREATE INDEX games_by_finish ON public.games USING btree (finish_time) WHERE (finish_time IS NOT NULL);
CREATE UNIQUE INDEX games_by_invite_code ON public.games USING btree (invite_code) WHERE (invite_code IS NOT NULL);
CREATE INDEX games_by_opponent ON public.games USING btree (opponent_id, number) WHERE (opponent_id IS NOT NULL);
CREATE INDEX games_by_wake ON public.games USING btree (wake_time) WHERE (wake_time IS NOT NULL);
CREATE INDEX games_in_lobby ON public.games USING btree (realm_id, number) WHERE in_lobby;
CREATE INDEX games_public ON public.games USING btree (realm_id, number) WHERE public;
CREATE INDEX games_stored_by_creator ON public.games USING btree (creator_id) WHERE (NOT shared);
CREATE INDEX games_unfinished_by_creator ON public.games USING btree (creator_id, number) WHERE (finish_time IS NULL);
CREATE INDEX games_unfinished_by_opponent ON public.games USING btree (opponent_id, number) WHERE ((finish_time IS NULL) AND (opponent_id IS NOT NULL));
CREATE INDEX games_unfinished_by_realm ON public.games USING btree (realm_id) WHERE (finish_time IS NULL);
CREATE INDEX jobs_by_due_time ON public.jobs USING btree (kind, due_time);
CREATE INDEX jobs_by_owner ON public.jobs USING btree (owner_id) WHERE (owner_id IS NOT NULL);
CREATE INDEX next_games_by_next ON public.next_games USING btree (next_id);
CREATE INDEX pairings_by_game_number ON public.pairings USING btree (tournament_id, game_number);
CREATE INDEX ratings_by_rank ON public.ratings USING btree (realm_id, pool, rating, user_id);
CREATE INDEX reviews_running ON public.reviews USING btree (lease_expire_time) WHERE (state = 'running'::text);
CREATE INDEX seeks_by_terms ON public.seeks USING btree (realm_id, terms, create_time);
CREATE INDEX seeks_by_user ON public.seeks USING btree (user_id);
CREATE INDEX sessions_by_expiry ON public.sessions USING btree (expire_time);
CREATE INDEX sessions_by_user ON public.sessions USING btree (user_id);
CREATE INDEX sign_in_attempts_by_expiry ON public.sign_in_attempts USING btree (expire_time);
CREATE UNIQUE INDEX signing_keys_have_one_current ON public.signing_keys USING btree ((true)) WHERE (expire_time IS NULL);
CREATE INDEX tournaments_by_organiser ON public.tournaments USING btree (COALESCE(organiser_id, realm_id));
CREATE INDEX tournaments_by_realm ON public.tournaments USING btree (realm_id, number);
CREATE UNIQUE INDEX users_by_external_id ON public.users USING btree (realm_id, issuer, external_id);
CREATE INDEX users_by_quota_holder ON public.users USING btree (quota_holder);
CREATE INDEX users_by_realm ON public.users USING btree (realm_id, number);
CREATE UNIQUE INDEX users_by_username ON public.users USING btree (realm_id, lower((username COLLATE "C")));
CREATE INDEX users_who_administer ON public.users USING btree (id) WHERE (role = 'admin'::text);
CREATE INDEX users_who_may_lapse ON public.users USING btree (number) WHERE ((role = 'guest'::text) AND (delete_time IS NULL));
CREATE INDEX webhooks_by_realm ON public.webhooks USING btree (realm_id, number);
CREATE TRIGGER add_feed AFTER INSERT ON public.realms FOR EACH ROW EXECUTE FUNCTION public.tengen_add_feed();
CREATE TRIGGER announce AFTER INSERT OR DELETE OR UPDATE OF seq ON public.tournaments FOR EACH ROW EXECUTE FUNCTION public.tengen_announce_tournament();
CREATE TRIGGER announce_change AFTER UPDATE OF state ON public.games FOR EACH ROW WHEN (((new.realm_id <> '00000000-0000-0000-0000-000000000000'::uuid) AND (new.seq <> old.seq))) EXECUTE FUNCTION public.tengen_announce_game();
CREATE TRIGGER announce_creation AFTER INSERT ON public.games FOR EACH ROW WHEN ((new.realm_id <> '00000000-0000-0000-0000-000000000000'::uuid)) EXECUTE FUNCTION public.tengen_announce_game();
CREATE TRIGGER announce_deletion AFTER DELETE ON public.games FOR EACH ROW WHEN ((old.realm_id <> '00000000-0000-0000-0000-000000000000'::uuid)) EXECUTE FUNCTION public.tengen_announce_game();
CREATE TRIGGER announce_review AFTER UPDATE OF state ON public.outside_reviews FOR EACH ROW WHEN (((old.state = 'running'::text) AND (new.state <> 'running'::text))) EXECUTE FUNCTION public.tengen_announce_review();
CREATE TRIGGER announce_review AFTER UPDATE OF state ON public.reviews FOR EACH ROW WHEN (((old.state = 'running'::text) AND (new.state <> 'running'::text))) EXECUTE FUNCTION public.tengen_announce_review();
CREATE TRIGGER count_result AFTER UPDATE OF ending ON public.games FOR EACH ROW WHEN (((old.ending IS NULL) AND (new.ending IS NOT NULL) AND (NOT public.tengen_is_forfeit(new.*)))) EXECUTE FUNCTION public.tengen_count_result();
CREATE TRIGGER delete_events AFTER DELETE ON public.games FOR EACH ROW EXECUTE FUNCTION public.tengen_delete_events();
CREATE CONSTRAINT TRIGGER mark_deleted_pairing AFTER DELETE ON public.games DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((old.state = 'active'::text)) EXECUTE FUNCTION public.tengen_mark_pairing();
CREATE CONSTRAINT TRIGGER mark_pairing AFTER UPDATE OF state ON public.games DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (((old.state = 'active'::text) AND (new.state = 'finished'::text))) EXECUTE FUNCTION public.tengen_mark_pairing();
CREATE TRIGGER note_engine_result AFTER UPDATE OF ending ON public.games FOR EACH ROW WHEN (((old.ending IS NULL) AND (new.opponent_id IS NULL) AND public.tengen_counts(new.ending, new.seat_users) AND (NOT public.tengen_is_forfeit(new.*)))) EXECUTE FUNCTION public.tengen_note_engine_result();
CREATE TRIGGER stamp_users AFTER UPDATE OF disabled, delete_time, display_name ON public.users FOR EACH ROW WHEN ((new.realm_id <> '00000000-0000-0000-0000-000000000000'::uuid)) EXECUTE FUNCTION public.tengen_stamp_users();
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_blocked_id_fkey FOREIGN KEY (blocked_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.engine_results
    ADD CONSTRAINT engine_results_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_tournament_id_fkey FOREIGN KEY (tournament_id) REFERENCES public.tournaments(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.feeds
    ADD CONSTRAINT feeds_realm_id_fkey FOREIGN KEY (realm_id) REFERENCES public.realms(id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_creator_id_fkey FOREIGN KEY (creator_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_opponent_id_fkey FOREIGN KEY (opponent_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_realm_id_fkey FOREIGN KEY (realm_id) REFERENCES public.realms(id);
ALTER TABLE ONLY public.next_games
    ADD CONSTRAINT next_games_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.next_games
    ADD CONSTRAINT next_games_next_id_fkey FOREIGN KEY (next_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.outside_reviews
    ADD CONSTRAINT outside_reviews_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.pairings
    ADD CONSTRAINT pairings_tournament_id_fkey FOREIGN KEY (tournament_id) REFERENCES public.tournaments(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_realm_id_fkey FOREIGN KEY (realm_id) REFERENCES public.realms(id);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.seeks
    ADD CONSTRAINT seeks_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.shared_links
    ADD CONSTRAINT shared_links_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_realm_id_fkey FOREIGN KEY (realm_id) REFERENCES public.realms(id);
ALTER TABLE ONLY public.used_refresh_tokens
    ADD CONSTRAINT used_refresh_tokens_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_realm_id_fkey FOREIGN KEY (realm_id) REFERENCES public.realms(id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_realm_id_fkey FOREIGN KEY (realm_id) REFERENCES public.realms(id);
