//! The scan in AVX-512, in which one instruction packs the bytes that a mask picks.

use std::arch::x86_64::*;

use super::steps::{BEHIND, DigitRuns, MOST_IN_STEP, Masks, STEP, Scan, Stop, Window};
use crate::simd::{Avx512, load, store};
use crate::text::values::RoomyList;

/// What stands for any byte that is not a digit. Its sign bit marks it, and makes a table look-up
/// give 0.
const NOT_A_DIGIT: i8 = i8::MIN;

/// A vector whose byte `i` is `i / group + i % group × stride`.
const fn pattern(group: usize, stride: usize) -> [u8; STEP] {
    let mut bytes = [0; STEP];
    let mut index = 0;
    while index < STEP {
        bytes[index] = (index / group + index % group * stride) as u8;
        index += 1;
    }
    bytes
}

/// 0, 1, 2, 3, …
const PLACES: [u8; STEP] = pattern(1, 0);
/// 0, 64, 1, 65, …, which pairs each byte of one vector with the same byte of another.
const INTERLEAVED: [u8; STEP] = pattern(2, STEP);
/// 0, 0, 0, 0, 1, 1, 1, 1, …
const FOUR_OF_EACH: [u8; STEP] = pattern(4, 0);

pub fn scan_short(_: Avx512, scan: &mut Scan<'_>, values: &mut RoomyList<u16>) -> Stop {
    // SAFETY: the first argument proves that the CPU has these features.
    unsafe { short_steps(scan, values) }
}

pub fn scan_long(_: Avx512, scan: &mut Scan<'_>, values: &mut RoomyList<u32>) -> Stop {
    // SAFETY: the first argument proves that the CPU has these features.
    unsafe { long_steps(scan, values) }
}

/// At every byte it works out the value of the four before it, as if a number ended there, and then
/// keeps the values where one does:
///
/// ```text
///  text         _  4  1  _  3  0  7  _
///  ones         .  .  4  1  .  3  0  7     the text, moved on by one
///  low, high    .  .  . 41  .  .  . 07     ones + 10 × tens, at the ends only
///               .  .  .  0  .  .  .  3     hundreds + 10 × thousands
///  packed       41, 307                    low + 100 × high
/// ```
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
fn short_steps(scan: &mut Scan<'_>, values: &mut RoomyList<u16>) -> Stop {
    let times_ten = _mm_setr_epi8(0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0);
    let times_ten = _mm512_broadcast_i32x4(times_ten);
    let mut earlier = _mm512_set1_epi8(NOT_A_DIGIT);
    let step = |window: &Window, _, to: &mut [u16; MOST_IN_STEP]| {
        let bytes = load(&window[BEHIND..]);
        let (here, digits) = digit_values(bytes);
        // Bytes shift only within 16, so each 16 are given the 16 before them.
        let before = _mm512_alignr_epi64::<6>(here, earlier);
        let ones = _mm512_alignr_epi8::<15>(here, before);
        let tens = _mm512_alignr_epi8::<14>(here, before);
        let hundreds = _mm512_alignr_epi8::<13>(here, before);
        let thousands = _mm512_alignr_epi8::<12>(here, before);
        earlier = here;

        let under_100 = _mm512_or_si512(tens, hundreds);
        let ends = _mm512_movepi8_mask(_mm512_andnot_si512(ones, here));
        let low = _mm512_add_epi8(ones, _mm512_shuffle_epi8(times_ten, tens));
        let high = _mm512_maskz_add_epi8(
            !_mm512_movepi8_mask(under_100),
            hundreds,
            _mm512_shuffle_epi8(times_ten, thousands),
        );
        let low = _mm512_mask_compress_epi8(low, ends, low);
        let high = _mm512_mask_compress_epi8(high, ends, high);
        let pairs = _mm512_permutex2var_epi8(low, load(&INTERLEAVED), high);
        store(_mm512_maddubs_epi16(pairs, _mm512_set1_epi16(100 << 8 | 1)), to);

        let last_two = _mm512_or_si512(here, ones);
        let last_five = _mm512_or_si512(last_two, _mm512_or_si512(under_100, thousands));
        let others = _mm512_mask_cmpneq_epi8_mask(!digits, bytes, _mm512_set1_epi8(b' ' as i8));
        Masks { ends, others, too_long: !_mm512_movepi8_mask(last_five) }
    };
    scan.run(values, step, |bytes, wanted| find(load(bytes), wanted))
}

/// It packs the places where numbers end, and gives each number a 32-bit lane. The lane fetches the
/// four bytes before that place, then the four before those, and then four more.
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
fn long_steps(scan: &mut Scan<'_>, values: &mut RoomyList<u32>) -> Stop {
    const LANES: usize = 16;
    let mut runs = DigitRuns::default();
    let mut earlier = _mm512_set1_epi8(NOT_A_DIGIT);
    let step = |window: &Window, _, to: &mut [u32; MOST_IN_STEP]| {
        let bytes = load(&window[BEHIND..]);
        let (here, digits) = digit_values(bytes);
        let masks = runs.long_masks(window, digits, find(bytes, b' '));
        let ends = _mm512_mask_compress_epi8(bytes, masks.ends, load(&PLACES));
        let numbers_from = |first: usize| {
            let lanes = _mm512_add_epi8(load(&FOUR_OF_EACH), _mm512_set1_epi8(first as i8));
            numbers_ending_at(_mm512_permutexvar_epi8(lanes, ends), earlier, here)
        };
        store(numbers_from(0), to);
        if masks.ends.count_ones() as usize > LANES {
            store(numbers_from(LANES), &mut to[LANES..]);
        }
        earlier = here;
        masks
    };
    scan.run(values, step, |bytes, wanted| find(load(bytes), wanted))
}

/// Every byte of a lane of `ends` holds the place in `here` at which that lane's number ends.
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
#[inline]
fn numbers_ending_at(ends: __m512i, earlier: __m512i, here: __m512i) -> __m512i {
    // Of the two vectors together, `here` starts at 64, so 63 is one byte back.
    let mut places = _mm512_add_epi8(ends, _mm512_set1_epi32(i32::from_le_bytes([63, 62, 61, 60])));
    let mut has_more_digits: __mmask16 = !0;
    let mut groups = [_mm512_setzero_si512(); 3];
    for group in &mut groups {
        let last_first = _mm512_permutex2var_epi8(earlier, places, here);
        // Subtracting 1 sets all bits below the first separator's sign bit, and no digit's above it.
        let separators = _mm512_and_si512(last_first, _mm512_set1_epi8(NOT_A_DIGIT));
        let wanted = _mm512_sub_epi32(separators, _mm512_set1_epi32(1));
        let digits = _mm512_and_si512(_mm512_andnot_si512(separators, wanted), last_first);
        let pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(10 << 8 | 1));
        *group = _mm512_maskz_madd_epi16(has_more_digits, pairs, _mm512_set1_epi32(100 << 16 | 1));
        has_more_digits = _mm512_mask_testn_epi32_mask(has_more_digits, separators, separators);
        places = _mm512_sub_epi8(places, _mm512_set1_epi8(4));
    }
    let [ones, ten_thousands, hundred_millions] = groups;
    let ten_thousand = _mm512_set1_epi32(10_000);
    let high = _mm512_add_epi32(ten_thousands, _mm512_madd_epi16(hundred_millions, ten_thousand));
    _mm512_add_epi32(ones, _mm512_mullo_epi32(high, ten_thousand))
}

/// Each digit's value, with [`NOT_A_DIGIT`] for other bytes, and the mask of the digits.
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn digit_values(bytes: __m512i) -> (__m512i, u64) {
    let values = _mm512_sub_epi8(bytes, _mm512_set1_epi8(b'0' as i8));
    let digits = _mm512_cmple_epu8_mask(values, _mm512_set1_epi8(9));
    (_mm512_mask_blend_epi8(digits, _mm512_set1_epi8(NOT_A_DIGIT), values), digits)
}

#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn find(bytes: __m512i, wanted: u8) -> u64 {
    _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(wanted as i8))
}
