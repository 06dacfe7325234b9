//! Stored games in motion: the one way to open a game, the one way to change it, and the replies
//! and deadlines that follow.

mod adaptive;
mod app;
mod cache;
mod change;
mod commit;
mod create;
mod held;
mod hint;
mod import;
mod leaving;
mod lists;
mod open;
mod ratings;
mod read;
mod rematch;
mod reply;
mod seating;
mod sweep;
mod upkeep;

use std::sync::Arc;

pub use self::app::{FURTHEST_START, check_start_time};
use self::cache::GameCache;
pub use self::change::{LONGEST_WAIT, ReplyState, Request, Update};
pub use self::commit::{Committed, Outcome};
pub use self::create::{NewGame, Opponent, hold_active, repeated};
pub use self::leaving::ClearChallenges;
pub use self::lists::Selection;
pub use self::open::{Lineup, Options};
use self::upkeep::{ExpireKeys, FillResults};
use crate::config::PlaySettings;
use crate::error::Result;
use crate::jobs::Worker;
use crate::lifecycle::Timeouts;
use crate::quotas::Quotas;
use crate::search::Search;
use crate::store::{RequestKey, Store};
use crate::tasks::Tasks;
use crate::watch::Watch;

pub struct Games {
    store: Store,
    search: Arc<Search>,
    watch: Arc<Watch>,
    quotas: Arc<Quotas>,
    tasks: Tasks,
    timeouts: Timeouts,
    cache: GameCache,
}

impl Games {
    /// Also starts the work that every replica does for all games, whoever calls.
    pub fn start(
        store: &Store,
        search: &Arc<Search>,
        watch: &Arc<Watch>,
        quotas: &Arc<Quotas>,
        tasks: &Tasks,
        settings: &PlaySettings,
    ) -> Arc<Games> {
        let games = Arc::new(Games {
            store: store.clone(),
            search: search.clone(),
            watch: watch.clone(),
            quotas: quotas.clone(),
            tasks: tasks.clone(),
            timeouts: Timeouts {
                join: settings.join_limit_ms,
                absence: settings.absence_limit_ms,
                scoring: settings.scoring_limit_ms,
            },
            cache: GameCache::new(),
        });
        let sweeper = games.clone();
        tasks.spawn(async move { sweeper.tasks.until_stopped(sweeper.sweep()).await });
        Worker::start(FillResults(store.clone()), store, tasks);
        Worker::start(ExpireKeys(store.clone()), store, tasks);
        games
    }

    /// Whether the same request has been made under this key.
    pub async fn is_repeat(&self, key: &RequestKey) -> Result<bool> {
        let (_, receipt) = self.store.db().await?.receipt(Some(key)).await?;
        Ok(receipt.is_some())
    }
}
