//! Reading a game's log.

use chrono::{DateTime, Utc};
use serde_json::value::RawValue;
use sqlx::types::Json;

use super::encoding::{EVENT_ENCODING, EventBody, numbered_seat};
use super::{Db, Receipt, from_sql_time};
use crate::error::{Error, Result};
use crate::lifecycle::{Event, GameId};

/// An event's `seq`, `time`, `seat`, `encoding` and `body`.
pub(super) type EventRow = (i32, DateTime<Utc>, Option<i16>, i16, Json<Box<RawValue>>);

impl Db {
    /// Up to `most` events after `after`, in order.
    pub async fn events(&mut self, game: GameId, after: u32, most: u32) -> Result<Vec<Event>> {
        let statement = sql!(
            "SELECT seq, time, seat, encoding, body FROM events
             WHERE game_id = $1 AND seq > $2 ORDER BY seq LIMIT $3"
        );
        let query = statement.query_as().bind(game.0);
        let query = query.bind(i64::from(after)).bind(i64::from(most));
        decode(query.fetch_all(self.conn()).await?)
    }

    /// The events of an earlier request, and those of the reply to it.
    pub async fn events_of(&mut self, game: GameId, receipt: &Receipt) -> Result<Vec<Event>> {
        let statement = sql!(
            "SELECT seq, time, seat, encoding, body FROM events
             WHERE game_id = $1 AND seq >= $2 AND $2 <= $3 AND (seq <= $3 OR reply_to = $3)
             ORDER BY seq"
        );
        let query = statement
            .query_as()
            .bind(game.0)
            .bind(receipt.first_seq as i32)
            .bind(receipt.last_seq as i32);
        decode(query.fetch_all(self.conn()).await?)
    }
}

pub(super) fn decode(rows: Vec<EventRow>) -> Result<Vec<Event>> {
    let event = |(seq, time, seat, encoding, Json(body)): EventRow| {
        if encoding > EVENT_ENCODING {
            let cause = "this game was written by a newer replica";
            return Err(Error::unavailable(cause));
        }
        let body: EventBody = serde_json::from_str(body.get()).map_err(Error::internal)?;
        let seat = seat.and_then(numbered_seat);
        Ok(body.into_event(seq as u32, from_sql_time(time), seat))
    };
    rows.into_iter().map(event).collect()
}
