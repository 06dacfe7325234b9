//! Reviews of finished games: asked for by a caller, and made by a job.

mod job;

use std::sync::Arc;
use std::time::Duration;

use self::job::{AdoptReviews, MakeReview};
use crate::caller::Viewer;
use crate::error::{Error, Reason, Result};
use crate::games::Games;
use crate::jobs::Worker;
use crate::lifecycle::{GameId, Stage};
use crate::quotas::{Call, Quotas};
use crate::search::Search;
use crate::store::{JobKind, ReviewState, Store, StoredGame, StoredReview};
use crate::tasks::Tasks;

/// What a move of a review is reckoned to cost, against the quota on search time.
const COST_PER_MOVE: Duration = Duration::from_millis(200);
/// A shorter game costs as much, which bounds the number of reviews that one user has queued.
const FEWEST_PAID_MOVES: u32 = 10;

pub struct Reviews {
    store: Store,
    games: Arc<Games>,
    quotas: Arc<Quotas>,
    worker: Arc<Worker<MakeReview>>,
}

impl Reviews {
    pub fn start(
        store: &Store,
        games: &Arc<Games>,
        search: &Arc<Search>,
        quotas: &Arc<Quotas>,
        tasks: &Tasks,
    ) -> Reviews {
        let job = MakeReview {
            store: store.clone(),
            games: games.clone(),
            search: search.clone(),
        };
        Worker::start(AdoptReviews(store.clone()), store, tasks);
        Reviews {
            store: store.clone(),
            games: games.clone(),
            quotas: quotas.clone(),
            worker: Worker::start(job, store, tasks),
        }
    }

    /// Asks for a review, or for another try at one that failed, and gives it as it stands.
    pub async fn ask(&self, caller: &Call, id: GameId) -> Result<(StoredGame, StoredReview)> {
        let (stored, earlier) = self.read(&caller.viewer(), id).await?;
        if stored.game.rules().tiles().is_some() {
            let cause = "only games of Gomoku and Go are reviewed";
            return Err(Error::new(Reason::NotAllowed, cause));
        }
        if stored.game.stage() != Stage::Finished {
            let cause = "a game is reviewed once it is finished";
            return Err(Error::new(Reason::NotAllowed, cause));
        }
        if let Some(review) = earlier.filter(|review| review.state != ReviewState::Failed) {
            return Ok((stored, review));
        }
        let cost = COST_PER_MOVE * stored.game.history().ply().max(FEWEST_PAID_MOVES);
        let mut reservation = self.quotas.reserve_review(caller.payer(), cost)?;
        let mut tx = self.store.begin().await?;
        if tx.start_review(id).await? {
            tx.enqueue(JobKind::Review, id.0, Some(caller.user)).await?;
            reservation.spent = Some(cost);
        }
        let review = tx.review(id).await?;
        tx.commit().await?;
        self.worker.wake();
        Ok((stored, review.ok_or_else(|| Error::not_found("game"))?))
    }

    /// A game, and its review if one was asked for.
    pub async fn read(
        &self,
        viewer: &Viewer,
        id: GameId,
    ) -> Result<(StoredGame, Option<StoredReview>)> {
        let stored = self.games.read(viewer, id).await?;
        Ok((stored, self.of(id).await?))
    }

    /// The review of a game that the caller has been allowed to read.
    pub async fn of(&self, id: GameId) -> Result<Option<StoredReview>> {
        self.store.db().await?.review(id).await
    }
}
