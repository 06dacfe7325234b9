//! Reviews of finished games: asked for by a caller, and made by a job.

mod job;

use std::sync::Arc;
use std::time::Duration;

use self::job::{AdoptReviews, MakeOutsideReview, MakeReview, Reviewer};
use crate::caller::Viewer;
use crate::error::{Cause, Error, Result};
use crate::games::Games;
use crate::jobs::Worker;
use crate::lifecycle::{GameId, Stage, is_engine_name};
use crate::outside::Use;
use crate::quotas::{Call, Quotas};
use crate::search::{Chosen, Search};
use crate::store::{JobKind, ReviewState, Store, StoredGame, StoredReview};
use crate::tasks::Tasks;

/// What a move of the built-in engine's review is reckoned to cost, against the quota on search time.
const COST_PER_MOVE: Duration = Duration::from_millis(200);
/// A shorter game costs as much, which bounds the number of reviews that one user has queued.
const FEWEST_PAID_MOVES: u32 = 10;

pub struct Reviews {
    store: Store,
    games: Arc<Games>,
    quotas: Arc<Quotas>,
    search: Arc<Search>,
    worker: Arc<Worker<MakeReview>>,
    outside_worker: Arc<Worker<MakeOutsideReview>>,
}

impl Reviews {
    pub fn start(
        store: &Store,
        games: &Arc<Games>,
        search: &Arc<Search>,
        quotas: &Arc<Quotas>,
        tasks: &Tasks,
    ) -> Reviews {
        let reviewer = Reviewer {
            store: store.clone(),
            games: games.clone(),
            search: search.clone(),
        };
        Worker::start(AdoptReviews(store.clone()), store, tasks);
        Reviews {
            store: store.clone(),
            games: games.clone(),
            quotas: quotas.clone(),
            search: search.clone(),
            worker: Worker::start(MakeReview(reviewer.clone()), store, tasks),
            outside_worker: Worker::start(MakeOutsideReview(reviewer), store, tasks),
        }
    }

    /// Asks for a review, or for another try at one that failed, and gives it as it stands. With an
    /// empty `engine` that is the one asked for last, or else a new one by the default engine.
    pub async fn ask(
        &self,
        caller: &Call,
        id: GameId,
        engine: &str,
    ) -> Result<(StoredGame, StoredReview)> {
        let (stored, earlier) = self.read(&caller.viewer(), id, engine).await?;
        if stored.game.rules().tiles().is_some() {
            let cause = "only games of Gomoku and Go are reviewed";
            return Err(Error::not_allowed(Cause::WrongGameKind, cause));
        }
        if stored.game.stage() != Stage::Finished {
            let cause = "a game is reviewed once it is finished";
            return Err(Error::not_allowed(Cause::WrongState, cause));
        }
        let failed = match earlier {
            Some(review) if review.state != ReviewState::Failed => {
                let mut db = self.store.db().await?;
                db.put_review_first(id, &review.engine).await?;
                return Ok((stored, review));
            }
            failed => failed,
        };
        let history = stored.game.history();
        let choose = |name| self.search.choose(name, Use::Review, history.start());
        let resumed = failed
            .as_ref()
            .and_then(|failed| Some((choose(&failed.engine).ok()?, failed.review.0.len() as u32)));
        let (engine, moves_done) = match resumed {
            Some(resumed) => resumed,
            None => (choose(engine)?, 0),
        };
        let (kind, cost_per_move) = match &engine {
            Chosen::BuiltIn => (JobKind::Review, COST_PER_MOVE),
            Chosen::Outside(engine) => (JobKind::OutsideReview, engine.review_time()),
        };
        let moves_left = history.ply().saturating_sub(moves_done);
        let cost = cost_per_move * moves_left.max(FEWEST_PAID_MOVES);
        let mut reservation = self.quotas.reserve_review(caller.payer(), cost)?;
        let mut tx = self.store.begin().await?;
        if let Some(key) = tx.start_review(id, engine.name()).await? {
            tx.enqueue(kind, key, Some(caller.user)).await?;
            reservation.spent = Some(cost);
        }
        let review = tx.review(id, Some(engine.name())).await?;
        tx.commit().await?;
        match engine {
            Chosen::BuiltIn => self.worker.wake(),
            Chosen::Outside(_) => self.outside_worker.wake(),
        }
        // Only now, since two transactions that each start a review would wait for the other's row.
        let mut db = self.store.db().await?;
        db.put_review_first(id, engine.name()).await?;
        Ok((stored, review.ok_or_else(|| Error::not_found("game"))?))
    }

    /// A game, and that engine's review of it. An empty `engine` means the one asked for last.
    pub async fn read(
        &self,
        viewer: &Viewer,
        id: GameId,
        engine: &str,
    ) -> Result<(StoredGame, Option<StoredReview>)> {
        let engine = Some(engine).filter(|name| !name.is_empty());
        if !engine.is_none_or(is_engine_name) {
            let cause = "no engine has this name: /v1/engines lists them";
            return Err(Error::invalid("engine", cause));
        }
        let stored = self.games.read(viewer, id).await?;
        Ok((stored, self.store.db().await?.review(id, engine).await?))
    }

    /// The review that was asked for last, of a game that the caller has been allowed to read.
    pub async fn of(&self, id: GameId) -> Result<Option<StoredReview>> {
        self.store.db().await?.review(id, None).await
    }
}
