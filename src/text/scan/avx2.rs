//! The scan in AVX2, which takes a step as two halves of 32 bytes.

use std::arch::x86_64::*;

use super::line_finder::{Scan, Stop};
use super::steps::{
    BEHIND, DigitRuns, MOST_IN_STEP, Masks, NINE_TO_TOP, Round, STEP, Window, array_at,
};
use crate::simd::{Avx2, KEPT_PAIRS, kept_lanes, load, store};
use crate::text::values::RoomyList;

const HALF: usize = STEP / 2;

/// For each byte, the positions of its first four set bits.
static FIRST_FOUR: [[u32; 4]; 256] = kept_lanes();

pub fn scan_short(_: Avx2, scan: &mut Scan<'_>, values: &mut RoomyList<u16>) -> Stop {
    // SAFETY: the first argument proves that the CPU has these features.
    unsafe { short_steps(scan, values) }
}

pub fn scan_long(_: Avx2, scan: &mut Scan<'_>, values: &mut RoomyList<u32>) -> Stop {
    // SAFETY: the first argument proves that the CPU has these features.
    unsafe { long_steps(scan, values) }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn short_steps(scan: &mut Scan<'_>, values: &mut RoomyList<u16>) -> Stop {
    scan.run_in_rounds(values, |round| short_round(round), |bytes, wanted| find(bytes, wanted))
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
#[inline]
fn short_round(round: &mut Round<'_, u16>) {
    // A byte loses its sign bit once five digits in a row have ended there.
    let mut all_short = _mm256_set1_epi8(-1);
    round.for_each_step(|window, _, to| {
        let (front_ends, front_others) = short_half(array_at(window, 0), to, &mut all_short);
        let rest = &mut to[(front_ends.count_ones() as usize).min(HALF / 2)..];
        let (back_ends, back_others) = short_half(array_at(window, HALF), rest, &mut all_short);
        Masks {
            ends: u64::from(front_ends) | u64::from(back_ends) << HALF,
            others: u64::from(front_others) | u64::from(back_others) << HALF,
            too_long: 0,
        }
    });
    if sign_bits(all_short) != u32::MAX {
        round.find_fifth_digit(|bytes| !both_halves(bytes, |half| digit_values(half)));
    }
}

/// The method of `avx512.rs`, with a shuffle from a table to pack the pairs. It returns halves of
/// [`Masks::ends`] and [`Masks::others`].
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
#[inline]
fn short_half(window: &[u8; BEHIND + HALF], to: &mut [u16], all_short: &mut __m256i) -> (u32, u32) {
    let times_ten = _mm_setr_epi8(0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0);
    let times_ten = _mm256_broadcastsi128_si256(times_ten);
    let zero = _mm256_setzero_si256();
    let bytes = load(&window[BEHIND..]);
    let here = digit_values(bytes);
    // Bytes shift only within 16, so each 16 are given the 16 before them.
    let before = digit_values(load(window));
    let ones = _mm256_alignr_epi8::<15>(here, before);
    let tens = _mm256_alignr_epi8::<14>(here, before);
    let hundreds = _mm256_alignr_epi8::<13>(here, before);
    let thousands = _mm256_alignr_epi8::<12>(here, before);

    let under_100 = _mm256_or_si256(tens, hundreds);
    let ends = _mm256_cmpgt_epi8(zero, _mm256_andnot_si256(ones, here));
    let low = _mm256_add_epi8(ones, _mm256_shuffle_epi8(times_ten, tens));
    let low = _mm256_and_si256(ends, low);
    let high = _mm256_add_epi8(hundreds, _mm256_shuffle_epi8(times_ten, thousands));
    let high =
        _mm256_andnot_si256(_mm256_cmpgt_epi8(zero, under_100), _mm256_and_si256(ends, high));
    let pairs = _mm256_add_epi16(
        _mm256_maddubs_epi16(low, _mm256_set1_epi8(1)),
        _mm256_maddubs_epi16(high, _mm256_set1_epi8(100)),
    );

    let empty_pairs = _mm256_cmpeq_epi16(ends, zero);
    let keep = !sign_bits(_mm256_packs_epi16(empty_pairs, empty_pairs));
    let keep_front = keep as u8;
    let keep_back = (keep >> 16) as u8;
    let shuffle = _mm256_set_m128i(
        load(&KEPT_PAIRS[usize::from(keep_back)]),
        load(&KEPT_PAIRS[usize::from(keep_front)]),
    );
    let packed = _mm256_shuffle_epi8(pairs, shuffle);
    store(_mm256_castsi256_si128(packed), to);
    store(_mm256_extracti128_si256::<1>(packed), &mut to[keep_front.count_ones() as usize..]);

    let last_two = _mm256_or_si256(here, ones);
    let last_five = _mm256_or_si256(last_two, _mm256_or_si256(under_100, thousands));
    let spaces = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(b' ' as i8));
    *all_short = _mm256_and_si256(*all_short, last_five);
    (sign_bits(ends), sign_bits(_mm256_andnot_si256(spaces, here)))
}

/// The steps store only where each number ends. A second pass turns those places into values, eight
/// at a time, so that no lane is idle however few numbers a step holds.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn long_steps(scan: &mut Scan<'_>, values: &mut RoomyList<u32>) -> Stop {
    let mut runs = DigitRuns::default();
    let step = |window: &Window, at: usize, to: &mut [u32; MOST_IN_STEP]| {
        let bytes = array_at(window, BEHIND);
        let digits = !both_halves(bytes, |half| digit_values(half));
        let masks = runs.long_masks(window, digits, find(bytes, b' '));
        store_places(masks.ends, at as u32, to);
        masks
    };
    let first = values.len;
    let stop = scan.run(values, step, |bytes, wanted| find(bytes, wanted));

    let last = values.len;
    let places = &mut values.with_room(8)[first..last + 8];
    // The last eight may reach past the list, and must still be places in the text.
    places[last - first..].fill(BEHIND as u32);
    for eight in places.as_chunks_mut().0 {
        store(numbers_ending_at(eight, scan.text), eight);
    }
    stop
}

/// Stores the places of the set bits, by table, eight bits at a time. No two are neighbours, so
/// eight bits hold four at most.
#[target_feature(enable = "avx2,popcnt")]
#[inline]
fn store_places(bits: u64, start: u32, to: &mut [u32; MOST_IN_STEP]) {
    let mut start = _mm_set1_epi32(start as i32);
    let mut count = 0;
    for eight in bits.to_le_bytes() {
        let places = _mm_add_epi32(start, load(&FIRST_FOUR[usize::from(eight)]));
        store(places, &mut to[count.min(MOST_IN_STEP - 4)..]);
        count += eight.count_ones() as usize;
        start = _mm_add_epi32(start, _mm_set1_epi32(8));
    }
}

/// Loads the 16 bytes before each end, and transposes them so that each number has a 32-bit lane in
/// three vectors: its last four bytes, the four before those, and four more.
#[target_feature(enable = "avx2")]
#[inline]
fn numbers_ending_at(ends: &[u32; 8], text: &[u8]) -> __m256i {
    let before = |lane: usize| load(&text[ends[lane] as usize - BEHIND..ends[lane] as usize]);
    let pair = |lane: usize| _mm256_set_m128i(before(lane + 4), before(lane));
    let [a, b, c, d] = [pair(0), pair(1), pair(2), pair(3)];
    let late = [_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d)];
    let early = [_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d)];

    let (ones, has_fifth) = last_digits(_mm256_unpackhi_epi64(late[0], late[1]));
    let (ten_thousands, has_ninth) = last_digits(_mm256_unpacklo_epi64(late[0], late[1]));
    let (hundred_millions, _) = last_digits(_mm256_unpackhi_epi64(early[0], early[1]));
    let ten_thousand = _mm256_set1_epi32(10_000);
    let top = _mm256_madd_epi16(_mm256_and_si256(has_ninth, hundred_millions), ten_thousand);
    let high = _mm256_and_si256(has_fifth, _mm256_add_epi32(ten_thousands, top));
    _mm256_add_epi32(ones, _mm256_mullo_epi32(high, ten_thousand))
}

/// In each lane of four bytes, the value of the digits at its end, and whether all four are digits.
#[target_feature(enable = "avx2")]
#[inline]
fn last_digits(bytes: __m256i) -> (__m256i, __m256i) {
    let reversed = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
    let last_first =
        digit_values(_mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(reversed)));
    let separators = _mm256_cmpgt_epi8(_mm256_setzero_si256(), last_first);
    // Subtracting 1 sets all the bytes below the first separator, and no digit's above it.
    let wanted = _mm256_sub_epi32(separators, _mm256_set1_epi32(1));
    let digits = _mm256_and_si256(_mm256_andnot_si256(separators, wanted), last_first);
    let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
    let values = _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
    (values, _mm256_cmpeq_epi32(separators, _mm256_setzero_si256()))
}

/// Each digit's value. Every other byte gets its sign bit, which makes a table look-up give 0.
#[target_feature(enable = "avx2")]
#[inline]
fn digit_values(bytes: __m256i) -> __m256i {
    let nine_on_top = _mm256_add_epi8(bytes, _mm256_set1_epi8(NINE_TO_TOP));
    _mm256_subs_epi8(nine_on_top, _mm256_set1_epi8(i8::MAX - 9))
}

#[target_feature(enable = "avx2")]
#[inline]
fn find(bytes: &[u8; STEP], wanted: u8) -> u64 {
    both_halves(bytes, |half| _mm256_cmpeq_epi8(half, _mm256_set1_epi8(wanted as i8)))
}

/// A bit for each byte whose sign bit `mark` sets.
#[target_feature(enable = "avx2")]
#[inline]
fn both_halves(bytes: &[u8; STEP], mark: impl Fn(__m256i) -> __m256i) -> u64 {
    let front = sign_bits(mark(load(bytes)));
    let back = sign_bits(mark(load(&bytes[HALF..])));
    u64::from(front) | u64::from(back) << HALF
}

#[target_feature(enable = "avx2")]
#[inline]
fn sign_bits(bytes: __m256i) -> u32 {
    _mm256_movemask_epi8(bytes) as u32
}
