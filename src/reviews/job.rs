//! Making a review move by move, on whichever replica has time.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use crate::error::{Reason, Result};
use crate::games::Games;
use crate::jobs::{Job, JobError, Next};
use crate::lifecycle::GameId;
use crate::search::Search;
use crate::store::{JobKind, Store, Transaction};

/// A review goes to the back of the queue after this many moves, so that a long one holds up no other.
const MOVES_PER_TURN: usize = 25;

pub struct MakeReview {
    pub store: Store,
    pub games: Arc<Games>,
    pub search: Arc<Search>,
}

impl Job for MakeReview {
    const KIND: JobKind = JobKind::Review;
    const MOST_FAILURES: u32 = 3;

    type Progress = ();

    async fn run(&self, key: Uuid, (): ()) -> Result<Next<()>, JobError> {
        let id = GameId(key);
        let game = match self.games.current(id).await {
            Err(error) if error.reason == Reason::NotFound => return Ok(Next::Done),
            stored => stored?.game,
        };
        let Some(so_far) = self.store.db().await?.review(id).await? else {
            return Ok(Next::Done);
        };
        let (mut assessed, total) = (so_far.review.0, game.history().ply() as usize);
        if assessed.len() >= total {
            let mut db = self.store.db().await?;
            db.extend_review(id, assessed.len(), &[], true).await?;
            return Ok(Next::Done);
        }
        for ply in (assessed.len()..total).take(MOVES_PER_TURN) {
            let own_last = ply.checked_sub(2);
            let was_winning = own_last.is_some_and(|ply| assessed[ply].played_wins);
            let assessment = self.search.assess(game.clone(), ply as u32, was_winning);
            assessed.push(assessment.await?);
            let (mut db, is_last) = (self.store.db().await?, ply + 1 == total);
            if !db.extend_review(id, ply, &assessed[ply..], is_last).await? {
                return Err(JobError::TryLater);
            }
        }
        Ok(match assessed.len() == total {
            true => Next::Done,
            false => Next::Again(Duration::ZERO, ()),
        })
    }

    async fn give_up(&self, tx: &mut Transaction, key: Uuid) -> Result<()> {
        tx.fail_review(GameId(key)).await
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
