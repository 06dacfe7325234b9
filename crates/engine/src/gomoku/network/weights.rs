//! The network's parameters, as the trainer sees them and as a file holds them.

use std::ops::Range;

use tengen_rules::Color;
use tengen_rules::gomoku::Variant;

use super::features::{EDGES, OFFSETS, SITUATIONS};
use crate::gomoku::board::{Class, Goal, LAYOUTS, Shapes, Traits};

/// The channels of a cell that look at it as one colour.
pub const VIEW: usize = 16;
/// The channels of a cell: the view of the side to move, then the other's.
pub const WIDTH: usize = 2 * VIEW;
/// The units between the pooled channels and the two outputs.
pub const HIDDEN: usize = 32;
/// A channel is clipped to between zero and this.
pub const CEILING: f32 = 6.0;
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

/// What a kind of line adds to a cell: its owner's view, then the other's. Rare layouts fall back
/// on it. Here and in [`LAYOUT`], rows for every variant come first, then what Renju adds to them
/// for Black, then for White.
pub const KIND: Block = Block {
    start: 0,
    rows: 3 * KINDS,
    width: WIDTH,
};
/// What the exact layout of a line adds to its kind.
pub const LAYOUT: Block = KIND.then(3 * LAYOUTS, WIDTH);
/// What each view starts from, by distance to the edge. Never positive, so that cells far from all
/// stones add nothing and one network serves every size.
pub const EDGE: Block = LAYOUT.then(EDGES, VIEW);
/// From each pooled channel to the hidden units.
pub const POOLED: Block = EDGE.then(WIDTH, HIDDEN);
/// The hidden units' bias by situation, and by [`role`].
pub const SITUATION: Block = POOLED.then(SITUATIONS, HIDDEN);
pub const ROLE: Block = SITUATION.then(3, HIDDEN);
/// From the hidden units to the log-odds that the side to move wins.
pub const VALUE: Block = ROLE.then(1, HIDDEN);
/// From each hidden unit, and from a last that is always one, to what each channel adds to a move.
pub const POLICY: Block = VALUE.then(HIDDEN + 1, WIDTH);
/// What a move gains by its offset from the last move, and from the one before.
pub const RECENT: Block = POLICY.then(2, OFFSETS);

pub const PARAMETERS: usize = RECENT.all().end;

/// Zero where the colours have the same rules; in Renju, one for Black and two for White.
pub fn role(variant: Variant, color: Color) -> usize {
    match variant {
        Variant::Renju => 1 + color as usize,
        _ => 0,
    }
}

/// For each shape of a colour, the parameters whose sum it adds to a cell.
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
    shapes
        .map(|traits| traits.iter().copied().flat_map(terms).collect())
        .collect()
}

const MAGIC: &[u8; 8] = b"TENGENG1";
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
    pub fn sum(&self, terms: &[Range<usize>]) -> [f32; WIDTH] {
        terms.iter().fold([0.0; WIDTH], |sum, term| {
            let values = &self.0[term.start..][..WIDTH];
            std::array::from_fn(|channel| sum[channel] + values[channel])
        })
    }
}
