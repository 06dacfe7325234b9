-- The first eight bytes of the hashes of the refresh secrets that a session has used, newest first.
CREATE TABLE used_refresh_tokens (
    session_id uuid PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    hashes     bytea[] NOT NULL
);

CALL tengen_add_table('used_refresh_tokens');
