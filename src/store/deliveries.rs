//! Which events each webhook is owed, and how the tries at sending them went.

use std::time::Duration;

use chrono::{DateTime, Utc};
use sqlx::Row;
use sqlx::postgres::PgRow;
use uuid::Uuid;

use super::{Cursor, Db, Page, Paged, Webhook, from_sql_time, to_sql_interval};
use crate::error::Result;
use crate::lifecycle::Timestamp;

/// The most rows that one statement adds or deletes.
const BATCH: i64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeliveryState {
    Pending,
    Delivered,
    Failed,
}

pub struct Delivery {
    pub event: Cursor,
    pub kind: String,
    pub state: DeliveryState,
    pub attempts: u32,
    pub attempt_time: Option<Timestamp>,
    pub last: Attempt,
    pub due_time: Option<Timestamp>,
}

#[derive(Clone, Copy)]
pub struct OwedDelivery {
    webhook: Uuid,
    /// The event's number.
    pub event: i64,
    /// The tries so far.
    pub attempts: u32,
    /// The time until the next.
    pub wait: Duration,
    due_time: DateTime<Utc>,
}

/// How one try went.
pub struct Attempt {
    pub status: Option<u16>,
    /// `None` if the event was delivered.
    pub error: Option<String>,
}

impl Db {
    /// Gives a delivery to each of a batch of the events that are new to the webhook.
    pub async fn add_deliveries(&mut self, webhook: &Webhook) -> Result<()> {
        let statement = sql!(
            "WITH news AS (
                 SELECT number, type FROM app_events
                 WHERE realm_id = $2 AND number > (SELECT last_number FROM webhooks WHERE id = $1)
                 ORDER BY number LIMIT $4),
             added AS (
                 INSERT INTO deliveries (webhook_id, event_number)
                 SELECT $1, number FROM news WHERE $3::text[] = '{}' OR type = ANY ($3) ON CONFLICT DO NOTHING)
             UPDATE webhooks w SET last_number = seen.number
             FROM (SELECT coalesce(max(number), (SELECT last_number FROM feeds WHERE realm_id = $2)) AS number
                   FROM news) AS seen
             WHERE id = $1 AND w.last_number < seen.number"
        );
        let query = statement.query().bind(webhook.id).bind(webhook.realm.0);
        query
            .bind(&webhook.types)
            .bind(BATCH)
            .execute(self.conn())
            .await?;
        Ok(())
    }

    /// The next `most` deliveries that are owed, whether or not they are due yet.
    pub async fn owed_deliveries(
        &mut self,
        webhook: Uuid,
        most: usize,
    ) -> Result<Vec<OwedDelivery>> {
        let statement = sql!(
            "SELECT event_number, attempts, due_time, now() FROM deliveries
             WHERE webhook_id = $1 AND due_time IS NOT NULL ORDER BY due_time, event_number LIMIT $2"
        );
        let query = statement.query_as().bind(webhook).bind(most as i64);
        let rows: Vec<(i64, i32, DateTime<Utc>, DateTime<Utc>)> =
            query.fetch_all(self.conn()).await?;
        let owed =
            |(event, attempts, due_time, now): (_, _, DateTime<Utc>, DateTime<Utc>)| OwedDelivery {
                webhook,
                event,
                attempts: attempts as u32,
                wait: (due_time - now).to_std().unwrap_or_default(),
                due_time,
            };
        Ok(rows.into_iter().map(owed).collect())
    }

    /// Records a try, unless the delivery was renewed meanwhile. Another follows after `retry`, if
    /// that is given.
    pub async fn record_attempt(
        &mut self,
        owed: OwedDelivery,
        attempt: &Attempt,
        retry: Option<Duration>,
    ) -> Result<()> {
        let statement = sql!(
            "UPDATE deliveries SET attempts = attempts + 1, attempt_time = now(), status = $4, error = $5,
                                   due_time = now() + $6
             WHERE webhook_id = $1 AND event_number = $2 AND due_time = $3"
        );
        let query = statement
            .query()
            .bind(owed.webhook)
            .bind(owed.event)
            .bind(owed.due_time);
        let query = query.bind(attempt.status.map(|status| status as i16));
        let query = query.bind(&attempt.error).bind(retry.map(to_sql_interval));
        query.execute(self.conn()).await?;
        Ok(())
    }

    /// Makes a delivery due at once, and resets its count of tries.
    pub async fn renew_delivery(&mut self, webhook: Uuid, event: i64) -> Result<()> {
        let statement = sql!(
            "INSERT INTO deliveries (webhook_id, event_number) VALUES ($1, $2)
             ON CONFLICT (webhook_id, event_number) DO UPDATE SET due_time = now(), attempts = 0"
        );
        let query = statement.query().bind(webhook).bind(event);
        query.execute(self.conn()).await?;
        Ok(())
    }

    pub async fn deliveries(
        &mut self,
        webhook: &Webhook,
        state: Option<DeliveryState>,
        page: Page,
    ) -> Result<Paged<Delivery>> {
        let statement = sql!(
            "SELECT number, time, type, due_time, attempts, attempt_time, status, error
             FROM deliveries JOIN app_events ON realm_id = $2 AND number = event_number
             WHERE webhook_id = $1 AND event_number < $3 AND CASE
                 WHEN due_time IS NOT NULL THEN $5::boolean WHEN error IS NULL THEN $6 ELSE $7 END
             ORDER BY event_number DESC LIMIT $4"
        );
        let query = statement.query().bind(webhook.id).bind(webhook.realm.0);
        let mut query = query.bind(page.before).bind(page.limit());
        for each in [
            DeliveryState::Pending,
            DeliveryState::Delivered,
            DeliveryState::Failed,
        ] {
            query = query.bind(state.is_none_or(|state| state == each));
        }
        let rows = query.fetch_all(self.conn()).await?;
        let Paged { items, next } = page.cut(rows, |row| row.get("number"));
        let items = items.iter().map(delivery).collect::<Result<_>>()?;
        Ok(Paged { items, next })
    }

    /// Deletes a batch of a webhook's deliveries. True if there may be more.
    pub async fn delete_deliveries(&mut self, webhook: Uuid) -> Result<bool> {
        let statement = sql!(
            "DELETE FROM deliveries WHERE ctid = ANY (ARRAY (
                 SELECT ctid FROM deliveries WHERE webhook_id = $1 LIMIT $2))"
        );
        let query = statement.query().bind(webhook).bind(BATCH);
        Ok(query.execute(self.conn()).await?.rows_affected() == BATCH as u64)
    }
}

fn delivery(row: &PgRow) -> Result<Delivery> {
    let time = |column| row.try_get::<Option<DateTime<Utc>>, _>(column);
    let due_time = time("due_time")?.map(from_sql_time);
    let status: Option<i16> = row.try_get("status")?;
    let last = Attempt {
        status: status.map(|status| status as u16),
        error: row.try_get("error")?,
    };
    Ok(Delivery {
        event: Cursor::of(row)?,
        kind: row.try_get("type")?,
        state: match (due_time, &last.error) {
            (Some(_), _) => DeliveryState::Pending,
            (None, None) => DeliveryState::Delivered,
            (None, Some(_)) => DeliveryState::Failed,
        },
        attempts: row.try_get::<i32, _>("attempts")? as u32,
        attempt_time: time("attempt_time")?.map(from_sql_time),
        last,
        due_time,
    })
}
