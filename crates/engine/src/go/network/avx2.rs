//! The convolution in AVX2, eight output channels at a time.

use std::arch::x86_64::*;

use bytemuck::{must_cast, must_cast_ref};

use super::kernels::{Grid, Sums, TILE, under};
use super::weights::{Kernel, WIDTH};
use crate::go::vertex::Vertex;

#[inline]
#[target_feature(enable = "avx2")]
pub fn convolve<const QUADS: usize>(
    kernel: &Kernel<QUADS>,
    grid: &Grid,
    tile: [Vertex; TILE],
    sums: &mut Sums,
) {
    for part in 0..WIDTH / 8 {
        let mut held = [_mm256_setzero_si256(); TILE];
        for (place, quads) in kernel.iter().enumerate() {
            let points = under(grid, tile, place);
            for (index, quad) in quads.iter().enumerate() {
                let weights = must_cast_ref::<_, [__m256i; WIDTH / 8]>(quad)[part];
                for (sum, point) in held.iter_mut().zip(points) {
                    let inputs = _mm256_set1_epi32(must_cast(point.0[index]));
                    let pairs = _mm256_maddubs_epi16(inputs, weights);
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                }
            }
        }
        for (sums, held) in sums.iter_mut().zip(held) {
            sums.as_chunks_mut::<8>().0[part] = must_cast(held);
        }
    }
}
