//! All SQL, and the encodings in which games are stored.
//!
//! A [`Store`] hands out a [`Db`], on which each statement commits by itself, or a [`Transaction`].
//! Every query is a method of one of them, and those that take a lock belong to [`Transaction`].
//! Reading and changing a game are also methods of [`Store`], which batches concurrent calls.

#[macro_use]
mod sql;

mod app_games;
mod apps;
mod audit;
mod batch;
mod blocks;
mod cleanup;
mod connection;
mod deletions;
mod deliveries;
mod details;
mod encoding;
mod entrants;
mod events;
mod feed;
mod games;
mod jobs;
mod links;
mod listener;
mod listing;
mod notices;
mod pairings;
mod pulse;
mod ratings;
mod records;
mod requests;
mod reviews;
mod saving;
mod schedule;
mod schema;
mod seeks;
mod sessions;
mod signing_keys;
mod tournaments;
mod usage;
mod users;
mod webhooks;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Utc};
use parking_lot::Mutex;
use sqlx::postgres::PgRow;

pub use self::app_games::{AppGameFilter, AppView, Standing};
pub use self::apps::App;
pub use self::audit::{AuditAction, AuditEvent};
use self::batch::Batcher;
pub use self::connection::Location;
use self::connection::{Link, Pool, Pooled, is_of_class};
pub use self::deliveries::{Attempt, Delivery, DeliveryState, OwedDelivery};
pub use self::details::Details;
pub use self::feed::{AppEvent, AppSummary, Cursor, EVENT_TYPES, Subject, TournamentSummary};
pub use self::games::{Base, Labels, Lookup, Names, SeatRatings, StoredGame};
pub use self::jobs::{JobKind, Lease};
pub use self::listing::{GameFilter, GameRow, LabelFilter, RulesFilter, TermsFilter};
pub use self::notices::Summary;
pub use self::pairings::RoundFilter;
use self::pulse::Beat;
pub use self::pulse::Pulse;
pub use self::ratings::{LeaderboardEntry, PoolRating, Rank};
pub use self::records::{RecordKind, RecordLine, Tally};
pub use self::requests::{Receipt, RequestKey};
pub use self::reviews::{ReviewState, StoredReview};
pub use self::saving::{Cause, Save};
pub use self::schedule::LEASE;
pub use self::seeks::Seek;
pub use self::sessions::Refresh;
pub use self::tournaments::{Tournament, TournamentFilter};
pub use self::usage::Storage;
pub use self::users::{Identity, Named, User};
pub use self::webhooks::Webhook;
use crate::error::{Error, Result};
use crate::lifecycle::{Millis, Timestamp};

#[derive(Clone)]
pub struct Store {
    pool: Pool,
    direct: Arc<Location>,
    lookups: Arc<Batcher<Lookup, Option<PgRow>>>,
    moves: Arc<Batcher<Save, Option<Names>>>,
    last_beat: Arc<Mutex<Option<Beat>>>,
}

impl Store {
    /// `direct` is the same database, by a way on which a session lasts, as LISTEN needs.
    pub fn open(
        location: &Location,
        direct: &Location,
        connections: u32,
        statement_timeout: Duration,
    ) -> Store {
        // The pulse has the remaining one. A heavy call must not be able to hold the only other.
        let size = (connections as usize - 1).max(2);
        let pool = Pool::new(location.clone(), size, statement_timeout);
        let (reader, writer) = (pool.clone(), pool.clone());
        let lookups = Batcher::start(move |lookups: Vec<Lookup>| {
            let pool = reader.clone();
            async move { games::read(pool.get().await?.link(), &lookups).await }
        });
        let moves = Batcher::start(move |moves: Vec<Save>| {
            let pool = writer.clone();
            async move { saving::write_moves(pool.get().await?.link(), moves).await }
        });
        Store {
            pool,
            direct: Arc::new(direct.clone()),
            lookups: Arc::new(lookups),
            moves: Arc::new(moves),
            last_beat: Arc::default(),
        }
    }

    pub async fn db(&self) -> Result<Db> {
        Ok(Db(self.pool.get().await?))
    }

    pub async fn begin(&self) -> Result<Transaction> {
        let mut db = self.db().await?;
        db.conn().begin().await?;
        Ok(Transaction(db))
    }

    /// The connections that are open, and how many of them are idle.
    pub fn connections(&self) -> (usize, usize) {
        self.pool.counts()
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}

/// A connection on which each statement commits by itself.
pub struct Db(Pooled);

impl Db {
    fn conn(&mut self) -> &mut Link {
        self.0.link()
    }
}

/// It is rolled back unless it is committed. Every query of [`Db`] can run in it too.
pub struct Transaction(Db);

impl Transaction {
    pub async fn commit(mut self) -> Result<()> {
        Ok(self.conn().commit().await?)
    }
}

impl Deref for Transaction {
    type Target = Db;

    fn deref(&self) -> &Db {
        &self.0
    }
}

impl DerefMut for Transaction {
    fn deref_mut(&mut self) -> &mut Db {
        &mut self.0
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
    pub fn first(size: u32) -> Page {
        Page {
            before: i64::MAX,
            size,
        }
    }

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
        const PASSING_CLASSES: [&str; 6] = ["08", "25", "40", "53", "55P03", "57"];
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

fn violates(error: &sqlx::Error, constraint: &str) -> bool {
    error
        .as_database_error()
        .and_then(|error| error.constraint())
        == Some(constraint)
}

fn to_sql_time(time: Timestamp) -> DateTime<Utc> {
    DateTime::from_timestamp_millis(time.0).unwrap_or_default()
}

/// PostgreSQL refuses an interval that has nanoseconds.
fn to_sql_interval(span: Duration) -> Duration {
    Millis::from(span).into()
}

fn from_sql_time(time: DateTime<Utc>) -> Timestamp {
    Timestamp(time.timestamp_millis())
}
