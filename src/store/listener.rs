//! The connection that hears every replica's notices.

use std::time::Duration;

use sqlx::postgres::{PgListener, PgPoolOptions};
use uuid::Uuid;

use super::connection::Route;
use super::notices::CHANNEL;
use super::{Store, Summary};
use crate::error::{Error, Result};

const LISTEN_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Listener {
    inner: Option<PgListener>,
    _route: Route,
}

impl Store {
    pub async fn listen(&self) -> Result<Listener> {
        let route = self.direct.route().await?;
        let options = PgPoolOptions::new()
            .max_connections(1)
            .acquire_timeout(LISTEN_TIMEOUT)
            .max_lifetime(None)
            .idle_timeout(None);
        let pool = options.connect_lazy_with(route.options.clone());
        let mut listener = Listener {
            inner: None,
            _route: route,
        };
        let inner = listener
            .inner
            .insert(PgListener::connect_with(&pool).await?);
        inner.eager_reconnect(false);
        let listening = tokio::time::timeout(LISTEN_TIMEOUT, inner.listen(CHANNEL)).await;
        listening.map_err(|_| lost())??;
        Ok(listener)
    }
}

impl Listener {
    /// The sender and the summaries of the next notice. Fails once notices may have been missed,
    /// or none has come within `timeout`.
    pub async fn next(&mut self, timeout: Duration) -> Result<(Uuid, Vec<Summary>)> {
        let inner = self.inner.as_mut().ok_or_else(lost)?;
        let notice = tokio::time::timeout(timeout, inner.try_recv()).await;
        let notice = notice.map_err(|_| lost())??.ok_or_else(lost)?;
        // What a replica of another release sends may be unreadable. Polling covers for it.
        Ok(serde_json::from_str(notice.payload()).unwrap_or_default())
    }
}

impl Drop for Listener {
    /// A dropped `PgListener` spawns an `UNLISTEN` with no timeout, which would hold a silent
    /// connection for good. On a runtime that has shut down, the task is dropped instead.
    fn drop(&mut self) {
        if let Ok(runtime) = tokio::runtime::Builder::new_current_thread().build() {
            let handle = runtime.handle().clone();
            runtime.shutdown_background();
            let _entered = handle.enter();
            self.inner = None;
        }
    }
}

fn lost() -> Error {
    Error::unavailable("the listening connection was lost")
}
