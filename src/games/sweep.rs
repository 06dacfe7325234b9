//! The round in which every replica looks for passed deadlines and lapsed leases.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};

use super::Games;
use crate::error::Result;
use crate::lifecycle::GameId;
use crate::store::LEASE;

const PAUSE: Duration = Duration::from_millis(200);
const BATCH: u32 = 100;
const AT_ONCE: usize = 4;

impl Games {
    pub(super) async fn sweep(self: &Arc<Games>) {
        loop {
            if !matches!(self.sweep_batch().await, Ok(true)) {
                tokio::time::sleep(PAUSE).await;
            }
        }
    }

    /// True if more games may be waiting.
    async fn sweep_batch(self: &Arc<Games>) -> Result<bool> {
        let woken = self.store.db().await?.claim_woken(BATCH).await?;
        let is_full = woken.len() == BATCH as usize;
        // A game that fails here is logged, and wakes again when its claim runs out.
        let attend = |id| async move { _ = self.attend(id).await };
        stream::iter(woken)
            .for_each_concurrent(AT_ONCE, attend)
            .await;
        Ok(is_full)
    }

    async fn attend(self: &Arc<Games>, id: GameId) -> Result<()> {
        let stored = self.current(id).await?;
        let now = stored.now;
        let is_due = stored
            .game
            .owed()
            .is_some_and(|owed| owed.due().or(stored.lease) <= Some(now));
        let mut db = self.store.db().await?;
        let takes_over = match stored.work_cause {
            Some(cause) if is_due => db.renew_lease(id, cause).await?,
            _ => is_due,
        };
        if !takes_over {
            return db.rearm(&stored, stored.wake_time()).await;
        }
        // Until the work is committed, the game wakes for its deadline or the end of this hold.
        let held_until = now + LEASE;
        let wake_time = stored
            .game
            .deadline()
            .map_or(held_until, |deadline| deadline.min(held_until));
        db.rearm(&stored, Some(wake_time)).await?;
        self.tasks.spawn(self.clone().do_owed_work(stored));
        Ok(())
    }
}
