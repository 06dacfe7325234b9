//! Reviews, stored move by move so that any replica can go on with one.
//!
//! 0.1.0 has no jobs, and takes any running review whose `lease_expire_time` has passed. For a
//! review that has a job, that time is set far ahead.

use sqlx::types::Json;
use uuid::Uuid;

use super::{Db, Transaction};
use crate::error::Result;
use crate::lifecycle::{Assessment, GameId, Review};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewState {
    Running,
    Done,
    Failed,
}

pub struct StoredReview {
    pub state: ReviewState,
    pub review: Review,
}

impl Db {
    pub async fn review(&mut self, game: GameId) -> Result<Option<StoredReview>> {
        let query = sql!("SELECT state, assessments FROM reviews WHERE game_id = $1").query_as();
        let row: Option<(String, Json<Vec<Assessment>>)> =
            query.bind(game.0).fetch_optional(self.conn()).await?;
        Ok(row.map(|(state, Json(assessments))| StoredReview {
            state: match state.as_str() {
                "running" => ReviewState::Running,
                "done" => ReviewState::Done,
                _ => ReviewState::Failed,
            },
            review: Review(assessments),
        }))
    }

    /// Adds to a review that holds `before` assessments. False if it holds another number, because
    /// another replica has been at work on it.
    pub async fn extend_review(
        &mut self,
        game: GameId,
        before: usize,
        more: &[Assessment],
        done: bool,
    ) -> Result<bool> {
        let statement = sql!(
            "UPDATE reviews SET assessments = assessments || $3,
                                state = CASE WHEN $4 THEN 'done' ELSE state END
             WHERE game_id = $1 AND jsonb_array_length(assessments) = $2"
        );
        let query = statement.query().bind(game.0).bind(before as i32);
        let query = query.bind(Json(more)).bind(done);
        Ok(query.execute(self.conn()).await?.rows_affected() == 1)
    }
}

impl Transaction {
    /// Begins a review, or another try at one that failed. False if it is running or done.
    pub async fn start_review(&mut self, game: GameId) -> Result<bool> {
        let statement = sql!(
            "INSERT INTO reviews (game_id, state, lease_expire_time)
             SELECT id, 'running', now() + interval '1 hour' FROM games WHERE id = $1
             ON CONFLICT (game_id) DO UPDATE
                 SET state = 'running', failures = 0, lease_expire_time = excluded.lease_expire_time
                 WHERE reviews.state = 'failed'"
        );
        let done = statement.query().bind(game.0).execute(self.conn()).await?;
        Ok(done.rows_affected() == 1)
    }

    pub async fn fail_review(&mut self, game: GameId) -> Result<()> {
        let statement = sql!(
            "UPDATE reviews SET state = 'failed', lease_expire_time = now()
             WHERE game_id = $1 AND state = 'running'"
        );
        statement.query().bind(game.0).execute(self.conn()).await?;
        Ok(())
    }

    /// Takes up to `most` of the running reviews that no replica of 0.1.0 is working on.
    pub async fn adopt_reviews(&mut self, most: u32) -> Result<Vec<GameId>> {
        let statement = sql!(
            "UPDATE reviews SET lease_expire_time = now() + interval '1 hour'
             WHERE game_id = ANY (ARRAY (
                 SELECT game_id FROM reviews WHERE state = 'running' AND lease_expire_time <= now()
                 LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED))
             RETURNING game_id"
        );
        let query = statement.query_scalar().bind(i64::from(most));
        let ids: Vec<Uuid> = query.fetch_all(self.conn()).await?;
        Ok(ids.into_iter().map(GameId).collect())
    }
}
