//! Carrying wake-ups between replicas: by NOTIFY, with polling behind it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::Watch;
use crate::error::Result;
use crate::lifecycle::GameId;
use crate::store::Summary;

/// Changes within this time of each other go out in one notification.
const BATCHING: Duration = Duration::from_millis(10);

/// An idle replica sends an empty notice this often, so silence means that LISTEN is broken.
const PROBE: Duration = Duration::from_secs(2);
const SILENCE: Duration = Duration::from_secs(5);

/// Polling finds what a replica committed just before it died; without LISTEN, it finds everything.
const SLOW_POLL: Duration = Duration::from_secs(2);
const FAST_POLL: Duration = Duration::from_millis(200);

/// What the other replicas have yet to hear.
pub struct Outbox {
    /// Tells this replica's notices from those of the others.
    replica: Uuid,
    summaries: Mutex<HashMap<GameId, Summary>>,
    filled: Notify,
    /// LISTEN works, and has brought no other replica's probe for a while.
    is_alone: AtomicBool,
}

impl Outbox {
    pub fn new() -> Outbox {
        Outbox {
            replica: Uuid::new_v4(),
            summaries: Mutex::default(),
            filled: Notify::new(),
            is_alone: AtomicBool::new(false),
        }
    }

    pub fn add(&self, summary: Summary) {
        if self.is_alone.load(Ordering::Relaxed) {
            return;
        }
        let mut summaries = self.summaries.lock();
        let queued = summaries.get(&summary.game);
        if queued.is_none_or(|queued| queued.seq < summary.seq) {
            summaries.insert(summary.game, summary);
        }
        self.filled.notify_one();
    }
}

impl Watch {
    /// Runs until it is dropped.
    pub async fn relay(&self) {
        let last_heard = Mutex::new(None);
        let send = async {
            loop {
                let _ = self.send_notices().await;
                sleep(BATCHING).await;
                let _ = timeout(PROBE, self.outbox.filled.notified()).await;
            }
        };
        let receive = async {
            loop {
                let _ = self.receive_notices(&last_heard).await;
                *last_heard.lock() = None;
                self.outbox.is_alone.store(false, Ordering::Relaxed);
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

    pub async fn send_notices(&self) -> Result<()> {
        let mut db = self.store.db().await?;
        let queued = std::mem::take(&mut *self.outbox.summaries.lock());
        let summaries: Vec<_> = queued.into_values().collect();
        db.notify(self.outbox.replica, &summaries).await
    }

    /// Returns when the connection fails or falls silent.
    async fn receive_notices(&self, last_heard: &Mutex<Option<Instant>>) -> Result<()> {
        let mut listener = self.store.listen().await?;
        let mut last_from_another = Instant::now();
        loop {
            let (sender, summaries) = listener.next(SILENCE * 2).await?;
            *last_heard.lock() = Some(Instant::now());
            if sender != self.outbox.replica {
                last_from_another = Instant::now();
                for summary in &summaries {
                    self.hub.deliver(summary, &[]);
                }
            }
            let is_alone = last_from_another.elapsed() > SILENCE;
            self.outbox.is_alone.store(is_alone, Ordering::Relaxed);
        }
    }

    async fn poll(&self) -> Result<()> {
        self.hub.wake_feeds();
        let (games, users) = self.hub.wanted();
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
                    None => self.hub.wake_for_deletion(game),
                }
            }
        }
        if !users.is_empty() {
            let summaries = self.store.db().await?.summaries(&users).await?;
            summaries
                .iter()
                .for_each(|summary| self.hub.deliver(summary, &[]));
        }
        Ok(())
    }
}
