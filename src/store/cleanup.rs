//! Removing what has expired.

use super::Db;
use crate::error::Result;

const BATCH: u32 = 5000;

/// Deletes up to a batch of the rows that match, passing over those that another replica has.
macro_rules! delete_batch {
    ($table:literal, $expired:literal) => {
        concat!(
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

const SWEEPS: [&str; 5] = [
    delete_batch!("requests", "create_time < now() - interval '24 hours'"),
    delete_batch!("sessions", "expire_time < now()"),
    delete_batch!("sign_in_attempts", "expire_time < now()"),
    delete_batch!("signing_keys", "expire_time < now()"),
    // No deadline is as far off as this.
    delete_batch!("outages", "end_time < now() - interval '60 days'"),
];

impl Db {
    /// Deletes a batch of each kind of expired row. True if there may be more.
    pub async fn delete_expired(&mut self) -> Result<bool> {
        let mut has_more = false;
        for sweep in SWEEPS {
            let done = sqlx::query(sweep)
                .bind(i64::from(BATCH))
                .execute(self.conn())
                .await?;
            has_more |= done.rows_affected() == u64::from(BATCH);
        }
        Ok(has_more)
    }
}
