//! Where a database is, and what is done to it on a single connection before a pool opens.

use std::time::Duration;

use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection, PgConnection};

/// It holds the password, so it is shown only by [`Location::describe`].
#[derive(Clone)]
pub struct Location(pub(super) PgConnectOptions);

impl Location {
    pub fn parse(url: &str) -> Result<Location, String> {
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err("it must begin with postgres://".to_owned());
        }
        let options: PgConnectOptions = url
            .parse()
            .map_err(|error: sqlx::Error| error.to_string())?;
        Ok(Location::new(options))
    }

    /// A server that listens in `folder`, whatever the `PG*` variables say.
    pub fn socket(folder: &std::path::Path, user: &str) -> Location {
        let options = PgConnectOptions::new_without_pgpass()
            .socket(folder)
            .port(5432);
        let options = options.ssl_mode(sqlx::postgres::PgSslMode::Disable);
        Location::new(options.username(user).database("postgres"))
    }

    pub fn describe(&self) -> String {
        let options = &self.0;
        let host = match options.get_socket() {
            Some(folder) => folder.display().to_string(),
            None => options.get_host().to_owned(),
        };
        let database = options.get_database().unwrap_or(options.get_username());
        format!("{host}:{}/{database}", options.get_port())
    }

    /// Brings the schema up to date. Replicas may do so at once: they take turns under a lock.
    pub async fn migrate(&self) -> Result<(), sqlx::Error> {
        let mut connection = self.connect().await?;
        let mut migrator = sqlx::migrate!();
        // During a rolling upgrade, an older replica meets migrations that it does not know.
        migrator
            .set_ignore_missing(true)
            .run(&mut connection)
            .await?;
        connection.close().await
    }

    /// Fails unless every migration of this release has been applied.
    pub async fn check_schema(&self) -> Result<(), sqlx::Error> {
        let mut connection = self.connect().await?;
        let query = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations WHERE success");
        let applied: Option<i64> = query.fetch_one(&mut connection).await.unwrap_or(None);
        if applied
            < sqlx::migrate!()
                .iter()
                .map(|migration| migration.version)
                .max()
        {
            return Err(sqlx::Error::InvalidArgument(
                "its schema is out of date: run `tengen migrate`".to_owned(),
            ));
        }
        connection.close().await
    }

    /// Connects once, to fail with the real cause where a pool would only time out.
    pub async fn probe(&self) -> Result<(), sqlx::Error> {
        self.connect().await?.close().await
    }

    /// Tells databases apart, whatever their names and however they are reached.
    pub async fn identity(&self) -> Result<String, sqlx::Error> {
        let mut connection = self.connect().await?;
        let query = sqlx::query_scalar(
            "SELECT oid || ' ' || extract(epoch FROM pg_postmaster_start_time())
             FROM pg_database WHERE datname = current_database()",
        );
        let identity = query.fetch_one(&mut connection).await?;
        connection.close().await?;
        Ok(identity)
    }

    async fn connect(&self) -> Result<PgConnection, sqlx::Error> {
        let connecting = tokio::time::timeout(Duration::from_secs(10), self.0.connect());
        connecting.await.map_err(std::io::Error::from)?
    }

    fn new(options: PgConnectOptions) -> Location {
        // PgBouncer refuses start-up parameters that it does not know.
        let options = options.extra_float_digits(None).application_name("tengen");
        Location(options.disable_statement_logging())
    }
}
