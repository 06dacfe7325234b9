//! An app's webhooks.

use std::time::Duration;

use sqlx::Row;
use sqlx::postgres::PgRow;
use uuid::Uuid;

use super::jobs::or_requeue;
use super::{Cursor, Db, JobKind, Page, Paged, Transaction, from_sql_time};
use crate::error::Result;
use crate::lifecycle::{RealmId, Timestamp};

pub struct Webhook {
    pub id: Uuid,
    pub realm: RealmId,
    pub url: String,
    /// Empty for all.
    pub types: Vec<String>,
    pub secret: Vec<u8>,
    /// While its grace lasts.
    pub old_secret: Option<Vec<u8>>,
    pub disabled: bool,
    pub create_time: Timestamp,
}

macro_rules! webhook_columns {
    () => {
        "id, number, realm_id, url, types, secret, disabled, create_time,
         CASE WHEN old_secret_expire_time > now() THEN old_secret END AS old_secret"
    };
}

impl Db {
    pub async fn webhook(&mut self, id: Uuid) -> Result<Option<Webhook>> {
        let statement = sql!(
            "SELECT ",
            webhook_columns!(),
            " FROM webhooks WHERE id = $1"
        );
        let row = statement.query().bind(id).fetch_optional(self.conn());
        row.await?.as_ref().map(webhook).transpose()
    }

    pub async fn webhooks(&mut self, realm: RealmId, page: Page) -> Result<Paged<Webhook>> {
        let statement = sql!(
            "SELECT ",
            webhook_columns!(),
            " FROM webhooks WHERE realm_id = $1 AND number < $2 ORDER BY number DESC LIMIT $3"
        );
        let query = statement.query().bind(realm.0).bind(page.before);
        let rows = query.bind(page.limit()).fetch_all(self.conn()).await?;
        let Paged { items, next } = page.cut(rows, |row| row.get("number"));
        let items = items.iter().map(webhook).collect::<Result<_>>()?;
        Ok(Paged { items, next })
    }

    /// The old secret signs too, for `grace` more.
    pub async fn set_webhook_secret(
        &mut self,
        id: Uuid,
        secret: &[u8],
        grace: Duration,
    ) -> Result<()> {
        let statement = sql!(
            "UPDATE webhooks SET secret = $2, old_secret = secret, old_secret_expire_time = now() + $3
             WHERE id = $1"
        );
        let query = statement.query().bind(id).bind(secret).bind(grace);
        query.execute(self.conn()).await?;
        Ok(())
    }

    pub async fn set_webhook_disabled(&mut self, id: Uuid, disabled: bool) -> Result<()> {
        let query = sql!("UPDATE webhooks SET disabled = $2 WHERE id = $1").query();
        query.bind(id).bind(disabled).execute(self.conn()).await?;
        Ok(())
    }

    /// Deletes one of the realm's webhooks, or all. Their jobs then delete their deliveries.
    pub async fn delete_webhooks(&mut self, realm: RealmId, only: Option<Uuid>) -> Result<u64> {
        let statement = sql!(
            "WITH deleted AS (DELETE FROM webhooks WHERE realm_id = $1 AND id = coalesce($2, id) RETURNING id)
             INSERT INTO jobs AS j (kind, key) SELECT $3, id FROM deleted ORDER BY id",
            or_requeue!()
        );
        let query = statement.query().bind(realm.0).bind(only);
        let query = query.bind(JobKind::DeliverWebhook.name());
        Ok(query.execute(self.conn()).await?.rows_affected())
    }

    pub async fn has_webhooks(&mut self) -> Result<bool> {
        let query = sql!("SELECT EXISTS (SELECT FROM webhooks)").query_scalar();
        Ok(query.fetch_one(self.conn()).await?)
    }

    /// Gives a job to each webhook whose feed has news for it. True if any has.
    pub async fn enqueue_webhooks(&mut self) -> Result<bool> {
        let statement = sql!(
            "INSERT INTO jobs AS j (kind, key)
             SELECT $1, w.id FROM webhooks w JOIN feeds f USING (realm_id)
             WHERE NOT disabled AND (w.last_number < f.last_number OR (
                 SELECT id FROM new_app_events WHERE realm_id = w.realm_id ORDER BY id DESC LIMIT 1) IS NOT NULL)
             ORDER BY w.id",
            or_requeue!()
        );
        let query = statement.query().bind(JobKind::DeliverWebhook.name());
        Ok(query.execute(self.conn()).await?.rows_affected() > 0)
    }
}

impl Transaction {
    /// Adds a webhook for the events after `after`, and gives the number that the realm then has.
    pub async fn insert_webhook(&mut self, new: &Webhook, after: Cursor) -> Result<u32> {
        let statement = sql!(
            "WITH added AS (
                 INSERT INTO webhooks (id, realm_id, url, types, secret, last_number) VALUES ($1, $2, $3, $4, $5, $6))
             SELECT count(*) + 1 FROM webhooks WHERE realm_id = $2"
        );
        let query = statement.query_scalar().bind(new.id).bind(new.realm.0);
        let query = query.bind(&new.url).bind(&new.types).bind(&new.secret);
        let count: i64 = query.bind(after.number).fetch_one(self.conn()).await?;
        Ok(count as u32)
    }
}

fn webhook(row: &PgRow) -> Result<Webhook> {
    Ok(Webhook {
        id: row.try_get("id")?,
        realm: RealmId(row.try_get("realm_id")?),
        url: row.try_get("url")?,
        types: row.try_get("types")?,
        secret: row.try_get("secret")?,
        old_secret: row.try_get("old_secret")?,
        disabled: row.try_get("disabled")?,
        create_time: from_sql_time(row.try_get("create_time")?),
    })
}
