//! The convolution in AVX-512 with VNNI, which adds 64 products in one instruction.

use std::arch::x86_64::*;

use bytemuck::{must_cast, must_cast_ref};

use super::kernels::{Grid, Sums, TILE, under};
use super::weights::Kernel;
use crate::go::vertex::Vertex;

#[inline]
#[target_feature(enable = "avx512bw,avx512vnni")]
pub fn convolve<const QUADS: usize>(
    kernel: &Kernel<QUADS>,
    grid: &Grid,
    tile: [Vertex; TILE],
    sums: &mut Sums,
) {
    let mut held = [[_mm512_setzero_si512(); 4]; TILE];
    for (place, quads) in kernel.iter().enumerate() {
        let points = under(grid, tile, place);
        for (index, quad) in quads.iter().enumerate() {
            let weights: &[__m512i; 4] = must_cast_ref(quad);
            for (sums, point) in held.iter_mut().zip(points) {
                let inputs = _mm512_set1_epi32(must_cast(point.0[index]));
                for (sum, &weights) in sums.iter_mut().zip(weights) {
                    *sum = _mm512_dpbusd_epi32(*sum, inputs, weights);
                }
            }
        }
    }
    *sums = must_cast(held);
}
