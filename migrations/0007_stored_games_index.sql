-- The games that count against their creator's storage quota. In a migration of its own, so that
-- games can be read while it is built.
SET LOCAL lock_timeout = '500ms';
-- Nobody can move meanwhile. With the pulse stopped too, that is an outage, and no clock is charged.
LOCK games, pulse IN SHARE MODE;
CREATE INDEX games_stored_by_creator ON games (creator_id) WHERE NOT shared;
