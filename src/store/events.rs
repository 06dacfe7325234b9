//! Reading a game's log.

use sqlx::Row;
use sqlx::postgres::PgRow;
use sqlx::types::Json;

use super::encoding::{EVENT_ENCODING, EventBody, numbered_seat};
use super::{Db, Receipt, from_sql_time};
use crate::error::{Error, Result};
use crate::game::{Event, GameId};

impl Db {
    /// Up to `most` events after `after`, in order.
    pub async fn events(&mut self, game: GameId, after: u32, most: u32) -> Result<Vec<Event>> {
        let query = sqlx::query(
            "SELECT seq, time, seat, encoding, body FROM events
             WHERE game_id = $1 AND seq > $2 ORDER BY seq LIMIT $3",
        );
        let query = query
            .bind(game.0)
            .bind(i64::from(after))
            .bind(i64::from(most));
        query
            .fetch_all(self.conn())
            .await?
            .iter()
            .map(event)
            .collect()
    }

    /// The events of an earlier request, and those of the reply to it.
    pub async fn events_of(&mut self, game: GameId, receipt: &Receipt) -> Result<Vec<Event>> {
        let query = sqlx::query(
            "SELECT seq, time, seat, encoding, body FROM events
             WHERE game_id = $1 AND seq >= $2 AND $2 <= $3 AND (seq <= $3 OR reply_to = $3)
             ORDER BY seq",
        );
        let query = query
            .bind(game.0)
            .bind(receipt.first_seq as i32)
            .bind(receipt.last_seq as i32);
        query
            .fetch_all(self.conn())
            .await?
            .iter()
            .map(event)
            .collect()
    }
}

fn event(row: &PgRow) -> Result<Event> {
    if row.try_get::<i16, _>("encoding")? > EVENT_ENCODING {
        return Err(Error::unavailable(
            "this game was written by a newer replica",
        ));
    }
    let Json(body): Json<EventBody> = row.try_get("body")?;
    Ok(body.into_event(
        row.try_get::<i32, _>("seq")? as u32,
        from_sql_time(row.try_get("time")?),
        row.try_get::<Option<i16>, _>("seat")?
            .and_then(numbered_seat),
    ))
}
