//! Work that must be done even if its replica dies, queued in the database.
//!
//! A job is added by [`Transaction::enqueue`], with its cause. Every replica has a [`Worker`] for
//! each kind. A job may run more than once, so each of its steps must be safe to repeat.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::{Notify, Semaphore};
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use crate::error::{Error, Reason, Result};
use crate::store::{JobKind, Lease, Store, Transaction};
use crate::tasks::Tasks;

/// How long a job stays with a replica that does not renew its lease.
const LEASE: Duration = Duration::from_secs(5);
const RENEWAL: Duration = Duration::from_secs(1);

/// The wait before another try. It doubles with each failure in a row, up to about an hour.
const RETRY: Duration = Duration::from_secs(1);
const MOST_DOUBLINGS: u32 = 12;

pub trait Job: Send + Sync + 'static {
    const KIND: JobKind;
    /// How often an idle worker looks for jobs that other replicas have added.
    const POLL: Duration = Duration::from_secs(1);
    /// There is one job of this kind, for good. Nobody enqueues it.
    const RECURS: bool = false;
    /// How many jobs of this kind one replica runs at a time.
    const AT_ONCE: usize = 1;
    /// After so many failures in a row the job is given up.
    const MOST_FAILURES: u32 = u32::MAX;

    /// What one run leaves for the next.
    type Progress: Default + Serialize + DeserializeOwned + Send;

    fn run(
        &self,
        key: Uuid,
        progress: Self::Progress,
    ) -> impl Future<Output = Result<Next<Self::Progress>, JobError>> + Send;

    /// Runs in the transaction that removes a job which has failed too often.
    fn give_up(&self, _: &mut Transaction, _key: Uuid) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }
}

pub enum Next<P> {
    Done,
    /// Go to the back of the queue, and run again after this long.
    Again(Duration, P),
}

pub enum JobError {
    /// The database or the replica is busy, which is no fault of the job.
    TryLater,
    Failed,
}

impl From<Error> for JobError {
    fn from(error: Error) -> JobError {
        match error.reason {
            Reason::Unavailable => JobError::TryLater,
            _ => JobError::Failed,
        }
    }
}

/// Runs the jobs of one kind.
pub struct Worker<J> {
    job: J,
    store: Store,
    tasks: Tasks,
    enqueued: Notify,
}

impl<J: Job> Worker<J> {
    pub fn start(job: J, store: &Store, tasks: &Tasks) -> Arc<Worker<J>> {
        let worker = Arc::new(Worker {
            job,
            store: store.clone(),
            tasks: tasks.clone(),
            enqueued: Notify::new(),
        });
        tasks.spawn(worker.clone().work());
        worker
    }

    /// Call this after committing a job, so that it need not wait for the next poll.
    pub fn wake(&self) {
        self.enqueued.notify_one();
    }

    /// Runs one job ahead of the queue, and resolves when it is done, here or on another replica.
    pub async fn hurry(self: &Arc<Self>, key: Uuid) -> Result<()> {
        let worker = self.clone();
        let run = self.tasks.spawn(async move {
            match worker.claim(Some(key)).await? {
                Some((lease, progress)) => worker.run(lease, progress).await,
                None => Ok(()),
            }
        });
        run.await??;
        while self.store.db().await?.has_job(J::KIND, key).await? {
            sleep(Duration::from_millis(100)).await;
        }
        Ok(())
    }

    async fn work(self: Arc<Self>) {
        let ensure = async || self.store.db().await?.ensure_job(J::KIND).await;
        let mut is_missing = J::RECURS;
        let places = Arc::new(Semaphore::new(J::AT_ONCE));
        // Every run ends soon after a stop, and so does this wait.
        while let Ok(place) = places.clone().acquire_owned().await {
            is_missing = is_missing && ensure().await.is_err();
            // A failure is logged where it arises, and the next round tries again.
            if let Ok(Some((lease, progress))) = self.claim(None).await {
                let worker = self.clone();
                self.tasks.spawn(async move {
                    let _ = worker.run(lease, progress).await;
                    drop(place);
                    // The job may be due again already.
                    worker.wake();
                });
                continue;
            }
            let pause = timeout(J::POLL, self.enqueued.notified());
            if self.tasks.until_stopped(pause).await.is_none() {
                return;
            }
        }
    }

    /// `None` if no job is due.
    async fn claim(&self, key: Option<Uuid>) -> Result<Option<(Lease, Value)>> {
        let claim = async { self.store.db().await?.claim_job(J::KIND, key, LEASE).await };
        self.tasks.until_stopped(claim).await.unwrap_or(Ok(None))
    }

    #[tracing::instrument(name = "job", skip_all, fields(kind = J::KIND.name(), key = %lease.key))]
    async fn run(&self, mut lease: Lease, progress: Value) -> Result<()> {
        let progress = serde_json::from_value(progress).unwrap_or_default();
        let run = AssertUnwindSafe(self.job.run(lease.key, progress)).catch_unwind();
        let outcome = tokio::select! {
            outcome = self.tasks.until_stopped(run) => outcome,
            () = self.renew_until_lost(lease) => return Ok(()),
        };
        let (delay, progress) = match outcome {
            // The replica is stopping, so another takes the job at once.
            None => (Duration::ZERO, None),
            Some(Ok(Ok(Next::Done))) => return self.finish(lease, false).await,
            Some(Ok(Ok(Next::Again(delay, progress)))) => {
                lease.failures = 0;
                let progress = serde_json::to_value(progress).map_err(Error::internal)?;
                (delay, Some(progress))
            }
            Some(Ok(Err(JobError::TryLater))) => (RETRY, None),
            Some(Ok(Err(JobError::Failed)) | Err(_)) => {
                let delay = RETRY * 2_u32.pow(lease.failures.min(MOST_DOUBLINGS));
                lease.failures += 1;
                tracing::warn!(failures = lease.failures, "a job failed");
                if lease.failures >= J::MOST_FAILURES {
                    return self.finish(lease, true).await;
                }
                (delay, None)
            }
        };
        let mut db = self.store.db().await?;
        db.release_job(lease, delay, progress).await
    }

    /// The lease is renewed however long the job waits, such as for a search thread.
    async fn renew_until_lost(&self, lease: Lease) {
        let renew = async || self.store.db().await?.renew_job(lease, LEASE).await;
        loop {
            sleep(RENEWAL).await;
            if let Ok(false) = renew().await {
                return;
            }
        }
    }

    async fn finish(&self, lease: Lease, gives_up: bool) -> Result<()> {
        let mut tx = self.store.begin().await?;
        if tx.finish_job(lease).await? && gives_up {
            self.job.give_up(&mut tx, lease.key).await?;
        }
        tx.commit().await
    }
}
