//! Games in motion: the one way to change a game, and the engine turns, deadlines and watchers
//! that follow from it.

mod assess;
mod change;
mod commit;
mod create;
mod hint;
mod hub;
mod import;
mod leaving;
mod pool;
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
use crate::config::PlaySettings;
use crate::game::Patience;
use crate::quotas::Quotas;
use crate::store::Store;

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
        quotas: Arc<Quotas>,
    ) -> std::io::Result<Arc<Play>> {
        Ok(Arc::new(Play {
            store,
            replica: uuid::Uuid::new_v4(),
            patience: Patience {
                join: settings.join_limit_ms,
                absence: settings.absence_limit_ms,
                scoring: settings.scoring_limit_ms,
            },
            hub: Hub::default(),
            pool: SearchPool::start(settings.threads())?,
            quotas,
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
}
