//! Deals and shuffles that can be cleared by construction.
//!
//! A game is first played out with the tiles face down, any two that a path joins counting as a
//! match. Only then does each matched pair get a kind. The face-down game cannot get stuck: two
//! neighbours in the top occupied row are joined, and a lone tile there is joined to any tile of
//! the next occupied row. So a shuffle never needs cells other than those its tiles stand on.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{Pair, Shape, Tiles};
use crate::Point;

/// About how many pairs a random deal puts side by side, on a board of any size.
const NEIGHBOURS_BY_CHANCE: usize = 2;
/// A narrow board can force more than that, and is then played out again, this often at most.
const MOST_ATTEMPTS: usize = 4;

/// A deal or a shuffle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// Row by row from the top, 0 for empty.
    pub tiles: Vec<u8>,
    /// Matches that clear the tiles, each naming the cells as they are when its turn comes.
    pub order: Vec<Pair>,
}

impl Layout {
    /// A full board, with the pairs spread evenly over the kinds.
    pub fn deal(shape: Shape, seed: u64) -> Layout {
        let kinds = (1..=shape.kinds as u8).cycle();
        let cells = kinds.flat_map(|kind| [kind; 2]).take(shape.area());
        Tiles::new(shape, cells.collect()).shuffle(seed)
    }
}

impl Tiles {
    /// The same tiles on the same cells, in an arrangement that can be cleared. Each kind must
    /// have an even number of tiles, as it has after any matches from a deal.
    pub fn shuffle(&self, seed: u64) -> Layout {
        let mut random = StdRng::seed_from_u64(seed);
        let mut kinds: Vec<u8> = self.standing().map(|(_, kind)| kind).collect();
        kinds.sort_unstable();
        let mut pairs: Vec<u8> = kinds.into_iter().step_by(2).collect();
        pairs.shuffle(&mut random);

        let (mut best, mut fewest) = FaceDown::new(self).play(&pairs, &mut random);
        for _ in 1..MOST_ATTEMPTS {
            if fewest <= NEIGHBOURS_BY_CHANCE {
                break;
            }
            let (layout, neighbours) = FaceDown::new(self).play(&pairs, &mut random);
            if neighbours < fewest {
                (best, fewest) = (layout, neighbours);
            }
        }
        best
    }
}

/// A game in which every tile matches every other.
struct FaceDown {
    /// In place of its kind, a tile holds the row that it was dealt to, plus one. Tiles only ever
    /// fall, so that is enough to find its first cell again.
    tiles: Tiles,
}

impl FaceDown {
    fn new(face_up: &Tiles) -> FaceDown {
        let shape = face_up.shape();
        let mut cells = vec![0; shape.area()];
        for (cell, _) in face_up.standing() {
            cells[shape.index(cell)] = cell.y + 1;
        }
        let tiles = Tiles::new(shape, cells);
        FaceDown { tiles }
    }

    /// Plays the game out, giving each match the next of `kinds`. Also counts the matches whose
    /// tiles were dealt side by side.
    fn play(mut self, kinds: &[u8], random: &mut StdRng) -> (Layout, usize) {
        let shape = self.tiles.shape();
        let mut tiles = vec![0; shape.area()];
        let mut order = Vec::with_capacity(kinds.len());
        let mut neighbours = 0;
        for &kind in kinds {
            let Some(pair) = self.choose(random) else {
                break;
            };
            let dealt = self.as_dealt(pair);
            tiles[shape.index(dealt.first)] = kind;
            tiles[shape.index(dealt.second)] = kind;
            neighbours += usize::from(dealt.is_adjacent());
            order.push(pair);
            self.tiles.remove(pair);
        }
        (Layout { tiles, order }, neighbours)
    }

    fn as_dealt(&self, pair: Pair) -> Pair {
        let row = |cell| self.tiles.cells()[self.tiles.shape().index(cell)] - 1;
        Pair::from([pair.first, pair.second].map(|cell| Point::new(cell.x, row(cell))))
    }

    /// A random match. Most matches on a crowded board are between neighbours, and a deal made of
    /// those does not look shuffled, so they are the last resort.
    fn choose(&self, random: &mut StdRng) -> Option<Pair> {
        let obstacles = self.tiles.obstacles();
        let cells = || self.tiles.standing().map(|(cell, _)| cell);

        let mut exposed: Vec<Point> = cells().filter(|&cell| obstacles.is_exposed(cell)).collect();
        exposed.shuffle(random);
        let apart = exposed.iter().enumerate().find_map(|(index, &first)| {
            let mut pairs = exposed[index + 1..]
                .iter()
                .map(|&second| Pair { first, second });
            pairs.find(|&pair| obstacles.joins(pair) && !self.as_dealt(pair).is_adjacent())
        });
        apart.or_else(|| {
            let mut all: Vec<Point> = cells().collect();
            all.shuffle(random);
            self.tiles.pair_among(&all)
        })
    }
}
