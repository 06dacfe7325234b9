//! Reviews, stored move by move so that any replica can go on with one.

use std::time::Duration;

use sqlx::types::Json;
use uuid::Uuid;

use super::Db;
use crate::error::Result;
use crate::game::{Assessment, GameId, Review, UserId};

/// Longer than a game's lease, since a review waits behind every other search.
const LEASE: Duration = Duration::from_secs(5);
const MOST_FAILURES: i16 = 3;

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
        let query = sqlx::query_as("SELECT state, assessments FROM reviews WHERE game_id = $1");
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

    /// Asks for a review, or for another try at one that failed.
    pub async fn start_review(&mut self, game: GameId, asker: UserId) -> Result<()> {
        let query = sqlx::query(
            "WITH started AS (
                 INSERT INTO reviews (game_id, state) SELECT id, 'running' FROM games WHERE id = $1
                 ON CONFLICT (game_id) DO UPDATE SET state = 'running', failures = 0
                 WHERE reviews.state = 'failed'
                 RETURNING game_id)
             INSERT INTO review_askers (game_id, asker)
             SELECT game_id, hashtextextended($2::text, 0) FROM started
             ON CONFLICT (game_id) DO UPDATE SET asker = excluded.asker",
        );
        let query = query.bind(game.0).bind(asker.0);
        query.execute(self.conn()).await?;
        Ok(())
    }

    /// Takes the review that has waited longest, under a lease.
    pub async fn claim_review(&mut self) -> Result<Option<GameId>> {
        let query = sqlx::query_scalar(
            "UPDATE reviews SET lease_expire_time = now() + $1
             WHERE game_id = (SELECT game_id FROM reviews WHERE state = 'running' AND lease_expire_time <= now()
                              ORDER BY lease_expire_time, game_id LIMIT 1 FOR UPDATE SKIP LOCKED)
             RETURNING game_id",
        );
        let id: Option<Uuid> = query.bind(LEASE).fetch_optional(self.conn()).await?;
        Ok(id.map(GameId))
    }

    /// Adds to a review that holds `before` assessments, and renews the lease. False if it holds
    /// another number, because another replica has taken over.
    pub async fn extend_review(
        &mut self,
        game: GameId,
        before: usize,
        more: &[Assessment],
        done: bool,
    ) -> Result<bool> {
        let query = sqlx::query(
            "UPDATE reviews SET assessments = assessments || $3, failures = 0, lease_expire_time = now() + $5,
                                state = CASE WHEN $4 THEN 'done' ELSE state END
             WHERE game_id = $1 AND jsonb_array_length(assessments) = $2",
        );
        let query = query
            .bind(game.0)
            .bind(before as i32)
            .bind(Json(more))
            .bind(done)
            .bind(LEASE);
        Ok(query.execute(self.conn()).await?.rows_affected() == 1)
    }

    /// Puts a review back at the end of the queue, or gives it up after too many failures. Its
    /// asker's other reviews go back with it, so that users take turns however many each has.
    pub async fn release_review(&mut self, game: GameId, failed: bool) -> Result<()> {
        let query = sqlx::query(
            "WITH others AS (
                 UPDATE reviews SET lease_expire_time = now() WHERE game_id = ANY (ARRAY (
                     SELECT game_id FROM reviews r JOIN review_askers USING (game_id)
                     WHERE state = 'running' AND lease_expire_time < now() AND game_id <> $1
                       AND asker = (SELECT asker FROM review_askers WHERE game_id = $1)
                     FOR NO KEY UPDATE OF r SKIP LOCKED)))
             UPDATE reviews SET lease_expire_time = now(), failures = failures + $2,
                                state = CASE WHEN failures + $2 >= $3 THEN 'failed' ELSE state END
             WHERE game_id = $1 AND state = 'running'",
        );
        let query = query
            .bind(game.0)
            .bind(i16::from(failed))
            .bind(MOST_FAILURES);
        query.execute(self.conn()).await?;
        Ok(())
    }
}
