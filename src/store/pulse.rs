//! The pulse: it records that a replica is serving, and notices first when the database fails.

use std::io::ErrorKind::TimedOut;
use std::time::Duration;

use super::Store;
use super::connection::{Link, Pool};
use crate::error::Result;
use crate::game::Millis;

/// A longer gap in the pulse is an outage.
pub(super) const LEAST_OUTAGE: Millis = Millis(2000);

/// It has a connection to itself, so that a busy pool is never taken for an outage.
pub struct Pulse {
    pool: Pool,
    link: Option<Link>,
}

impl Store {
    pub fn pulse(&self) -> Pulse {
        Pulse {
            pool: self.pool.clone(),
            link: None,
        }
    }
}

impl Pulse {
    /// Records that a replica is serving, and the gap before now if none was.
    pub async fn beat(&mut self) -> Result<()> {
        self.pool.prune();
        let had_link = self.link.is_some();
        match self.try_beat().await {
            // One lost connection says nothing of the server.
            Err(_) if had_link => Ok(self.try_beat().await?),
            outcome => Ok(outcome?),
        }
    }

    async fn try_beat(&mut self) -> Result<(), sqlx::Error> {
        let outcome = self.record().await;
        let is_stalled = matches!(&outcome, Err(sqlx::Error::Io(e)) if e.kind() == TimedOut);
        self.pool.health().set_stalled(is_stalled);
        outcome
    }

    async fn record(&mut self) -> Result<(), sqlx::Error> {
        let mut link = match self.link.take() {
            Some(link) => link,
            None => self.pool.open_apart().await?,
        };
        let query = sqlx::query(
            "WITH last AS (SELECT time FROM pulse WHERE time < now() FOR UPDATE),
                  moved AS (UPDATE pulse SET time = now() FROM last)
             INSERT INTO outages (start_time, end_time)
             SELECT time, now() FROM last WHERE time < now() - $1",
        );
        let beat = query.bind(Duration::from(LEAST_OUTAGE)).execute(&mut link);
        let beat = tokio::time::timeout(LEAST_OUTAGE.into(), beat).await;
        beat.map_err(std::io::Error::from)??;
        self.link = Some(link);
        Ok(())
    }
}
