//! The kernels in AVX-512 with VNNI, where a cell's channels fill one register. Each gives the same
//! bits as its twin in `portable`.

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::avx2;
use super::grid::{AROUND, LINES, Surroundings};
use super::model::{BYTE_SHIFT, CLIP, Channels, Gate, Layer};
use super::weights::{OUTLOOK, WIDTH};

#[inline(always)]
fn words(channels: &Channels) -> __m512i {
    must_cast(*channels)
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn floor(channels: &Channels) -> __m512i {
    _mm512_max_epi16(words(channels), _mm512_setzero_si512())
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn clip(channels: &Channels) -> __m512i {
    _mm512_min_epi16(floor(channels), _mm512_set1_epi16(CLIP))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn add_row(cell: &Channels, row: &Channels) -> Channels {
    must_cast(_mm512_add_epi16(words(cell), words(row)))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn replace_line(cell: &Channels, lost: [&Channels; 2], won: [&Channels; 2]) -> Channels {
    let both = |[a, b]: [&Channels; 2]| _mm512_add_epi16(words(a), words(b));
    let change = _mm512_sub_epi16(both(won), both(lost));
    must_cast(_mm512_add_epi16(words(cell), change))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn add_gain(old: &Channels, new: &Channels, gain: &mut Channels) {
    let change = _mm512_sub_epi16(clip(new), clip(old));
    *gain = must_cast(_mm512_add_epi16(words(gain), change));
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn narrow<const N: usize>(sums: &[i32; N], shift: i32, least: i16) -> [i16; N] {
    let mut narrowed = [0; N];
    let sixteens = narrowed.as_chunks_mut::<16>().0.iter_mut();
    for (narrowed, &sums) in sixteens.zip(sums.as_chunks::<16>().0) {
        let shifted = _mm512_sra_epi32(must_cast(sums), _mm_cvtsi32_si128(shift));
        let packed = _mm512_cvtsepi32_epi16(shifted);
        *narrowed = must_cast(_mm256_max_epi16(packed, _mm256_set1_epi16(least)));
    }
    narrowed
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vnni")]
pub fn multiply<const PAIRS: usize, const N: usize>(
    bias: &[i32; N],
    inputs: &[i16],
    layer: &Layer<PAIRS, N>,
) -> [i32; N] {
    /// Each sum is kept in this many parts, so that no product waits for the one before it.
    const PARTS: usize = 4;
    const { assert!(N <= 64 && PAIRS.is_multiple_of(PARTS)) };
    let mut parts = [[_mm512_setzero_si512(); 4]; PARTS];
    let pairs = inputs.as_chunks::<2>().0.as_chunks::<PARTS>().0;
    for (pairs, rows) in pairs.iter().zip(layer.0.as_chunks::<PARTS>().0) {
        for ((sums, &pair), row) in parts.iter_mut().zip(pairs).zip(rows) {
            let pair = _mm512_set1_epi32(must_cast(pair));
            for (sum, &weights) in sums.iter_mut().zip(row.as_chunks::<16>().0) {
                *sum = _mm512_dpwssd_epi32(*sum, pair, must_cast(weights));
            }
        }
    }
    let mut outputs = *bias;
    for (i, outputs) in outputs.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let two = |first: usize| _mm512_add_epi32(parts[first][i], parts[first + 1][i]);
        let sums = _mm512_add_epi32(two(0), two(2));
        *outputs = must_cast(_mm512_add_epi32(must_cast(*outputs), sums));
    }
    outputs
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn score_cells(cells: [&Channels; 8], weights: &[i16; WIDTH]) -> [i32; 8] {
    let product = |i: usize| _mm512_madd_epi16(clip(cells[i]), must_cast(*weights));
    // Two rounds of a transposition leave, in each 128 bits, a part of the sums of four cells.
    let pair = |first: usize| {
        let (x, y) = (product(first), product(first + 1));
        _mm512_add_epi32(_mm512_unpacklo_epi32(x, y), _mm512_unpackhi_epi32(x, y))
    };
    let four = |first: usize| {
        let (x, y) = (pair(first), pair(first + 2));
        _mm512_add_epi32(_mm512_unpacklo_epi64(x, y), _mm512_unpackhi_epi64(x, y))
    };
    let (first, second) = (four(0), four(4));
    let halves = _mm512_add_epi32(
        _mm512_shuffle_i32x4::<0b01_00_01_00>(first, second),
        _mm512_shuffle_i32x4::<0b11_10_11_10>(first, second),
    );
    let [low, high]: [__m256i; 2] =
        must_cast(_mm512_shuffle_i32x4::<0b11_01_10_00>(halves, halves));
    must_cast(_mm256_add_epi32(low, high))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn score_outlook(
    around: &Surroundings<Channels>,
    gates: [[&Gate; 2]; 4],
    centre: &[i8; WIDTH],
    weights: &[i16; OUTLOOK],
) -> i32 {
    let mut outlook = _mm256_maddubs_epi16(bytes(floor(&around[AROUND])), must_cast(*centre));
    for (steps, gates) in LINES.iter().zip(gates) {
        let mut line = _mm512_setzero_si512();
        for &step in steps {
            line = _mm512_adds_epi16(line, floor(&around[step]));
        }
        outlook = _mm256_adds_epi16(outlook, avx2::through_gates(bytes(line), gates));
    }
    avx2::weigh_outlook(outlook, weights)
}

/// Rounds each channel, of which none is negative, to the nearest byte, which also clips it.
#[inline]
#[target_feature(enable = "avx512bw")]
fn bytes(words: __m512i) -> __m256i {
    let shifted = _mm512_mulhrs_epi16(words, _mm512_set1_epi16(1 << (15 - BYTE_SHIFT)));
    _mm512_cvtusepi16_epi8(shifted)
}
