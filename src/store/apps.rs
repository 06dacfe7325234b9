//! Apps: the realms that have a name and a key.

use std::time::Duration;

use sqlx::Row;
use sqlx::postgres::PgRow;
use uuid::Uuid;

use super::{Db, Page, Paged, from_sql_time};
use crate::error::{Error, Result};
use crate::lifecycle::{RealmId, Timestamp};

pub struct App {
    pub realm: RealmId,
    pub name: String,
    pub has_key: bool,
    pub create_time: Timestamp,
}

macro_rules! app_columns {
    () => {
        "id, number, app_name, key_hash, create_time"
    };
}

impl Db {
    pub async fn insert_app(&mut self, name: &str, key_hash: &[u8]) -> Result<App> {
        let query = sql!(
            "INSERT INTO realms (id, app_name, key_hash) VALUES ($1, $2, $3) RETURNING ",
            app_columns!()
        )
        .query();
        let query = query.bind(Uuid::new_v4()).bind(name).bind(key_hash);
        app(&query.fetch_one(self.conn()).await?)
    }

    pub async fn apps(&mut self, page: Page) -> Result<Paged<App>> {
        let query = sql!(
            "SELECT ",
            app_columns!(),
            " FROM realms WHERE app_name IS NOT NULL AND number < $1 ORDER BY number DESC LIMIT $2"
        )
        .query();
        let rows = query
            .bind(page.before)
            .bind(page.limit())
            .fetch_all(self.conn())
            .await?;
        let Paged { items, next } = page.cut(rows, |row| row.get("number"));
        Ok(Paged {
            items: items.iter().map(app).collect::<Result<_>>()?,
            next,
        })
    }

    /// Replaces an app's key, or removes it. The old key works for `grace` more.
    pub async fn set_app_key(
        &mut self,
        realm: RealmId,
        key_hash: Option<&[u8]>,
        grace: Duration,
    ) -> Result<App> {
        let query = sql!(
            "UPDATE realms SET key_hash = $2, old_key_expire_time = now() + $3,
                               old_key_hash = CASE WHEN $3 > interval '0' THEN key_hash END
             WHERE id = $1 AND app_name IS NOT NULL RETURNING ",
            app_columns!()
        )
        .query();
        let row = query
            .bind(realm.0)
            .bind(key_hash)
            .bind(grace)
            .fetch_optional(self.conn())
            .await?;
        app(&row.ok_or_else(|| Error::not_found("app"))?)
    }

    /// The app that this key opens. In a transaction, the key cannot be revoked until it ends.
    pub async fn app_with_key(&mut self, key_hash: &[u8]) -> Result<Option<RealmId>> {
        let query = sql!("SELECT id FROM realms
             WHERE key_hash = $1 OR (old_key_hash = $1 AND old_key_expire_time > now()) FOR KEY SHARE").query_scalar();
        let id: Option<Uuid> = query.bind(key_hash).fetch_optional(self.conn()).await?;
        Ok(id.map(RealmId))
    }

    /// The app that this key opens, and a stamp that changes whenever one of its users is banned,
    /// deleted or renamed, and when the database restarts or fails over.
    pub async fn app_and_stamp(&mut self, key_hash: &[u8]) -> Result<Option<(RealmId, i64)>> {
        let statement = sql!(
            "SELECT id, hashtextextended(concat(stamp, pg_postmaster_start_time()), 0)
             FROM realms LEFT JOIN app_user_stamps ON realm_id = id
             WHERE key_hash = $1 OR (old_key_hash = $1 AND old_key_expire_time > now())"
        );
        let query = statement.query_as().bind(key_hash);
        let row = query.fetch_optional(self.conn()).await?;
        Ok(row.map(|(id, stamp)| (RealmId(id), stamp)))
    }

    pub async fn end_sessions_in(&mut self, realm: RealmId) -> Result<()> {
        let query =
            sql!("DELETE FROM sessions s USING users u WHERE u.id = s.user_id AND u.realm_id = $1")
                .query();
        query.bind(realm.0).execute(self.conn()).await?;
        Ok(())
    }
}

fn app(row: &PgRow) -> Result<App> {
    Ok(App {
        realm: RealmId(row.try_get("id")?),
        name: row.try_get("app_name")?,
        has_key: row.try_get::<Option<&[u8]>, _>("key_hash")?.is_some(),
        create_time: from_sql_time(row.try_get("create_time")?),
    })
}
