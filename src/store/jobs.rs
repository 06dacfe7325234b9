//! The queue of jobs, and the leases under which replicas run them.

use std::time::Duration;

use serde_json::Value;
use uuid::Uuid;

use super::{Db, Transaction, to_sql_interval};
use crate::error::Result;
use crate::lifecycle::UserId;

/// A replica claims only the kinds that it knows, so a release may add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    Review,
    OutsideReview,
    AdoptReviews,
    FinishDeletion,
    FillResults,
    ExpireKeys,
    ClearChallenges,
    TidyFeeds,
    DeliverWebhook,
    AdvanceTournament,
}

impl JobKind {
    pub fn name(self) -> &'static str {
        match self {
            JobKind::Review => "review",
            JobKind::OutsideReview => "outside_review",
            JobKind::AdoptReviews => "adopt_reviews",
            JobKind::FinishDeletion => "finish_deletion",
            // A new version of snapshots needs a new name, so that the job begins again.
            JobKind::FillResults => "fill_results_1",
            JobKind::ExpireKeys => "expire_keys",
            JobKind::ClearChallenges => "clear_challenges",
            JobKind::TidyFeeds => "tidy_feeds",
            JobKind::DeliverWebhook => "deliver_webhook",
            JobKind::AdvanceTournament => "advance_tournament",
        }
    }
}

/// A replica's hold on a job.
#[derive(Clone, Copy)]
pub struct Lease {
    pub kind: JobKind,
    pub key: Uuid,
    id: Uuid,
    /// How many times in a row the job has failed.
    pub failures: u32,
}

/// Ends an `INSERT INTO jobs AS j`.
macro_rules! or_requeue {
    () => {
        " ON CONFLICT (kind, key) DO UPDATE SET is_requeued = j.lease_id IS NOT NULL,
              due_time = CASE WHEN j.lease_id IS NULL THEN least(j.due_time, now()) ELSE j.due_time END"
    };
}
pub(super) use or_requeue;

impl Transaction {
    /// Adds a job, which is due when this transaction commits. If it is there already, it becomes
    /// due; if it is running, it runs once more.
    pub async fn enqueue(&mut self, kind: JobKind, key: Uuid, owner: Option<UserId>) -> Result<()> {
        let statement = sql!(
            "INSERT INTO jobs AS j (kind, key, owner_id) VALUES ($1, $2, $3)",
            or_requeue!()
        );
        let query = statement.query().bind(kind.name()).bind(key);
        let query = query.bind(owner.map(|user| user.0));
        query.execute(self.conn()).await?;
        Ok(())
    }
}

impl Db {
    /// Adds the one job of a kind that recurs for good, unless it is there.
    pub async fn ensure_job(&mut self, kind: JobKind) -> Result<()> {
        let statement = sql!("INSERT INTO jobs (kind, key) VALUES ($1, $2) ON CONFLICT DO NOTHING");
        let query = statement.query().bind(kind.name()).bind(Uuid::nil());
        query.execute(self.conn()).await?;
        Ok(())
    }

    pub async fn has_job(&mut self, kind: JobKind, key: Uuid) -> Result<bool> {
        let statement = sql!("SELECT EXISTS (SELECT FROM jobs WHERE kind = $1 AND key = $2)");
        let query = statement.query_scalar().bind(kind.name()).bind(key);
        Ok(query.fetch_one(self.conn()).await?)
    }

    /// Takes the job that has been due longest, or only the one with `key`, and gives its progress.
    pub async fn claim_job(
        &mut self,
        kind: JobKind,
        key: Option<Uuid>,
        span: Duration,
    ) -> Result<Option<(Lease, Value)>> {
        let statement = sql!(
            "UPDATE jobs SET due_time = now() + $3, lease_id = $4, is_requeued = false
             WHERE kind = $1 AND key = (
                 SELECT key FROM jobs WHERE kind = $1 AND due_time <= now() AND key = coalesce($2, key)
                 ORDER BY due_time, key LIMIT 1 FOR UPDATE SKIP LOCKED)
             RETURNING key, failures, progress"
        );
        let id = Uuid::new_v4();
        let query = statement.query_as().bind(kind.name()).bind(key);
        let row = query
            .bind(span)
            .bind(id)
            .fetch_optional(self.conn())
            .await?;
        Ok(row.map(|(key, failures, progress): (Uuid, i32, Value)| {
            let lease = Lease {
                kind,
                key,
                id,
                failures: failures as u32,
            };
            (lease, progress)
        }))
    }

    /// False if another replica has taken the job over.
    pub async fn renew_job(&mut self, lease: Lease, span: Duration) -> Result<bool> {
        let statement = sql!(
            "UPDATE jobs SET due_time = now() + $4 WHERE kind = $1 AND key = $2 AND lease_id = $3"
        );
        let query = statement.query().bind(lease.kind.name()).bind(lease.key);
        let done = query.bind(lease.id).bind(span).execute(self.conn()).await?;
        Ok(done.rows_affected() == 1)
    }

    /// Puts a job back in the queue, with `lease.failures` and any new progress. Its owner's other
    /// jobs go to the back too, so that owners take turns however many jobs each has.
    pub async fn release_job(
        &mut self,
        lease: Lease,
        delay: Duration,
        progress: Option<Value>,
    ) -> Result<()> {
        let statement = sql!(
            "WITH released AS (
                 UPDATE jobs SET lease_id = NULL, failures = $5, progress = coalesce($6, progress),
                     due_time = CASE WHEN is_requeued THEN now() ELSE now() + $4 END
                 WHERE kind = $1 AND key = $2 AND lease_id = $3 RETURNING owner_id)
             UPDATE jobs SET due_time = now() WHERE kind = $1 AND key = ANY (ARRAY (
                 SELECT key FROM jobs WHERE kind = $1 AND key <> $2 AND due_time < now()
                   AND owner_id = (SELECT owner_id FROM released) FOR UPDATE SKIP LOCKED))"
        );
        let query = statement.query().bind(lease.kind.name()).bind(lease.key);
        let query = query
            .bind(lease.id)
            .bind(to_sql_interval(delay))
            .bind(lease.failures as i32);
        query.bind(progress).execute(self.conn()).await?;
        Ok(())
    }
}

impl Transaction {
    /// Removes a job, unless it was enqueued again. False if another replica has taken it over.
    pub async fn finish_job(&mut self, lease: Lease) -> Result<bool> {
        let statement = sql!(
            "SELECT is_requeued FROM jobs WHERE kind = $1 AND key = $2 AND lease_id = $3 FOR UPDATE"
        );
        let query = statement.query_scalar().bind(lease.kind.name());
        let query = query.bind(lease.key).bind(lease.id);
        let Some(is_requeued): Option<bool> = query.fetch_optional(self.conn()).await? else {
            return Ok(false);
        };
        let lease = Lease {
            failures: 0,
            ..lease
        };
        self.release_job(lease, Duration::ZERO, Some(Value::Null))
            .await?;
        if !is_requeued {
            let query = sql!("DELETE FROM jobs WHERE kind = $1 AND key = $2").query();
            let query = query.bind(lease.kind.name()).bind(lease.key);
            query.execute(self.conn()).await?;
        }
        Ok(true)
    }
}
