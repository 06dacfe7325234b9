//! Which users have shown this replica that they are still there.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::lifecycle::UserId;

#[derive(Default)]
pub struct Presence(Mutex<HashMap<UserId, Stay>>);

/// Its user is there for as long as it is held.
pub type Stay = Arc<()>;

impl Presence {
    /// A call drops the stay at once, and a stream keeps it.
    pub fn note(&self, user: UserId) -> Stay {
        self.0.lock().entry(user).or_default().clone()
    }

    /// Those who have been there since this was last asked.
    pub(super) fn take(&self) -> HashSet<UserId> {
        let mut users = self.0.lock();
        let seen = users.keys().copied().collect();
        users.retain(|_, stay| Arc::strong_count(stay) > 1);
        seen
    }
}
