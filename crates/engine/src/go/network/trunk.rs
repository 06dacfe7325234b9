//! The residual blocks. Convolutions take bytes, and the trunk that they add to stays in floats.
//!
//! Everything here is inlined into [`Lanes::run`], and gives the same bits on any instruction set.

use std::array::from_fn;

use bytemuck::{Zeroable, must_cast, must_cast_ref};

use super::inputs::Inputs;
use super::kernels::{Bytes, Grid, MOST, TILE};
use super::weights::{Channels, Kernel, Pooling, Scaling, Trunk, WIDTH};
use crate::Lanes;
use crate::go::vertex::{VERTICES, Vertex, vertices};

#[derive(Zeroable)]
#[repr(C)]
pub struct Activations {
    /// What the first convolution of a block takes, and what the second does.
    inputs: Grid,
    hidden: Grid,
    pub trunk: [Channels; VERTICES],
    /// What pooling adds to the points of each group.
    pooled: [Channels; VERTICES],
    /// The size of board beyond which the grids are zero.
    size: u8,
}

impl Activations {
    /// `images` pairs each point with the one at which the network is to see it.
    #[inline(always)]
    pub fn run(
        &mut self,
        trunk: &Trunk,
        board: &Inputs,
        images: &[(Vertex, Vertex)],
        lanes: Lanes,
    ) {
        if std::mem::replace(&mut self.size, board.size) != board.size {
            self.inputs.fill(Bytes::zeroed());
            self.hidden.fill(Bytes::zeroed());
        }
        let mut groups = [0; VERTICES];
        for &(at, image) in images {
            self.hidden[image] = unpack(board.planes[at]);
            groups[image] = usize::from(board.groups.numbers[at]);
        }
        let points: Vec<Vertex> = vertices(board.size).collect();

        let stem = (&trunk.stem, &trunk.stem_scaling);
        layer(
            lanes,
            stem,
            &self.hidden,
            &points,
            #[inline(always)]
            |at, outputs| {
                self.trunk[at] = outputs;
            },
        );
        for (index, block) in trunk.blocks.iter().enumerate() {
            for &at in &points {
                self.inputs[at] = quantise(from_fn(|i| self.trunk[at][i] * block.intake[i]));
            }
            let pools = index % 2 == 1;
            if pools {
                self.pool(
                    &trunk.poolings[index / 2],
                    &points,
                    &groups,
                    board.groups.count,
                );
            }
            let first = (&block.first, &block.first_scaling);
            layer(
                lanes,
                first,
                &self.inputs,
                &points,
                #[inline(always)]
                |at, mut outputs| {
                    if pools {
                        add(&mut outputs, &self.pooled[groups[at]], 1.0);
                    }
                    self.hidden[at] = quantise(outputs);
                },
            );
            let second = (&block.second, &block.second_scaling);
            layer(
                lanes,
                second,
                &self.hidden,
                &points,
                #[inline(always)]
                |at, outputs| {
                    add(&mut self.trunk[at], &outputs, 1.0);
                },
            );
        }
    }

    #[inline(always)]
    fn pool(&mut self, pooling: &Pooling, points: &[Vertex], groups: &[usize], count: usize) {
        let (pooled, mut sizes) = (&mut self.pooled[..count], [0.0f32; VERTICES]);
        pooled.fill([0.0; WIDTH]);
        for &at in points {
            let bytes: &[u8; WIDTH] = must_cast_ref(&self.inputs[at]);
            add(
                &mut pooled[groups[at]],
                &from_fn(|i| f32::from(bytes[i])),
                1.0,
            );
            sizes[groups[at]] += 1.0;
        }
        let mut mean = [0.0; WIDTH];
        for sums in &*pooled {
            add(&mut mean, sums, 1.0 / points.len() as f32);
        }
        let board = multiply(&mean, &pooling.board);
        for (sums, size) in pooled.iter_mut().zip(sizes) {
            let own = multiply(sums, &pooling.group);
            *sums = board;
            add(sums, &own, 1.0 / (0.8 + 0.2 * size));
        }
    }
}

/// Convolves the grid, and hands each point's outputs to `keep`.
#[inline(always)]
fn layer<const QUADS: usize>(
    lanes: Lanes,
    (kernel, scaling): (&Kernel<QUADS>, &Scaling),
    grid: &Grid,
    points: &[Vertex],
    mut keep: impl FnMut(Vertex, Channels),
) {
    let mut sums = [[0; WIDTH]; TILE];
    for tile in points.chunks(TILE) {
        let whole = from_fn(|index| tile[index.min(tile.len() - 1)]);
        lanes.convolve(kernel, grid, whole, &mut sums);
        for (&at, sums) in tile.iter().zip(&sums) {
            let mut outputs = scaling.biases;
            for ((output, &sum), factor) in outputs.iter_mut().zip(sums).zip(&scaling.factors) {
                *output += sum as f32 * factor;
            }
            keep(at, outputs);
        }
    }
}

#[inline(always)]
fn unpack(planes: u32) -> Bytes {
    // The product puts a copy of the four bits at every seventh place, and the mask keeps one each.
    let spread = |bits: u32| ((bits & 0xf) * 0x0020_4081) & 0x0101_0101;
    Bytes(from_fn(|quad| {
        spread(planes >> (4 * quad % 32)).to_le_bytes()
    }))
}

/// Rounds to the bytes from zero to [`MOST`], which is also the network's rectifier.
#[inline(always)]
fn quantise(channels: Channels) -> Bytes {
    /// Adding this leaves the rounded number in the lowest bits.
    const SHIFTER: f32 = (3 << 22) as f32;
    let mut bytes = [0u8; WIDTH];
    for (byte, channel) in bytes.iter_mut().zip(channels) {
        let rounded = ((channel + SHIFTER).to_bits() as i32).wrapping_sub(SHIFTER.to_bits() as i32);
        *byte = rounded.clamp(0, MOST.into()) as u8;
    }
    must_cast(bytes)
}

#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += value * factor;
    }
}

/// The sum of the rows, each times its input.
#[inline(always)]
pub fn multiply<const N: usize>(inputs: &[f32], rows: &[[f32; N]]) -> [f32; N] {
    let mut sums = [0.0; N];
    for (&input, row) in inputs.iter().zip(rows) {
        add(&mut sums, row, input);
    }
    sums
}
