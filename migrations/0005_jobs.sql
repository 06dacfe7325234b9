-- Work that must be done, by whichever replica has time. A job's row goes when it is done.
CREATE TABLE jobs (
    kind        text NOT NULL,
    -- What the job is about, such as a game. All zeros for a kind that has only one job.
    key         uuid NOT NULL,
    -- The jobs of one owner share one place in the queue.
    owner_id    uuid,
    progress    jsonb NOT NULL DEFAULT 'null',
    -- While a replica holds the job, the end of its lease.
    due_time    timestamptz NOT NULL DEFAULT now(),
    lease_id    uuid,
    -- It was enqueued again while it ran, so it must run once more.
    is_requeued boolean NOT NULL DEFAULT false,
    failures    integer NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, key)
);

CREATE INDEX jobs_by_due_time ON jobs (kind, due_time);
CREATE INDEX jobs_by_owner ON jobs (owner_id) WHERE owner_id IS NOT NULL;

CALL tengen_add_table('jobs');

-- Deletions that 0.1.0 broke off.
INSERT INTO jobs (kind, key)
SELECT 'finish_deletion', id FROM users u
WHERE delete_time IS NOT NULL
  AND (EXISTS (SELECT FROM ratings WHERE user_id = u.id)
       OR EXISTS (SELECT FROM games WHERE creator_id = u.id AND finish_time IS NULL)
       OR EXISTS (SELECT FROM games WHERE opponent_id = u.id AND finish_time IS NULL));
