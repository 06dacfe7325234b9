//! The weights, baked for one variant into the tables that the search reads.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use tengen_rules::Color;
use tengen_rules::gomoku::Variant;

use super::features::{EDGES, SITUATIONS, offset};

use super::weights::{self, CEILING, HIDDEN, POOLING, VIEW, WIDTH, Weights};
use crate::gomoku::board::{ShapePair, Shapes};

/// The fixed-point value of 1.0 in a channel.
const CHANNEL_SCALE: f32 = 128.0;
/// The most that a channel counts for.
pub const CLIP: i16 = (CEILING * CHANNEL_SCALE) as i16;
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

const fn shift(from: f32, to: f32) -> i32 {
    ((from / to) as u32).ilog2() as i32
}

/// A cell's channels: Black's view, then White's. One cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Channels(pub [i16; WIDTH]);

/// A square layer: for each two inputs and each output, their two weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Layer(pub [[[i16; 2]; WIDTH]; WIDTH / 2]);

/// The layers after the pooling, for one side to move.
pub struct Head {
    pub pooled: Layer,
    pub bias: [[i32; HIDDEN]; SITUATIONS],
    pub value: Channels,
    pub policy: Layer,
    pub policy_bias: [i32; WIDTH],
}

pub struct Model {
    /// By colour and `ShapePair::row`.
    pub shapes: [Box<[Channels; Shapes::MOST_ROWS]>; 2],
    pub edges: [Channels; EDGES],
    pub heads: [Head; 2],
    /// By how recent a move is, and by [`Model::displacement`] from it.
    pub recent: [[i32; 4096]; 2],
}

impl Model {
    pub fn bake(weights: &Weights, variant: Variant) -> Model {
        let shapes = Color::BOTH.map(|color| {
            let terms = weights::shape_terms(variant, color);
            let mut rows = Box::new([Channels([0; WIDTH]); Shapes::MOST_ROWS]);
            for (row, terms) in rows.iter_mut().zip(&terms) {
                *row = quantise(by_color(weights.sum(terms), color));
            }
            rows
        });
        let edges = from_fn(|edge| {
            let view: [f32; VIEW] = weights.row(weights::EDGE, edge);
            quantise(from_fn(|channel| view[channel % VIEW].min(0.0)))
        });
        let recent = from_fn(|age| {
            let gains = &weights.0[weights::RECENT.row(age)];
            from_fn(|at| {
                let [dx, dy] = [at % 64, at / 64].map(|along| along.abs_diff(32) as u8);
                (gains[offset(dx, dy)] * LOGIT_SCALE) as i32
            })
        });
        Model {
            shapes,
            edges,
            heads: Color::BOTH.map(|color| Head::bake(weights, variant, color)),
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

    /// Indexes [`Model::recent`] by two points, each given as `64 * y + x`.
    #[inline(always)]
    pub fn displacement(from: u16, to: u16) -> usize {
        usize::from((to + 32 * 64 + 32).wrapping_sub(from)) % 4096
    }
}

impl Head {
    fn bake(weights: &Weights, variant: Variant, to_move: Color) -> Head {
        let pooled = from_fn(|channel| weights.row(weights::POOLED, channel));
        let policy = |unit| by_color(weights.row(weights::POLICY, unit), to_move);
        let role: [f32; HIDDEN] = weights.row(weights::ROLE, weights::role(variant, to_move));
        let value: [f32; HIDDEN] = weights.row(weights::VALUE, 0);
        let in_sums = |bias: f32| (bias * SUM_SCALE).round() as i32;
        Head {
            pooled: Layer::new(by_color(pooled, to_move)),
            policy: Layer::new(from_fn(policy)),
            value: Channels(value.map(quantise_weight)),
            // The halves make the shifts that follow round to the nearest.
            bias: from_fn(|situation| {
                let row: [f32; HIDDEN] = weights.row(weights::SITUATION, situation);
                from_fn(|unit| in_sums(row[unit] + role[unit]) + (1 << HIDDEN_SHIFT) / 2)
            }),
            policy_bias: policy(HIDDEN).map(|bias| in_sums(bias) + (1 << POLICY_SHIFT) / 2),
        }
    }
}

impl Layer {
    /// From a row of weights for each input.
    fn new(rows: [[f32; WIDTH]; WIDTH]) -> Layer {
        let weight = |input: usize, output: usize| quantise_weight(rows[input][output]);
        Layer(from_fn(|pair| {
            from_fn(|output| from_fn(|i| weight(2 * pair + i, output)))
        }))
    }
}

fn quantise_weight(weight: f32) -> i16 {
    (weight * WEIGHT_SCALE).round() as i16
}

/// Turns the views of `first` and of the other colour into Black's and White's.
fn by_color<T>(mut channels: [T; WIDTH], first: Color) -> [T; WIDTH] {
    channels.rotate_left(VIEW * first as usize);
    channels
}

fn quantise(channels: [f32; WIDTH]) -> Channels {
    Channels(channels.map(|channel| (channel * CHANNEL_SCALE).round() as i16))
}
