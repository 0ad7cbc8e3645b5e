//! The scan in NEON, whose registers hold 16 bytes.

use std::arch::aarch64::*;

use super::line_finder::{Scan, Stop};
use super::steps::{BEHIND, DigitRuns, MOST_IN_STEP, STEP, Window, array_at};
use crate::simd::{KEPT_PAIRS, Neon, load, recast, store};
use crate::text::values::RoomyList;

pub fn scan_short(_: Neon, scan: &mut Scan<'_>, values: &mut RoomyList<u16>) -> Stop {
    // SAFETY: the first argument proves that the CPU has NEON.
    unsafe { short_steps(scan, values) }
}

pub fn scan_long(_: Neon, scan: &mut Scan<'_>, values: &mut RoomyList<u32>) -> Stop {
    // SAFETY: the first argument proves that the CPU has NEON.
    unsafe { long_steps(scan, values) }
}

/// No two numbers end in neighbouring bytes, so each pair of bytes gives one value. A shuffle from
/// a table then drops the pairs in which no number ends.
#[target_feature(enable = "neon")]
fn short_steps(scan: &mut Scan<'_>, values: &mut RoomyList<u16>) -> Stop {
    let mut runs = DigitRuns::default();
    let step = |window: &Window, _, to: &mut [u16; MOST_IN_STEP]| {
        let front = Pairs::read(window, BEHIND);
        let back = Pairs::read(window, BEHIND + STEP / 2);
        let keep = bits([front.has_end, back.has_end, front.has_end, back.has_end]);
        let counts = vget_lane_u64::<0>(vreinterpret_u64_u8(vcnt_u8(vcreate_u8(keep))));
        let mut len = 0;
        for (index, &eight) in [front.values, back.values].as_flattened().iter().enumerate() {
            let shuffle = load(&KEPT_PAIRS[usize::from(keep.to_le_bytes()[index])]);
            store(vqtbl1q_u8(recast(eight), shuffle), &mut to[len..]);
            len += usize::from(counts.to_le_bytes()[index]);
        }
        let bytes = array_at(window, BEHIND);
        runs.short_masks(find_digits(bytes), find(bytes, b' '))
    };
    scan.run(values, step, |bytes, wanted| find(bytes, wanted))
}

/// What sixteen pairs of bytes hold.
struct Pairs {
    /// All ones for a pair that holds the byte after a number.
    has_end: uint8x16_t,
    /// The value of that number's last four digits.
    values: [uint16x8_t; 2],
}

impl Pairs {
    /// If a pair starts with a digit, a number can end only after that digit. If not, it can end
    /// only before the pair:
    ///
    /// ```text
    ///  pairs     _ 4    1 _    3 0    7 5    _ 9
    ///  ones             1      3      7      5
    ///  after            _      0      5      _       where this is no digit, a number ends
    ///  values           41                   3075
    /// ```
    #[target_feature(enable = "neon")]
    #[inline]
    fn read(window: &Window, start: usize) -> Self {
        let [back_4, back_3] = evens_and_odds(&window[start - 4..]);
        let [back_2, back_1] = evens_and_odds(&window[start - 2..]);
        let [first, second] = evens_and_odds(&window[start..]);
        let starts_with_digit = is_digit(digit_values(first));
        let pick = |later, earlier| digit_values(vbslq_u8(starts_with_digit, later, earlier));
        let after = pick(second, first);
        let ones = pick(first, back_1);
        let tens = pick(back_1, back_2);
        let hundreds = pick(back_2, back_3);
        let thousands = pick(back_3, back_4);

        let has_tens = is_digit(tens);
        let has_hundreds = vandq_u8(has_tens, is_digit(hundreds));
        let has_thousands = vandq_u8(has_hundreds, is_digit(thousands));
        let ten = vdupq_n_u8(10);
        let low = vmlaq_u8(ones, vandq_u8(has_tens, tens), ten);
        let high = vandq_u8(has_hundreds, hundreds);
        let high = vmlaq_u8(high, vandq_u8(has_thousands, thousands), ten);
        let values = [
            vmlal_u8(vmovl_u8(vget_low_u8(low)), vget_low_u8(high), vdup_n_u8(100)),
            vmlal_high_u8(vmovl_high_u8(low), high, vdupq_n_u8(100)),
        ];
        Self { has_end: vbicq_u8(is_digit(ones), is_digit(after)), values }
    }
}

/// The first bytes of sixteen pairs, and the second bytes.
#[target_feature(enable = "neon")]
#[inline]
fn evens_and_odds(bytes: &[u8]) -> [uint8x16_t; 2] {
    let [front, back] = load(bytes);
    [vuzp1q_u8(front, back), vuzp2q_u8(front, back)]
}

/// It converts four numbers at a time, from the 16 bytes before each one's end.
#[target_feature(enable = "neon")]
fn long_steps(scan: &mut Scan<'_>, values: &mut RoomyList<u32>) -> Stop {
    let mut runs = DigitRuns::default();
    let step = |window: &Window, _, to: &mut [u32; MOST_IN_STEP]| {
        let bytes = array_at(window, BEHIND);
        let masks = runs.long_masks(window, find_digits(bytes), find(bytes, b' '));
        let mut ends = masks.ends;
        for four in to.chunks_exact_mut(4) {
            if ends == 0 {
                break;
            }
            // With no end left, this takes the window's last bytes, for a value that is not counted.
            let mut next = || {
                let end = BEHIND + ends.trailing_zeros() as usize;
                ends &= ends.wrapping_sub(1);
                load(&window[end - 16..end])
            };
            store(numbers_at_the_end_of([next(), next(), next(), next()]), four);
        }
        masks
    };
    scan.run(values, step, |bytes, wanted| find(bytes, wanted))
}

/// A transpose gives each number a 32-bit lane in three vectors: its last four bytes, the four
/// before those, and four more.
#[target_feature(enable = "neon")]
#[inline]
fn numbers_at_the_end_of([a, b, c, d]: [uint32x4_t; 4]) -> uint32x4_t {
    let late: [uint64x2_t; 2] = recast([vzip2q_u32(a, b), vzip2q_u32(c, d)]);
    let early: [uint64x2_t; 2] = recast([vzip1q_u32(a, b), vzip1q_u32(c, d)]);
    let (ones, has_fifth) = last_digits(recast(vzip2q_u64(late[0], late[1])));
    let (ten_thousands, has_ninth) = last_digits(recast(vzip1q_u64(late[0], late[1])));
    let (hundred_millions, _) = last_digits(recast(vzip2q_u64(early[0], early[1])));
    let high = vmlaq_n_u32(ten_thousands, vandq_u32(has_ninth, hundred_millions), 10_000);
    vmlaq_n_u32(ones, vandq_u32(has_fifth, high), 10_000)
}

/// In each lane of four bytes, the value of the digits at its end, and whether all four are digits.
#[target_feature(enable = "neon")]
#[inline]
fn last_digits(bytes: uint8x16_t) -> (uint32x4_t, uint32x4_t) {
    let last_first = digit_values(vrev32q_u8(bytes));
    let separators: uint32x4_t = recast(vmvnq_u8(is_digit(last_first)));
    // Subtracting 1 sets all the bytes below the first separator, and no digit's above it.
    let wanted = vbicq_u32(vsubq_u32(separators, vdupq_n_u32(1)), separators);
    let digits: uint16x8_t = recast(vandq_u8(recast(wanted), last_first));
    // A lane's high half counts 2⁸ or 2¹⁶ times. Taking off the excess leaves 10 or 100 times.
    let pairs: uint32x4_t = recast(vmlsq_n_u16(digits, vshrq_n_u16::<8>(digits), (1 << 8) - 10));
    let values = vmlsq_n_u32(pairs, vshrq_n_u32::<16>(pairs), (1 << 16) - 100);
    (values, vceqzq_u32(separators))
}

/// Each digit's value. Every other byte gives more than 9.
#[target_feature(enable = "neon")]
#[inline]
fn digit_values(bytes: uint8x16_t) -> uint8x16_t {
    vsubq_u8(bytes, vdupq_n_u8(b'0'))
}

#[target_feature(enable = "neon")]
#[inline]
fn is_digit(values: uint8x16_t) -> uint8x16_t {
    vcleq_u8(values, vdupq_n_u8(9))
}

#[target_feature(enable = "neon")]
#[inline]
fn find_digits(bytes: &[u8; STEP]) -> u64 {
    let quarters: [uint8x16_t; 4] = load(bytes);
    bits(quarters.map(|quarter| is_digit(digit_values(quarter))))
}

#[target_feature(enable = "neon")]
#[inline]
fn find(bytes: &[u8; STEP], wanted: u8) -> u64 {
    let quarters: [uint8x16_t; 4] = load(bytes);
    bits(quarters.map(|quarter| vceqq_u8(quarter, vdupq_n_u8(wanted))))
}

/// A bit for each byte that is all ones. Each byte keeps its own bit, and three rounds of adding
/// neighbours join each eight.
#[target_feature(enable = "neon")]
#[inline]
fn bits(marks: [uint8x16_t; 4]) -> u64 {
    let own_bits = load(&[[1_u8, 2, 4, 8, 16, 32, 64, 128]; 2]);
    let [a, b, c, d] = marks.map(|marks| vandq_u8(marks, own_bits));
    let fours = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
    vgetq_lane_u64::<0>(recast(vpaddq_u8(fours, fours)))
}
