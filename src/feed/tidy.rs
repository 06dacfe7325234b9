//! The job that numbers the events which nobody has read, and expires the old ones.

use std::time::Duration;

use uuid::Uuid;

use crate::jobs::{Job, JobError, Next};
use crate::store::{JobKind, Store};

pub struct TidyFeeds(pub Store);

impl Job for TidyFeeds {
    const KIND: JobKind = JobKind::TidyFeeds;
    const POLL: Duration = Duration::from_secs(5);
    const RECURS: bool = true;

    type Progress = ();

    async fn run(&self, _: Uuid, (): ()) -> Result<Next<()>, JobError> {
        let mut has_more = false;
        let realms = self.0.db().await?.untidy_feeds().await?;
        for realm in realms {
            let mut db = self.0.db().await?;
            has_more |= db.number_events(realm).await?.1;
            has_more |= db.expire_events(realm).await?;
        }
        let pause = if has_more { Duration::ZERO } else { Self::POLL };
        Ok(Next::Again(pause, ()))
    }
}
