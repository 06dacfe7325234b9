//! Runs the networks' kernels on the widest vector instructions that the processor has.

#![allow(unsafe_code)]

use std::fmt;

/// An instruction set that is known to be there. Kernels give the same bits on each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes(pub(crate) Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Set {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
}

/// Makes each function a method of [`Lanes`] that calls its twin in the caller's modules `avx512`,
/// `avx2` or `portable`.
macro_rules! kernels {
    ($($(#[$doc:meta])* fn $name:ident$(<$($size:ident),*>)?($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {
        impl Lanes {$(
            $(#[$doc])*
            #[inline(always)]
            pub(super) fn $name$(<$(const $size: usize),*>)?(self, $($argument: $kind),*) $(-> $result)? {
                match self.0 {
                    // SAFETY: as in `Lanes::run`.
                    #[cfg(target_arch = "x86_64")]
                    $crate::lanes::Set::Avx512 => unsafe { avx512::$name($($argument),*) },
                    // SAFETY: as in `Lanes::run`.
                    #[cfg(target_arch = "x86_64")]
                    $crate::lanes::Set::Avx2 => unsafe { avx2::$name($($argument),*) },
                    $crate::lanes::Set::Portable => portable::$name($($argument),*),
                }
            }
        )*}
    };
}
pub(crate) use kernels;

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
    pub(crate) fn prefetch<T>(self, place: &T) {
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
