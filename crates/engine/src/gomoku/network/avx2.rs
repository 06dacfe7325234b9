//! The kernels in AVX2. Each gives the same bits as its twin in `portable`.

use std::arch::x86_64::*;

use bytemuck::{must_cast, must_cast_mut, must_cast_ref};

use super::model::{CLIP, Channels, Layer};
use super::weights::WIDTH;

type Words = [__m256i; WIDTH / 16];
type Sums = [__m256i; WIDTH / 8];

#[inline]
#[target_feature(enable = "avx2")]
fn clip(words: __m256i) -> __m256i {
    let floored = _mm256_max_epi16(words, _mm256_setzero_si256());
    _mm256_min_epi16(floored, _mm256_set1_epi16(CLIP))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn replace_line(
    cell: &mut Channels,
    lost: [&Channels; 2],
    won: [&Channels; 2],
    gain: &mut Channels,
) {
    let (cell, gain): (&mut Words, &mut Words) = (must_cast_mut(cell), must_cast_mut(gain));
    let part = |row: &Channels, index: usize| must_cast_ref::<_, Words>(row)[index];
    let both = |rows: [&Channels; 2], i| _mm256_add_epi16(part(rows[0], i), part(rows[1], i));
    for (i, (cell, gain)) in cell.iter_mut().zip(gain).enumerate() {
        let new = _mm256_add_epi16(*cell, _mm256_sub_epi16(both(won, i), both(lost, i)));
        *gain = _mm256_add_epi16(*gain, _mm256_sub_epi16(clip(new), clip(*cell)));
        *cell = new;
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn narrow(sums: &[i32; WIDTH], shift: i32, least: i16) -> Channels {
    let sums: Sums = must_cast(*sums);
    let shifted = |index: usize| _mm256_sra_epi32(sums[index], _mm_cvtsi32_si128(shift));
    let half = |index: usize| {
        // Packing works within each 128 bits, and so leaves the middle quarters swapped.
        let packed = _mm256_packs_epi32(shifted(2 * index), shifted(2 * index + 1));
        let ordered = _mm256_permute4x64_epi64::<0b11_01_10_00>(packed);
        _mm256_max_epi16(ordered, _mm256_set1_epi16(least))
    };
    must_cast([half(0), half(1)])
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn multiply(bias: &[i32; WIDTH], inputs: &Channels, layer: &Layer) -> [i32; WIDTH] {
    let mut sums: Sums = must_cast(*bias);
    let pairs: &[i32; WIDTH / 2] = must_cast_ref(inputs);
    let rows: &[Sums; WIDTH / 2] = must_cast_ref(layer);
    for (&pair, row) in pairs.iter().zip(rows) {
        let pair = _mm256_set1_epi32(pair);
        for (sum, &weights) in sums.iter_mut().zip(row) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, weights));
        }
    }
    must_cast(sums)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn score_cells(cells: [&Channels; 8], policy_weights: &Channels) -> [i32; 8] {
    let policy_weights: &Words = must_cast_ref(policy_weights);
    let mut products = [_mm256_setzero_si256(); 8];
    for (product, cell) in products.iter_mut().zip(cells) {
        let cell: &Words = must_cast_ref(cell);
        let low = _mm256_madd_epi16(clip(cell[0]), policy_weights[0]);
        *product = _mm256_add_epi32(low, _mm256_madd_epi16(clip(cell[1]), policy_weights[1]));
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
