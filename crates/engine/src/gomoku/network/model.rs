//! The weights, baked for one variant into the tables that the search reads.
//!
//! Here the channels alternate between Black's view and White's, so that they need no
//! change when the turn passes, and each unit of an outlook takes two that are neighbours.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use tengen_rules::Color;
use tengen_rules::gomoku::Variant;

use super::features::{CONTEXTS, EDGES, offset};
use super::grid::{self, LEAPS, PLACES};
use super::weights::{
    self, Block, CEILING, DEEP, GATE, HIDDEN, LINE, MOVE, OUTLOOK, POOLING, WIDTH, Weights,
};
use crate::gomoku::board::{ShapePair, Shapes};

/// The fixed-point value of 1.0 in a channel.
const CHANNEL_SCALE: f32 = 128.0;
/// The most that a channel counts for.
pub const CLIP: i16 = (CEILING * CHANNEL_SCALE) as i16;
/// The fixed-point value of 1.0 in a channel that is held in a byte, and in a factor of a gate.
const BYTE_SCALE: f32 = 32.0;
/// The fixed-point value of 1.0 in a layer's input.
const INPUT_SCALE: f32 = 256.0;
/// The fixed-point value of 1.0 in a layer's weights.
const WEIGHT_SCALE: f32 = 1024.0;
/// The fixed-point value of 1.0 in a layer's sums.
pub const SUM_SCALE: f32 = INPUT_SCALE * WEIGHT_SCALE;
/// The fixed-point value of 1.0 in a channel's weight in the policy.
const POLICY_SCALE: f32 = 512.0;
/// The fixed-point value of 1.0 in a move's logit.
pub const LOGIT_SCALE: f32 = CHANNEL_SCALE * POLICY_SCALE;

/// The shifts that make the pool an input, a sum an input, and a sum a weight of the policy.
pub const POOL_SHIFT: i32 = shift(CHANNEL_SCALE / POOLING, INPUT_SCALE);
pub const HIDDEN_SHIFT: i32 = shift(SUM_SCALE, INPUT_SCALE);
pub const POLICY_SHIFT: i32 = shift(SUM_SCALE, POLICY_SCALE);
/// The shifts that make a channel a byte, and give an outlook the scale of a channel.
pub const BYTE_SHIFT: i32 = shift(CHANNEL_SCALE, BYTE_SCALE);
pub const OUTLOOK_SHIFT: i32 = shift(BYTE_SCALE * BYTE_SCALE, CHANNEL_SCALE);

const fn shift(from: f32, to: f32) -> i32 {
    ((from / to) as u32).ilog2() as i32
}

/// A cell's channels, not yet clipped.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Channels(pub [i16; WIDTH]);

/// What one colour's shape on a line gives a move's outlook. One cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Gate {
    pub factors: [i8; WIDTH],
    pub bias: [i16; OUTLOOK],
}

/// For each two inputs and each output, their two weights.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Layer<const PAIRS: usize, const OUTPUTS: usize>(pub [[[i16; 2]; OUTPUTS]; PAIRS]);

/// By `ShapePair::row`.
type ByShape<T> = Box<[T; Shapes::MOST_ROWS]>;

/// What depends on the side to move.
pub struct Side {
    pub pooled: Layer<{ WIDTH / 2 }, HIDDEN>,
    pub policy: Layer<{ HIDDEN / 2 }, MOVE>,
    pub policy_bias: [i32; MOVE],
    /// By colour.
    gates: [ByShape<Gate>; 2],
    pub centre: [i8; WIDTH],
}

pub struct Model {
    /// By colour.
    shapes: [ByShape<Channels>; 2],
    /// By colour and set of leaps.
    pub near: [[Channels; LEAPS.len()]; 2],
    pub edges: [Channels; EDGES],
    pub sides: [Side; 2],
    pub context: [[i32; HIDDEN]; CONTEXTS],
    pub deeper: Layer<{ HIDDEN / 2 }, DEEP>,
    pub deeper_bias: [i32; DEEP],
    pub value: [[i16; DEEP]; 2],
    /// By how recent a move is, and by the step from it plus [`PLACES`].
    recent: [[i32; 3 * PLACES]; 2],
}

impl Model {
    pub fn bake(weights: &Weights, variant: Variant) -> Model {
        let lines = Color::BOTH.map(|color| {
            let terms = weights::shape_terms(variant, color);
            terms.iter().map(|terms| weights.sum(terms)).collect()
        });
        let edges = from_fn(|edge| {
            let row: [f32; WIDTH] = weights.row(weights::EDGE, edge);
            let [black, white] = Color::BOTH.map(|color| channels(&row, color).0);
            Channels(from_fn(|i| black[i].saturating_add(white[i]).min(0)))
        });
        let recent = from_fn(|age| {
            let gains = &weights.0[weights::RECENT.row(age)];
            from_fn(|at| {
                let [dx, dy] = grid::extent(at.abs_diff(PLACES));
                (gains[offset(dx, dy)] * LOGIT_SCALE) as i32
            })
        });
        Model {
            sides: Color::BOTH.map(|color| Side::bake(weights, &lines, color)),
            shapes: Color::BOTH
                .map(|color| by_shape(&lines[color as usize], |line| channels(line, color))),
            near: Color::BOTH
                .map(|color| from_fn(|set| channels(&weights.0[weights::NEAR.row(set)], color))),
            edges,
            context: from_fn(|row| bias(weights.row(weights::CONTEXT, row), HIDDEN_SHIFT - 2)),
            deeper: Layer::new(weights, weights::DEEPER, |unit| unit, |unit| unit),
            deeper_bias: bias(weights.row(weights::DEEPER, HIDDEN), HIDDEN_SHIFT),
            value: from_fn(|row| weights.row(weights::VALUE, row).map(quantise_weight)),
            recent,
        }
    }

    /// The two rows that one line adds to a cell.
    #[inline(always)]
    pub fn line(&self, shapes: ShapePair) -> [&Channels; 2] {
        [
            &self.shapes[0][shapes.row(Color::Black)],
            &self.shapes[1][shapes.row(Color::White)],
        ]
    }

    /// By place, what a move gains from being near an earlier one, if there was one.
    #[inline(always)]
    pub fn recent(&self, age: usize, earlier: Option<usize>) -> &[i32] {
        let start = earlier.map_or(2 * PLACES, |place| PLACES - place);
        &self.recent[age][start..][..PLACES]
    }
}

impl Side {
    fn bake(weights: &Weights, lines: &[Vec<[f32; LINE]>; 2], to_move: Color) -> Side {
        let channel = |index| trained_index(index, to_move);
        let part_of_move = |index| if index < WIDTH { channel(index) } else { index };
        let factors = |row: &[f32]| from_fn(|i| (row[channel(i)] * BYTE_SCALE).round() as i8);
        let gates = Color::BOTH.map(|color| {
            by_shape(&lines[color as usize], |line| {
                let gate = &line[WIDTH + GATE * usize::from(color != to_move)..];
                Gate {
                    factors: factors(gate),
                    bias: from_fn(|i| (gate[WIDTH + i] * BYTE_SCALE * BYTE_SCALE).round() as i16),
                }
            })
        });
        let policy_bias = &weights.0[weights::POLICY.row(HIDDEN)];
        Side {
            pooled: Layer::new(weights, weights::POOLED, channel, |unit| unit),
            policy: Layer::new(weights, weights::POLICY, |unit| unit, part_of_move),
            policy_bias: bias(from_fn(|i| policy_bias[part_of_move(i)]), POLICY_SHIFT),
            gates,
            centre: factors(&weights.0[weights::CENTRE.row(0)]),
        }
    }

    /// The two gates of one line.
    #[inline(always)]
    pub fn gates(&self, shapes: ShapePair) -> [&Gate; 2] {
        [
            &self.gates[0][shapes.row(Color::Black)],
            &self.gates[1][shapes.row(Color::White)],
        ]
    }
}

impl<const PAIRS: usize, const OUTPUTS: usize> Layer<PAIRS, OUTPUTS> {
    /// `row` and `column` say where each input and each output is in `block`.
    fn new(
        weights: &Weights,
        block: Block,
        row: impl Fn(usize) -> usize,
        column: impl Fn(usize) -> usize,
    ) -> Self {
        let weight = |input, output| weights.0[block.row(row(input))][column(output)];
        Layer(from_fn(|pair| {
            from_fn(|output| from_fn(|i| quantise_weight(weight(2 * pair + i, output))))
        }))
    }
}

/// Where a channel is in the weights, which have the view of `first` before the other's.
fn trained_index(index: usize, first: Color) -> usize {
    ((index % 2) ^ first as usize) * (WIDTH / 2) + index / 2
}

fn channels(row: &[f32], first: Color) -> Channels {
    Channels(from_fn(|index| {
        (row[trained_index(index, first)] * CHANNEL_SCALE).round() as i16
    }))
}

fn by_shape<T: Pod>(lines: &[[f32; LINE]], bake: impl Fn(&[f32]) -> T) -> ByShape<T> {
    let mut rows: ByShape<T> = bytemuck::zeroed_box();
    for (row, line) in rows.iter_mut().zip(lines) {
        *row = bake(line);
    }
    rows
}

/// Adds half a step of `shift`, so that it rounds to the nearest. The four rows of a context each
/// bring a quarter of theirs.
fn bias<const N: usize>(row: [f32; N], shift: i32) -> [i32; N] {
    row.map(|bias| (bias * SUM_SCALE).round() as i32 + (1 << shift) / 2)
}

fn quantise_weight(weight: f32) -> i16 {
    (weight * WEIGHT_SCALE).round() as i16
}
