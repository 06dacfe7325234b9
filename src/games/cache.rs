//! The unfinished games that this replica has met, as they last stood.
//!
//! An entry is a guess. It may save a change its read, or a read its fold, but the database checks
//! it each time.

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use crate::lifecycle::{GameId, Stage};
use crate::store::StoredGame;

const MOST_BYTES: u64 = 48 << 20;
const USUAL_GAMES: usize = 4096;

pub struct GameCache(Cache<GameId, Entry, Bytes>);

#[derive(Clone)]
pub struct Entry {
    pub stored: StoredGame,
    /// Another replica has changed the game lately, so a write with no read would likely be wasted.
    pub is_contended: bool,
}

#[derive(Clone)]
struct Bytes;

impl Weighter<GameId, Entry> for Bytes {
    /// An estimate. In Lianliankan any event may hold a whole deal.
    fn weight(&self, _: &GameId, Entry { stored, .. }: &Entry) -> u64 {
        let game = &stored.game;
        let tiles = game.rules().tiles().map_or(0, |rules| rules.shape.area());
        let labels = stored.labels.iter();
        let labels: usize = labels.map(|(key, value)| key.len() + value.len()).sum();
        let events = game.seq() as usize * (128 + 3 * tiles);
        (3000 + labels + events + 24 * game.history().start().moves.len()) as u64
    }
}

impl GameCache {
    pub fn new() -> GameCache {
        GameCache(Cache::with_weighter(USUAL_GAMES, MOST_BYTES, Bytes))
    }

    pub fn get(&self, id: GameId) -> Option<Entry> {
        self.0.get(&id)
    }

    pub fn keep(&self, stored: &StoredGame, is_contended: bool) {
        if stored.game.stage() == Stage::Finished {
            return self.forget(stored.id);
        }
        let entry = Entry {
            stored: stored.clone(),
            is_contended,
        };
        self.0.insert(stored.id, entry);
    }

    pub fn forget(&self, id: GameId) {
        self.0.remove(&id);
    }
}
