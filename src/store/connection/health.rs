//! What one connection has found out about the server, for all the others.
//!
//! In a failover the connections fail together, and each would take a whole timeout to notice.

use std::time::Instant;

use parking_lot::Mutex;
use tokio::sync::watch;

#[derive(Default)]
pub struct Health {
    found_silent: Mutex<Option<Instant>>,
    found_read_only: Mutex<Option<Instant>>,
    is_stalled: watch::Sender<bool>,
}

impl Health {
    pub(super) fn report_silence(&self) {
        *self.found_silent.lock() = Some(Instant::now());
    }

    pub(super) fn report_read_only(&self) {
        *self.found_read_only.lock() = Some(Instant::now());
    }

    pub(super) fn was_silent_since(&self, time: Instant) -> bool {
        *self.found_silent.lock() > Some(time)
    }

    pub(super) fn was_read_only_since(&self, time: Instant) -> bool {
        *self.found_read_only.lock() > Some(time)
    }

    /// Says whether the pulse is timing out. While it is, the pool opens no connection: a server
    /// that is only stuck keeps each abandoned one, and would soon be full.
    pub fn set_stalled(&self, is_stalled: bool) {
        if is_stalled {
            self.report_silence();
        }
        self.is_stalled.send_replace(is_stalled);
    }

    pub(super) async fn until_not_stalled(&self) {
        let mut is_stalled = self.is_stalled.subscribe();
        let _ = is_stalled.wait_for(|is_stalled| !is_stalled).await;
    }
}
