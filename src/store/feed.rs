//! An app's events: numbering those that are committed, reading them, and expiring them.
//!
//! A change adds its event to `new_app_events`, and waits for no other. Numbers are given later, to
//! committed events only and by one statement at a time, so they appear in order with no gaps.

use std::fmt;
use std::str::FromStr;

use chrono::{DateTime, Utc};
use sqlx::Row;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use uuid::Uuid;

use super::app_games::{app_view, view_columns};
use super::notices::{self, result_at};
use super::{AppView, Db, Labels, encoding, from_sql_time};
use crate::error::Result;
use crate::lifecycle::{
    GameId, GameResult, RealmId, Seats, Stage, Timestamp, TournamentId, UserId,
};

pub const EVENT_TYPES: [&str; 10] = [
    "game.created",
    "game.changed",
    "game.finished",
    "game.deleted",
    "review.finished",
    "tournament.created",
    "tournament.changed",
    "tournament.round_started",
    "tournament.finished",
    "tournament.deleted",
];

/// The most rows that one statement numbers or expires.
const BATCH: i64 = 5000;

/// An event's id, and the place in its feed just after it.
///
/// A database that is restored from a backup gives the same numbers again, so the time tells the
/// two events apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    pub number: i64,
    micros: i64,
}

impl Cursor {
    pub(super) fn of(row: &PgRow) -> Result<Cursor> {
        let time: DateTime<Utc> = row.try_get("time")?;
        Ok(Cursor {
            number: row.try_get("number")?,
            micros: time.timestamp_micros(),
        })
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "evt_{}_{:x}", self.number, self.micros)
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Cursor, ()> {
        let parts = text
            .strip_prefix("evt_")
            .and_then(|rest| rest.split_once('_'));
        let (number, micros) = parts.ok_or(())?;
        Ok(Cursor {
            number: number
                .parse()
                .ok()
                .filter(|&number| number >= 0)
                .ok_or(())?,
            micros: i64::from_str_radix(micros, 16).map_err(drop)?,
        })
    }
}

pub struct AppEvent {
    pub id: Cursor,
    /// One of [`EVENT_TYPES`], or a later release's.
    pub kind: String,
    pub time: Timestamp,
    pub subject: Subject,
}

pub enum Subject {
    Game(AppSummary),
    Tournament(TournamentSummary),
}

impl Subject {
    pub fn id(&self) -> Uuid {
        match self {
            Subject::Game(game) => game.id.0,
            Subject::Tournament(tournament) => tournament.id.0,
        }
    }
}

pub struct TournamentSummary {
    pub id: TournamentId,
    pub stage: Stage,
    pub is_cancelled: bool,
    pub round: u32,
    pub seq: u32,
    pub labels: Labels,
}

/// A summary of a game, as its app sees it.
pub struct AppSummary {
    pub id: GameId,
    pub stage: Stage,
    pub seq: u32,
    pub to_act: Seats,
    pub seat_users: Vec<Option<UserId>>,
    pub deleted: bool,
    pub result: Option<GameResult>,
    pub view: AppView,
}

/// The events of realm `$1` that are `$wanted`, in order. `$for_each` gives rows to look up.
macro_rules! app_events {
    ($for_each:literal, $wanted:literal) => {
        sql!(
            "SELECT e.number, e.time, e.type, e.game_id, e.seq, e.state, e.to_act, e.seat_users, e.round,
                 (SELECT labels FROM tournaments WHERE id = e.game_id AND e.round IS NOT NULL) AS tournament_labels,
                 e.type = 'game.deleted' AS deleted,
                 CASE WHEN e.state = 'finished' THEN coalesce(a.result, ",
            result_at!("e.game_id", "e.seq"),
            ") END AS result, ",
            view_columns!("e.seat_users"),
            " FROM ",
            $for_each,
            " LATERAL (SELECT number, time, type, game_id, seq, state, to_act, seat_users, round FROM app_events
                       WHERE realm_id = $1 AND ",
            $wanted,
            ") AS e
              LEFT JOIN LATERAL (SELECT game_id, labels, result FROM app_games WHERE game_id = e.game_id LIMIT 1) AS a ON true
              ORDER BY e.number"
        )
    };
}

impl Db {
    /// Numbers a batch of the realm's new events. Gives the last that has a number, and whether
    /// more may be waiting.
    pub async fn number_events(&mut self, realm: RealmId) -> Result<(Cursor, bool)> {
        // Each step depends on the one before, so the lock on the feed is taken first.
        let statement = sql!(
            "WITH feed AS (
                 SELECT last_number, last_time FROM feeds
                 WHERE realm_id = $1 AND EXISTS (SELECT FROM new_app_events WHERE realm_id = $1)
                 FOR NO KEY UPDATE),
             batch AS (
                 SELECT id FROM new_app_events WHERE realm_id = $1 AND EXISTS (SELECT FROM feed)
                 ORDER BY id LIMIT $2),
             taken AS (
                 DELETE FROM new_app_events WHERE realm_id = $1 AND id <= (SELECT max(id) FROM batch)
                 RETURNING id, time, game_id, seq, type, state, to_act, seat_users, round),
             numbered AS (
                 INSERT INTO app_events (realm_id, number, time, game_id, seq, type, state, to_act, seat_users, round)
                 SELECT $1, last_number + row_number() OVER (ORDER BY id), time, game_id, seq, type,
                     state, to_act, seat_users, round
                 FROM taken, feed RETURNING number, time),
             last AS (SELECT number, time FROM numbered ORDER BY number DESC LIMIT 1),
             advanced AS (
                 UPDATE feeds SET last_number = number, last_time = time FROM last WHERE realm_id = $1)
             SELECT number, time, (SELECT count(*) FROM batch) = $2 AS has_more
             FROM (SELECT number, time FROM last UNION ALL SELECT last_number, last_time FROM feed
                   UNION ALL SELECT last_number, last_time FROM feeds WHERE realm_id = $1) AS known
             ORDER BY number DESC LIMIT 1"
        );
        let query = statement.query().bind(realm.0).bind(BATCH);
        let row = query.fetch_one(self.conn()).await?;
        Ok((Cursor::of(&row)?, row.try_get("has_more")?))
    }

    /// Up to `most` events from number `first` on.
    pub async fn app_events(
        &mut self,
        realm: RealmId,
        first: i64,
        most: u32,
    ) -> Result<Vec<AppEvent>> {
        let statement = app_events!("", "number >= $2 ORDER BY number LIMIT $3");
        let query = statement.query().bind(realm.0).bind(first);
        let rows = query.bind(i64::from(most)).fetch_all(self.conn()).await?;
        rows.iter().map(app_event).collect()
    }

    pub async fn app_events_numbered(
        &mut self,
        realm: RealmId,
        numbers: &[i64],
    ) -> Result<Vec<AppEvent>> {
        // With `= ANY`, the planner may walk all of the realm's events to have them in order. The
        // inner `SELECT` hides the count from it, so that it keeps one plan.
        let statement = app_events!(
            "unnest((SELECT $2::bigint[])) AS wanted,",
            "number = wanted LIMIT 1"
        );
        let query = statement.query().bind(realm.0).bind(numbers);
        query
            .fetch_all(self.conn())
            .await?
            .iter()
            .map(app_event)
            .collect()
    }

    /// Oldest first.
    pub async fn unfinished_in(&mut self, realm: RealmId) -> Result<Vec<GameId>> {
        let statement = sql!(
            "SELECT id FROM games WHERE realm_id = $1 AND finish_time IS NULL ORDER BY number"
        );
        let ids: Vec<Uuid> = statement
            .query_scalar()
            .bind(realm.0)
            .fetch_all(self.conn())
            .await?;
        Ok(ids.into_iter().map(GameId).collect())
    }

    /// Those of these games that are still unfinished, oldest first.
    pub async fn app_summaries(&mut self, games: &[GameId]) -> Result<Vec<AppSummary>> {
        let statement = sql!(
            "SELECT game_id, seq, state, to_act, seat_users, false AS deleted, NULL::jsonb AS result, ",
            view_columns!("seat_users"),
            " FROM games g JOIN app_games a ON game_id = id
              WHERE id = ANY ($1) AND state <> 'finished' ORDER BY g.number"
        );
        let ids: Vec<Uuid> = games.iter().map(|game| game.0).collect();
        let rows = statement.query().bind(ids).fetch_all(self.conn()).await?;
        rows.iter().map(app_summary).collect()
    }

    /// The realms that have events to number, or to expire.
    pub async fn untidy_feeds(&mut self) -> Result<Vec<RealmId>> {
        let statement = sql!(
            "SELECT realm_id FROM feeds f
             WHERE (SELECT id FROM new_app_events WHERE realm_id = f.realm_id ORDER BY id LIMIT 1) IS NOT NULL
                OR (SELECT time FROM app_events WHERE realm_id = f.realm_id ORDER BY number LIMIT 1)
                   < now() - interval '7 days'"
        );
        let ids: Vec<Uuid> = statement.query_scalar().fetch_all(self.conn()).await?;
        Ok(ids.into_iter().map(RealmId).collect())
    }

    /// Deletes a batch of the realm's oldest events, with their deliveries. True if there may be more.
    pub async fn expire_events(&mut self, realm: RealmId) -> Result<bool> {
        // It stops before the first event that is young, so that those which are kept have no gap.
        let statement = sql!(
            "WITH bound AS (
                 SELECT coalesce(min(number) FILTER (WHERE time >= now() - interval '7 days'), max(number) + 1) AS kept
                 FROM (SELECT number, time FROM app_events WHERE realm_id = $1 ORDER BY number LIMIT $2) AS oldest),
             delivered AS (
                 DELETE FROM deliveries WHERE event_number < (SELECT kept FROM bound)
                   AND webhook_id = ANY (ARRAY (SELECT id FROM webhooks WHERE realm_id = $1)))
             DELETE FROM app_events WHERE realm_id = $1 AND number < (SELECT kept FROM bound)"
        );
        let query = statement.query().bind(realm.0).bind(BATCH);
        Ok(query.execute(self.conn()).await?.rows_affected() == BATCH as u64)
    }
}

fn app_event(row: &PgRow) -> Result<AppEvent> {
    Ok(AppEvent {
        id: Cursor::of(row)?,
        kind: row.try_get("type")?,
        time: from_sql_time(row.try_get("time")?),
        subject: match row.try_get("round")? {
            None => Subject::Game(app_summary(row)?),
            Some(round) => Subject::Tournament(tournament_summary(row, round)?),
        },
    })
}

fn tournament_summary(row: &PgRow, round: i32) -> Result<TournamentSummary> {
    let state = row.try_get("state")?;
    let labels: Option<Json<Labels>> = row.try_get("tournament_labels")?;
    Ok(TournamentSummary {
        id: TournamentId(row.try_get("game_id")?),
        stage: encoding::stage_named(state),
        is_cancelled: state == "cancelled",
        round: round as u32,
        seq: row.try_get::<i32, _>("seq")? as u32,
        labels: labels.unwrap_or_default().0,
    })
}

fn app_summary(row: &PgRow) -> Result<AppSummary> {
    Ok(AppSummary {
        id: GameId(row.try_get("game_id")?),
        stage: encoding::stage_named(row.try_get("state")?),
        seq: row.try_get::<i32, _>("seq")? as u32,
        to_act: notices::to_act(row)?,
        seat_users: notices::seat_users(row)?,
        deleted: row.try_get("deleted")?,
        result: notices::result(row)?,
        view: app_view(row)?,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Cursor;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_cursor_is_read_as_it_was_written(number in 0..i64::MAX, micros in 0..i64::MAX) {
            let cursor = Cursor { number, micros };
            prop_assert_eq!(cursor.to_string().parse(), Ok(cursor));
        }
    }
}
