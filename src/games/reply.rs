//! Doing the work that a game is owed: a quick reply before its move is committed, and any other
//! afterwards, under a lease and holding no connection.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Games;
use super::commit::{Committed, Origin, Outcome};
use crate::error::{Error, Reason, Result};
use crate::lifecycle::{Actor, Change, Command, Event, Game, Millis, Owed, Work};
use crate::search;
use crate::store::StoredGame;

/// The longest that a move's commit waits for a quick reply.
const LONGEST_DELAY: Duration = Duration::from_millis(100);

/// A move that comes this near its deadline is committed at once, before a flag can fall.
const NEAR_DEADLINE: Millis = Millis(1000);

/// No call limits the pace of a game between engines, so each of its moves costs this much search time more.
const UNATTENDED_FEE: Duration = Duration::from_millis(20);

const RENEWAL: Duration = Duration::from_secs(1);

/// A search that fails this often in a row aborts its game.
const MOST_FAILURES: u32 = 3;

impl Games {
    /// Adds the quick replies to the change from `before`. What is not found in time stays owed.
    pub(super) async fn add_quick_replies(
        &self,
        before: &Game,
        outcome: &mut Outcome,
        wait: Duration,
    ) {
        let (began, first_time) = (Instant::now(), outcome.stored.now);
        if before.is_overdue(first_time + NEAR_DEADLINE) {
            return;
        }
        let reply = async {
            while let Some(Owed { work, .. }) = outcome.stored.game.owed()
                && outcome.causes_search()
                && search::is_quick(&outcome.stored.game, work)
            {
                let game = outcome.stored.game.clone();
                let (actor, commands) = self.search.think(game, work, None).await?;
                outcome.stored.now = first_time + began.elapsed().into();
                outcome.advance(decide_owed(&outcome.stored, actor, &commands)?, true);
            }
            Ok::<_, Error>(())
        };
        // A failure comes again in `do_owed_work`, which counts it.
        let _ = tokio::time::timeout(wait.min(LONGEST_DELAY), reply).await;
    }

    /// Does all that is owed in answer to one event, and gives the game and the events then.
    ///
    /// `None` if it stopped short: the work is no longer wanted, or is left to a later sweep.
    pub(super) async fn do_owed_work(
        self: Arc<Games>,
        mut stored: StoredGame,
    ) -> Option<(StoredGame, Vec<Event>)> {
        let cause = stored.work_cause;
        let mut replies = Vec::new();
        loop {
            let owed = stored.game.owed()?;
            let step = self.work_step(&stored, owed);
            match self.tasks.until_stopped(step).await {
                Some(Ok(Some((next, events)))) => {
                    stored = next;
                    replies.extend(events);
                }
                Some(Err(error))
                    if matches!(error.reason, Reason::Internal | Reason::EngineFailed) =>
                {
                    let _ = self.give_up(&stored, owed, true).await;
                    return None;
                }
                // Overload is no failure: the lease lapses, and a sweep tries again.
                Some(Ok(None) | Err(_)) => return None,
                None => {
                    let _ = self.give_up(&stored, owed, false).await;
                    return None;
                }
            }
            if cause.is_none() || stored.work_cause != cause {
                return Some((stored, replies));
            }
        }
    }

    /// Searches once, and commits the result if the game still owes just that.
    async fn work_step(
        &self,
        stored: &StoredGame,
        owed: Owed,
    ) -> Result<Option<(StoredGame, Vec<Event>)>> {
        let (game, terms) = (&stored.game, stored.game.terms());
        if self.search.lacks_engine(game, owed.work)
            && stored.now < game.update_time() + search::LONGEST_ROLLOUT
        {
            return Ok(None);
        }
        // One person's debt must not keep another waiting for the dead stones. In any other game
        // somebody has caused the search, whichever replica makes it.
        let is_quick = search::is_quick(game, owed.work) && !game.is_between_engines();
        let search = async {
            let payer = match terms.pairing.is_between_people() || is_quick {
                true => None,
                false => Some(self.store.db().await?.payer(game.searcher()).await?),
            };
            if let Some(payer) = payer.filter(|_| game.is_between_engines())
                && let Ok(fee) = self.quotas.reserve_search(payer, UNATTENDED_FEE)
            {
                fee.settle_in_full(UNATTENDED_FEE);
            }
            self.search.think(game.clone(), owed.work, payer).await
        };
        match self.hold_lease(stored, search).await? {
            Some((actor, commands)) => self.commit_owed(stored, owed, actor, &commands).await,
            None => Ok(None),
        }
    }

    /// Waits for a search while renewing its lease. `None` once nobody wants its answer.
    async fn hold_lease<T>(
        &self,
        stored: &StoredGame,
        search: impl Future<Output = Result<T>>,
    ) -> Result<Option<T>> {
        let Some(cause) = stored.work_cause else {
            return search.await.map(Some);
        };
        let mut changes = self.watch.subscribe(stored.id);
        let unwanted = async {
            let mut seq = stored.game.seq();
            loop {
                // A change may be an undo, so it is looked into at once.
                seq = tokio::time::timeout(RENEWAL, changes.passes(seq))
                    .await
                    .unwrap_or(seq);
                if let Ok(mut db) = self.store.db().await
                    && let Ok(false) = db.renew_lease(stored.id, cause).await
                {
                    return;
                }
            }
        };
        tokio::select! {
            answer = search => answer.map(Some),
            () = unwanted => Ok(None),
        }
    }

    async fn commit_owed(
        &self,
        searched: &StoredGame,
        owed: Owed,
        actor: Actor,
        commands: &[Command],
    ) -> Result<Option<(StoredGame, Vec<Event>)>> {
        let decide = |stored: &StoredGame| {
            let is_wanted = stored.game.owed() == Some(owed);
            let change = is_wanted.then(|| decide_owed(stored, actor, commands));
            change.transpose()
        };
        let origin = Origin {
            reply_to: match owed.work {
                // The offer may have come while an earlier event was being answered.
                Work::DrawAnswer { offer, .. } => Some(offer),
                _ => searched.work_cause,
            },
            ..Origin::default()
        };
        Ok(match self.commit(searched.id, origin, decide).await? {
            Committed::Now(Outcome { stored, events, .. }) if !events.is_empty() => {
                Some((stored, events))
            }
            _ => None,
        })
    }

    /// Hands the work back. After too many failures it aborts the game instead, unrated.
    async fn give_up(&self, stored: &StoredGame, owed: Owed, failed: bool) -> Result<()> {
        let failures = self.store.db().await?.release_lease(stored, failed).await?;
        if failed && failures >= MOST_FAILURES {
            tracing::error!(game = %stored.id, "aborting a game whose search keeps failing");
            self.commit_owed(stored, owed, Actor::Service, &[Command::Abort])
                .await?;
        }
        Ok(())
    }
}

/// An engine's move passes the same rules as a person's.
fn decide_owed(stored: &StoredGame, mut actor: Actor, commands: &[Command]) -> Result<Change> {
    let (id, mut whole) = (stored.id, None::<Change>);
    for command in commands {
        let game = whole.as_ref().map_or(&*stored.game, |whole| &whole.game);
        let change = game.decide(actor, command.clone(), stored.now, rand::random());
        let mut change = change.map_err(|cause| {
            Error::internal(format!("game {id}: {command:?} was refused: {cause}"))
        })?;
        (change.events).splice(..0, whole.into_iter().flat_map(|whole| whole.events));
        whole = Some(change);
        // One search found them all, and the first has paid for it.
        if let Actor::Engine { spent, .. } = &mut actor {
            *spent = Millis::ZERO;
        }
    }
    whole.ok_or_else(|| Error::internal(format!("game {id}: the engine did nothing")))
}
