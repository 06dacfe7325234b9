//! Runs the network's kernels on the widest vector instructions that the processor has.

#![allow(unsafe_code)]

use std::fmt;

use super::grid::Surroundings;
use super::model::{Channels, Gate, Layer};
use super::portable;
use super::weights::{OUTLOOK, WIDTH};
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};

/// An instruction set that is known to be there. Kernels give the same bits on each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
}

macro_rules! kernels {
    ($($(#[$doc:meta])* fn $name:ident$(<$($size:ident),*>)?($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {
        impl Lanes {$(
            $(#[$doc])*
            #[inline(always)]
            pub(super) fn $name$(<$(const $size: usize),*>)?(self, $($argument: $kind),*) $(-> $result)? {
                match self.0 {
                    // SAFETY: as in `run`.
                    #[cfg(target_arch = "x86_64")]
                    Set::Avx512 => unsafe { avx512::$name($($argument),*) },
                    // SAFETY: as in `run`.
                    #[cfg(target_arch = "x86_64")]
                    Set::Avx2 => unsafe { avx2::$name($($argument),*) },
                    Set::Portable => portable::$name($($argument),*),
                }
            }
        )*}
    };
}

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

impl Lanes {
    /// What every processor of the target has.
    pub const PORTABLE: Lanes = Lanes(Set::Portable);

    /// Those that this processor has, the widest first.
    pub fn all() -> impl Iterator<Item = Lanes> {
        #[cfg(target_arch = "x86_64")]
        let has_avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        let sets = [
            // The processors with VNNI but no VBMI2 slow their clock for such wide instructions.
            #[cfg(target_arch = "x86_64")]
            (has_avx2
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vnni")
                && is_x86_feature_detected!("avx512vbmi2"))
            .then_some(Set::Avx512),
            #[cfg(target_arch = "x86_64")]
            has_avx2.then_some(Set::Avx2),
            Some(Set::Portable),
        ];
        sets.into_iter().flatten().map(Lanes)
    }

    pub fn widest() -> Lanes {
        Lanes::all().next().unwrap_or(Lanes::PORTABLE)
    }

    /// Starts to fetch `place` from memory.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub(in crate::gomoku) fn prefetch<T>(self, place: &T) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has this instruction, and it reads nothing.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
        }
    }

    /// Compiles `work` once for each instruction set, which it is given as a constant. It must be
    /// `#[inline(always)]`, as must what it calls, or that part stays portable.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce(Lanes) -> T) -> T {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => {
                #[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
                fn with_avx512<T>(work: impl FnOnce(Lanes) -> T) -> T {
                    work(Lanes(Set::Avx512))
                }
                // SAFETY: only `all` gives this set, and only after it has detected these features.
                unsafe { with_avx512(work) }
            }
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => {
                #[target_feature(enable = "avx2,bmi1,bmi2")]
                fn with_avx2<T>(work: impl FnOnce(Lanes) -> T) -> T {
                    work(Lanes(Set::Avx2))
                }
                // SAFETY: likewise.
                unsafe { with_avx2(work) }
            }
            Set::Portable => work(Lanes::PORTABLE),
        }
    }
}

impl fmt::Display for Lanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => "AVX-512",
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => "AVX2",
            Set::Portable => "portable",
        })
    }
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
