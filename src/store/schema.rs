//! What is done to a database on a single connection, before a pool opens.

use std::sync::Arc;
use std::time::Duration;

use sqlx::migrate::MigrateError;
use sqlx::{Connection, Error, Executor};

use super::connection::{Link, Location, is_of_class, is_transient};

/// Longer than while serving, since a hosted database may be asleep.
const TIMEOUT: Duration = Duration::from_secs(10);

/// For all migrations together, with the wait for another replica's.
const MIGRATION_TIMEOUT: Duration = Duration::from_secs(10 * 60);

/// A migration that locks a table in use sets a short `lock_timeout`, since every call queues up
/// behind it while it waits. It is tried again after this long.
const LOCK_RETRY: Duration = Duration::from_secs(2);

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
        let migrate = async {
            loop {
                match self.try_migrate().await {
                    Err(error) if is_lock_refused(&error) => {
                        tracing::warn!(
                            "a migration waits for a table that another session is using"
                        );
                        tokio::time::sleep(LOCK_RETRY).await;
                    }
                    outcome => return outcome,
                }
            }
        };
        let late = || Error::InvalidArgument("migrating took over ten minutes".to_owned());
        let migrated = tokio::time::timeout(MIGRATION_TIMEOUT, migrate).await;
        migrated.map_err(|_| late())?
    }

    async fn try_migrate(&self) -> Result<(), Error> {
        let (mut connection, _route) = self.waiting(TIMEOUT).connect().await?;
        // During a rolling upgrade, an older replica meets migrations that it does not know.
        let mut migrator = sqlx::migrate!();
        let migrator = migrator.set_ignore_missing(true);
        migrator.run(&mut connection).await?;
        // Every time, since restoring a dump grants the host's default privileges anew.
        connection.execute("CALL tengen_close_tables()").await?;
        connection.close().await
    }

    /// Fails unless every migration of this release has been applied.
    pub async fn check_schema(&self) -> Result<(), Error> {
        let mut link = self.link().await?;
        let query = sql!("SELECT max(version) FROM _sqlx_migrations WHERE success").query_scalar();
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
        let query = sql!(
            "SELECT oid || ' ' || extract(epoch FROM pg_postmaster_start_time())
             FROM pg_database WHERE datname = current_database()"
        )
        .query_scalar();
        let identity = query.fetch_one(&mut link).await?;
        link.close().await;
        Ok(identity)
    }

    async fn link(&self) -> Result<Link, Error> {
        Link::open(&self.waiting(TIMEOUT), TIMEOUT, Arc::default()).await
    }
}

fn is_lock_refused(error: &Error) -> bool {
    const LOCK_TIMEOUT_OR_DEADLOCK: [&str; 2] = ["55P03", "40P01"];
    let Error::Migrate(error) = error else {
        return false;
    };
    matches!(&**error, MigrateError::ExecuteMigration(cause, _) if is_of_class(cause, &LOCK_TIMEOUT_OR_DEADLOCK))
}
