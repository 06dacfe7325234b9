//! Reviews, stored move by move so that any replica can go on with one. A game has at most one from
//! each engine: the built-in engine's in `reviews`, and the others in `outside_reviews`.
//!
//! 0.1.0 has no jobs, and takes any running review whose `lease_expire_time` has passed. For a
//! review that has a job, that time is set far ahead.

use sqlx::types::Json;
use uuid::Uuid;

use super::{Db, Transaction};
use crate::error::Result;
use crate::lifecycle::{Assessment, BUILT_IN_ENGINE, Game, GameId, Review};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewState {
    Running,
    Done,
    Failed,
}

pub struct StoredReview {
    pub engine: String,
    pub state: ReviewState,
    pub review: Review,
}

impl StoredReview {
    pub fn warning(&self, game: &Game) -> Option<String> {
        self.review.warning(game, &self.engine)
    }
}

impl Db {
    /// That engine's review, or without one the review that was asked for last.
    pub async fn review(
        &mut self,
        game: GameId,
        engine: Option<&str>,
    ) -> Result<Option<StoredReview>> {
        let statement = sql!(
            "SELECT engine, state, assessments FROM (
                 SELECT engine, state, assessments, CASE WHEN is_latest THEN 1 ELSE 3 END AS place
                 FROM outside_reviews WHERE game_id = $1
                 UNION ALL SELECT $3, state, assessments, 2 FROM reviews WHERE game_id = $1) r
             WHERE engine = coalesce($2, engine) ORDER BY place, engine LIMIT 1"
        );
        let query = statement.query_as().bind(game.0).bind(engine);
        let query = query.bind(BUILT_IN_ENGINE);
        let row: Option<(String, String, Json<Vec<Assessment>>)> =
            query.fetch_optional(self.conn()).await?;
        Ok(row.map(|(engine, state, Json(assessments))| StoredReview {
            engine,
            state: match state.as_str() {
                "running" => ReviewState::Running,
                "done" => ReviewState::Done,
                _ => ReviewState::Failed,
            },
            review: Review(assessments),
        }))
    }

    /// The game and the engine of the review that a job's key names.
    pub async fn outside_review(&mut self, key: Uuid) -> Result<Option<(GameId, String)>> {
        let query = sql!("SELECT game_id, engine FROM outside_reviews WHERE id = $1").query_as();
        let row: Option<(Uuid, String)> = query.bind(key).fetch_optional(self.conn()).await?;
        Ok(row.map(|(game, engine)| (GameId(game), engine)))
    }

    /// Adds to a review that holds `before` assessments. False if it holds another number, because
    /// another replica has been at work on it.
    pub async fn extend_review(
        &mut self,
        (game, engine): (GameId, &str),
        before: usize,
        more: &[Assessment],
        done: bool,
    ) -> Result<bool> {
        let statement = match engine {
            BUILT_IN_ENGINE => sql!(
                "UPDATE reviews SET assessments = assessments || $3,
                                    state = CASE WHEN $4 THEN 'done' ELSE state END
                 WHERE game_id = $1 AND jsonb_array_length(assessments) = $2"
            ),
            _ => sql!(
                "UPDATE outside_reviews SET assessments = assessments || $3,
                                            state = CASE WHEN $4 THEN 'done' ELSE state END
                 WHERE game_id = $1 AND jsonb_array_length(assessments) = $2 AND engine = $5"
            ),
        };
        let query = statement.query().bind(game.0).bind(before as i32);
        let mut query = query.bind(Json(more)).bind(done);
        if engine != BUILT_IN_ENGINE {
            query = query.bind(engine);
        }
        Ok(query.execute(self.conn()).await?.rows_affected() == 1)
    }

    /// Makes that engine's review the one that is shown when none is named.
    pub async fn put_review_first(&mut self, game: GameId, engine: &str) -> Result<()> {
        let statement = sql!(
            "UPDATE outside_reviews SET is_latest = (engine = $2)
             WHERE game_id = $1 AND is_latest <> (engine = $2)"
        );
        let query = statement.query().bind(game.0).bind(engine);
        query.execute(self.conn()).await?;
        Ok(())
    }
}

impl Transaction {
    /// Begins a review, or another try at one that failed, and gives the key for its job. `None`
    /// if it is running or done.
    pub async fn start_review(&mut self, game: GameId, engine: &str) -> Result<Option<Uuid>> {
        let query = match engine {
            BUILT_IN_ENGINE => sql!(
                "INSERT INTO reviews (game_id, state, lease_expire_time)
                 SELECT id, 'running', now() + interval '1 hour' FROM games WHERE id = $1
                 ON CONFLICT (game_id) DO UPDATE
                     SET state = 'running', failures = 0, lease_expire_time = excluded.lease_expire_time
                     WHERE reviews.state = 'failed'
                 RETURNING game_id"
            )
            .query_scalar()
            .bind(game.0),
            _ => sql!(
                "INSERT INTO outside_reviews AS r (id, game_id, engine, state)
                 SELECT $2, id, $3, 'running' FROM games WHERE id = $1
                 ON CONFLICT (game_id, engine) DO UPDATE SET state = 'running' WHERE r.state = 'failed'
                 RETURNING id"
            )
            .query_scalar()
            .bind(game.0)
            .bind(Uuid::now_v7())
            .bind(engine),
        };
        Ok(query.fetch_optional(self.conn()).await?)
    }

    pub async fn fail_review(&mut self, game: GameId) -> Result<()> {
        let statement = sql!(
            "UPDATE reviews SET state = 'failed', lease_expire_time = now()
             WHERE game_id = $1 AND state = 'running'"
        );
        statement.query().bind(game.0).execute(self.conn()).await?;
        Ok(())
    }

    pub async fn fail_outside_review(&mut self, key: Uuid) -> Result<()> {
        let statement =
            sql!("UPDATE outside_reviews SET state = 'failed' WHERE id = $1 AND state = 'running'");
        statement.query().bind(key).execute(self.conn()).await?;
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
