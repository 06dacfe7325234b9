//! Removing what has expired.

use super::Db;
use super::sql::Sql;
use crate::error::Result;

const BATCH: u32 = 5000;

/// Pages of 8 kB, which hold some 25,000 keys together.
const KEY_PAGES: i64 = 500;

/// Deletes up to a batch of the rows that match, passing over those that another replica has.
macro_rules! delete_batch {
    ($table:literal, $expired:literal) => {
        sql!(
            "DELETE FROM ",
            $table,
            " WHERE ctid = ANY (ARRAY (SELECT ctid FROM ",
            $table,
            " WHERE ",
            $expired,
            " LIMIT $1 FOR UPDATE SKIP LOCKED))"
        )
    };
}

const SWEEPS: [Sql; 5] = [
    delete_batch!("sessions", "expire_time < now()"),
    delete_batch!("sign_in_attempts", "expire_time < now()"),
    delete_batch!("signing_keys", "expire_time < now()"),
    // By then their events have expired.
    delete_batch!(
        "app_games",
        "delete_time < now() - interval '7 days 1 hour'"
    ),
    // No deadline is as far off as this.
    delete_batch!("outages", "end_time < now() - interval '60 days'"),
];

impl Db {
    /// Deletes a batch of each kind of expired row. True if there may be more.
    pub async fn delete_expired(&mut self) -> Result<bool> {
        let mut has_more = false;
        for sweep in SWEEPS {
            let done = sweep
                .query()
                .bind(i64::from(BATCH))
                .execute(self.conn())
                .await?;
            has_more |= done.rows_affected() == u64::from(BATCH);
        }
        Ok(has_more)
    }

    /// Deletes the expired idempotency keys in some pages of their table, from `first_page` on.
    /// Gives the next page, unless the table has ended.
    pub async fn expire_keys(&mut self, first_page: i64) -> Result<Option<i64>> {
        let statement = sql!(
            "WITH expired AS (
                 DELETE FROM requests WHERE create_time < now() - interval '24 hours'
                   AND ctid >= format('(%s,0)', $1::bigint)::tid AND ctid < format('(%s,0)', $2::bigint)::tid)
             SELECT pg_relation_size('requests') / current_setting('block_size')::bigint"
        );
        let next = first_page + KEY_PAGES;
        let query = statement.query_scalar().bind(first_page).bind(next);
        let pages: i64 = query.fetch_one(self.conn()).await?;
        Ok((next < pages).then_some(next))
    }
}
