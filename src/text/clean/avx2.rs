//! The clean-file scan in AVX2: 32 bytes a step. Two numbers never end in adjacent bytes, so
//! each pair of bytes becomes one 16-bit value, and a table of shuffles closes the gaps.

use std::arch::x86_64::*;

use super::{BLOCK, Numbers, note_control};
use crate::simd::Avx2;

/// For each set of eight 16-bit lanes to keep, the shuffle that moves them to the front.
static KEPT_PAIRS: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut keep = 0;
    while keep < 256 {
        let (mut left, mut kept) = (keep, 0);
        while left != 0 {
            table[keep][kept] = 2 * left.trailing_zeros() as u8;
            table[keep][kept + 1] = table[keep][kept] + 1;
            (left, kept) = (left & (left - 1), kept + 2);
        }
        keep += 1;
    }
    table
};

pub fn scan(_: Avx2, text: &[u8], numbers: &mut Numbers) -> bool {
    // SAFETY: the first argument proves that the CPU has these features.
    unsafe { scan_blocks(text, numbers) }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn scan_blocks(text: &[u8], Numbers { values, line_ends }: &mut Numbers) -> bool {
    let (zero, none) = (_mm256_set1_epi8(b'0' as i8), _mm256_setzero_si256());
    // Each byte less '0', so that the sign bit marks a space or a line end.
    let load = |bytes: &[u8]| {
        // SAFETY: the slice is cut to the size of the load.
        _mm256_sub_epi8(unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) }, zero)
    };
    let times_ten = _mm256_broadcastsi128_si256(_mm_setr_epi8(
        0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0,
    ));

    // At most half the bytes end a number, and each step stores two whole halves of a vector.
    values.reserve(text.len() / 2 + 16);
    let start = values.as_mut_ptr();
    let (mut count, mut no_long_number) = (values.len(), _mm256_set1_epi8(-1));
    for step in 0..text.len().saturating_sub(BLOCK) / 32 {
        let window = &text[BLOCK - 4 + 32 * step..][..4 + 32];
        let (here, ones, tens) = (load(&window[4..]), load(&window[3..]), load(&window[2..]));
        let (hundreds, thousands) = (load(&window[1..]), load(window));
        let short = _mm256_or_si256(tens, hundreds);
        let any_space =
            _mm256_or_si256(_mm256_or_si256(here, ones), _mm256_or_si256(short, thousands));
        no_long_number = _mm256_and_si256(no_long_number, any_space);

        let ends = _mm256_cmpgt_epi8(none, _mm256_andnot_si256(ones, here));
        let low =
            _mm256_and_si256(ends, _mm256_add_epi8(ones, _mm256_shuffle_epi8(times_ten, tens)));
        let high = _mm256_and_si256(
            ends,
            _mm256_add_epi8(hundreds, _mm256_shuffle_epi8(times_ten, thousands)),
        );
        let high = _mm256_andnot_si256(_mm256_cmpgt_epi8(none, short), high);
        let found = _mm256_add_epi16(
            _mm256_maddubs_epi16(low, _mm256_set1_epi8(1)),
            _mm256_maddubs_epi16(high, _mm256_set1_epi8(100)),
        );
        let empty_pairs = _mm256_cmpeq_epi16(ends, none);
        let keep = !_mm256_movemask_epi8(_mm256_packs_epi16(empty_pairs, empty_pairs)) as u32;
        let (front, back) = (usize::from(keep as u8), usize::from((keep >> 16) as u8));
        // SAFETY: each table entry is 16 bytes, and the room for the values was reserved above.
        unsafe {
            let shuffle = _mm256_loadu2_m128i(
                KEPT_PAIRS[back].as_ptr().cast(),
                KEPT_PAIRS[front].as_ptr().cast(),
            );
            let (found, to) = (_mm256_shuffle_epi8(found, shuffle), start.add(count));
            _mm_storeu_si128(to.cast(), _mm256_castsi256_si128(found));
            _mm_storeu_si128(
                to.add(front.count_ones() as usize).cast(),
                _mm256_extracti128_si256::<1>(found),
            );
        }

        let digits = _mm256_cmpeq_epi8(_mm256_min_epu8(here, _mm256_set1_epi8(9)), here);
        let spaces = _mm256_cmpeq_epi8(here, _mm256_set1_epi8(b' '.wrapping_sub(b'0') as i8));
        let mut others = !_mm256_movemask_epi8(_mm256_or_si256(digits, spaces)) as u32;
        while others != 0 {
            let count = count
                + (_mm256_movemask_epi8(ends) as u32 & (others ^ (others - 1))).count_ones()
                    as usize;
            if !note_control(line_ends, window[4 + others.trailing_zeros() as usize], count) {
                return false;
            }
            others &= others - 1;
        }
        count += keep.count_ones() as usize / 2;
    }
    // SAFETY: every value below `count` has been stored.
    unsafe { values.set_len(count) };
    _mm256_movemask_epi8(no_long_number) == -1
}
