//! Arithmetic on rows of floats, in an order that does not depend on the processor.

use std::array::from_fn;

use tengen_engine::gomoku::network::weights::{CEILING, WIDTH};

#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32], terms: &[f32; N], factor: f32) {
    // A copy cannot overlap the terms, which would keep the compiler from using vectors.
    let (mut copy, terms) = (part::<N>(sums, 0), *terms);
    for (sum, term) in copy.iter_mut().zip(terms) {
        *sum += factor * term;
    }
    sums[..N].copy_from_slice(&copy);
}

#[inline(always)]
pub fn part<const N: usize>(row: &[f32], start: usize) -> [f32; N] {
    let mut part = [0.0; N];
    part.copy_from_slice(&row[start..][..N]);
    part
}

#[inline(always)]
pub fn products(mut a: [f32; WIDTH], b: &[f32; WIDTH]) -> [f32; WIDTH] {
    for (a, b) in a.iter_mut().zip(b) {
        *a *= b;
    }
    a
}

/// Summed in eight lanes, which the compiler may not do to floats unasked.
#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        lanes = from_fn(|i| lanes[i] + a[i] * b[i]);
    }
    let halves: [f32; 4] = from_fn(|i| lanes[i] + lanes[i + 4]);
    (halves[0] + halves[2]) + (halves[1] + halves[3])
}

#[inline(always)]
pub fn clip(values: &mut [f32]) {
    for value in values {
        let floored = if *value > 0.0 { *value } else { 0.0 };
        *value = if floored < CEILING { floored } else { CEILING };
    }
}

/// Zeroes the slopes of the `values` that were clipped.
#[inline(always)]
pub fn unclip(slopes: &mut [f32], values: &[f32]) {
    for (slope, &value) in slopes.iter_mut().zip(values) {
        let is_live = (value > 0.0) & (value < CEILING);
        *slope = if is_live { *slope } else { 0.0 };
    }
}

/// A cell's channels as the other colour sees them.
#[inline(always)]
pub fn swap_views(channels: &[f32; WIDTH]) -> [f32; WIDTH] {
    let mut swapped = [0.0; WIDTH];
    swapped[..WIDTH / 2].copy_from_slice(&channels[WIDTH / 2..]);
    swapped[WIDTH / 2..].copy_from_slice(&channels[..WIDTH / 2]);
    swapped
}

pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
