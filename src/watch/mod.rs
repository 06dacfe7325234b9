//! Following games as they change: who waits on this replica, and word from the other replicas.

mod follower;
mod hub;
mod relay;
mod streams;

use std::sync::Arc;

pub use self::hub::Changes;
use self::hub::Hub;
use self::relay::Outbox;
use crate::lifecycle::{Event, GameId};
use crate::quotas::Quotas;
use crate::store::{Store, Summary};

pub struct Watch {
    store: Store,
    quotas: Arc<Quotas>,
    hub: Hub,
    outbox: Outbox,
}

impl Watch {
    pub fn new(store: Store, quotas: Arc<Quotas>) -> Watch {
        Watch {
            store,
            quotas,
            hub: Hub::default(),
            outbox: Outbox::new(),
        }
    }

    /// Tells every replica of a change that this one has committed, with its `events` if any.
    pub fn announce(&self, summary: Summary, events: &[Event]) {
        self.hub.deliver(&summary, events);
        self.outbox.add(summary);
    }

    /// Subscribe before reading the game, so that no change slips between.
    pub fn subscribe(&self, game: GameId) -> Changes {
        self.hub.subscribe(game)
    }
}
