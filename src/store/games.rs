//! Reading a game's row, with all that a decision about it needs, in one snapshot.

use std::collections::BTreeMap;
use std::time::Duration;

use sqlx::Row;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use uuid::Uuid;

use super::pulse::LEAST_OUTAGE;
use super::{Db, Link, Receipt, RequestKey, Store, encoding, from_sql_time, requests};
use crate::error::{Error, Result};
use crate::game::{Game, GameId, RealmId, Timestamp, UserId};

pub type Labels = BTreeMap<String, String>;

/// A game, and what is kept beside it.
#[derive(Clone, Debug)]
pub struct StoredGame {
    pub id: GameId,
    pub realm: RealmId,
    pub game: Game,
    pub labels: Labels,
    pub invite_code: Option<String>,
    pub creator_name: String,
    pub opponent_name: Option<String>,
    /// While a search is owed, the event that it answers.
    pub work_cause: Option<u32>,
    pub lease: Option<Timestamp>,
    /// The database's time when the row was read.
    pub now: Timestamp,
    /// For how long since the game's last event no replica was serving.
    pub outage: Duration,
}

impl StoredGame {
    pub fn name_of(&self, user: UserId) -> &str {
        match &self.opponent_name {
            Some(name) if user != self.game.terms().creator => name,
            _ => &self.creator_name,
        }
    }
}

/// The columns that [`Db::stored_game`] reads, from a row of `games` called `g`.
macro_rules! game_columns {
    () => {
        "g.id, g.number, g.realm_id, g.snapshot_version, g.snapshot, g.labels, g.invite_code,
         g.work_cause, g.lease_expire_time, clock_timestamp() AS now,
         current_setting('transaction_read_only')::bool AS is_read_only,
         (SELECT display_name FROM users WHERE id = g.creator_id) AS creator_name,
         (SELECT display_name FROM users WHERE id = g.opponent_id) AS opponent_name,
         (SELECT time FROM pulse LIMIT 1) AS pulse,
         (SELECT (extract(epoch FROM sum(end_time - greatest(start_time, g.update_time))) * 1000)::bigint
          FROM outages WHERE end_time > g.update_time AND g.finish_time IS NULL) AS outage_ms"
    };
}
pub(super) use game_columns;

/// A game to read, and the key of the request that wants it.
pub(super) type Lookup = (GameId, Option<RequestKey>);

/// The row of each game that exists, joined with the receipt of its key.
pub(super) async fn read(
    connection: &mut Link,
    lookups: &[Lookup],
) -> Result<Vec<Option<PgRow>>, sqlx::Error> {
    // `LIMIT` keeps both joins on their indexes, whatever the planner knows of the tables. The
    // inner `SELECT` hides the number of lookups from it, so that it keeps one plan.
    let query = sqlx::query(concat!(
        "SELECT wanted.place, ",
        game_columns!(),
        ", r.fingerprint, r.game_ids, r.first_seq, r.last_seq
         FROM unnest((SELECT $1::uuid[]), $2::uuid[], $3::bytea[])
             WITH ORDINALITY AS wanted (id, user_id, request_id, place)
         CROSS JOIN LATERAL (SELECT * FROM games WHERE id = wanted.id LIMIT 1) AS g
         LEFT JOIN LATERAL (
             SELECT * FROM requests
             WHERE user_id = wanted.user_id AND request_id = wanted.request_id LIMIT 1) AS r ON true"
    ));
    let ids: Vec<_> = lookups.iter().map(|(id, _)| id.0).collect();
    let keys = lookups.iter().map(|(_, key)| key.as_ref());
    let (users, requests): (Vec<_>, Vec<_>) = keys
        .map(|key| key.map(|key| (key.user.0, &key.request_id[..])).unzip())
        .unzip();
    let query = query.bind(ids).bind(users).bind(requests);
    let mut rows: Vec<_> = lookups.iter().map(|_| None).collect();
    for row in query.fetch_all(connection).await? {
        let place: i64 = row.try_get("place")?;
        rows[place as usize - 1] = Some(row);
    }
    Ok(rows)
}

impl Store {
    /// As [`Db::game`], in one statement with the reads of other calls.
    pub async fn game(
        &self,
        id: GameId,
        key: Option<&RequestKey>,
    ) -> Result<(StoredGame, Option<Receipt>)> {
        let row = self.lookups.ask((id, key.cloned())).await;
        let row = row.map_err(|failure| Error::from(failure.as_ref()))?;
        let row = row.ok_or_else(|| Error::not_found("game"))?;
        let stored = match snapshot(&row)? {
            Some(game) => stored_game(&row, game)?,
            // Boxed, or every move's task would carry this rare future.
            None => Box::pin(async { self.db().await?.stored_game(&row).await }).await?,
        };
        Ok((stored, requests::receipt(&row, key)?))
    }
}

impl Db {
    /// A game, and the receipt of an earlier request with this key.
    pub async fn game(
        &mut self,
        id: GameId,
        key: Option<&RequestKey>,
    ) -> Result<(StoredGame, Option<Receipt>)> {
        let row = read(self.conn(), &[(id, key.cloned())]).await?.pop();
        let row = row.flatten().ok_or_else(|| Error::not_found("game"))?;
        Ok((self.stored_game(&row).await?, requests::receipt(&row, key)?))
    }

    /// Holds a game's row until this transaction ends. Statements after it see the latest commit.
    pub async fn lock_game(&mut self, id: GameId) -> Result<()> {
        let query = sqlx::query("SELECT FROM games WHERE id = $1 FOR NO KEY UPDATE");
        query.bind(id.0).execute(self.conn()).await?;
        Ok(())
    }

    pub async fn game_with_invite(&mut self, code: &str) -> Result<Option<GameId>> {
        let query = sqlx::query_scalar("SELECT id FROM games WHERE invite_code = $1");
        let id: Option<Uuid> = query.bind(code).fetch_optional(self.conn()).await?;
        Ok(id.map(GameId))
    }

    pub async fn delete_game(&mut self, id: GameId) -> Result<()> {
        let query = sqlx::query("DELETE FROM games WHERE id = $1");
        query.bind(id.0).execute(self.conn()).await?;
        Ok(())
    }

    async fn stored_game(&mut self, row: &PgRow) -> Result<StoredGame> {
        let game = match snapshot(row)? {
            Some(game) => game,
            None => {
                let events = self.events(GameId(row.try_get("id")?), 0, u32::MAX).await?;
                Game::from_log(&events).map_err(Error::internal)?
            }
        };
        stored_game(row, game)
    }
}

/// `None` if the events must be folded instead.
pub(super) fn snapshot(row: &PgRow) -> Result<Option<Game>> {
    let version = row.try_get("snapshot_version")?;
    Ok(encoding::from_snapshot(version, row.try_get("snapshot")?))
}

pub(super) fn stored_game(row: &PgRow, game: Game) -> Result<StoredGame> {
    // Until the pulse notices, a server that was demoted would give games as they once stood.
    if row.try_get("is_read_only")? {
        return Err(Error::unavailable("the database has become read-only"));
    }
    let now = from_sql_time(row.try_get("now")?);
    let Json(labels) = row.try_get("labels")?;

    // A gap that no replica has recorded yet counts too, or a flag could fall before it is.
    let recorded = row.try_get::<Option<i64>, _>("outage_ms")?.unwrap_or(0);
    let silence = now.0
        - from_sql_time(row.try_get("pulse")?)
            .max(game.update_time())
            .0;
    let unrecorded = Some(silence).filter(|&silence| silence > LEAST_OUTAGE.0.into());
    let outage = Duration::from_millis((recorded + unrecorded.unwrap_or(0)).max(0) as u64);

    Ok(StoredGame {
        id: GameId(row.try_get("id")?),
        realm: RealmId(row.try_get("realm_id")?),
        game,
        labels,
        invite_code: row.try_get("invite_code")?,
        creator_name: row.try_get("creator_name")?,
        opponent_name: row.try_get("opponent_name")?,
        work_cause: row
            .try_get::<Option<i32>, _>("work_cause")?
            .map(|seq| seq as u32),
        lease: row
            .try_get::<Option<_>, _>("lease_expire_time")?
            .map(from_sql_time),
        now,
        outage,
    })
}
