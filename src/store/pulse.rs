//! The pulse: it records that a replica is serving, and notices first when the database fails.
//!
//! Each beat also tells the replica the database's time, and whether 0.1.0 is serving beside it.

use std::io::ErrorKind::TimedOut;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use parking_lot::Mutex;

use super::connection::{Link, Pool};
use super::{Store, from_sql_time};
use crate::error::Result;
use crate::lifecycle::{Millis, Timestamp};

/// A longer gap in the pulse is an outage.
pub(super) const LEAST_OUTAGE: Millis = Millis(2000);

/// Replicas that start together have seen each other's beats after this long.
const INTRODUCTIONS: Millis = Millis(5000);

/// It has a connection to itself, so that a busy pool is never taken for an outage.
pub struct Pulse {
    pool: Pool,
    link: Option<Link>,
    last_beat: Arc<Mutex<Option<Beat>>>,
}

/// What this replica knows from its last beat.
#[derive(Clone, Copy)]
pub(super) struct Beat {
    time: Timestamp,
    /// Since then this replica has beaten with no gap, so there has been no outage.
    unbroken_since: Timestamp,
    clock: Clock,
    has_seen_first_release: bool,
}

/// The database's time at an instant of this machine.
#[derive(Clone, Copy)]
struct Clock {
    instant: Instant,
    time: DateTime<Utc>,
}

impl Clock {
    fn at(self, instant: Instant) -> DateTime<Utc> {
        self.time + instant.duration_since(self.instant)
    }

    /// The server read `time` between `sent` and `received`. The earlier estimate stands as far as
    /// that allows, so that a slow answer does not make it worse.
    fn corrected(
        earlier: Option<Clock>,
        time: DateTime<Utc>,
        sent: Instant,
        received: Instant,
    ) -> Clock {
        let estimate = earlier.map_or(time, |clock| clock.at(received));
        Clock {
            instant: received,
            time: estimate.clamp(time, time + (received - sent)),
        }
    }
}

impl Store {
    pub fn pulse(&self) -> Pulse {
        Pulse {
            pool: self.pool.clone(),
            link: None,
            last_beat: self.last_beat.clone(),
        }
    }

    /// An estimate of the database's time, if it is certain that no outage has come since `time`.
    pub fn now_if_served_since(&self, time: Timestamp) -> Option<Timestamp> {
        let beat = (*self.last_beat.lock())?;
        let now = from_sql_time(beat.clock.at(Instant::now()));
        let is_unbroken = beat.unbroken_since <= time && now <= beat.time + LEAST_OUTAGE;
        is_unbroken.then_some(now.max(time))
    }

    /// Whether a replica of 0.1.0 has served in the last ten minutes, or it is too soon to tell.
    pub fn may_serve_beside_first_release(&self) -> bool {
        self.last_beat.lock().is_none_or(|beat| {
            beat.has_seen_first_release || beat.time < beat.unbroken_since + INTRODUCTIONS
        })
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
        let statement = sql!(
            "WITH last AS (SELECT time FROM pulse WHERE time < now() FOR UPDATE),
                  moved AS (
                      UPDATE pulse SET time = now(), marked_time = now(),
                          unmarked_time = coalesce(nullif(last.time, marked_time), unmarked_time)
                      FROM last),
                  gap AS (
                      INSERT INTO outages (start_time, end_time)
                      SELECT time, now() FROM last WHERE time < now() - $1::interval)
             SELECT now(), clock_timestamp(),
                 coalesce(nullif(time, marked_time), unmarked_time, '-infinity') > now() - interval '10 minutes'
             FROM pulse"
        );
        let query = statement.query_as().bind(Duration::from(LEAST_OUTAGE));
        let sent = Instant::now();
        let beat = tokio::time::timeout(LEAST_OUTAGE.into(), query.fetch_one(&mut link)).await;
        let (time, clock_time, has_seen_first_release) = beat.map_err(std::io::Error::from)??;
        self.link = Some(link);

        let (time, mut last_beat) = (from_sql_time(time), self.last_beat.lock());
        let clock = last_beat.map(|last| last.clock);
        let unbroken =
            last_beat.filter(|last| (last.time..last.time + LEAST_OUTAGE).contains(&time));
        *last_beat = Some(Beat {
            time,
            unbroken_since: unbroken.map_or(time, |last| last.unbroken_since),
            clock: Clock::corrected(clock, clock_time, sent, Instant::now()),
            has_seen_first_release,
        });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_outlasts_a_slow_answer_and_follows_a_clock_that_is_set() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let mut clock = None;
        // When each question was sent, what the server's clock said, and when the answer came.
        for (sent, time, received, estimate) in [
            (0, 1, 2, 1),
            (500, 501, 1900, 1899),
            (2000, 9001, 2002, 9001),
            (2500, 101, 2502, 103),
        ] {
            let (time, received) = (DateTime::UNIX_EPOCH + ms(time), start + ms(received));
            let corrected = Clock::corrected(clock, time, start + ms(sent), received);
            assert_eq!(corrected.at(received).timestamp_millis(), estimate);
            clock = Some(corrected);
        }
    }
}
