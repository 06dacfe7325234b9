//! Recurring jobs on stored games: filling in results, and expiring idempotency keys.

use std::time::Duration;

use uuid::Uuid;

use crate::error::{Error, Reason, Result};
use crate::jobs::{Job, JobError, Next};
use crate::lifecycle::{GameId, Millis, Timestamp};
use crate::store::{Details, JobKind, Lookup, Store};

/// Gives each finished game its result columns and a final snapshot, if an earlier release left it
/// without. It walks the games in the order in which they finished, and goes on doing so, since an
/// older replica may still be finishing some.
pub struct FillResults(pub Store);

const GAMES_PER_TURN: u32 = 200;

/// A game is committed within this time of its `finish_time`, so the walk rests this far behind.
const LATEST_COMMIT: Millis = Millis(60_000);

impl Job for FillResults {
    const KIND: JobKind = JobKind::FillResults;
    const POLL: Duration = Duration::from_secs(10);
    const RECURS: bool = true;

    /// The last game that was looked at.
    type Progress = Option<(Timestamp, GameId)>;

    async fn run(&self, _: Uuid, last: Self::Progress) -> Result<Next<Self::Progress>, JobError> {
        let after = last.unwrap_or((Timestamp(0), GameId(Uuid::nil())));
        let mut db = self.0.db().await?;
        let (now, _) = db.receipt(None).await?;
        let games = db.finished_games(after, GAMES_PER_TURN).await?;
        drop(db);
        for &(_, id, _) in games.iter().filter(|&&(.., is_lacking)| is_lacking) {
            match self.fill(id).await {
                Err(error) if error.reason == Reason::Unavailable => return Err(error.into()),
                // A game that was deleted, or whose broken log has been logged, holds up no other.
                _ => {}
            }
        }
        let settled = games
            .iter()
            .filter(|&&(time, ..)| time + LATEST_COMMIT < now);
        let has_more = settled.clone().count() == GAMES_PER_TURN as usize;
        let last = settled
            .map(|&(time, id, _)| (time, id))
            .next_back()
            .or(last);
        let pause = if has_more { Duration::ZERO } else { Self::POLL };
        Ok(Next::Again(pause, last))
    }
}

impl FillResults {
    async fn fill(&self, id: GameId) -> Result<()> {
        let (stored, _) = self.0.db().await?.game(Lookup::of(id)).await?;
        let details = tokio::task::spawn_blocking(move || Details::of(&stored));
        let details = details.await.map_err(Error::from)??;
        let keeps_inline = self.0.may_serve_beside_first_release();
        let mut db = self.0.db().await?;
        db.fill_result(id, details, keeps_inline).await
    }
}

/// Walks the table of idempotency keys once an hour.
pub struct ExpireKeys(pub Store);

impl Job for ExpireKeys {
    const KIND: JobKind = JobKind::ExpireKeys;
    const POLL: Duration = Duration::from_secs(60);
    const RECURS: bool = true;

    /// The page at which to go on.
    type Progress = i64;

    async fn run(&self, _: Uuid, page: i64) -> Result<Next<i64>, JobError> {
        Ok(match self.0.db().await?.expire_keys(page).await? {
            Some(page) => Next::Again(Duration::ZERO, page),
            None => Next::Again(Duration::from_secs(3600), 0),
        })
    }
}
