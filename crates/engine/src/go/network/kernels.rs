//! The convolution, which has a twin for every instruction set.

#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};

use super::portable;
use super::weights::{Kernel, WIDTH};
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::go::vertex::{STRIDE, VERTICES, Vertex};
use crate::lanes::{Lanes, kernels};

/// The most that an activation may be. Two products with a weight then fit in 16 bits.
pub const MOST: u8 = 127;
/// The points that are convolved together, whose sums fill 24 of AVX-512's 32 registers.
pub const TILE: usize = 6;

/// The activations of a point, in fours.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Bytes(pub [[u8; 4]; WIDTH / 4]);

/// Zero off the board.
pub type Grid = [Bytes; VERTICES];
pub type Sums = [[i32; WIDTH]; TILE];

/// The activations that the points of a tile meet at one of the kernel's nine places.
#[inline(always)]
pub fn under(grid: &Grid, tile: [Vertex; TILE], place: usize) -> [&Bytes; TILE] {
    let step = place / 3 * STRIDE + place % 3;
    std::array::from_fn(|index| &grid[tile[index] + step - STRIDE - 1])
}

kernels! {
    fn convolve<QUADS>(kernel: &Kernel<QUADS>, grid: &Grid, tile: [Vertex; TILE], sums: &mut Sums);
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use rand::rngs::SmallRng;
    use rand::{RngExt, SeedableRng};

    use super::super::weights::Quad;
    use super::*;

    #[test]
    fn every_twin_gives_the_plain_sums_even_of_the_largest_numbers() {
        let mut rng = SmallRng::seed_from_u64(1);
        for least in [-127, -127, 0, 127] {
            let mut number = |least: i8| rng.random_range(least..=127);
            let kernel: Kernel<16> =
                from_fn(|_| from_fn(|_| Quad(from_fn(|_| from_fn(|_| number(least))))));
            let grid = from_fn(|_| Bytes(from_fn(|_| from_fn(|_| number(least.max(0)) as u8))));
            let tile = [21, 22, 39, 41, 210, 399];
            let plain = |at: Vertex, output: usize| {
                let around = [
                    at - 21,
                    at - 20,
                    at - 19,
                    at - 1,
                    at,
                    at + 1,
                    at + 19,
                    at + 20,
                    at + 21,
                ];
                let mut sum = 0;
                for (quads, next) in kernel.iter().zip(around) {
                    for input in 0..WIDTH {
                        let weight = quads[input / 4].0[output][input % 4];
                        sum += i32::from(weight) * i32::from(grid[next].0[input / 4][input % 4]);
                    }
                }
                sum
            };
            for lanes in Lanes::all() {
                let mut sums = [[1; WIDTH]; TILE];
                lanes.convolve(&kernel, &grid, tile, &mut sums);
                let expected: Sums = tile.map(|at| from_fn(|output| plain(at, output)));
                assert_eq!(sums, expected, "{lanes}");
            }
        }
    }
}
