//! The scan in AVX-512, in which one instruction packs the bytes that a mask picks.

use std::arch::x86_64::*;

use super::line_finder::{Scan, Stop};
use super::steps::{BEHIND, Masks, NINE_TO_TOP, Round, STEP};
use crate::puzzle::SUPPORTED_MAX_VALUE;
use crate::simd::{Avx512, load, store};
use crate::text::values::RoomyList;

/// A vector that counts from 0, with each number so many times.
const fn counting(copies: usize) -> [u8; STEP] {
    let mut bytes = [0; STEP];
    let mut index = 0;
    while index < STEP {
        bytes[index] = (index / copies) as u8;
        index += 1;
    }
    bytes
}

const PLACES: [u8; STEP] = counting(1);
const FOUR_OF_EACH: [u8; STEP] = counting(4);

pub fn scan_short(_: Avx512, scan: &mut Scan<'_>, values: &mut RoomyList<u16>) -> Stop {
    // SAFETY: the first argument proves that the CPU has these features.
    unsafe { short_steps(scan, values) }
}

pub fn scan_long(_: Avx512, scan: &mut Scan<'_>, values: &mut RoomyList<u32>) -> Stop {
    // SAFETY: the first argument proves that the CPU has these features.
    unsafe { long_steps(scan, values) }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
fn short_steps(scan: &mut Scan<'_>, values: &mut RoomyList<u16>) -> Stop {
    scan.run_in_rounds(
        values,
        |round| short_round(round),
        |bytes, wanted| find(load(bytes), wanted),
    )
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
fn long_steps(scan: &mut Scan<'_>, values: &mut RoomyList<u32>) -> Stop {
    scan.run_in_rounds(values, |round| long_round(round), |bytes, wanted| find(load(bytes), wanted))
}

/// At every byte it works out the value of the four before it, as if a number ended there. No two
/// numbers end in neighbouring bytes, so each pair of bytes becomes one 16-bit value, and those that
/// hold an end are packed together:
///
/// ```text
///  text         _  4  1  _  3  0  7  _
///  ones         .  .  4  1  .  3  0  7     the text, moved on by one
///  low, high    0  0  0 41  0  0  0 07     ones + 10 × tens, at the ends only
///               0  0  0  0  0  0  0  3     hundreds + 10 × thousands
///  pairs        0     41    0     307      low + 100 × high
/// ```
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
#[inline]
fn short_round(round: &mut Round<'_, u16>) {
    let times_ten = _mm_setr_epi8(0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0);
    let times_ten = _mm512_broadcast_i32x4(times_ten);
    let mut earlier = digit_values(load(round.earlier()));
    // A byte loses its sign bit once five digits in a row have ended there.
    let mut all_short = _mm512_set1_epi8(-1);
    round.for_each_step(|window, _, to| {
        let bytes = load(&window[BEHIND..]);
        let here = digit_values(bytes);
        // Bytes shift only within 16, so each 16 are given the 16 before them.
        let before = _mm512_alignr_epi64::<6>(here, earlier);
        earlier = here;
        let ones = _mm512_alignr_epi8::<15>(here, before);
        let tens = _mm512_alignr_epi8::<14>(here, before);
        let hundreds = _mm512_alignr_epi8::<13>(here, before);
        let thousands = _mm512_alignr_epi8::<12>(here, before);

        let under_100 = _mm512_or_si512(tens, hundreds);
        let end_signs = _mm512_andnot_si512(ones, here);
        let ends = _mm512_movepi8_mask(end_signs);
        let long_ends = _mm512_movepi8_mask(_mm512_andnot_si512(under_100, end_signs));
        let low = _mm512_maskz_add_epi8(ends, ones, _mm512_shuffle_epi8(times_ten, tens));
        let high =
            _mm512_maskz_add_epi8(long_ends, hundreds, _mm512_shuffle_epi8(times_ten, thousands));
        let pairs = _mm512_add_epi16(
            _mm512_maddubs_epi16(low, _mm512_set1_epi8(1)),
            _mm512_maddubs_epi16(high, _mm512_set1_epi8(100)),
        );
        let keep = _mm512_test_epi16_mask(end_signs, _mm512_set1_epi8(i8::MIN));
        store(_mm512_mask_compress_epi16(pairs, keep, pairs), to);

        let last_two = _mm512_or_si512(here, ones);
        let last_five = _mm512_or_si512(last_two, _mm512_or_si512(under_100, thousands));
        all_short = _mm512_and_si512(all_short, last_five);
        Masks { ends, others: _mm512_movepi8_mask(here) & !find(bytes, b' '), too_long: 0 }
    });
    if _mm512_movepi8_mask(all_short) != u64::MAX {
        round.find_fifth_digit(|bytes| !_mm512_movepi8_mask(digit_values(load(bytes))));
    }
}

/// It packs the places where numbers end, and gives each number a 32-bit lane. The lane fetches the
/// four bytes before that place, then the four before those, and then four more.
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
#[inline]
fn long_round(round: &mut Round<'_, u32>) {
    const LANES: usize = 16;
    let mut earlier = digit_values(load(round.earlier()));
    round.for_each_step(|window, _, to| {
        let bytes = load(&window[BEHIND..]);
        let here = digit_values(bytes);
        let front = std::mem::replace(&mut earlier, here);
        let ones = _mm512_alignr_epi8::<15>(here, _mm512_alignr_epi64::<6>(here, front));
        let ends = _mm512_movepi8_mask(_mm512_andnot_si512(ones, here));
        let places = _mm512_maskz_compress_epi8(ends, load(&PLACES));
        let mut too_large = 0;
        let mut store_from = |first: usize| {
            let lanes = _mm512_add_epi8(load(&FOUR_OF_EACH), _mm512_set1_epi8(first as i8));
            let (numbers, above_limit) =
                numbers_ending_at(_mm512_permutexvar_epi8(lanes, places), front, here);
            too_large |= u64::from(above_limit) << first;
            store(numbers, &mut to[first..]);
        };
        store_from(0);
        if ends.count_ones() as usize > LANES {
            store_from(LANES);
        }
        // This moves the bit of each number's lane to the byte after that number.
        let too_long = _pdep_u64(too_large, ends);
        Masks { ends, others: _mm512_movepi8_mask(here) & !find(bytes, b' '), too_long }
    });
}

/// Every byte of a lane of `ends` holds the place in the step at which that lane's number ends. It
/// returns the numbers, and the lanes where they are above the supported limit.
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
#[inline]
fn numbers_ending_at(ends: __m512i, front: __m512i, back: __m512i) -> (__m512i, __mmask16) {
    // `front` and `back` hold the step before and this one, so 63 is one byte back.
    let mut places = _mm512_add_epi8(ends, _mm512_set1_epi32(i32::from_le_bytes([63, 62, 61, 60])));
    let mut has_more_digits: __mmask16 = !0;
    // Gives the value of the next four bytes back, and whether any lane has digits before those.
    let mut next_group = || {
        let last_first = _mm512_permutex2var_epi8(front, places, back);
        // Subtracting 1 sets all bits below the first separator's sign bit, and no digit's above it.
        let separators = _mm512_and_si512(last_first, _mm512_set1_epi8(i8::MIN));
        let wanted = _mm512_sub_epi32(separators, _mm512_set1_epi32(1));
        let digits = _mm512_and_si512(wanted, _mm512_max_epi8(last_first, _mm512_setzero_si512()));
        let pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(10 << 8 | 1));
        let group =
            _mm512_maskz_madd_epi16(has_more_digits, pairs, _mm512_set1_epi32(100 << 16 | 1));
        has_more_digits = _mm512_mask_testn_epi32_mask(has_more_digits, separators, separators);
        places = _mm512_sub_epi8(places, _mm512_set1_epi8(4));
        (group, has_more_digits)
    };
    let (ones, _) = next_group();
    let (ten_thousands, have_eight) = next_group();
    let low = _mm512_add_epi32(ones, _mm512_madd_epi16(ten_thousands, _mm512_set1_epi32(10_000)));
    if have_eight == 0 {
        return (low, 0);
    }
    let (hundred_millions, have_twelve) = next_group();
    let past_limit = _mm512_set1_epi32(11);
    let hundred_millions =
        _mm512_mask_min_epu32(past_limit, !have_twelve, hundred_millions, past_limit);
    let numbers =
        _mm512_add_epi32(low, _mm512_mullo_epi32(hundred_millions, _mm512_set1_epi32(100_000_000)));
    (numbers, _mm512_cmpgt_epu32_mask(numbers, _mm512_set1_epi32(SUPPORTED_MAX_VALUE as i32)))
}

/// Each digit's value. Every other byte gets its sign bit, which makes a table look-up give 0.
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn digit_values(bytes: __m512i) -> __m512i {
    let nine_on_top = _mm512_add_epi8(bytes, _mm512_set1_epi8(NINE_TO_TOP));
    _mm512_subs_epi8(nine_on_top, _mm512_set1_epi8(i8::MAX - 9))
}

#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn find(bytes: __m512i, wanted: u8) -> u64 {
    _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(wanted as i8))
}
