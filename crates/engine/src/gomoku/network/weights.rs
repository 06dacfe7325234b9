//! The network's parameters, as the trainer sees them and as a file holds them.

use std::ops::Range;

use tengen_rules::Color;
use tengen_rules::gomoku::Variant;

use super::features::{CONTEXTS, EDGES, OFFSETS};
use super::grid::LEAPS;
use crate::gomoku::board::{Class, Goal, LAYOUTS, Shapes, Traits};

/// The channels of a cell: the view of one colour, then that of the other.
pub const WIDTH: usize = 32;
/// The units of a move that look along its lines, each at one channel in both views.
pub const OUTLOOK: usize = WIDTH / 2;
/// What a line gives those units: a factor for each channel summed along it, and a bias for each.
pub const GATE: usize = WIDTH + OUTLOOK;
/// A line's parameters: channels, its gate when its owner is to move, and its gate when not.
pub const LINE: usize = WIDTH + 2 * GATE;
/// The units after the pooled channels, and those that follow them on the way to the value.
pub const HIDDEN: usize = 64;
pub const DEEP: usize = 16;
/// What a move's logit is made of: its channels, and its outlook.
pub const MOVE: usize = WIDTH + OUTLOOK;
/// Only a move whose logit is within this of the best without an outlook is given one.
pub const SHORTLIST: f32 = 4.0;
/// A channel, its sum along a line, and a unit of the outlook are clipped to between zero and this.
pub const CEILING: f32 = 255.0 / 32.0;
/// The most that a stone may add to a channel of a cell near it, or take away.
pub const MOST_NEAR: f32 = 4.0;
/// Multiplies the channels summed over the board.
pub const POOLING: f32 = 0.125;

/// A matrix within the flat list of parameters.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    start: usize,
    rows: usize,
    width: usize,
}

impl Block {
    const fn then(self, rows: usize, width: usize) -> Block {
        let start = self.start + self.rows * self.width;
        Block { start, rows, width }
    }

    pub const fn row(self, row: usize) -> Range<usize> {
        self.start + row * self.width..self.start + (row + 1) * self.width
    }

    pub const fn all(self) -> Range<usize> {
        self.start..self.start + self.rows * self.width
    }
}

/// Stones on a line are counted up to this.
const MOST_STONES: usize = 4;
const KINDS: usize = Class::ALL.len() * MOST_STONES;

/// What every line has, with stones or without. Its channels are zero.
pub const ANY_LINE: Block = Block {
    start: 0,
    rows: 1,
    width: LINE,
};
/// What a kind of line adds to that. Rare layouts fall back on it. Here and in [`LAYOUT`], rows for
/// every variant come first, then what Renju adds to them for Black, then for White.
pub const KIND: Block = ANY_LINE.then(3 * KINDS, LINE);
/// What the exact layout of a line adds to its kind.
pub const LAYOUT: Block = KIND.then(3 * LAYOUTS, LINE);
/// What a stone adds to the cells at each set of leaps from it.
pub const NEAR: Block = LAYOUT.then(LEAPS.len(), WIDTH);
/// What a cell starts from for each colour, by distance to the edge. Never positive, so that cells
/// far from all stones add nothing and one network serves every size.
pub const EDGE: Block = NEAR.then(EDGES, WIDTH);
/// From each pooled channel to the hidden units.
pub const POOLED: Block = EDGE.then(WIDTH, HIDDEN);
/// The hidden units' bias, by each part of the context.
pub const CONTEXT: Block = POOLED.then(CONTEXTS, HIDDEN);
/// From each hidden unit, and from a last that is always one, to the deep units.
pub const DEEPER: Block = CONTEXT.then(HIDDEN + 1, DEEP);
/// From the deep units to the log-odds that the side to move wins, then to those of calm.
pub const VALUE: Block = DEEPER.then(2, DEEP);
/// From the hidden units, as in [`DEEPER`], to what each part of a move adds to its logit.
pub const POLICY: Block = VALUE.then(HIDDEN + 1, MOVE);
/// The factors by which a move's outlook takes in its own cell.
pub const CENTRE: Block = POLICY.then(1, WIDTH);
/// What a move gains by its offset from the last move, and from the one before.
pub const RECENT: Block = CENTRE.then(2, OFFSETS);

pub const PARAMETERS: usize = RECENT.all().end;

/// Zero where the colours have the same rules; in Renju, one for Black and two for White.
fn role(variant: Variant, color: Color) -> usize {
    match variant {
        Variant::Renju => 1 + color as usize,
        _ => 0,
    }
}

/// For each shape of a colour, the parameters whose sum is its [`LINE`].
pub fn shape_terms(variant: Variant, color: Color) -> Vec<Vec<Range<usize>>> {
    let mut roles = vec![0, role(variant, color)];
    roles.dedup();
    let terms = |traits: Traits| {
        let kind = traits.class * MOST_STONES + traits.stones.min(MOST_STONES) - 1;
        roles.iter().flat_map(move |role| {
            let layout = LAYOUT.row(role * LAYOUTS + traits.layout);
            [KIND.row(role * KINDS + kind), layout]
        })
    };
    let shapes = Shapes::of(Goal::of(variant, color)).traits().iter();
    let all_terms = |traits: &Option<Traits>| {
        let own = traits.iter().copied().flat_map(terms);
        own.chain([ANY_LINE.row(0)]).collect()
    };
    shapes.map(all_terms).collect()
}

const MAGIC: &[u8; 8] = b"TENGENG2";
/// A file holds each parameter as a 16-bit multiple of one over this.
const FILE_SCALE: f32 = 2048.0;

/// Why some bytes are not weights for this network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("this is not a file of Gomoku weights")]
    Magic,
    #[error("the weights are for a network of another size")]
    Size,
    #[error("the weights do not match their checksum")]
    Checksum,
}

/// Every parameter, laid out in [`Block`]s.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub Box<[f32]>);

impl Weights {
    pub fn zero() -> Weights {
        Weights(vec![0.0; PARAMETERS].into())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(WeightsError::Magic)?;
        let (sum, body) = rest.split_first_chunk().ok_or(WeightsError::Size)?;
        if body.len() != 2 * PARAMETERS {
            return Err(WeightsError::Size);
        }
        if u32::from_le_bytes(*sum) != crc32fast::hash(body) {
            return Err(WeightsError::Checksum);
        }
        let value = |&pair: &[u8; 2]| f32::from(i16::from_le_bytes(pair)) / FILE_SCALE;
        Ok(Weights(body.as_chunks().0.iter().map(value).collect()))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let pair = |value: &f32| ((value * FILE_SCALE).round() as i16).to_le_bytes();
        let body: Vec<u8> = self.0.iter().flat_map(pair).collect();
        [MAGIC, &crc32fast::hash(&body).to_le_bytes()[..], &body].concat()
    }

    /// One row of a block whose width is `N`.
    #[inline(always)]
    pub fn row<const N: usize>(&self, block: Block, row: usize) -> [f32; N] {
        let values = &self.0[block.row(row)][..N];
        std::array::from_fn(|column| values[column])
    }

    /// The sum of one shape's [`shape_terms`].
    #[inline(always)]
    pub fn sum<const N: usize>(&self, terms: &[Range<usize>]) -> [f32; N] {
        let mut sums = [0.0; N];
        for term in terms {
            for (sum, value) in sums.iter_mut().zip(&self.0[term.start..][..N]) {
                *sum += value;
            }
        }
        sums
    }
}
