//! The scan for any CPU: eight bytes at a time in a 64-bit integer, and a number at a time.

use super::line_finder::{Scan, Stop};
use super::steps::{BEHIND, DigitRuns, MOST_IN_STEP, STEP, Window, array_at};
use crate::text::values::RoomyList;

/// A 1 in each byte. Times a byte, it gives that byte eight times.
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const HIGH_BITS: u64 = 0x80 * EACH_BYTE;

pub fn scan_short(scan: &mut Scan<'_>, values: &mut RoomyList<u16>) -> Stop {
    let mut runs = DigitRuns::default();
    let step = |window: &Window, _, to: &mut [u16; MOST_IN_STEP]| {
        let bytes = array_at(window, BEHIND);
        let masks = runs.short_masks(find_digits(bytes), find(bytes, b' '));
        for_each_end(masks.ends, to, |end| last_digits(window, end).0 as u16);
        masks
    };
    scan.run(values, step, find)
}

pub fn scan_long(scan: &mut Scan<'_>, values: &mut RoomyList<u32>) -> Stop {
    let mut runs = DigitRuns::default();
    let step = |window: &Window, _, to: &mut [u32; MOST_IN_STEP]| {
        let bytes = array_at(window, BEHIND);
        let masks = runs.long_masks(window, find_digits(bytes), find(bytes, b' '));
        for_each_end(masks.ends, to, |end| match last_digits(window, end) {
            (low, true) => {
                last_digits(window, end - 8).0.wrapping_mul(100_000_000).wrapping_add(low)
            }
            (low, false) => low,
        });
        masks
    };
    scan.run(values, step, find)
}

#[inline(always)]
fn for_each_end<T>(mut ends: u64, to: &mut [T; MOST_IN_STEP], value: impl Fn(usize) -> T) {
    for place in &mut to[..ends.count_ones() as usize] {
        *place = value(BEHIND + ends.trailing_zeros() as usize % STEP);
        ends &= ends - 1;
    }
}

/// The value of the digits, at most eight, that come before `end`, and whether there were eight.
///
/// ```text
///  bytes, last first   7  0  3  _  5  1  _  9
///  up to the space     7  0  3  0  0  0  0  0
///  pairs               07    3     0     0
///  fours               307         0
/// ```
#[inline(always)]
fn last_digits(window: &Window, end: usize) -> (u32, bool) {
    let last_first = u64::from_be_bytes(*array_at(window, end - 8));
    let not_digits = not_digits(last_first);
    let low_bits = not_digits >> 7;
    let before_separator = low_bits.wrapping_sub(1) & !low_bits;
    let digits = last_first & before_separator & (0x0f * EACH_BYTE);
    let pairs = (digits + (digits >> 8) * 10) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs + (pairs >> 16) * 100) & 0x0000_ffff_0000_ffff;
    (fours as u32 + (fours >> 32) as u32 * 10_000, not_digits == 0)
}

/// Sets the high bit of each byte that is not a digit. Without their high bits, no sum carries into
/// the next byte, and 0x76 takes 10 to 0x80.
#[inline(always)]
fn not_digits(bytes: u64) -> u64 {
    let values = bytes ^ (u64::from(b'0') * EACH_BYTE);
    (((values & !HIGH_BITS) + 0x76 * EACH_BYTE) | values) & HIGH_BITS
}

#[inline(always)]
fn find_digits(bytes: &[u8; STEP]) -> u64 {
    !gather_high_bits(bytes, not_digits)
}

#[inline(always)]
fn find(bytes: &[u8; STEP], wanted: u8) -> u64 {
    !gather_high_bits(bytes, |eight| {
        let differences = eight ^ (u64::from(wanted) * EACH_BYTE);
        (((differences & !HIGH_BITS) + !HIGH_BITS) | differences) & HIGH_BITS
    })
}

/// One bit for each byte, from the high bits that `mark` sets.
#[inline(always)]
fn gather_high_bits(bytes: &[u8; STEP], mark: impl Fn(u64) -> u64) -> u64 {
    /// Moves bit 7 of byte `i` to bit 56 + `i`, and no two products overlap.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let mut mask = 0;
    for (index, &eight) in bytes.as_chunks().0.iter().enumerate() {
        mask |= (mark(u64::from_le_bytes(eight)).wrapping_mul(GATHER) >> 56) << (8 * index);
    }
    mask
}
