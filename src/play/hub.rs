//! Who on this replica is waiting for which games. It carries wake-ups, never the truth.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::{Notify, watch};

use crate::game::{GameId, Stage};
use crate::store::{Audience, Summary};

/// A finished game is remembered for longer than polling can bring it up again.
const MEMORY: Duration = Duration::from_secs(90);

#[derive(Default)]
pub struct Hub {
    games: Mutex<HashMap<GameId, watch::Sender<u32>>>,
    followers: Mutex<HashMap<Audience, Vec<Weak<Follower>>>>,
    /// What the other replicas have yet to hear.
    outbox: Mutex<HashMap<GameId, Summary>>,
    pub outbox_filled: Notify,
}

impl Hub {
    /// Tells of a change that this replica has committed.
    pub fn announce(&self, summary: Summary) {
        self.deliver(&summary);
        let mut outbox = self.outbox.lock();
        if outbox
            .get(&summary.game)
            .is_none_or(|queued| queued.seq < summary.seq)
        {
            outbox.insert(summary.game, summary);
        }
        self.outbox_filled.notify_one();
    }

    pub fn deliver(&self, summary: &Summary) {
        self.wake(summary.game, summary.seq);
        let followers = self.followers.lock();
        let concerned = summary
            .audiences()
            .filter_map(|audience| followers.get(&audience))
            .flatten();
        concerned
            .filter_map(Weak::upgrade)
            .for_each(|follower| follower.offer(summary));
    }

    pub fn wake(&self, game: GameId, seq: u32) {
        if let Some(sender) = self.games.lock().get(&game) {
            sender.send_if_modified(|known| seq > std::mem::replace(known, seq.max(*known)));
        }
    }

    /// Wakes whoever waits for a game that was deleted.
    pub fn bury(&self, game: GameId) {
        self.wake(game, u32::MAX);
    }

    pub fn subscribe(&self, game: GameId) -> Changes {
        Changes(self.games.lock().entry(game).or_default().subscribe())
    }

    /// Follows from `stored` on. The next poll brings whatever has changed since that was read.
    pub fn follow(&self, audience: Audience, stored: &[Summary]) -> Arc<Follower> {
        let follower = Arc::new(Follower::default());
        follower.begin_with(stored);
        self.followers
            .lock()
            .entry(audience)
            .or_default()
            .push(Arc::downgrade(&follower));
        follower
    }

    pub fn take_outbox(&self) -> Vec<Summary> {
        self.outbox
            .lock()
            .drain()
            .map(|(_, summary)| summary)
            .collect()
    }

    /// The games and audiences that somebody still waits for. The others are forgotten.
    pub fn wanted(&self) -> (Vec<GameId>, Vec<Audience>) {
        let mut games = self.games.lock();
        games.retain(|_, sender| !sender.is_closed());
        let mut followers = self.followers.lock();
        followers.retain(|_, list| {
            list.retain(|follower| {
                follower
                    .upgrade()
                    .inspect(|follower| follower.forget_old())
                    .is_some()
            });
            !list.is_empty()
        });
        (
            games.keys().copied().collect(),
            followers.keys().copied().collect(),
        )
    }
}

/// The wake-ups of one game.
pub struct Changes(watch::Receiver<u32>);

impl Changes {
    /// Waits until the game is known to have an event after `seq`, and gives the latest.
    pub async fn passes(&mut self, seq: u32) -> u32 {
        let known = self
            .0
            .wait_for(|&known| known > seq)
            .await
            .map(|known| *known);
        match known {
            Ok(known) => known,
            Err(_) => std::future::pending().await,
        }
    }
}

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
    fn begin_with(&self, summaries: &[Summary]) {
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

    fn offer(&self, summary: &Summary) {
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
    fn forget_old(&self) {
        let games = &mut self.inbox.lock().games;
        games.retain(|_, known| known.unread.is_some() || known.last_offered.elapsed() < MEMORY);
    }
}
