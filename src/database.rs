//! The database that a command works on: the configured server, or the private one.

use std::fmt::Display;

use anyhow::{Context, anyhow, bail};

use crate::config::{DatabaseSettings, SchemaSettings};
use crate::local_db::{DataFolder, LocalDb};
use crate::store::{Location, Store};

/// What to do if another Tengen is running the private database.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfInUse {
    Refuse,
    Share,
}

pub struct Database {
    pub store: Store,
    /// Where the data lives, for people to read.
    pub description: String,
    local: Option<LocalDb>,
}

impl Database {
    /// Reaches or starts the database, and migrates it unless that is turned off.
    pub async fn open(
        settings: &DatabaseSettings,
        schema: &SchemaSettings,
        if_in_use: IfInUse,
    ) -> anyhow::Result<Database> {
        let direct = locate_direct(settings)?;
        let (location, local, description) = locate(settings, if_in_use).await?;
        if let Some(direct) = &direct {
            check_same(&location, direct).await?;
        }
        let direct = direct.as_ref().unwrap_or(&location);
        let prepared = match schema.migrate {
            true => direct.migrate().await,
            false => direct.check_schema().await,
        };
        let database = Database {
            store: Store::open(
                &location,
                direct,
                settings.db_connections,
                settings.statement_timeout_ms.into(),
            ),
            description,
            local,
        };
        if let Err(cause) = prepared {
            database.close().await;
            return Err(unusable(direct, cause));
        }
        Ok(database)
    }

    /// Resolves if the private server dies, and never for a configured one.
    pub async fn death(&mut self) {
        match &mut self.local {
            Some(local) => local.death().await,
            None => std::future::pending().await,
        }
    }

    pub async fn close(self) {
        let _ = tokio::time::timeout(std::time::Duration::from_secs(2), self.store.close()).await;
        if let Some(local) = self.local {
            local.stop().await;
        }
    }
}

async fn locate(
    settings: &DatabaseSettings,
    if_in_use: IfInUse,
) -> anyhow::Result<(Location, Option<LocalDb>, String)> {
    match settings.database_url.as_deref().map(str::trim) {
        Some("") => bail!(
            "DATABASE_URL is empty: give a postgres:// URL, or unset it for a private database"
        ),
        Some(url) => {
            let location = Location::parse(url)
                .map_err(|cause| anyhow!(cause))
                .context("DATABASE_URL cannot be used")?;
            let description = format!("PostgreSQL at {}", location.describe());
            return Ok((location, None, description));
        }
        None if !settings.local_db => bail!("DATABASE_URL is not set, and TENGEN_LOCAL_DB is off"),
        None => {}
    }
    let folder = DataFolder::new(settings)?;
    let path = folder.path().display();
    let local = folder.start(settings).await?;
    let location = match &local {
        Some(local) => local.location(),
        None if if_in_use == IfInUse::Share => folder.running_server()?,
        None => bail!(
            "another Tengen is using {path}: set TENGEN_DATA_DIR, or DATABASE_URL to share a server"
        ),
    };
    Ok((location, local, format!("{path} (a private PostgreSQL)")))
}

fn locate_direct(settings: &DatabaseSettings) -> anyhow::Result<Option<Location>> {
    let Some(url) = &settings.direct_database_url else {
        return Ok(None);
    };
    if settings.database_url.is_none() {
        bail!("TENGEN_DIRECT_DATABASE_URL is set, but DATABASE_URL is not");
    }
    Location::parse(url.trim())
        .map(Some)
        .map_err(|cause| anyhow!("TENGEN_DIRECT_DATABASE_URL cannot be used: {cause}"))
}

/// A mistyped URL must not put Tengen's tables in another database.
async fn check_same(pooled: &Location, direct: &Location) -> anyhow::Result<()> {
    let identify = async |location: &Location| {
        let identity = location.identity().await;
        identity.map_err(|cause| unusable(location, cause))
    };
    if identify(pooled).await? != identify(direct).await? {
        bail!(
            "TENGEN_DIRECT_DATABASE_URL ({}) is not the same database as DATABASE_URL ({})",
            direct.describe(),
            pooled.describe()
        );
    }
    Ok(())
}

/// sqlx's errors repeat their sources, so only their own text is kept.
fn unusable(location: &Location, cause: impl Display) -> anyhow::Error {
    anyhow!(
        "cannot use the database at {}: {cause}",
        location.describe()
    )
}
