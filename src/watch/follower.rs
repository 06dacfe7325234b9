//! What one stream of summaries has yet to send.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::lifecycle::{GameId, Stage};
use crate::store::Summary;

/// A finished game is remembered for longer than polling can bring it up again.
const MEMORY: Duration = Duration::from_secs(90);

/// One stream of summaries. It holds at most one for each game: the latest.
#[derive(Default)]
pub struct Follower {
    inbox: Mutex<Inbox>,
    filled: Notify,
}

#[derive(Default)]
struct Inbox {
    games: HashMap<GameId, Known>,
    unread: VecDeque<GameId>,
}

struct Known {
    seq: u32,
    last_offered: Instant,
    unread: Option<Summary>,
}

impl Follower {
    /// Takes what is stored now: unfinished games are news, and finished ones are not.
    pub fn begin_with(&self, summaries: &[Summary]) {
        for summary in summaries {
            if summary.stage == Stage::Finished
                && let Entry::Vacant(entry) = self.inbox.lock().games.entry(summary.game)
            {
                entry.insert(Known {
                    seq: summary.seq,
                    last_offered: Instant::now(),
                    unread: None,
                });
            }
            self.offer(summary);
        }
    }

    /// The next summary, and the number that are still waiting.
    pub async fn next(&self) -> (Summary, usize) {
        loop {
            if let Some(next) = self.take() {
                return next;
            }
            self.filled.notified().await;
        }
    }

    fn take(&self) -> Option<(Summary, usize)> {
        let mut inbox = self.inbox.lock();
        let game = inbox.unread.pop_front()?;
        Some((
            inbox.games.get_mut(&game)?.unread.take()?,
            inbox.unread.len(),
        ))
    }

    pub fn offer(&self, summary: &Summary) {
        let Inbox { games, unread } = &mut *self.inbox.lock();
        let last_offered = Instant::now();
        let known = games.entry(summary.game).or_insert(Known {
            seq: 0,
            last_offered,
            unread: None,
        });
        known.last_offered = last_offered;
        if summary.seq > known.seq {
            known.seq = summary.seq;
            if known.unread.replace(summary.clone()).is_none() {
                unread.push_back(summary.game);
            }
            self.filled.notify_one();
        }
    }

    /// Polling keeps offering a game until it is long finished, or deleted.
    pub fn forget_old(&self) {
        let games = &mut self.inbox.lock().games;
        games.retain(|_, known| known.unread.is_some() || known.last_offered.elapsed() < MEMORY);
    }
}
