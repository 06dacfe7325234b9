-- Reviews by outside engines. They are not in `reviews`, where a replica of 0.1.0 would go on with
-- them on its own engine.

SET LOCAL lock_timeout = '500ms';

CREATE TABLE outside_reviews (
    -- The key of its job.
    id          uuid PRIMARY KEY,
    game_id     uuid NOT NULL REFERENCES games ON DELETE CASCADE,
    engine      text NOT NULL,
    state       text NOT NULL CHECK (state IN ('running', 'done', 'failed')),
    assessments jsonb NOT NULL DEFAULT '[]',
    -- Of the game's reviews, the built-in engine's included, this one was asked for last.
    is_latest   boolean NOT NULL DEFAULT true,
    UNIQUE (game_id, engine)
);

CREATE TRIGGER announce_review AFTER UPDATE OF state ON outside_reviews FOR EACH ROW
    WHEN (OLD.state = 'running' AND NEW.state <> 'running') EXECUTE FUNCTION tengen_announce_review();

CALL tengen_add_table('outside_reviews');
