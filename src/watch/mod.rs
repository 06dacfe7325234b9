//! Following games as they change: who waits on this replica, and word from the other replicas.

mod follower;
mod hub;
mod relay;
mod streams;

use std::sync::Arc;

use tokio::sync::{Notify, watch};

pub use self::hub::Changes;
use self::hub::Hub;
use self::relay::Outbox;
use crate::lifecycle::{Event, GameId, RealmId};
use crate::quotas::Quotas;
use crate::store::{Store, Summary};

pub struct Watch {
    store: Store,
    quotas: Arc<Quotas>,
    hub: Hub,
    outbox: Outbox,
    app_changed: Notify,
}

impl Watch {
    pub fn new(store: Store, quotas: Arc<Quotas>) -> Watch {
        Watch {
            store,
            quotas,
            hub: Hub::default(),
            outbox: Outbox::new(),
            app_changed: Notify::new(),
        }
    }

    /// Tells every replica of a change that this one has committed, with its `events` if any.
    pub fn announce(&self, summary: Summary, events: &[Event]) {
        self.hub.deliver(&summary, events);
        if summary.realm != RealmId::DEFAULT {
            self.app_changed.notify_one();
        }
        self.outbox.add(summary);
    }

    /// For the one task that waits until this replica has changed a game of any app.
    pub async fn app_change(&self) {
        self.app_changed.notified().await;
    }

    /// Is marked as changed whenever the app's feed may have grown.
    pub fn subscribe_to_feed(&self, realm: RealmId) -> watch::Receiver<()> {
        self.hub.subscribe_to_feed(realm)
    }

    /// Subscribe before reading the game, so that no change slips between.
    pub fn subscribe(&self, game: GameId) -> Changes {
        self.hub.subscribe(game)
    }
}
