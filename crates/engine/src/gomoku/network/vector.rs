//! Arithmetic that compiles to vector instructions, and gives the same bits without them.

use std::array::from_fn;

use super::model::CLIP;
use super::weights::WIDTH;

/// A base-two logarithm to within 0.09. Unlike `f32::log2`, it is the same on every platform.
#[inline(always)]
pub fn log2(value: f32) -> f32 {
    value.to_bits() as i32 as f32 / (1 << 23) as f32 - 127.0
}

/// The inverse of [`log2`], to 8 bits.
#[inline(always)]
pub fn exp2(power: f32) -> f32 {
    f32::from_bits((round((power + 127.0) * 256.0) as u32) << 15)
}

/// Rounds a value below 2^22. Unlike a cast, which saturates, this is a single vector instruction.
#[inline(always)]
pub fn round(value: f32) -> i32 {
    const SHIFTER: f32 = (3 << 22) as f32;
    ((value + SHIFTER).to_bits() as i32).wrapping_sub(SHIFTER.to_bits() as i32)
}

#[inline(always)]
pub fn add(a: [i16; WIDTH], b: [i16; WIDTH]) -> [i16; WIDTH] {
    from_fn(|i| a[i].wrapping_add(b[i]))
}

#[inline(always)]
pub fn subtract(a: [i16; WIDTH], b: [i16; WIDTH]) -> [i16; WIDTH] {
    from_fn(|i| a[i].wrapping_sub(b[i]))
}

#[inline(always)]
pub fn clip<const N: usize>(channels: [i16; N]) -> [i16; N] {
    from_fn(|i| channels[i].clamp(0, CLIP))
}

#[inline(always)]
pub fn widen_onto(pool: [i32; WIDTH], channels: [i16; WIDTH]) -> [i32; WIDTH] {
    from_fn(|i| pool[i].wrapping_add(i32::from(channels[i])))
}

#[inline(always)]
pub fn dot<const N: usize>(a: &[i16; N], b: &[i16; N]) -> i32 {
    let products = a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b));
    products.fold(0, i32::wrapping_add)
}
