//! The sessions or links that have streams open on this replica, so that one query checks them all.

use std::collections::HashMap;
use std::hash::Hash;

use parking_lot::Mutex;
use tokio::sync::watch;

/// Dropping a sender ends its streams.
pub struct OpenStreams<K>(Mutex<HashMap<K, watch::Sender<()>>>);

impl<K: Clone + Eq + Hash> OpenStreams<K> {
    pub fn new() -> Self {
        OpenStreams(Mutex::default())
    }

    /// The receiver is closed when `key` is [`end`](Self::end)ed.
    pub fn open(&self, key: K) -> watch::Receiver<()> {
        self.0.lock().entry(key).or_default().subscribe()
    }

    pub fn keys(&self) -> Vec<K> {
        let mut open = self.0.lock();
        open.retain(|_, sender| !sender.is_closed());
        open.keys().cloned().collect()
    }

    pub fn end(&self, keys: &[K]) {
        for key in keys {
            self.0.lock().remove(key);
        }
    }
}
