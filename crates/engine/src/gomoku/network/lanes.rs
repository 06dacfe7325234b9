//! Runs the network's kernels on the widest vector instructions that the processor has.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::model::{Channels, Layer};
use super::portable;
use super::weights::WIDTH;

/// An instruction set that is known to be there. Kernels give the same bits on each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes {
    avx2: bool,
}

macro_rules! kernels {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {
        impl Lanes {$(
            $(#[$doc])*
            #[inline(always)]
            pub(super) fn $name(self, $($argument: $kind),*) $(-> $result)? {
                #[cfg(target_arch = "x86_64")]
                if self.avx2 {
                    // SAFETY: as in `run`.
                    return unsafe { avx2::$name($($argument),*) };
                }
                portable::$name($($argument),*)
            }
        )*}
    };
}

kernels! {
    /// Replaces one line of a cell: takes away the rows `lost` and adds the rows `won`. Adds what
    /// that changes after clipping to `gain`.
    fn replace_line(cell: &mut Channels, lost: [&Channels; 2], won: [&Channels; 2], gain: &mut Channels);
    /// Shifts each sum right, and holds it between `least` and the most that 16 bits take.
    fn narrow(sums: &[i32; WIDTH], shift: i32, least: i16) -> Channels;
    fn multiply(bias: &[i32; WIDTH], inputs: &Channels, layer: &Layer) -> [i32; WIDTH];
    /// The product of each cell's clipped channels with `policy_weights`.
    fn score_cells(cells: [&Channels; 8], policy_weights: &Channels) -> [i32; 8];
}

impl Lanes {
    /// What every processor of the target has.
    pub const PORTABLE: Lanes = Lanes { avx2: false };

    pub fn widest() -> Lanes {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
        {
            return Lanes { avx2: true };
        }
        Lanes::PORTABLE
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
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2")]
            fn widely<T>(work: impl FnOnce(Lanes) -> T) -> T {
                work(Lanes { avx2: true })
            }
            // SAFETY: only `widest` sets `avx2`, and only after it has detected these features.
            return unsafe { widely(work) };
        }
        work(Lanes::PORTABLE)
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
            let rows: [Channels; 8] = from_fn(|_| Channels(from_fn(|_| word())));
            let layer = Layer(from_fn(|_| from_fn(|_| [word(), word()])));
            let [mut cell, mut gain, a, b, c, d, ..] = rows;
            lanes.replace_line(&mut cell, [&a, &b], [&c, &d], &mut gain);
            let sums = lanes.multiply(&a.0.map(i32::from), &b, &layer);
            let narrowed = lanes.narrow(&sums, 10, -5);
            let scores = lanes.score_cells(rows.each_ref(), &narrowed);
            (cell.0, gain.0, sums, narrowed.0, scores)
        };
        for seed in 0..200 {
            assert_eq!(
                outputs(Lanes::widest(), seed),
                outputs(Lanes::PORTABLE, seed)
            );
        }
    }
}
