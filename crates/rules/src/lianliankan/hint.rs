//! Hints: the next match of the layout's own order, or of a bounded search for another.
//!
//! The search is a series of playouts, each a fixed function of its number and of the board that
//! it has reached, and a smaller board gets no fewer of them. So the playout that clears a board
//! is found again after its first match: once a hint keeps the board clearable, all later ones do.

use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::{Layout, Pair, Tiles};
use crate::Point;

/// A playout's cost grows with the square of the tiles left; this bounds the sum.
const EFFORT: usize = 1_200_000;
const MOST_PLAYOUTS: usize = 64;

/// A pair that can be matched now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub pair: Pair,
    /// Following the hints from here clears the board. If false, that is unknown.
    pub keeps_clearable: bool,
}

impl Tiles {
    /// A pair to match, unless there is none. `layout` is the last deal or shuffle; any matches
    /// may have been made since.
    pub fn hint(&self, layout: &Layout) -> Option<Hint> {
        let mut playout = Playout {
            layout,
            groups: Vec::new(),
        };
        let clearing = self.next_in_order(layout).or_else(|| {
            let playouts = (EFFORT / self.left().max(1).pow(2)).min(MOST_PLAYOUTS);
            (0..playouts).find_map(|number| playout.clear(self, number))
        });
        Some(Hint {
            pair: clearing.or_else(|| playout.choose(self, 0))?,
            keeps_clearable: clearing.is_some(),
        })
    }

    /// The layout's next match, if its order passes through this very board.
    fn next_in_order(&self, layout: &Layout) -> Option<Pair> {
        let made = layout.order.len().checked_sub(self.left() / 2)?;
        let mut replayed = Tiles::new(self.shape(), layout.tiles.clone());
        for &pair in &layout.order[..made] {
            replayed.remove(pair);
        }
        let next = layout.order.get(made).copied();
        next.filter(|_| replayed.cells() == self.cells())
    }
}

struct Playout<'a> {
    layout: &'a Layout,
    /// Each kind's cells; kept between matches only to save allocating.
    groups: Vec<Vec<Point>>,
}

impl Playout<'_> {
    /// The first match of playout `number`, if that playout clears the board.
    fn clear(&mut self, start: &Tiles, number: usize) -> Option<Pair> {
        let mut tiles = start.clone();
        let mut first = None;
        while let Some(pair) = self.choose(&tiles, number) {
            first.get_or_insert(pair);
            tiles.remove(pair);
        }
        first.filter(|_| tiles.left() == 0)
    }

    fn choose(&mut self, tiles: &Tiles, number: usize) -> Option<Pair> {
        // Where tiles stay put, what is left of the layout's order is still the best guide.
        if number == 0 && !tiles.shape().gravity {
            let mut order = self.layout.order.iter().copied();
            if let Some(pair) = order.find(|&pair| tiles.matches(pair)) {
                return Some(pair);
            }
        }

        tiles.group_by_kind(&mut self.groups);
        let mut random = SmallRng::seed_from_u64((number << 16 | tiles.left()) as u64);
        let start = usize::from(random.random_range(0..=tiles.shape().kinds));
        let count = self.groups.len();
        let kinds = (start..count).chain(0..start.min(count));

        // The last two tiles of a kind have no other partners, so matching them spoils no choice.
        let mut last_pairs = kinds.clone().filter(|&kind| self.groups[kind].len() == 2);
        let last_pair = last_pairs.find_map(|kind| tiles.pair_among(&self.groups[kind]));
        last_pair.or_else(|| {
            kinds.into_iter().find_map(|kind| {
                let group = Some(&mut self.groups[kind]).filter(|group| group.len() > 2)?;
                group.shuffle(&mut random);
                tiles.pair_among(group)
            })
        })
    }
}
