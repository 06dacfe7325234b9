//! Reviews: asked for by a caller, and made move by move by whichever replica has time.

use std::sync::Arc;
use std::time::Duration;

use super::Play;
use super::pool::Priority;
use crate::caller::Caller;
use crate::error::{Error, Reason, Result};
use crate::game::{GameId, Live, Stage};
use crate::store::{ReviewState, StoredGame, StoredReview};

const POLL: Duration = Duration::from_secs(1);

/// A review goes to the back of the queue after this many moves, so that a long one holds up no other.
const MOVES_PER_TURN: usize = 25;

/// What a move of a review is reckoned to cost, against the quota on search time.
const COST_PER_MOVE: Duration = Duration::from_millis(200);
/// A shorter game costs as much, which bounds the number of reviews that one user has queued.
const FEWEST_PAID_MOVES: u32 = 10;

impl Play {
    pub async fn start_review(
        &self,
        caller: &Caller,
        id: GameId,
    ) -> Result<(StoredGame, StoredReview)> {
        let stored = self.game(caller, id).await?;
        if matches!(stored.game.live(), Live::Lianliankan(_)) {
            return Err(Error::new(
                Reason::NotAllowed,
                "only games of Gomoku and Go are reviewed",
            ));
        }
        if stored.game.stage() != Stage::Finished {
            return Err(Error::new(
                Reason::NotAllowed,
                "a game is reviewed once it is finished",
            ));
        }
        let mut db = self.store.db().await?;
        if db
            .review(id)
            .await?
            .is_none_or(|review| review.state == ReviewState::Failed)
        {
            let cost = COST_PER_MOVE * stored.game.table().ply().max(FEWEST_PAID_MOVES);
            let mut reservation = self.quotas.reserve_review(caller.payer(), cost)?;
            db.start_review(id, caller.user).await?;
            reservation.spent = Some(cost);
            self.review_asked.notify_one();
        }
        let review = db
            .review(id)
            .await?
            .ok_or_else(|| Error::not_found("game"))?;
        Ok((stored, review))
    }

    /// A game, and its review if one was asked for.
    pub async fn review(
        &self,
        caller: &Caller,
        id: GameId,
    ) -> Result<(StoredGame, Option<StoredReview>)> {
        let stored = self.game(caller, id).await?;
        Ok((stored, self.store.db().await?.review(id).await?))
    }

    pub(super) async fn review_games(self: Arc<Play>) {
        while !self.stopping.is_cancelled() {
            if !matches!(self.review_next().await, Ok(true)) {
                let pause = tokio::time::timeout(POLL, self.review_asked.notified());
                self.stopping.run_until_cancelled(pause).await;
            }
        }
    }

    /// Takes a turn at the review that has waited longest. False if there is none.
    async fn review_next(&self) -> Result<bool> {
        let Some(id) = self.store.db().await?.claim_review().await? else {
            return Ok(false);
        };
        let turn = self
            .stopping
            .run_until_cancelled(self.review_turn(id))
            .await
            .transpose();
        let failed = turn
            .as_ref()
            .is_err_and(|error| error.reason == Reason::Internal);
        // A replica that has lost the review to another must leave it the lease.
        if !matches!(turn, Ok(Some(false))) {
            self.store.db().await?.release_review(id, failed).await?;
        }
        turn.map(|_| true)
    }

    /// False if another replica has taken the review over.
    async fn review_turn(&self, id: GameId) -> Result<bool> {
        let game = Arc::new(self.settled(id).await?.game);
        let so_far = self.store.db().await?.review(id).await?;
        let mut assessed = so_far.map(|stored| stored.review.0).unwrap_or_default();
        let total = game.table().ply() as usize;
        if assessed.len() >= total {
            return self
                .store
                .db()
                .await?
                .extend_review(id, assessed.len(), &[], true)
                .await;
        }
        for ply in (assessed.len()..total).take(MOVES_PER_TURN) {
            let was_winning = ply
                .checked_sub(2)
                .is_some_and(|own_last| assessed[own_last].played_wins);
            let game = game.clone();
            let assess = move |engines: &mut super::Engines, stop: &_| {
                engines.assess(game.table(), ply as u32, was_winning, stop)
            };
            let (assessment, _) = self.pool.submit(Priority::Review, assess)?.answer().await?;
            assessed.push(
                assessment
                    .ok_or_else(|| Error::internal(format!("game {id} has no move {ply}")))?,
            );
            let mut db = self.store.db().await?;
            if !db
                .extend_review(id, ply, &assessed[ply..], ply + 1 == total)
                .await?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
