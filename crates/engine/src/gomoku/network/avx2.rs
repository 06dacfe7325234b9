//! The kernels in AVX2. Each gives the same bits as its twin in `portable`.

use std::arch::x86_64::*;

use bytemuck::{must_cast, must_cast_ref};

use super::grid::{AROUND, LINES, Surroundings};
use super::model::{BYTE_SHIFT, CLIP, Channels, Gate, Layer, OUTLOOK_SHIFT};
use super::weights::{OUTLOOK, WIDTH};

const VECTORS: usize = WIDTH / 16;

#[inline(always)]
fn words(channels: &Channels) -> &[__m256i; VECTORS] {
    must_cast_ref(channels)
}

#[inline]
#[target_feature(enable = "avx2")]
fn clip(words: __m256i) -> __m256i {
    let floored = _mm256_max_epi16(words, _mm256_setzero_si256());
    _mm256_min_epi16(floored, _mm256_set1_epi16(CLIP))
}

/// Packing works within each 128 bits, and so leaves the middle quarters swapped.
#[inline]
#[target_feature(enable = "avx2")]
fn in_order(packed: __m256i) -> __m256i {
    _mm256_permute4x64_epi64::<0b11_01_10_00>(packed)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn add_row(cell: &Channels, row: &Channels) -> Channels {
    let mut sums = *words(cell);
    for (sum, &term) in sums.iter_mut().zip(words(row)) {
        *sum = _mm256_add_epi16(*sum, term);
    }
    must_cast(sums)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn replace_line(cell: &Channels, lost: [&Channels; 2], won: [&Channels; 2]) -> Channels {
    let both = |[a, b]: [&Channels; 2], i: usize| _mm256_add_epi16(words(a)[i], words(b)[i]);
    let mut sums = *words(cell);
    for (i, sum) in sums.iter_mut().enumerate() {
        *sum = _mm256_add_epi16(*sum, _mm256_sub_epi16(both(won, i), both(lost, i)));
    }
    must_cast(sums)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn add_gain(old: &Channels, new: &Channels, gain: &mut Channels) {
    let mut sums = *words(gain);
    for (i, sum) in sums.iter_mut().enumerate() {
        let change = _mm256_sub_epi16(clip(words(new)[i]), clip(words(old)[i]));
        *sum = _mm256_add_epi16(*sum, change);
    }
    *gain = must_cast(sums);
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn narrow<const N: usize>(sums: &[i32; N], shift: i32, least: i16) -> [i16; N] {
    let mut narrowed = [0; N];
    let sixteens = narrowed.as_chunks_mut::<16>().0.iter_mut();
    for (narrowed, &sums) in sixteens.zip(sums.as_chunks::<16>().0) {
        let [low, high]: [__m256i; 2] = must_cast(sums);
        let shifted = |sums| _mm256_sra_epi32(sums, _mm_cvtsi32_si128(shift));
        let packed = in_order(_mm256_packs_epi32(shifted(low), shifted(high)));
        *narrowed = must_cast(_mm256_max_epi16(packed, _mm256_set1_epi16(least)));
    }
    narrowed
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn multiply<const PAIRS: usize, const N: usize>(
    bias: &[i32; N],
    inputs: &[i16],
    layer: &Layer<PAIRS, N>,
) -> [i32; N] {
    // As many as there can be, so that they stay in registers.
    let mut sums = [_mm256_setzero_si256(); 8];
    for (sum, &bias) in sums.iter_mut().zip(bias.as_chunks::<8>().0) {
        *sum = must_cast(bias);
    }
    for (&pair, row) in inputs.as_chunks::<2>().0.iter().zip(&layer.0) {
        let pair = _mm256_set1_epi32(must_cast(pair));
        for (sum, &weights) in sums.iter_mut().zip(row.as_chunks::<8>().0) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, must_cast(weights)));
        }
    }
    const { assert!(N <= 64) };
    let mut outputs = [0; N];
    for (outputs, sum) in outputs.as_chunks_mut::<8>().0.iter_mut().zip(sums) {
        *outputs = must_cast(sum);
    }
    outputs
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn score_cells(cells: [&Channels; 8], weights: &[i16; WIDTH]) -> [i32; 8] {
    let weights: [__m256i; VECTORS] = must_cast(*weights);
    let mut products = [_mm256_setzero_si256(); 8];
    for (product, cell) in products.iter_mut().zip(cells) {
        let half = |i: usize| _mm256_madd_epi16(clip(words(cell)[i]), weights[i]);
        *product = _mm256_add_epi32(half(0), half(1));
    }
    let [a, b, c, d, e, f, g, h] = products;
    // Three rounds of a transposition sum all eight at once.
    let pairs = |x, y| _mm256_add_epi32(_mm256_unpacklo_epi32(x, y), _mm256_unpackhi_epi32(x, y));
    let fours = |x, y| _mm256_add_epi32(_mm256_unpacklo_epi64(x, y), _mm256_unpackhi_epi64(x, y));
    let (first, second) = (
        fours(pairs(a, b), pairs(c, d)),
        fours(pairs(e, f), pairs(g, h)),
    );
    must_cast(_mm256_add_epi32(
        _mm256_permute2x128_si256::<0x20>(first, second),
        _mm256_permute2x128_si256::<0x31>(first, second),
    ))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn score_outlook(
    around: &Surroundings<Channels>,
    gates: [[&Gate; 2]; 4],
    centre: &[i8; WIDTH],
    weights: &[i16; OUTLOOK],
) -> i32 {
    let zero = _mm256_setzero_si256();
    let mut outlook = _mm256_maddubs_epi16(bytes(*words(&around[AROUND])), must_cast(*centre));
    for (steps, gates) in LINES.iter().zip(gates) {
        let mut line = [zero; VECTORS];
        for &step in steps {
            for (sum, &term) in line.iter_mut().zip(words(&around[step])) {
                *sum = _mm256_adds_epi16(*sum, _mm256_max_epi16(term, zero));
            }
        }
        outlook = _mm256_adds_epi16(outlook, through_gates(bytes(line), gates));
    }
    weigh_outlook(outlook, weights)
}

/// What the bytes of one line add to an outlook.
#[inline]
#[target_feature(enable = "avx2")]
pub fn through_gates(line: __m256i, [black, white]: [&Gate; 2]) -> __m256i {
    let factors = _mm256_adds_epi8(must_cast(black.factors), must_cast(white.factors));
    let bias = _mm256_adds_epi16(must_cast(black.bias), must_cast(white.bias));
    _mm256_adds_epi16(_mm256_maddubs_epi16(line, factors), bias)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn weigh_outlook(outlook: __m256i, weights: &[i16; OUTLOOK]) -> i32 {
    let outlook = clip(_mm256_srai_epi16::<OUTLOOK_SHIFT>(outlook));
    let sums: [__m128i; 2] = must_cast(_mm256_madd_epi16(outlook, must_cast(*weights)));
    let four = _mm_add_epi32(sums[0], sums[1]);
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}

/// Rounds each channel to the nearest byte, which also clips it.
#[inline]
#[target_feature(enable = "avx2")]
fn bytes([low, high]: [__m256i; VECTORS]) -> __m256i {
    let shifted = |words| _mm256_mulhrs_epi16(words, _mm256_set1_epi16(1 << (15 - BYTE_SHIFT)));
    in_order(_mm256_packus_epi16(shifted(low), shifted(high)))
}
