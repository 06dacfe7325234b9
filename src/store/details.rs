//! What is stored of a game only now and then: its stage and players, its result, and its snapshot.

use serde::Serialize;
use sqlx::Postgres;
use sqlx::postgres::PgArguments;
use sqlx::query::Query;
use sqlx::types::Json;
use tengen_rules::{Color, Seat};
use uuid::Uuid;

use super::encoding::{self, SNAPSHOT_VERSION, Snapshot};
use super::{Db, SeatRatings, StoredGame, Transaction, from_sql_time, to_sql_time};
use crate::error::Result;
use crate::lifecycle::{Ending, GameId, Pairing, Stage, Timestamp, UserId};

pub struct Details {
    columns: Columns,
    snapshot: Snapshot,
}

/// Columns of `games`, by name.
#[derive(Serialize)]
struct Columns {
    state: Stage,
    in_lobby: bool,
    shared: bool,
    public: bool,
    opponent_id: Option<UserId>,
    seat_users: Vec<Option<UserId>>,
    #[serde(flatten)]
    result: Option<ResultColumns>,
}

#[derive(Serialize)]
struct ResultColumns {
    pool: String,
    rated: bool,
    ply: u32,
    ending: Option<Ending>,
    winner_seat: Option<Seat>,
    winner_color: Option<Color>,
    margin: Option<f64>,
}

/// The [`Columns`] as a row `d`. These macros take the parameters of [`Details::bind`].
macro_rules! details_from {
    () => {
        "jsonb_to_record($3) AS d (
             state text, in_lobby boolean, shared boolean, public boolean, opponent_id uuid, seat_users uuid[],
             pool text, rated boolean, ply integer, ending text, winner_seat smallint,
             winner_color text, margin float8)"
    };
}

macro_rules! set_result {
    () => {
        "public = d.public, pool = d.pool, rated = d.rated, ply = d.ply, ending = d.ending, winner_seat = d.winner_seat,
         winner_color = d.winner_color, margin = d.margin, state_bytes = octet_length($4::bytea)"
    };
}

/// Stores the snapshot of the game in the CTE `written`.
macro_rules! upsert_snapshot {
    () => {
        " INSERT INTO snapshots (game_id, seq, state, position, version)
          SELECT id, seq, $4, $5, $6 FROM written
          ON CONFLICT (game_id) DO UPDATE SET seq = excluded.seq, state = excluded.state,
              position = excluded.position, version = excluded.version"
    };
}
pub(super) use {details_from, set_result, upsert_snapshot};

impl Details {
    pub fn of(stored: &StoredGame) -> Result<Details> {
        let (game, result) = (&stored.game, stored.game.result());
        let result_columns = || ResultColumns {
            pool: game.rules().pool(),
            rated: game.terms().rated,
            ply: game.history().ply(),
            ending: result.map(|result| result.ending),
            winner_seat: result.and_then(|result| result.winner),
            winner_color: result.and_then(|result| result.winner_color),
            margin: result.and_then(|result| result.margin),
        };
        Ok(Details {
            columns: Columns {
                state: game.stage(),
                in_lobby: game.stage() == Stage::Waiting && game.terms().pairing == Pairing::Lobby,
                // A player cannot delete a tournament's game, so it takes none of their storage.
                shared: game.is_shared()
                    || game.terms().arrangement.tournament.is_some() && !game.is_between_engines(),
                public: game.terms().public,
                opponent_id: game.opponent(),
                seat_users: stored.summary().seat_users,
                result: (game.stage() == Stage::Finished).then(result_columns),
            },
            snapshot: encoding::snapshot(game)?,
        })
    }

    /// Binds parameters 3 to 6.
    pub(super) fn bind(
        self,
        query: Query<'_, Postgres, PgArguments>,
    ) -> Query<'_, Postgres, PgArguments> {
        query
            .bind(Json(self.columns))
            .bind(self.snapshot.state)
            .bind(self.snapshot.position)
            .bind(SNAPSHOT_VERSION)
    }
}

impl Db {
    /// Looks at up to `most` games that finished after `after`, in that order. Gives each with its
    /// time, and whether it lacks its result or a final snapshot that this release can read.
    pub async fn finished_games(
        &mut self,
        after: (Timestamp, GameId),
        most: u32,
    ) -> Result<Vec<(Timestamp, GameId, bool)>> {
        let statement = sql!(
            "SELECT finish_time, id, ply IS NULL OR seq IS DISTINCT FROM (
                 SELECT seq FROM snapshots WHERE game_id = g.id AND version >= $4)
             FROM (SELECT finish_time, id, ply, seq FROM games
                   WHERE finish_time >= $1 AND (finish_time, id) > ($1, $2)
                   ORDER BY finish_time, id LIMIT $3) AS g
             ORDER BY finish_time, id"
        );
        let query = statement.query_as().bind(to_sql_time(after.0));
        let query = query.bind(after.1.0).bind(i64::from(most));
        let rows: Vec<(_, Uuid, bool)> =
            query.bind(SNAPSHOT_VERSION).fetch_all(self.conn()).await?;
        let game = |(time, id, is_lacking)| (from_sql_time(time), GameId(id), is_lacking);
        Ok(rows.into_iter().map(game).collect())
    }

    /// Stores the result and the snapshot of a finished game. With `keeps_inline`, 0.1.0's
    /// snapshot stays in the row.
    pub async fn fill_result(
        &mut self,
        id: GameId,
        details: Details,
        keeps_inline: bool,
    ) -> Result<()> {
        let statement = sql!(
            "WITH written AS (
                 UPDATE games SET snapshot_version = CASE WHEN $2 THEN snapshot_version ELSE 0 END,
                     snapshot = CASE WHEN $2 THEN snapshot ELSE '' END, ",
            set_result!(),
            " FROM ",
            details_from!(),
            " WHERE id = $1 RETURNING id, seq)",
            upsert_snapshot!()
        );
        let query = statement.query().bind(id.0).bind(keeps_inline);
        details.bind(query).execute(self.conn()).await?;
        Ok(())
    }
}

impl Transaction {
    pub async fn set_seat_ratings(&mut self, id: GameId, ratings: SeatRatings) -> Result<()> {
        let statement =
            sql!("UPDATE games SET ratings_before = $2, rating_changes = $3 WHERE id = $1");
        let query = statement.query().bind(id.0).bind(ratings.before.0);
        let query = query.bind(ratings.changes.map(|changes| changes.0));
        query.execute(self.conn()).await?;
        Ok(())
    }
}
