//! The convolution for any processor, in vectors of 128 bits such as SSE2 and NEON have.

use bytemuck::{must_cast, must_cast_ref};
use wide::{i16x8, i32x4, u32x4};

use super::kernels::{Grid, Sums, TILE, under};
use super::weights::{Kernel, WIDTH};
use crate::go::vertex::Vertex;

/// These vectors multiply only words, so the even bytes and the odd ones are taken apart.
pub fn convolve<const QUADS: usize>(
    kernel: &Kernel<QUADS>,
    grid: &Grid,
    tile: [Vertex; TILE],
    sums: &mut Sums,
) {
    let mut inputs = [[[[i16x8::ZERO; 2]; TILE]; QUADS]; 9];
    for (place, quads) in inputs.iter_mut().enumerate() {
        let points = under(grid, tile, place);
        for (index, quad) in quads.iter_mut().enumerate() {
            for (halves, point) in quad.iter_mut().zip(points) {
                let four = u32::from_le_bytes(point.0[index]);
                *halves = [four, four >> 8].map(|two| must_cast(u32x4::splat(two & 0x00ff_00ff)));
            }
        }
    }
    for part in 0..WIDTH / 4 {
        let mut held = [i32x4::ZERO; TILE];
        for (quad, points) in kernel.as_flattened().iter().zip(inputs.as_flattened()) {
            let weights = must_cast_ref::<_, [i16x8; WIDTH / 4]>(quad)[part];
            let (even, odd): (i16x8, i16x8) = ((weights << 8) >> 8, weights >> 8);
            for (sum, halves) in held.iter_mut().zip(points) {
                *sum += halves[0].dot(even) + halves[1].dot(odd);
            }
        }
        for (sums, held) in sums.iter_mut().zip(held) {
            sums.as_chunks_mut().0[part] = held.to_array();
        }
    }
}
