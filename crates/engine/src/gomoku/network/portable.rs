//! The kernels in plain Rust, which the compiler vectorises as far as every processor allows.

use std::array::from_fn;

use super::grid::{AROUND, LINES, Surroundings};
use super::model::{BYTE_SHIFT, CLIP, Channels, Gate, Layer, OUTLOOK_SHIFT};
use super::vector::{add, clip, dot, subtract};
use super::weights::{OUTLOOK, WIDTH};

#[inline(always)]
pub fn add_row(cell: &Channels, row: &Channels) -> Channels {
    Channels(add(cell.0, row.0))
}

#[inline(always)]
pub fn replace_line(cell: &Channels, lost: [&Channels; 2], won: [&Channels; 2]) -> Channels {
    let change = subtract(add(won[0].0, won[1].0), add(lost[0].0, lost[1].0));
    Channels(add(cell.0, change))
}

#[inline(always)]
pub fn add_gain(old: &Channels, new: &Channels, gain: &mut Channels) {
    gain.0 = add(gain.0, subtract(clip(new.0), clip(old.0)));
}

#[inline(always)]
pub fn narrow<const N: usize>(sums: &[i32; N], shift: i32, least: i16) -> [i16; N] {
    from_fn(|i| (sums[i] >> shift).clamp(least.into(), i16::MAX.into()) as i16)
}

#[inline(always)]
pub fn multiply<const PAIRS: usize, const N: usize>(
    bias: &[i32; N],
    inputs: &[i16],
    layer: &Layer<PAIRS, N>,
) -> [i32; N] {
    let mut sums = *bias;
    for (pair, row) in inputs.as_chunks::<2>().0.iter().zip(&layer.0) {
        for (sum, weights) in sums.iter_mut().zip(row) {
            let product = |i: usize| i32::from(pair[i]) * i32::from(weights[i]);
            *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
        }
    }
    sums
}

#[inline(always)]
pub fn score_cells(cells: [&Channels; 8], weights: &[i16; WIDTH]) -> [i32; 8] {
    let mut scores = [0; 8];
    for (score, cell) in scores.iter_mut().zip(cells) {
        *score = dot(&clip(cell.0), weights);
    }
    scores
}

#[inline(always)]
pub fn score_outlook(
    around: &Surroundings<Channels>,
    gates: [[&Gate; 2]; 4],
    centre: &[i8; WIDTH],
    weights: &[i16; OUTLOOK],
) -> i32 {
    let mut outlook = products_in_pairs(&around[AROUND].0, centre);
    for (steps, [black, white]) in LINES.iter().zip(gates) {
        let mut line = [0_i16; WIDTH];
        for &step in steps {
            line = from_fn(|i| line[i].saturating_add(around[step].0[i].max(0)));
        }
        let factors = from_fn(|i| black.factors[i].saturating_add(white.factors[i]));
        let products = products_in_pairs(&line, &factors);
        outlook = from_fn(|i| {
            let bias = black.bias[i].saturating_add(white.bias[i]);
            outlook[i].saturating_add(products[i].saturating_add(bias))
        });
    }
    dot(&clip(from_fn(|i| outlook[i] >> OUTLOOK_SHIFT)), weights)
}

/// Of channels that are first rounded to the nearest byte, which also clips them.
#[inline(always)]
fn products_in_pairs(channels: &[i16; WIDTH], factors: &[i8; WIDTH]) -> [i16; OUTLOOK] {
    let byte = |i: usize| (channels[i].clamp(0, CLIP) + (1 << BYTE_SHIFT) / 2) >> BYTE_SHIFT;
    let products: [i16; WIDTH] = from_fn(|i| byte(i) * i16::from(factors[i]));
    from_fn(|i| products[2 * i].saturating_add(products[2 * i + 1]))
}
