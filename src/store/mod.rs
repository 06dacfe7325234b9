//! All SQL, and the encodings in which games are stored.
//!
//! A [`Store`] hands out [`Db`]s, each one connection or one transaction, and every query is a
//! method of [`Db`]. The two statements of a move are also methods of [`Store`], which runs those
//! of concurrent calls in batches.

mod apps;
mod audit;
mod batch;
mod cleanup;
mod encoding;
mod events;
mod games;
mod listing;
mod location;
mod notices;
mod ratings;
mod requests;
mod reviews;
mod saving;
mod schedule;
mod sessions;
mod signing_keys;
mod users;

use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Utc};
use sqlx::pool::PoolConnection;
use sqlx::postgres::{PgPoolOptions, PgRow};
use sqlx::{Connection, PgConnection, PgPool, Postgres, Transaction};

pub use self::apps::App;
pub use self::audit::{AuditAction, AuditEvent};
use self::batch::Batcher;
use self::games::Lookup;
pub use self::games::{Labels, StoredGame};
pub use self::listing::GameFilter;
pub use self::location::Location;
pub use self::notices::{Audience, Summary};
pub use self::ratings::{Rank, Standing};
pub use self::requests::{Receipt, RequestKey};
pub use self::reviews::{ReviewState, StoredReview};
pub use self::saving::Save;
pub use self::schedule::LEASE;
pub use self::sessions::Refresh;
pub use self::users::{Identity, User};
use crate::error::{Error, Result};
use crate::game::Timestamp;

const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);

/// A connection that has lain idle for longer is tested before it is used.
const TRUSTED_IDLE: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Store {
    pool: PgPool,
    direct: Arc<Location>,
    lookups: Arc<Batcher<Lookup, Option<PgRow>>>,
    saves: Arc<Batcher<Save, bool>>,
}

impl Store {
    /// `direct` is the same database, by a way on which a session lasts, as LISTEN needs.
    pub fn open(
        location: &Location,
        direct: &Location,
        connections: u32,
        statement_timeout: Duration,
    ) -> Store {
        let timeout = statement_timeout.as_millis().to_string();
        let pool = PgPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(ACQUIRE_TIMEOUT)
            .test_before_acquire(false)
            .before_acquire(|connection, state| {
                Box::pin(async move {
                    Ok(state.idle_for < TRUSTED_IDLE || connection.ping().await.is_ok())
                })
            })
            .after_connect(move |connection, _| {
                // The second limit frees a game's row from a replica that froze while holding it.
                let query = sqlx::query(
                    "SELECT set_config('statement_timeout', $1, false),
                            set_config('idle_in_transaction_session_timeout', '3000', false)",
                );
                let query = query.bind(timeout.clone());
                Box::pin(async move { query.execute(connection).await.map(drop) })
            })
            .connect_lazy_with(location.0.clone());
        let (reader, writer) = (pool.clone(), pool.clone());
        let lookups = Batcher::start(move |lookups: Vec<Lookup>| {
            let pool = reader.clone();
            async move { games::read(&mut *pool.acquire().await?, &lookups).await }
        });
        let saves = Batcher::start(move |saves: Vec<Save>| {
            let pool = writer.clone();
            async move { saving::write(&mut *pool.acquire().await?, &saves).await }
        });
        Store {
            pool,
            direct: Arc::new(direct.clone()),
            lookups: Arc::new(lookups),
            saves: Arc::new(saves),
        }
    }

    /// A connection on which each statement commits by itself.
    pub async fn db(&self) -> Result<Db> {
        Ok(Db(Handle::Plain(self.pool.acquire().await?)))
    }

    /// A transaction, which is rolled back unless it is committed.
    pub async fn begin(&self) -> Result<Db> {
        Ok(Db(Handle::Atomic(self.pool.begin().await?)))
    }

    /// The connections that are open, and how many of them are idle.
    pub fn connections(&self) -> (u32, usize) {
        (self.pool.size(), self.pool.num_idle())
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}

pub struct Db(Handle);

enum Handle {
    Plain(PoolConnection<Postgres>),
    Atomic(Transaction<'static, Postgres>),
}

impl Db {
    /// Commits a transaction, and gives the connection back.
    pub async fn commit(self) -> Result<()> {
        if let Handle::Atomic(transaction) = self.0 {
            transaction.commit().await?;
        }
        Ok(())
    }

    fn conn(&mut self) -> &mut PgConnection {
        match &mut self.0 {
            Handle::Plain(connection) => connection,
            Handle::Atomic(transaction) => transaction,
        }
    }
}

/// One page of a list that runs newest first: up to `size` rows numbered below `before`.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub before: i64,
    pub size: u32,
}

/// The rows of a page, and where the next one starts if there is any.
pub struct Paged<T> {
    pub items: Vec<T>,
    pub next: Option<i64>,
}

impl Page {
    /// One row more than is wanted, to learn whether there is a next page.
    fn limit(self) -> i64 {
        i64::from(self.size) + 1
    }

    fn cut<T>(self, mut items: Vec<T>, number: impl Fn(&T) -> i64) -> Paged<T> {
        let has_more = items.len() > self.size as usize;
        items.truncate(self.size as usize);
        let next = items.last().filter(|_| has_more).map(number);
        Paged { items, next }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Error {
        Error::from(&error)
    }
}

impl From<&sqlx::Error> for Error {
    fn from(error: &sqlx::Error) -> Error {
        use sqlx::Error::*;
        // Connection faults, rollbacks, lack of resources, and shutdowns or timeouts.
        const PASSING_CLASSES: [&str; 5] = ["08", "25", "40", "53", "57"];
        if violates(error, "games_creator_id_fkey") || violates(error, "games_opponent_id_fkey") {
            // The user was deleted on another replica a moment ago.
            return Error::not_found("user");
        }
        let is_passing = matches!(
            error,
            Io(_) | Tls(_) | Protocol(_) | PoolTimedOut | PoolClosed
        ) || is_of_class(error, &PASSING_CLASSES);
        if !is_passing {
            return Error::internal(error);
        }
        tracing::warn!(cause = %error, "the database did not answer");
        Error::unavailable("the database did not answer")
    }
}

/// Whether the database gave an SQLSTATE that begins with one of `classes`.
fn is_of_class(error: &sqlx::Error, classes: &[&str]) -> bool {
    let code = error.as_database_error().and_then(|cause| cause.code());
    code.is_some_and(|code| classes.iter().any(|class| code.starts_with(class)))
}

fn violates(error: &sqlx::Error, constraint: &str) -> bool {
    error
        .as_database_error()
        .and_then(|error| error.constraint())
        == Some(constraint)
}

fn to_sql_time(time: Timestamp) -> DateTime<Utc> {
    DateTime::from_timestamp_millis(time.0).unwrap_or_default()
}

fn from_sql_time(time: DateTime<Utc>) -> Timestamp {
    Timestamp(time.timestamp_millis())
}
