//! One connection. Every statement of the service runs through it, and here each wait is bounded.

use std::fmt;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use futures_util::stream::BoxStream;
use futures_util::{FutureExt, StreamExt, TryFutureExt, TryStreamExt, stream};
use sqlx::postgres::{PgQueryResult, PgRow, PgStatement, PgTypeInfo};
use sqlx::{
    Connection, Describe, Either, Error, Execute, Executor, PgConnection, Postgres, SqlStr,
};

use super::{Health, Location, Route, is_of_class, timed_out};

/// How long after the server should have ended a statement its answer is given up.
const GRACE: Duration = Duration::from_secs(1);

/// Once another connection has been found silent, an answer is given up after this long.
const SUSPICIOUS_WAIT: Duration = Duration::from_secs(2);
const RECHECK: Duration = Duration::from_millis(250);

/// The wait for a ping or a rollback, which cost the server nothing.
const PING_TIMEOUT: Duration = Duration::from_secs(1);

/// A connection that has lain idle for longer is tested before it is used.
const TRUSTED_IDLE: Duration = Duration::from_millis(500);
const LONGEST_IDLE: Duration = Duration::from_secs(10 * 60);
const LONGEST_LIFE: Duration = Duration::from_secs(30 * 60);

const READ_ONLY: &str = "25006";

pub struct Link {
    raw: PgConnection,
    timer: Timer,
    is_in_transaction: bool,
    opened: Instant,
    _route: Route,
}

struct Timer {
    health: Arc<Health>,
    timeout: Duration,
    last_answer: Instant,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Ready,
    /// A statement has failed, or its caller has gone away before the answer.
    Unsettled,
    Broken,
}

impl Link {
    /// Connects to a server that takes writes, and sets the session's limits.
    pub async fn open(
        location: &Location,
        statement_timeout: Duration,
        health: Arc<Health>,
    ) -> Result<Link, Error> {
        let opened = Instant::now();
        let (raw, route) = location.connect().await?;
        let mut link = Link {
            raw,
            timer: Timer {
                health,
                timeout: SUSPICIOUS_WAIT,
                last_answer: Instant::now(),
                state: State::Ready,
            },
            is_in_transaction: false,
            opened,
            _route: route,
        };
        // The second limit frees a game's row from a replica that froze while holding it. The
        // keepalives free the server of the connections that this side has given up.
        let limits = sql!(
            "SELECT set_config('statement_timeout', $1, false),
                    set_config('idle_in_transaction_session_timeout', '3000', false),
                    set_config('tcp_keepalives_idle', '30', false),
                    set_config('tcp_keepalives_interval', '5', false)"
        )
        .query();
        let limits = limits.bind(statement_timeout.as_millis().to_string());
        limits.execute(&mut link).await?;
        link.timer.timeout = statement_timeout + GRACE;
        Ok(link)
    }

    pub async fn begin(&mut self) -> Result<(), Error> {
        self.is_in_transaction = true;
        self.execute("BEGIN").await.map(drop)
    }

    pub async fn commit(&mut self) -> Result<(), Error> {
        self.execute("COMMIT").await?;
        self.is_in_transaction = false;
        Ok(())
    }

    pub async fn close(self) {
        let _ = tokio::time::timeout(PING_TIMEOUT, self.raw.close()).await;
    }

    /// Whether the next user can have it as it is.
    pub(super) fn is_clean(&self) -> bool {
        self.timer.state == State::Ready && !self.is_in_transaction
    }

    /// Rolls back, and waits for whatever the last user left unread. False if that fails.
    pub(super) async fn clean(&mut self) -> bool {
        let Link { raw, timer, .. } = self;
        if timer.state == State::Broken {
            return false;
        }
        // An abandoned statement may rightly run on, and the server would not notice a close.
        let cleaned = match self.is_in_transaction {
            true => timer.run(raw.execute("ROLLBACK")).await.map(drop),
            false => timer.run(raw.ping()).await,
        };
        self.is_in_transaction = false;
        cleaned.is_ok()
    }

    pub(super) fn is_worth_keeping(&self) -> bool {
        let Timer {
            health,
            last_answer,
            ..
        } = &self.timer;
        self.opened.elapsed() < LONGEST_LIFE
            && last_answer.elapsed() < LONGEST_IDLE
            && !health.was_silent_since(*last_answer)
            && !health.was_read_only_since(self.opened)
    }

    /// Tests a connection that has lain idle.
    pub(super) async fn is_alive(&mut self) -> bool {
        if self.timer.last_answer.elapsed() < TRUSTED_IDLE {
            return true;
        }
        let ping = Box::pin(tokio::time::timeout(PING_TIMEOUT, self.raw.ping())).await;
        match ping {
            Ok(_) => self.timer.last_answer = Instant::now(),
            Err(_) => self.timer.health.report_silence(),
        }
        matches!(ping, Ok(Ok(())))
    }
}

impl Timer {
    /// Waits for the server's answer, for no longer than it can be hoped for.
    async fn run<T>(&mut self, answer: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
        if self.state == State::Broken {
            return Err(timed_out("the connection went silent"));
        }
        self.state = State::Unsettled;
        let (began, mut answer) = (Instant::now(), pin!(answer));
        let mut wait = SUSPICIOUS_WAIT.min(self.timeout);
        let answer = loop {
            if let Ok(answer) = tokio::time::timeout(wait, &mut answer).await {
                break answer;
            }
            let is_overdue = began.elapsed() >= self.timeout;
            if is_overdue {
                self.health.report_silence();
            }
            if is_overdue || self.health.was_silent_since(self.last_answer) {
                self.state = State::Broken;
                return Err(timed_out("the connection went silent"));
            }
            wait = RECHECK;
        };
        self.last_answer = Instant::now();
        match &answer {
            Ok(_) => self.state = State::Ready,
            Err(error) if is_of_class(error, &[READ_ONLY]) => self.health.report_read_only(),
            Err(_) => {}
        }
        answer
    }
}

impl<'c> Executor<'c> for &'c mut Link {
    type Database = Postgres;

    /// Reads the whole answer first, so that one timeout covers it.
    fn fetch_many<'e, 'q: 'e, E>(
        self,
        query: E,
    ) -> BoxStream<'e, Result<Either<PgQueryResult, PgRow>, Error>>
    where
        'c: 'e,
        E: 'q + Execute<'q, Postgres>,
    {
        let answer = self.raw.fetch_many(query).try_collect::<Vec<_>>();
        let answer = self.timer.run(answer);
        let parts = answer.map_ok(|parts| stream::iter(parts).map(Ok));
        parts.try_flatten_stream().boxed()
    }

    fn fetch_optional<'e, 'q: 'e, E>(self, query: E) -> BoxFuture<'e, Result<Option<PgRow>, Error>>
    where
        'c: 'e,
        E: 'q + Execute<'q, Postgres>,
    {
        self.timer.run(self.raw.fetch_optional(query)).boxed()
    }

    fn prepare_with<'e>(
        self,
        sql: SqlStr,
        parameters: &'e [PgTypeInfo],
    ) -> BoxFuture<'e, Result<PgStatement, Error>>
    where
        'c: 'e,
    {
        let answer = self.raw.prepare_with(sql, parameters);
        self.timer.run(answer).boxed()
    }

    fn describe<'e>(self, sql: SqlStr) -> BoxFuture<'e, Result<Describe<Postgres>, Error>>
    where
        'c: 'e,
    {
        self.timer.run(self.raw.describe(sql)).boxed()
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Link")
    }
}
