//! Users' wins, losses and draws, which a trigger counts as games end.

use sqlx::Row;
use sqlx::postgres::PgRow;

use super::Db;
use crate::error::Result;
use crate::lifecycle::UserId;

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

#[derive(Clone, Copy)]
pub enum RecordKind {
    Rated,
    Unrated,
    Engine,
}

pub struct RecordLine {
    pub pool: String,
    pub kind: RecordKind,
    pub results: Tally,
}

impl Db {
    pub async fn record_of(&mut self, user: UserId) -> Result<Vec<RecordLine>> {
        let statement = sql!(
            "SELECT pool, kind, wins, losses, draws FROM records WHERE user_id = $1 ORDER BY pool, kind"
        );
        let rows = statement.query().bind(user.0).fetch_all(self.conn());
        let line = |row: &PgRow| {
            Ok(RecordLine {
                pool: row.try_get("pool")?,
                kind: match row.try_get("kind")? {
                    "rated" => RecordKind::Rated,
                    "engine" => RecordKind::Engine,
                    _ => RecordKind::Unrated,
                },
                results: tally(row)?,
            })
        };
        rows.await?.iter().map(line).collect()
    }
}

pub(super) fn tally(row: &PgRow) -> Result<Tally> {
    let count = |column| row.try_get::<i32, _>(column).map(|count| count as u32);
    Ok(Tally {
        wins: count("wins")?,
        losses: count("losses")?,
        draws: count("draws")?,
    })
}
