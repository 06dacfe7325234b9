//! What is done to a database on a single connection, before a pool opens.

use std::sync::Arc;
use std::time::Duration;

use sqlx::{Connection, Error, Executor};

use super::connection::{Link, Location, is_of_class, is_transient};

/// Longer than while serving, since a hosted database may be asleep.
const TIMEOUT: Duration = Duration::from_secs(10);

/// For all migrations together, with the wait for another replica's.
const MIGRATION_TIMEOUT: Duration = Duration::from_secs(10 * 60);

const UNDEFINED_TABLE: &str = "42P01";

/// Why a server took no connection.
pub struct Unreachable {
    pub cause: String,
    /// Whether another try may work, as when the server is still starting.
    pub is_transient: bool,
}

impl Location {
    /// Brings the schema up to date. Replicas may do so at once: they take turns under a lock.
    pub async fn migrate(&self) -> Result<(), Error> {
        let (mut connection, _route) = self.waiting(TIMEOUT).connect().await?;
        let migrate = async {
            let mut migrator = sqlx::migrate!();
            // During a rolling upgrade, an older replica meets migrations that it does not know.
            migrator
                .set_ignore_missing(true)
                .run(&mut connection)
                .await?;
            // Every time, since restoring a dump grants the host's default privileges anew.
            connection.execute("CALL tengen_close_tables()").await?;
            connection.close().await
        };
        let late = || Error::InvalidArgument("migrating took over ten minutes".to_owned());
        let migrated = tokio::time::timeout(MIGRATION_TIMEOUT, migrate).await;
        migrated.map_err(|_| late())?
    }

    /// Fails unless every migration of this release has been applied.
    pub async fn check_schema(&self) -> Result<(), Error> {
        let mut link = self.link().await?;
        let query = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations WHERE success");
        let applied: Option<i64> = match query.fetch_one(&mut link).await {
            Err(error) if is_of_class(&error, &[UNDEFINED_TABLE]) => None,
            applied => applied?,
        };
        link.close().await;
        let needed = sqlx::migrate!().iter().map(|each| each.version).max();
        if applied < needed {
            return Err(Error::InvalidArgument(
                "its schema is out of date: run `tengen migrate`".to_owned(),
            ));
        }
        Ok(())
    }

    /// Connects once.
    pub async fn probe(&self) -> Result<(), Unreachable> {
        let link = self.link().await.map_err(|error| Unreachable {
            cause: error.to_string(),
            is_transient: is_transient(&error),
        })?;
        link.close().await;
        Ok(())
    }

    /// Tells databases apart, whatever their names and however they are reached.
    pub async fn identity(&self) -> Result<String, Error> {
        let mut link = self.link().await?;
        let query = sqlx::query_scalar(
            "SELECT oid || ' ' || extract(epoch FROM pg_postmaster_start_time())
             FROM pg_database WHERE datname = current_database()",
        );
        let identity = query.fetch_one(&mut link).await?;
        link.close().await;
        Ok(identity)
    }

    async fn link(&self) -> Result<Link, Error> {
        Link::open(&self.waiting(TIMEOUT), TIMEOUT, Arc::default()).await
    }
}
