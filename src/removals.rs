//! Deleting, banning or blocking a user. Each takes effect at once, and a job then deals with the games.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use crate::error::Result;
use crate::games::{ClearChallenges, Games};
use crate::jobs::{Job, JobError, Next, Worker};
use crate::lifecycle::UserId;
use crate::store::{JobKind, Store};
use crate::tasks::{Tasks, detached};

/// After this the call is answered, and the job goes on by itself.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub struct Removals {
    deletions: Arc<Worker<FinishDeletion>>,
    challenges: Arc<Worker<ClearChallenges>>,
}

struct FinishDeletion {
    store: Store,
    games: Arc<Games>,
}

impl Removals {
    pub fn start(store: &Store, games: &Arc<Games>, tasks: &Tasks) -> Removals {
        let job = FinishDeletion {
            store: store.clone(),
            games: games.clone(),
        };
        Removals {
            deletions: Worker::start(job, store, tasks),
            challenges: Worker::start(ClearChallenges(games.clone()), store, tasks),
        }
    }

    /// Runs `erase_account`, which enqueues the job, and then waits for that job.
    pub async fn delete(
        &self,
        user: UserId,
        erase_account: impl Future<Output = Result<()>> + Send + 'static,
    ) -> Result<()> {
        detached(erase_account).await?;
        let _ = tokio::time::timeout(LONGEST_WAIT, self.deletions.hurry(user.0)).await;
        Ok(())
    }

    /// Waits for the job that a ban of `user`, or a block by `user`, has enqueued.
    pub async fn clear_challenges(&self, user: UserId) {
        let _ = tokio::time::timeout(LONGEST_WAIT, self.challenges.hurry(user.0)).await;
    }
}

impl Job for FinishDeletion {
    const KIND: JobKind = JobKind::FinishDeletion;

    type Progress = ();

    async fn run(&self, user: Uuid, (): ()) -> Result<Next<()>, JobError> {
        self.games.leave_all(UserId(user)).await?;
        // Only now, since the opponents' ratings have just been worked out against the user's.
        self.store.db().await?.erase_traces(UserId(user)).await?;
        Ok(Next::Done)
    }
}
