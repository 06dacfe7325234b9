//! Making a review move by move, on whichever replica has time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use uuid::Uuid;

use crate::error::{Reason, Result};
use crate::games::Games;
use crate::jobs::{Job, JobError, Next};
use crate::lifecycle::GameId;
use crate::search::{Assessor, Chosen, LONGEST_ROLLOUT, Search};
use crate::store::{JobKind, Store, Transaction};

/// A review goes to the back of the queue after this many moves or this long, so that a long one
/// holds up no other.
const MOVES_PER_TURN: usize = 25;
const LONGEST_TURN: Duration = Duration::from_secs(20);

/// A replica that lacks the engine leaves the review to the others for this long, and then looks again.
const PASSING_PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Reviewer {
    pub store: Store,
    pub games: Arc<Games>,
    pub search: Arc<Search>,
}

impl Reviewer {
    async fn take_turn<P: Default>(&self, id: GameId, engine: Chosen) -> Result<Next<P>, JobError> {
        let (began, which) = (Instant::now(), (id, engine.name()));
        let game = match self.games.current(id).await {
            Err(error) if error.reason == Reason::NotFound => return Ok(Next::Done),
            stored => stored?.game,
        };
        let Some(so_far) = self.store.db().await?.review(id, Some(which.1)).await? else {
            return Ok(Next::Done);
        };
        let (mut assessed, total) = (so_far.review.0, game.history().ply() as usize);
        if assessed.len() >= total {
            let mut db = self.store.db().await?;
            db.extend_review(which, assessed.len(), &[], true).await?;
            return Ok(Next::Done);
        }
        let mut assessor = Assessor::new(&self.search, engine.clone(), game);
        let plies = assessed.len()..total;
        for ply in plies.clone().take(MOVES_PER_TURN) {
            let own_last = ply.checked_sub(2);
            let was_winning = own_last.is_some_and(|ply| assessed[ply].played_wins);
            match assessor.assess(ply as u32, was_winning).await {
                Ok(assessment) => assessed.push(assessment),
                // Only failures with no move between them count as in a row.
                Err(_) if ply > plies.start => break,
                Err(error) => return Err(error.into()),
            }
            let (mut db, is_last) = (self.store.db().await?, ply + 1 == total);
            if !db
                .extend_review(which, ply, &assessed[ply..], is_last)
                .await?
            {
                return Err(JobError::TryLater);
            }
            if began.elapsed() >= LONGEST_TURN {
                break;
            }
        }
        Ok(match assessed.len() == total {
            true => Next::Done,
            false => Next::Again(Duration::ZERO, P::default()),
        })
    }
}

/// The built-in engine's review, whose key is its game's id.
pub struct MakeReview(pub Reviewer);

impl Job for MakeReview {
    const KIND: JobKind = JobKind::Review;
    const MOST_FAILURES: u32 = 3;

    type Progress = ();

    async fn run(&self, key: Uuid, (): ()) -> Result<Next<()>, JobError> {
        self.0.take_turn(GameId(key), Chosen::BuiltIn).await
    }

    async fn give_up(&self, tx: &mut Transaction, key: Uuid) -> Result<()> {
        tx.fail_review(GameId(key)).await
    }
}

/// It has a queue of its own, so that a slow engine holds up no review by the built-in one.
pub struct MakeOutsideReview(pub Reviewer);

impl Job for MakeOutsideReview {
    const KIND: JobKind = JobKind::OutsideReview;
    const MOST_FAILURES: u32 = 4;

    /// How often in a row it has come to a replica that lacks its engine.
    type Progress = u32;

    async fn run(&self, key: Uuid, passes: u32) -> Result<Next<u32>, JobError> {
        let Some((game, name)) = self.0.store.db().await?.outside_review(key).await? else {
            return Ok(Next::Done);
        };
        let Some(engine) = self.0.search.outside_engine(&name) else {
            if PASSING_PAUSE * passes < Duration::from(LONGEST_ROLLOUT) {
                return Ok(Next::Again(PASSING_PAUSE, passes + 1));
            }
            tracing::warn!(name, "a review's engine is not in TENGEN_ENGINES");
            return Err(JobError::Failed);
        };
        self.0.take_turn(game, engine).await
    }

    async fn give_up(&self, tx: &mut Transaction, key: Uuid) -> Result<()> {
        tx.fail_outside_review(key).await
    }
}

/// Gives a job to each review that a replica of 0.1.0 began and left.
pub struct AdoptReviews(pub Store);

impl Job for AdoptReviews {
    const KIND: JobKind = JobKind::AdoptReviews;
    const POLL: Duration = Duration::from_secs(10);
    const RECURS: bool = true;

    type Progress = ();

    async fn run(&self, _: Uuid, (): ()) -> Result<Next<()>, JobError> {
        let mut tx = self.0.begin().await?;
        for game in tx.adopt_reviews(200).await? {
            tx.enqueue(JobKind::Review, game.0, None).await?;
        }
        tx.commit().await?;
        Ok(Next::Again(Self::POLL, ()))
    }
}
