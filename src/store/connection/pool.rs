//! The pool of connections.
//!
//! sqlx's own is not used: it pings each connection that comes back, with no timeout, so one that
//! has gone silent keeps its place for good.

use std::sync::Arc;
use std::time::{Duration, Instant};

use deadpool::managed::{
    self, Manager, Metrics, Object, PoolError, QueueMode, RecycleError, RecycleResult, Timeouts,
};

use super::{Health, Link, Location, is_transient, timed_out};

/// The wait for a connection to come free, and the time for which opening one is tried again.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);
const RETRY_PAUSE: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Pool(managed::Pool<Opener>);

struct Opener {
    location: Location,
    statement_timeout: Duration,
    health: Arc<Health>,
}

/// A connection on loan. When it is dropped, any open transaction is rolled back.
pub struct Pooled(Option<Object<Opener>>);

impl Pool {
    pub fn new(location: Location, size: usize, statement_timeout: Duration) -> Pool {
        let opener = Opener {
            location,
            statement_timeout,
            health: Arc::default(),
        };
        let pool = managed::Pool::builder(opener)
            .max_size(size)
            .queue_mode(QueueMode::Lifo)
            .runtime(deadpool::Runtime::Tokio1)
            .timeouts(Timeouts {
                wait: Some(ACQUIRE_TIMEOUT),
                ..Timeouts::new()
            });
        Pool(pool.build().expect("the pool was given a runtime"))
    }

    pub async fn get(&self) -> Result<Pooled, sqlx::Error> {
        match self.0.get().await {
            Ok(link) => Ok(Pooled(Some(link))),
            Err(PoolError::Backend(cause)) => Err(cause),
            Err(PoolError::Timeout(_)) => Err(sqlx::Error::PoolTimedOut),
            Err(_) => Err(sqlx::Error::PoolClosed),
        }
    }

    /// A connection like the pool's own, which takes no place in it.
    pub async fn open_apart(&self) -> Result<Link, sqlx::Error> {
        self.0.manager().open().await
    }

    pub fn health(&self) -> &Health {
        &self.0.manager().health
    }

    /// The connections that are open, and how many of them are idle.
    pub fn counts(&self) -> (usize, usize) {
        let status = self.0.status();
        (status.size, status.available)
    }

    /// Closes the idle connections that are old, or lead to a server that has failed.
    pub fn prune(&self) {
        self.0.retain(|link, _| link.is_worth_keeping());
    }

    pub async fn close(&self) {
        let idle = self.0.retain(|_, _| false).removed;
        self.0.close();
        futures_util::future::join_all(idle.into_iter().map(|link| link.close())).await;
    }
}

impl Opener {
    async fn open(&self) -> Result<Link, sqlx::Error> {
        Link::open(&self.location, self.statement_timeout, self.health.clone()).await
    }
}

impl Manager for Opener {
    /// Boxed, or every future that holds a connection would be a kilobyte larger.
    type Type = Box<Link>;
    type Error = sqlx::Error;

    /// Boxed, or every future that takes a connection would carry room for opening one.
    fn create(&self) -> impl Future<Output = Result<Box<Link>, sqlx::Error>> + Send {
        Box::pin(async {
            let began = Instant::now();
            tokio::time::timeout(ACQUIRE_TIMEOUT, self.health.until_not_stalled())
                .await
                .map_err(|_| timed_out("the server is not answering"))?;
            loop {
                match self.open().await {
                    Err(cause) if is_transient(&cause) && began.elapsed() < ACQUIRE_TIMEOUT => {
                        tokio::time::sleep(RETRY_PAUSE).await;
                    }
                    outcome => return outcome.map(Box::new),
                }
            }
        })
    }

    async fn recycle(&self, link: &mut Box<Link>, _: &Metrics) -> RecycleResult<sqlx::Error> {
        match link.is_worth_keeping() && link.is_alive().await {
            true => Ok(()),
            false => Err(RecycleError::message("the connection is of no more use")),
        }
    }
}

impl Pooled {
    pub fn link(&mut self) -> &mut Link {
        self.0.as_mut().expect("only a drop takes the connection")
    }
}

impl Drop for Pooled {
    fn drop(&mut self) {
        if let Some(mut link) = self.0.take().filter(|link| !link.is_clean()) {
            tokio::spawn(async move {
                if !link.clean().await {
                    drop(Object::take(link));
                }
            });
        }
    }
}
