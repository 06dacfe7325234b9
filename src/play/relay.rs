//! Carrying wake-ups between replicas: by NOTIFY, with polling behind it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::time::{sleep, timeout};

use super::Play;
use crate::error::Result;

/// Changes within this time of each other go out in one notification.
const BATCHING: Duration = Duration::from_millis(10);

/// An idle replica sends an empty notice this often, so silence means that LISTEN is broken.
const PROBE: Duration = Duration::from_secs(2);
const SILENCE: Duration = Duration::from_secs(5);

/// Polling finds what a replica committed just before it died; without LISTEN, it finds everything.
const SLOW_POLL: Duration = Duration::from_secs(2);
const FAST_POLL: Duration = Duration::from_millis(200);

impl Play {
    pub(super) async fn relay(&self) {
        let last_heard = Mutex::new(None);
        let send = async {
            loop {
                let _ = self.send_notices().await;
                sleep(BATCHING).await;
                let _ = timeout(PROBE, self.hub.outbox_filled.notified()).await;
            }
        };
        let receive = async {
            loop {
                let _ = self.receive_notices(&last_heard).await;
                *last_heard.lock() = None;
                sleep(Duration::from_millis(500)).await;
            }
        };
        let poll = async {
            let mut last_poll = Instant::now();
            loop {
                sleep(FAST_POLL).await;
                let is_hearing = last_heard
                    .lock()
                    .is_some_and(|heard: Instant| heard.elapsed() < SILENCE);
                if !is_hearing || last_poll.elapsed() >= SLOW_POLL {
                    last_poll = Instant::now();
                    let _ = self.poll().await;
                }
            }
        };
        tokio::join!(send, receive, poll);
    }

    pub(super) async fn send_notices(&self) -> Result<()> {
        let mut db = self.store.db().await?;
        db.notify(self.replica, &self.hub.take_outbox()).await
    }

    /// Returns when the connection fails or falls silent.
    async fn receive_notices(&self, last_heard: &Mutex<Option<Instant>>) -> Result<()> {
        let mut listener = self.store.listen().await?;
        loop {
            let (sender, summaries) = listener.next(SILENCE * 2).await?;
            *last_heard.lock() = Some(Instant::now());
            if sender != self.replica {
                summaries
                    .iter()
                    .for_each(|summary| self.hub.deliver(summary));
            }
        }
    }

    async fn poll(&self) -> Result<()> {
        let (games, audiences) = self.hub.wanted();
        if !games.is_empty() {
            let seqs: HashMap<_, _> = self
                .store
                .db()
                .await?
                .seqs(&games)
                .await?
                .into_iter()
                .collect();
            for game in games {
                match seqs.get(&game) {
                    Some(&seq) => self.hub.wake(game, seq),
                    None => self.hub.bury(game),
                }
            }
        }
        if !audiences.is_empty() {
            let summaries = self.store.db().await?.summaries(&audiences).await?;
            summaries
                .iter()
                .for_each(|summary| self.hub.deliver(summary));
        }
        Ok(())
    }
}
