//! Searches: the engine and the threads that run them, their order, and who pays for their time.

mod assess;
mod choice;
mod delegate;
mod go;
mod hint;
mod pool;
mod thinking;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use self::assess::Assessor;
pub use self::choice::{Chosen, LONGEST_THOUGHT, USUAL_LEVEL, USUAL_THOUGHT, WantedEngine};
pub use self::hint::Hint;
pub use self::pool::Engines;
use self::pool::{Priority, SearchPool};
use crate::caller::Payer;
use crate::error::{Error, Result};
use crate::lifecycle::{Actor, Command, Game, Millis, Work};
use crate::outside::{Outside, Timed};
use crate::quotas::{Call, Quotas, Reservation};

/// What finding the dead stones is reckoned to cost, against the quota on search time.
const DEAD_STONES_BUDGET: Duration = Duration::from_secs(1);

/// The least that is charged in advance for an outside engine, since some think for whole seconds.
const LEAST_OUTSIDE_BUDGET: Duration = Duration::from_secs(1);

/// While the file of engines is being changed, some replicas lack an engine that others have. They
/// leave its work to those others for this long, and only then count as failing.
pub const LONGEST_ROLLOUT: Millis = Millis(600_000);

/// An analysis that has not begun after this long is given up.
const LONGEST_QUEUING: Duration = Duration::from_secs(10);

pub struct Search {
    pool: SearchPool,
    outside: Outside,
    quotas: Arc<Quotas>,
}

/// Whether `work` takes milliseconds. Such a search is free, since the limit on calls bounds it.
pub fn is_quick(game: &Game, work: Work) -> bool {
    thinking::priority(game, work) == Priority::QuickReply
}

impl Search {
    pub fn start(threads: usize, outside: Outside, quotas: Arc<Quotas>) -> std::io::Result<Search> {
        let pool = SearchPool::start(threads)?;
        Ok(Search {
            pool,
            outside,
            quotas,
        })
    }

    /// Finds the commands that do the work which `game` is owed. Dropping the future stops it.
    ///
    /// A payer who is out of search time waits for it here. Refusing the move instead could cost
    /// that player the game on time.
    pub async fn think(
        &self,
        game: Arc<Game>,
        work: Work,
        payer: Option<Payer>,
    ) -> Result<(Actor, Vec<Command>)> {
        let priority = thinking::priority(&game, work);
        let mut budget = game
            .thinking_time()
            .map_or(DEAD_STONES_BUDGET, Duration::from);
        if game.outside_engine().is_some() {
            budget = budget.max(LEAST_OUTSIDE_BUDGET);
        }
        let mut paid = None;
        while let (Some(payer), None) = (payer, &paid) {
            let turn = self.quotas.reply_turn(payer).await;
            match turn.and_then(|turn| Ok((self.quotas.reserve_search(payer, budget)?, turn))) {
                Ok(admitted) => paid = Some(admitted),
                Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
        let (mut reservation, _turn) = paid.unzip();
        // Boxed, to keep the rare way's future out of every move's task.
        let delegated = match priority {
            Priority::QuickReply => None,
            _ => Box::pin(self.delegate_at_cost(&game, work, &mut reservation)).await?,
        };
        let (commands, spent) = match delegated {
            Some(found) => found,
            None => {
                let search =
                    move |engines: &mut Engines, stop: &_| engines.command_for(&game, work, stop);
                let (command, spent) = self.pool.submit(priority, search)?.answer().await?;
                if let Some(reservation) = &mut reservation {
                    reservation.spent = Some(spent);
                }
                let unfit = || Error::internal(format!("no engine can do {work:?}"));
                (vec![command.ok_or_else(unfit)?], spent)
            }
        };
        let actor = match work {
            Work::Reply(seat) | Work::DrawAnswer { seat, .. } | Work::Race { seat, .. } => {
                let spent = spent.into();
                Actor::Engine { seat, spent }
            }
            Work::DeadStones => Actor::Service,
        };
        Ok((actor, commands))
    }

    /// Settles the reservation, unless the work is left to the built-in engine.
    async fn delegate_at_cost(
        &self,
        game: &Arc<Game>,
        work: Work,
        reservation: &mut Option<Reservation>,
    ) -> Result<Option<Timed<Vec<Command>>>> {
        // An undo costs an outside engine its process or the rest of its search, so it gets no refund.
        if let (Some(reservation), Some(_)) = (reservation.as_mut(), game.outside_engine()) {
            reservation.spent = Some(Duration::MAX);
        }
        let delegated = self.delegate(game, work).await;
        let spent = match &delegated {
            Ok(None) => return delegated,
            Ok(Some((_, spent))) => *spent,
            Err(_) => Duration::ZERO,
        };
        if let Some(reservation) = reservation.take() {
            reservation.settle_in_full(spent);
        }
        delegated
    }

    /// Runs a search of at most `budget` on the caller's quota. Dropping the future stops it.
    pub async fn analyse<T: Send + 'static>(
        &self,
        caller: &Call,
        budget: Duration,
        search: impl FnOnce(&mut Engines, &AtomicBool) -> T + Send + 'static,
    ) -> Result<T> {
        let _place = self.quotas.open_analysis(caller.payer())?;
        let mut reservation = self.quotas.reserve_search(caller.payer(), budget)?;
        caller.yield_turn();
        let mut ticket = self.pool.submit(Priority::Analysis, search)?;
        let answer = tokio::time::timeout(LONGEST_QUEUING + budget, ticket.answer()).await;
        let (found, spent) =
            answer.map_err(|_| Error::unavailable("every search thread is busy"))??;
        reservation.spent = Some(spent);
        Ok(found)
    }

    /// The same for a question to an outside engine.
    async fn ask_outside<T>(
        &self,
        caller: &Call,
        budget: Duration,
        question: impl Future<Output = Result<Timed<T>>>,
    ) -> Result<T> {
        let _place = self.quotas.open_analysis(caller.payer())?;
        let budget = budget.max(LEAST_OUTSIDE_BUDGET);
        caller.yield_turn();
        let _turn = self.quotas.outside_turn(caller.payer()).await?;
        let reservation = self.quotas.reserve_search(caller.payer(), budget)?;
        let (found, spent) = question.await?;
        reservation.settle_in_full(spent);
        Ok(found)
    }
}
