//! Idempotency keys: what a request with a `request_id` did, kept so that a repeat does nothing.

use sqlx::Row;
use sqlx::postgres::PgRow;
use uuid::Uuid;

use super::{Db, Transaction, from_sql_time};
use crate::error::{Error, Result};
use crate::lifecycle::{GameId, Timestamp, UserId};

#[derive(Clone, Debug)]
pub struct RequestKey {
    /// For an app's own call, the id of its realm.
    pub user: UserId,
    pub request_id: Vec<u8>,
    /// A hash of what makes two requests the same.
    pub fingerprint: Vec<u8>,
}

/// What a request did: the games it touched, and its events in the first of them.
#[derive(Clone, Debug)]
pub struct Receipt {
    pub games: Vec<GameId>,
    pub first_seq: u32,
    pub last_seq: u32,
}

impl Db {
    /// The database's time, and the receipt of an earlier request with this key.
    pub async fn receipt(
        &mut self,
        key: Option<&RequestKey>,
    ) -> Result<(Timestamp, Option<Receipt>)> {
        let query = sql!(
            "SELECT now, fingerprint, game_ids, first_seq, last_seq
             FROM clock_timestamp() AS now
             LEFT JOIN requests ON user_id = $1 AND request_id = $2"
        )
        .query();
        let query = query
            .bind(key.map(|key| key.user.0))
            .bind(key.map(|key| &key.request_id));
        let row = query.fetch_one(self.conn()).await?;
        Ok((from_sql_time(row.try_get("now")?), receipt(&row, key)?))
    }

    /// The id that [`Transaction::claim_key_for`] kept with this key, if it has been used.
    pub async fn made_by(&mut self, key: &RequestKey) -> Result<Option<Uuid>> {
        let (_, kept) = self.receipt(Some(key)).await?;
        Ok(kept.and_then(|receipt| Some(receipt.games.first()?.0)))
    }
}

impl Transaction {
    /// Keeps a key with its receipt. False if another request has used the key; if that one has
    /// yet to commit, this waits for it.
    pub async fn keep_receipt(&mut self, key: &RequestKey, receipt: &Receipt) -> Result<bool> {
        let games: Vec<Uuid> = receipt.games.iter().map(|game| game.0).collect();
        let done = sql!(
            "INSERT INTO requests (user_id, request_id, fingerprint, game_ids, first_seq, last_seq)
             VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING"
        )
        .query()
        .bind(key.user.0)
        .bind(&key.request_id)
        .bind(&key.fingerprint)
        .bind(games)
        .bind(receipt.first_seq as i32)
        .bind(receipt.last_seq as i32)
        .execute(self.conn())
        .await?;
        Ok(done.rows_affected() == 1)
    }

    /// The same for a request that makes something other than a game. Gives the id of what the key
    /// has made: `id`, unless this is a repeat.
    pub async fn claim_key_for(&mut self, key: &RequestKey, id: Uuid) -> Result<Uuid> {
        let receipt = Receipt {
            games: vec![GameId(id)],
            first_seq: 1,
            last_seq: 0,
        };
        self.keep_receipt(key, &receipt).await?;
        let expired = || Error::unavailable("the `request_id` expired just now");
        self.made_by(key).await?.ok_or_else(expired)
    }
}

/// Reads the columns of an outer join with `requests`.
pub(super) fn receipt(row: &PgRow, key: Option<&RequestKey>) -> Result<Option<Receipt>> {
    let Some((kept, key)) = row.try_get::<Option<&[u8]>, _>("fingerprint")?.zip(key) else {
        return Ok(None);
    };
    if kept != key.fingerprint {
        return Err(Error::request_id_reused());
    }
    let games: Vec<Uuid> = row.try_get("game_ids")?;
    Ok(Some(Receipt {
        games: games.into_iter().map(GameId).collect(),
        first_seq: row.try_get::<i32, _>("first_seq")? as u32,
        last_seq: row.try_get::<i32, _>("last_seq")? as u32,
    }))
}
