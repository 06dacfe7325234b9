-- Tournaments, their entrants and their pairings.

SET LOCAL lock_timeout = '500ms';
LOCK games, realms IN SHARE ROW EXCLUSIVE MODE;
LOCK new_app_events, app_events;

CREATE TABLE tournaments (
    id              uuid PRIMARY KEY,
    number          bigint GENERATED ALWAYS AS IDENTITY,
    realm_id        uuid NOT NULL REFERENCES realms,
    -- NULL for the realm's app. The tournament outlives its organiser's account.
    organiser_id    uuid,
    name            text NOT NULL,
    -- The format, the rules and the clocks.
    conditions      jsonb NOT NULL,
    labels          jsonb NOT NULL,
    state           text NOT NULL,
    cancelled       boolean NOT NULL DEFAULT false,
    -- NULL until the start, unless the organiser gave a number.
    rounds          integer,
    round           integer NOT NULL DEFAULT 0,
    games_in_play   integer NOT NULL DEFAULT 0,
    seq             integer NOT NULL DEFAULT 1,
    -- The shared link's.
    token           text UNIQUE,
    create_time     timestamptz NOT NULL,
    start_time      timestamptz,
    next_round_time timestamptz,
    finish_time     timestamptz
) WITH (fillfactor = 70);

CREATE INDEX tournaments_by_realm ON tournaments (realm_id, number);
CREATE INDEX tournaments_by_organiser ON tournaments (coalesce(organiser_id, realm_id));

CALL tengen_add_table('tournaments');

CREATE TABLE entrants (
    tournament_id uuid NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number        integer NOT NULL,
    -- One of these two is NULL.
    user_id       uuid,
    engine        jsonb,
    -- 'playing', 'withdrawn', 'removed' or 'dropped'.
    status        text NOT NULL,
    -- Whether the person joined, and was not entered by the organiser.
    has_joined    boolean NOT NULL,
    -- Entrants are seeded by their rating on entry, and then by lot.
    rating        double precision NOT NULL,
    lot           double precision NOT NULL DEFAULT random(),
    PRIMARY KEY (tournament_id, number),
    UNIQUE (user_id, tournament_id)
);

CALL tengen_add_table('entrants');

-- The key makes it impossible to pair a round twice.
CREATE TABLE pairings (
    tournament_id uuid NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round         integer NOT NULL,
    board         integer NOT NULL,
    -- By seat. A bye has one.
    entrants      integer[] NOT NULL,
    -- By seat: 'win', 'draw', 'loss', 'no_show' or 'bye'. NULL until the game has ended.
    marks         text[],
    -- NULL if there was no game to play. The result stays when its game is deleted.
    game_id       uuid UNIQUE,
    game_number   bigint,
    PRIMARY KEY (tournament_id, round, board)
);

CREATE INDEX pairings_by_game_number ON pairings (tournament_id, game_number);

CALL tengen_add_table('pairings');

-- Whether a game ended because the person in a seat, if it has one, never moved.
CREATE FUNCTION tengen_is_no_show(game games, place integer, ending text, winner integer) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT game.seat_users[place] IS NOT NULL AND winner IS DISTINCT FROM place
       AND ending IN ('timeout', 'abandoned', 'cleared', 'aborted')
       AND NOT EXISTS (SELECT FROM events WHERE game_id = game.id AND seat = place
                       AND NOT body -> 'fact' ?| '{offered,offer_closed,hinted}')
$$;

-- A tournament's game to which somebody did not turn up counts in no record.
CREATE FUNCTION tengen_is_forfeit(game games) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN EXISTS (SELECT FROM pairings WHERE game_id = game.id)
       AND (tengen_is_no_show(game, 1, game.ending, game.winner_seat)
            OR tengen_is_no_show(game, 2, game.ending, game.winner_seat));
END $$;

CREATE OR REPLACE TRIGGER count_result AFTER UPDATE OF ending ON games FOR EACH ROW
    WHEN (OLD.ending IS NULL AND NEW.ending IS NOT NULL AND NOT tengen_is_forfeit(NEW))
    EXECUTE FUNCTION tengen_count_result();

-- Enters a game's result in its tournament's table, whichever release has ended the game, and after
-- a round's last game enqueues the job that goes on.
CREATE FUNCTION tengen_mark_pairing() RETURNS trigger LANGUAGE plpgsql AS $$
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

-- At the commit, when the game's last events are stored and its transaction takes no more locks.
CREATE CONSTRAINT TRIGGER mark_pairing AFTER UPDATE OF state ON games INITIALLY DEFERRED FOR EACH ROW
    WHEN (OLD.state = 'active' AND NEW.state = 'finished') EXECUTE FUNCTION tengen_mark_pairing();

CREATE CONSTRAINT TRIGGER mark_deleted_pairing AFTER DELETE ON games INITIALLY DEFERRED FOR EACH ROW
    WHEN (OLD.state = 'active') EXECUTE FUNCTION tengen_mark_pairing();

-- Set in a tournament's events, which have its id as `game_id`. Their `state` may also be 'cancelled'.
ALTER TABLE new_app_events ADD round integer;
ALTER TABLE app_events ADD round integer;

CREATE FUNCTION tengen_announce_tournament() RETURNS trigger LANGUAGE plpgsql AS $$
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

CREATE TRIGGER announce AFTER INSERT OR UPDATE OF seq OR DELETE ON tournaments FOR EACH ROW
    EXECUTE FUNCTION tengen_announce_tournament();
