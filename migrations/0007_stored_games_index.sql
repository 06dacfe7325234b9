-- The games that count against their creator's storage quota. In a migration of its own, so that
-- games can be read while it is built.
SET LOCAL lock_timeout = '500ms';
CREATE INDEX games_stored_by_creator ON games (creator_id) WHERE NOT shared;
