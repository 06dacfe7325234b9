//! The network's kernels, each of which has a twin for every instruction set.

#![allow(unsafe_code)]

use super::grid::Surroundings;
use super::model::{Channels, Gate, Layer};
use super::portable;
use super::weights::{OUTLOOK, WIDTH};
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::lanes::{Lanes, kernels};

kernels! {
    fn add_row(cell: &Channels, row: &Channels) -> Channels;
    /// Takes the rows `lost` away from a cell, and adds the rows `won`.
    fn replace_line(cell: &Channels, lost: [&Channels; 2], won: [&Channels; 2]) -> Channels;
    /// Adds to `gain` what a cell's change comes to after clipping.
    fn add_gain(old: &Channels, new: &Channels, gain: &mut Channels);
    /// Shifts each sum right, and holds it between `least` and the most that 16 bits take.
    fn narrow<N>(sums: &[i32; N], shift: i32, least: i16) -> [i16; N];
    fn multiply<PAIRS, N>(bias: &[i32; N], inputs: &[i16], layer: &Layer<PAIRS, N>) -> [i32; N];
    /// The product of each cell's clipped channels with `weights`.
    fn score_cells(cells: [&Channels; 8], weights: &[i16; WIDTH]) -> [i32; 8];
    /// The product of `weights` with a move's outlook: the sums along its lines, through their gates.
    fn score_outlook(
        around: &Surroundings<Channels>,
        gates: [[&Gate; 2]; 4],
        centre: &[i8; WIDTH],
        weights: &[i16; OUTLOOK]
    ) -> i32;
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_twins_give_the_same_bits_even_where_sums_overflow() {
        let outputs = |lanes: Lanes, seed| {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            let mut word = || rng.random::<i16>() >> (seed % 8);
            let [cell, mut gain, a, b, c, d] = from_fn(|_| Channels(from_fn(|_| word())));
            let layer = Layer::<16, WIDTH>(from_fn(|_| from_fn(|_| [word(), word()])));
            let around = from_fn(|_| Channels(from_fn(|_| word() >> 2)));
            let gates: [[Gate; 2]; 4] = from_fn(|_| {
                from_fn(|_| Gate {
                    factors: from_fn(|_| (word() >> 8) as i8),
                    bias: from_fn(|_| word()),
                })
            });

            let new = lanes.replace_line(&lanes.add_row(&cell, &d), [&a, &b], [&c, &d]);
            lanes.add_gain(&cell, &new, &mut gain);
            let sums = lanes.multiply(&from_fn(|i| i32::from(a.0[i])), &b.0, &layer);
            let policy = lanes.narrow(&sums, 10, -5);
            let centre = &gates[0][0].factors;
            let scores = lanes.score_cells(from_fn(|i| &around[i]), &policy);
            let gates = gates.each_ref().map(<[_; 2]>::each_ref);
            let outlook = lanes.score_outlook(&around, gates, centre, &from_fn(|i| policy[i]));
            (new.0, gain.0, sums, policy, scores, outlook)
        };
        for lanes in Lanes::all() {
            for seed in 0..200 {
                let portable = outputs(Lanes::PORTABLE, seed);
                assert_eq!(outputs(lanes, seed), portable, "{lanes}, seed {seed}");
            }
        }
    }
}
