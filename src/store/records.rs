//! Users' wins, losses and draws, which a trigger counts as games end.

use sqlx::Row;
use sqlx::postgres::PgRow;

use super::Db;
use crate::error::Result;
use crate::lifecycle::{EngineResult, UserId};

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
    /// The user's latest results against the built-in engine, newest first.
    pub async fn engine_results(&mut self, user: UserId, pool: &str) -> Result<Vec<EngineResult>> {
        let statement = sql!(
            "SELECT unnest(levels), unnest(half_points) FROM engine_results WHERE user_id = $1 AND pool = $2"
        );
        let query = statement.query_as().bind(user.0).bind(pool);
        let rows: Vec<(i16, i16)> = query.fetch_all(self.conn()).await?;
        let result = |(level, half_points)| EngineResult {
            level: level as u8,
            half_points: half_points as u8,
        };
        Ok(rows.into_iter().map(result).collect())
    }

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
