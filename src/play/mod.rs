//! Games in motion: the one way to change a game, and the engine turns, deadlines and watchers
//! that follow from it.

mod assess;
mod change;
mod commit;
mod create;
mod hint;
mod hub;
mod pool;
mod quotas;
mod read;
mod relay;
mod reply;
mod reviewer;
mod seating;
mod sweep;
mod thinking;
mod watch;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use self::change::{LONGEST_WAIT, ReplyState, Request, Update};
pub use self::create::{NewGame, Opponent};
use self::hub::Hub;
pub use self::pool::Engines;
use self::pool::SearchPool;
use self::quotas::Quotas;
use crate::config::{LimitSettings, PlaySettings};
use crate::game::Patience;
use crate::store::Store;

/// A background round that takes longer is waiting on a dead connection.
const LONGEST_ROUND: Duration = Duration::from_secs(10);

/// What finding the dead stones is reckoned to cost, against the quota on search time.
pub const DEAD_STONES_BUDGET: Duration = Duration::from_secs(1);

pub struct Play {
    store: Store,
    /// Tells this replica's notices from those of the others.
    replica: uuid::Uuid,
    patience: Patience,
    hub: Hub,
    pool: SearchPool,
    quotas: Arc<Quotas>,
    review_asked: Notify,
    /// The tasks that hold leases.
    workers: TaskTracker,
    stopping: CancellationToken,
}

impl Play {
    pub fn new(
        store: Store,
        settings: &PlaySettings,
        limits: LimitSettings,
    ) -> std::io::Result<Arc<Play>> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Arc::new(Play {
            store,
            replica: uuid::Uuid::new_v4(),
            patience: Patience {
                join: settings.join_limit_ms,
                absence: settings.absence_limit_ms,
                scoring: settings.scoring_limit_ms,
            },
            hub: Hub::default(),
            pool: SearchPool::start(settings.search_threads.map_or(cores.max(2), usize::from))?,
            quotas: Arc::new(Quotas::new(limits)),
            review_asked: Notify::new(),
            workers: TaskTracker::new(),
            stopping: CancellationToken::new(),
        }))
    }

    /// Starts the work that every replica does for all games, whoever calls.
    pub fn start(self: &Arc<Play>) {
        let play = self.clone();
        tokio::spawn(async move {
            let rounds = async { tokio::join!(play.sweep(), play.relay()) };
            play.stopping.run_until_cancelled(rounds).await
        });
        self.workers.spawn(self.clone().review_games());
    }

    /// Abandons the searches, and hands their leases to the other replicas.
    pub async fn stop(&self) {
        self.stopping.cancel();
        self.workers.close();
        let handover = async {
            self.workers.wait().await;
            self.send_notices().await
        };
        let _ = tokio::time::timeout(Duration::from_secs(5), handover).await;
    }

    /// Frees the memory of quotas that have run their course.
    pub fn forget_idle_callers(&self) {
        self.quotas.forget_idle();
    }
}
