//! Who on this replica is waiting for which games.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::watch;

use super::follower::Follower;
use crate::lifecycle::{Event, GameId, RealmId, UserId};
use crate::store::Summary;

/// The events of a watched game that are kept, so that its streams need not each read them.
pub const RECENT_EVENTS: usize = 8;

#[derive(Default)]
pub struct Hub {
    games: Mutex<HashMap<GameId, Arc<Channel>>>,
    followers: Mutex<HashMap<UserId, Vec<Weak<Follower>>>>,
    feeds: Mutex<HashMap<RealmId, watch::Sender<()>>>,
}

/// What all who wait for one game share.
#[derive(Default)]
struct Channel {
    latest_seq: watch::Sender<u32>,
    /// Committed events with no gap between them.
    recent: Mutex<VecDeque<Event>>,
    reading: tokio::sync::Mutex<()>,
}

impl Hub {
    pub fn deliver(&self, summary: &Summary, events: &[Event]) {
        let channel = self.games.lock().get(&summary.game).cloned();
        if let Some(channel) = channel {
            channel.remember(events);
            channel.wake(summary.seq);
        }
        if let Some(feed) = self.feeds.lock().get(&summary.realm) {
            feed.send_replace(());
        }
        let followers = self.followers.lock();
        let concerned = summary
            .users()
            .filter_map(|user| followers.get(&user))
            .flatten();
        concerned
            .filter_map(Weak::upgrade)
            .for_each(|follower| follower.offer(summary));
    }

    pub fn wake(&self, game: GameId, seq: u32) {
        if let Some(channel) = self.games.lock().get(&game) {
            channel.wake(seq);
        }
    }

    /// Wakes whoever waits for a game that was deleted, whichever event they wait for.
    pub fn wake_for_deletion(&self, game: GameId) {
        self.wake(game, u32::MAX);
    }

    pub fn subscribe(&self, game: GameId) -> Changes {
        let channel = self.games.lock().entry(game).or_default().clone();
        Changes {
            latest_seq: channel.latest_seq.subscribe(),
            channel,
        }
    }

    pub fn subscribe_to_feed(&self, realm: RealmId) -> watch::Receiver<()> {
        self.feeds.lock().entry(realm).or_default().subscribe()
    }

    /// Has whoever waits for a feed look at it. The other feeds are forgotten.
    pub fn wake_feeds(&self) {
        self.feeds.lock().retain(|_, feed| feed.send(()).is_ok());
    }

    /// Follows from `stored` on. The next poll brings whatever has changed since that was read.
    pub fn follow(&self, user: UserId, stored: &[Summary]) -> Arc<Follower> {
        let follower = Arc::new(Follower::default());
        follower.begin_with(stored);
        self.followers
            .lock()
            .entry(user)
            .or_default()
            .push(Arc::downgrade(&follower));
        follower
    }

    /// The games and users that somebody still waits for. The others are forgotten.
    pub fn wanted(&self) -> (Vec<GameId>, Vec<UserId>) {
        let mut games = self.games.lock();
        games.retain(|_, channel| Arc::strong_count(channel) > 1);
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

impl Channel {
    fn wake(&self, seq: u32) {
        let raise = |known: &mut u32| seq > std::mem::replace(known, seq.max(*known));
        self.latest_seq.send_if_modified(raise);
    }

    fn remember(&self, events: &[Event]) {
        let mut recent = self.recent.lock();
        for event in &events[events.len().saturating_sub(RECENT_EVENTS)..] {
            match recent.back().map(|last| last.seq) {
                Some(last) if event.seq <= last => continue,
                Some(last) if event.seq > last + 1 => recent.clear(),
                _ if recent.len() == RECENT_EVENTS => drop(recent.pop_front()),
                _ => {}
            }
            recent.push_back(event.clone());
        }
    }
}

/// A subscription to one game.
pub struct Changes {
    channel: Arc<Channel>,
    latest_seq: watch::Receiver<u32>,
}

impl Changes {
    /// Waits until the game is known to have an event after `seq`, and gives the latest.
    pub async fn passes(&mut self, seq: u32) -> u32 {
        let latest = self.latest_seq.wait_for(|&latest| latest > seq).await;
        latest.map_or(u32::MAX, |latest| *latest)
    }

    pub(super) fn recent_event(&self, seq: u32) -> Option<Event> {
        let recent = self.channel.recent.lock();
        recent.iter().find(|event| event.seq == seq).cloned()
    }

    /// The one turn at reading this game's new events, which the reader then [`share`](Self::share)s.
    pub(super) async fn turn_to_read(&self) -> tokio::sync::MutexGuard<'_, ()> {
        self.channel.reading.lock().await
    }

    pub(super) fn share(&self, events: &[Event]) {
        self.channel.remember(events);
    }
}
