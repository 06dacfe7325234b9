//! Doing the work that a game is owed, under a lease and holding no connection.

use std::sync::Arc;
use std::time::Duration;

use super::commit::{Committed, Occasion};
use super::pool::Priority;
use super::{DEAD_STONES_BUDGET, Engines, Play, thinking};
use crate::caller::Payer;
use crate::error::{Error, Reason, Result};
use crate::game::{Actor, Command, Event, Game, Owed, Work};
use crate::store::StoredGame;

const RENEWAL: Duration = Duration::from_secs(1);

/// A search that fails this often in a row aborts its game.
const MOST_FAILURES: u32 = 3;

impl Play {
    /// Does all that is owed in answer to one event, and gives the game and the events then.
    ///
    /// `None` if it stopped short: the work is no longer wanted, or is left to a later sweep.
    pub(super) async fn do_owed_work(
        self: Arc<Play>,
        mut stored: StoredGame,
        payer: Option<Payer>,
    ) -> Option<(StoredGame, Vec<Event>)> {
        let cause = stored.work_cause;
        let mut replies = Vec::new();
        loop {
            let owed = stored.game.owed()?;
            let step = self
                .stopping
                .run_until_cancelled(self.work_step(&stored, owed, payer))
                .await;
            match step {
                Some(Ok(Some((next, events)))) => {
                    stored = next;
                    replies.extend(events);
                }
                Some(Err(error)) if error.reason == Reason::Internal => {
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
        payer: Option<Payer>,
    ) -> Result<Option<(StoredGame, Vec<Event>)>> {
        let work = owed.work;
        let Some((command, spent)) = self
            .hold_lease(stored, self.search(&stored.game, work, payer))
            .await?
        else {
            return Ok(None);
        };
        let command =
            command.ok_or_else(|| Error::internal(format!("no engine can do {work:?}")))?;
        let actor = match work {
            Work::Reply(seat) | Work::DrawAnswer { seat, .. } | Work::Race { seat, .. } => {
                Actor::Engine {
                    seat,
                    spent: spent.into(),
                }
            }
            Work::DeadStones => Actor::Service,
        };
        self.commit_owed(stored, owed, actor, command).await
    }

    /// A payer who is out of search time waits for it here. Refusing the move instead could cost
    /// that player the game on time. Quick replies are free: the limit on calls bounds them.
    async fn search(
        &self,
        game: &Game,
        work: Work,
        payer: Option<Payer>,
    ) -> Result<(Option<Command>, Duration)> {
        let priority = thinking::priority(game, work);
        // One person's debt must not keep another waiting for the dead stones.
        let payer = payer.filter(|_| !game.terms().pairing.is_between_people());
        let budget = game
            .thinking_time()
            .map_or(DEAD_STONES_BUDGET, Duration::from);
        let mut paid = None;
        while let (Some(payer), Priority::Reply, None) = (payer, priority, &paid) {
            let turn = self.quotas.reply_turn(payer).await;
            match turn.and_then(|turn| Ok((self.quotas.reserve_search(payer, budget)?, turn))) {
                Ok(admitted) => paid = Some(admitted),
                Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
        let game = game.clone();
        let search = move |engines: &mut Engines, stop: &_| engines.discharge(&game, work, stop);
        let (command, spent) = self.pool.submit(priority, search)?.answer().await?;
        if let Some((reservation, _)) = &mut paid {
            reservation.spent = Some(spent);
        }
        Ok((command, spent))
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
        let mut changes = self.hub.subscribe(stored.id);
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
        command: Command,
    ) -> Result<Option<(StoredGame, Vec<Event>)>> {
        let decide = |stored: &StoredGame| {
            if stored.game.owed() != Some(owed) {
                return Ok(None);
            }
            let change = stored
                .game
                .decide(actor, command.clone(), stored.now, rand::random());
            let refused = |refusal| {
                Error::internal(format!(
                    "game {}: {command:?} was refused: {refusal}",
                    stored.id
                ))
            };
            change.map(Some).map_err(refused)
        };
        let occasion = searched.work_cause.map(Occasion::Reply).unwrap_or_default();
        Ok(match self.commit(searched.id, occasion, decide).await? {
            Committed::Now(stored, events) if !events.is_empty() => Some((stored, events)),
            _ => None,
        })
    }

    /// Hands the work back. After too many failures it aborts the game instead, unrated.
    async fn give_up(&self, stored: &StoredGame, owed: Owed, failed: bool) -> Result<()> {
        let failures = self.store.db().await?.release_lease(stored, failed).await?;
        if failed && failures >= MOST_FAILURES {
            tracing::error!(game = %stored.id, "aborting a game whose search keeps failing");
            self.commit_owed(stored, owed, Actor::Service, Command::Abort)
                .await?;
        }
        Ok(())
    }
}
