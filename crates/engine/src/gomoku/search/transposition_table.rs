//! The transposition table, which forgets everything between searches without being cleared.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use crate::Lanes;
use crate::gomoku::board::Cell;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtMost,
    AtLeast,
    Exact,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub best: Cell,
    /// The solver keeps the bits of a proof number here.
    pub score: i32,
    pub bound: Bound,
    /// Rounded up to a sixteenth.
    pub depth: f32,
}

/// The key's high half and the search's number; then the entry.
type Slot = [u64; 2];

pub struct TranspositionTable {
    slots: Slots,
    mask: usize,
    search: u32,
}

impl TranspositionTable {
    /// This many slots take 16 MiB.
    const MOST_SLOTS: usize = 1 << 20;

    pub fn new() -> TranspositionTable {
        TranspositionTable {
            slots: Slots::zeroed(1),
            mask: 0,
            search: 0,
        }
    }

    /// Empties the table. A small search gets only its front, which stays in the cache.
    pub fn reset(&mut self, expected_nodes: u64) {
        let slots = expected_nodes.clamp(1 << 10, TranspositionTable::MOST_SLOTS as u64);
        self.mask = slots.next_power_of_two() as usize - 1;
        if self.slots.len() <= self.mask {
            self.slots = Slots::zeroed(self.mask + 1);
        }
        self.search = self.search.checked_add(1).unwrap_or_else(|| {
            self.slots.fill([0; 2]);
            1
        });
    }

    /// Starts to fetch a slot from memory, while the move that leads to it is made.
    pub fn prefetch(&self, lanes: Lanes, key: u64) {
        lanes.prefetch(&self.slots[key as usize & self.mask]);
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let [tag, data] = self.slots[key as usize & self.mask];
        (tag == self.tag(key)).then(|| unpack(data))
    }

    pub fn put(&mut self, key: u64, mut entry: Entry) {
        let tag = self.tag(key);
        let slot = &mut self.slots[key as usize & self.mask];
        let old = unpack(slot[1]);
        if slot[0] as u32 == self.search && old.depth > entry.depth + 4.0 && slot[0] != tag {
            return;
        }
        if slot[0] == tag && entry.best == Cell::NOWHERE {
            entry.best = old.best;
        }
        *slot = [tag, pack(entry)];
    }

    fn tag(&self, key: u64) -> u64 {
        key & !u64::from(u32::MAX) | u64::from(self.search)
    }
}

/// Pages of their own, which cost nothing until they are touched.
struct Slots(MmapMut);

impl Slots {
    fn zeroed(count: usize) -> Slots {
        let pages = MmapMut::map_anon(count * size_of::<Slot>()).expect("memory for the table");
        // With small pages, nearly every look into a large table waits for the page tables.
        // A kernel that has no huge pages refuses, which costs only that time.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Slots(pages)
    }
}

impl Deref for Slots {
    type Target = [Slot];

    fn deref(&self) -> &[Slot] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Slots {
    fn deref_mut(&mut self) -> &mut [Slot] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

fn pack(entry: Entry) -> u64 {
    u64::from(entry.score as u32)
        | u64::from((entry.depth * 16.0 + 0.99) as u16) << 32
        | (entry.best.index() as u64) << 48
        | (entry.bound as u64) << 62
}

fn unpack(data: u64) -> Entry {
    Entry {
        score: data as i32,
        depth: f32::from((data >> 32) as u16) / 16.0,
        best: Cell::from_index((data >> 48) as usize),
        bound: match data >> 62 {
            0 => Bound::AtMost,
            1 => Bound::AtLeast,
            _ => Bound::Exact,
        },
    }
}
