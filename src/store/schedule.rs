//! When games need attention, and who holds their owed work.

use std::time::Duration;

use uuid::Uuid;

use super::{Db, StoredGame, to_sql_time};
use crate::error::Result;
use crate::lifecycle::{GameId, Millis, Timestamp};

/// How long owed work stays with a replica that does not renew its hold.
pub const LEASE: Millis = Millis(3000);

impl StoredGame {
    /// When the game next needs attention, though nobody calls.
    pub fn wake_time(&self) -> Option<Timestamp> {
        let due = self.game.owed().and_then(|owed| owed.due());
        [self.game.deadline(), self.lease, due]
            .into_iter()
            .flatten()
            .min()
    }
}

impl Db {
    /// Takes games whose wake time has come. If the taker dies, they wake again after a lease.
    pub async fn claim_woken(&mut self, most: u32) -> Result<Vec<GameId>> {
        let query = sql!(
            "UPDATE games SET wake_time = now() + $2
             WHERE id = ANY (ARRAY (SELECT id FROM games WHERE wake_time <= now()
                                    ORDER BY wake_time LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED))
             RETURNING id"
        )
        .query_scalar();
        let query = query.bind(i64::from(most)).bind(Duration::from(LEASE));
        let ids: Vec<Uuid> = query.fetch_all(self.conn()).await?;
        Ok(ids.into_iter().map(GameId).collect())
    }

    /// Sets the wake time exactly, unless the game has moved on and so has set one itself.
    pub async fn rearm(&mut self, stored: &StoredGame, wake_time: Option<Timestamp>) -> Result<()> {
        sql!("UPDATE games SET wake_time = $3 WHERE id = $1 AND seq = $2")
            .query()
            .bind(stored.id.0)
            .bind(stored.game.seq() as i32)
            .bind(wake_time.map(to_sql_time))
            .execute(self.conn())
            .await?;
        Ok(())
    }

    /// Holds the work that answers `cause` for another lease. False if it is no longer owed.
    pub async fn renew_lease(&mut self, game: GameId, cause: u32) -> Result<bool> {
        let query = sql!(
            "UPDATE games SET lease_expire_time = now() + $3 WHERE id = $1 AND work_cause = $2"
        )
        .query();
        let query = query
            .bind(game.0)
            .bind(cause as i32)
            .bind(Duration::from(LEASE));
        Ok(query.execute(self.conn()).await?.rows_affected() == 1)
    }

    /// Lets any replica take the work up at once. Gives the failures in a row, with this one's.
    pub async fn release_lease(&mut self, stored: &StoredGame, failed: bool) -> Result<u32> {
        let query = sql!("UPDATE games SET lease_expire_time = CASE WHEN $2 IS NOT NULL THEN now() END, wake_time = now(),
                              work_failures = work_failures + $3
             WHERE id = $1 AND work_cause IS NOT DISTINCT FROM $2 AND finish_time IS NULL
             RETURNING work_failures").query_scalar();
        let cause = stored.work_cause.map(|seq| seq as i32);
        let query = query.bind(stored.id.0).bind(cause).bind(i16::from(failed));
        let failures: Option<i16> = query.fetch_optional(self.conn()).await?;
        Ok(failures.unwrap_or(0) as u32)
    }

    pub async fn count_owed(&mut self) -> Result<i64> {
        let query = sql!(
            "SELECT count(*) FROM games WHERE wake_time <= now() + $1 AND work_cause IS NOT NULL"
        )
        .query_scalar();
        Ok(query
            .bind(Duration::from(LEASE))
            .fetch_one(self.conn())
            .await?)
    }
}
