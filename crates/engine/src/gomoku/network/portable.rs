//! The kernels in plain Rust, which the compiler vectorises as far as every processor allows.

use std::array::from_fn;

use super::model::{Channels, Layer};
use super::vector::{add, clip, dot, subtract};
use super::weights::WIDTH;

#[inline(always)]
pub fn replace_line(
    cell: &mut Channels,
    lost: [&Channels; 2],
    won: [&Channels; 2],
    gain: &mut Channels,
) {
    let change = subtract(add(won[0].0, won[1].0), add(lost[0].0, lost[1].0));
    let new = add(cell.0, change);
    gain.0 = add(gain.0, subtract(clip(new), clip(cell.0)));
    cell.0 = new;
}

#[inline(always)]
pub fn narrow(sums: &[i32; WIDTH], shift: i32, least: i16) -> Channels {
    Channels(from_fn(|i| {
        (sums[i] >> shift).clamp(least.into(), i16::MAX.into()) as i16
    }))
}

#[inline(always)]
pub fn multiply(bias: &[i32; WIDTH], inputs: &Channels, layer: &Layer) -> [i32; WIDTH] {
    let mut sums = *bias;
    for (pair, row) in inputs.0.as_chunks::<2>().0.iter().zip(&layer.0) {
        for (sum, weights) in sums.iter_mut().zip(row) {
            let product = |i: usize| i32::from(pair[i]) * i32::from(weights[i]);
            *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
        }
    }
    sums
}

#[inline(always)]
pub fn score_cells(cells: [&Channels; 8], policy_weights: &Channels) -> [i32; 8] {
    let mut scores = [0; 8];
    for (score, cell) in scores.iter_mut().zip(cells) {
        *score = dot(&clip(cell.0), &policy_weights.0);
    }
    scores
}
