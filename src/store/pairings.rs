//! The boards of a tournament's rounds, and their games. A trigger enters the results.

use serde_json::json;
use sqlx::Row;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use uuid::Uuid;

use super::encoding::{SNAPSHOT_VERSION, stage_name};
use super::games::{game_columns, join_snapshot, row_columns};
use super::listing::page_of_games;
use super::{Db, GameRow, Page, Paged, Transaction};
use crate::crosstable::{Board, Crosstable, EntrantNumber};
use crate::error::Result;
use crate::lifecycle::{GameId, Stage, TournamentId};

#[derive(Clone, Copy)]
pub struct RoundFilter {
    pub stage: Option<Stage>,
    pub round: Option<u32>,
}

impl Db {
    pub async fn crosstable(&mut self, id: TournamentId) -> Result<Crosstable> {
        let statement = sql!(
            "SELECT round, entrants, to_jsonb(coalesce(marks, '{}')) AS marks, game_id FROM pairings
             WHERE tournament_id = $1 ORDER BY round, board"
        );
        // The boards come first, so that every entrant on them is found.
        let rows = statement.query().bind(id.0).fetch_all(self.conn()).await?;
        let boards: Vec<Board> = rows.iter().map(board).collect::<Result<_>>()?;
        Ok(Crosstable::new(self.entrants(id).await?, &boards))
    }

    pub async fn tournament_games(
        &mut self,
        id: TournamentId,
        filter: RoundFilter,
        page: Page,
    ) -> Result<Paged<GameRow>> {
        let statement = sql!(
            "SELECT ",
            game_columns!("64"),
            " FROM (SELECT ",
            row_columns!(),
            " FROM pairings JOIN games ON id = game_id
              WHERE tournament_id = $1 AND game_number < $2 AND ($6::bigint IS NULL OR round = $6)
                AND ($5::text IS NULL OR (state = $5 AND ($5 = 'finished' OR marks IS NULL)))
              ORDER BY game_number DESC LIMIT $3) g",
            join_snapshot!("NULL::integer", "$4"),
            "ORDER BY number DESC"
        );
        let query = statement.query().bind(id.0).bind(page.before);
        let query = query.bind(page.limit()).bind(SNAPSHOT_VERSION);
        let query = query
            .bind(filter.stage.map(stage_name))
            .bind(filter.round.map(i64::from));
        Ok(page_of_games(query.fetch_all(self.conn()).await?, page))
    }

    pub async fn unfinished_tournament_games(&mut self, id: TournamentId) -> Result<Vec<GameId>> {
        let statement = sql!(
            "SELECT id FROM pairings JOIN games ON id = game_id
             WHERE tournament_id = $1 AND marks IS NULL AND finish_time IS NULL"
        );
        let query = statement.query_scalar().bind(id.0);
        let ids: Vec<Uuid> = query.fetch_all(self.conn()).await?;
        Ok(ids.into_iter().map(GameId).collect())
    }
}

impl Transaction {
    /// Adds the boards of one round, whose games this transaction has added.
    pub async fn insert_boards(&mut self, id: TournamentId, boards: &[Board]) -> Result<()> {
        let statement = sql!(
            "INSERT INTO pairings (tournament_id, round, board, entrants, marks, game_id, game_number)
             SELECT $1, round, board, entrants, nullif(marks, '{}'), game_id, (SELECT number FROM games WHERE id = game_id)
             FROM jsonb_to_recordset($2) AS b (round integer, board integer, entrants integer[], marks text[], game_id uuid)"
        );
        let record = |(board, place): (&Board, u32)| {
            let entrants: Vec<u32> = board.entrants.iter().map(|number| number.0).collect();
            json!({"round": board.round, "board": place, "entrants": entrants, "marks": board.marks, "game_id": board.game})
        };
        let records: Vec<_> = boards.iter().zip(1..).map(record).collect();
        let query = statement.query().bind(id.0).bind(Json(records));
        query.execute(self.conn()).await?;
        Ok(())
    }
}

fn board(row: &PgRow) -> Result<Board> {
    let entrants = row.try_get::<Vec<i32>, _>("entrants")?.into_iter();
    Ok(Board {
        round: row.try_get::<i32, _>("round")? as u32,
        entrants: entrants
            .map(|number| EntrantNumber(number as u32))
            .collect(),
        marks: row.try_get::<Json<_>, _>("marks")?.0,
        game: row.try_get::<Option<Uuid>, _>("game_id")?.map(GameId),
    })
}
