//! A line of numbers as text, with no loop over digits.
//!
//! A table holds the text of every number below 10,000, with the space after it. All eight bytes
//! of an entry are stored, and the next number overwrites those that were not needed:
//!
//! ```text
//!   42      4 2 ␣ · · · · 3               the last byte is the length
//!   1000          1 0 0 0 ␣ · · 5
//!   7                       7 ␣ · · · · · 2
//!   text    4 2 ␣ 1 0 0 0 ␣ 7 ␣
//! ```
//!
//! A larger number is put together from groups of four digits.

use std::mem::MaybeUninit;

/// The numbers that have an entry, and the base in which larger ones are split.
const GROUP: u32 = 10_000;
/// The ten digits of the largest `u32`, and a space.
const LONGEST_NUMBER: usize = 11;
/// The bytes in one store.
const STORE: usize = size_of::<u64>();
/// Where an entry of [`SHORT`] keeps its length.
const LAST_BYTE_SHIFT: u32 = 56;

/// Each number's four digits with leading zeros, the first in the lowest byte.
static PADDED: [u32; GROUP as usize] = {
    let mut table = [0; GROUP as usize];
    let mut number = 0;
    while number < GROUP {
        let digits = [number / 1_000, number / 100 % 10, number / 10 % 10, number % 10];
        let values = digits[0] | digits[1] << 8 | digits[2] << 16 | digits[3] << 24;
        table[number as usize] = values + u32::from_le_bytes(*b"0000");
        number += 1;
    }
    table
};

/// Each number's digits and a space from the lowest byte on, and their count in the highest.
static SHORT: [u64; GROUP as usize] = {
    let mut table = [0; GROUP as usize];
    let mut number = 0;
    while number < table.len() {
        let digits = if number == 0 { 1 } else { number.ilog10() as u64 + 1 };
        let padded = PADDED[number] as u64 | (b' ' as u64) << 32;
        table[number] = padded >> (8 * (4 - digits)) | (digits + 1) << LAST_BYTE_SHIFT;
        number += 1;
    }
    table
};

/// Appends `numbers`, of which there is at least one, with spaces between them and LF after.
#[inline]
pub fn push_line<T: Copy + Into<u32>>(text: &mut Vec<u8>, numbers: &[T]) {
    assert!(!numbers.is_empty());
    text.reserve(LONGEST_NUMBER * numbers.len() + STORE);
    let mut line = Line { room: text.spare_capacity_mut(), len: 0 };
    // Choosing once for the line keeps a mix of short and long numbers from mispredicting.
    if numbers.iter().fold(true, |all_short, &number| all_short & (number.into() < GROUP)) {
        for &number in numbers {
            // SAFETY: room was reserved for the longest form of each number, and a store more.
            unsafe { line.push_short(number.into()) };
        }
    } else {
        for &number in numbers {
            // SAFETY: as above.
            unsafe { line.push_long(number.into()) };
        }
    }
    let len = line.len;
    line.room[len - 1].write(b'\n');
    // SAFETY: a line never counts a byte that it has not stored.
    unsafe { text.set_len(text.len() + len) };
}

/// The unused end of a text, and how many of its bytes have been filled.
struct Line<'a> {
    room: &'a mut [MaybeUninit<u8>],
    len: usize,
}

impl Line<'_> {
    /// Appends a number below [`GROUP`] and a space.
    ///
    /// # Safety
    ///
    /// There is room for [`STORE`] more bytes.
    #[inline(always)]
    unsafe fn push_short(&mut self, number: u32) {
        let entry = SHORT[number as usize];
        // SAFETY: the caller has made room.
        unsafe { self.push(entry, (entry >> LAST_BYTE_SHIFT) as usize) };
    }

    /// Appends any number and a space.
    ///
    /// # Safety
    ///
    /// There is room for [`LONGEST_NUMBER`] and [`STORE`] more bytes.
    #[inline(always)]
    unsafe fn push_long(&mut self, number: u32) {
        let top = number / (GROUP * GROUP);
        let rest = number % (GROUP * GROUP);
        let first_four = PADDED[(rest / GROUP) as usize];
        let last_four = PADDED[(rest % GROUP) as usize];
        let digits = u64::from(first_four) | u64::from(last_four) << 32;

        let leading_zeros = if top == 0 {
            // The XOR clears each '0'. The last digit is never dropped, so that 0 keeps one.
            let values = digits ^ u64::from_le_bytes(*b"00000000") | 1 << LAST_BYTE_SHIFT;
            values.trailing_zeros() as usize / 8
        } else {
            let entry = SHORT[top as usize];
            // SAFETY: the caller has made room. Without its space, `top` takes at most 2 bytes.
            unsafe { self.push(entry, (entry >> LAST_BYTE_SHIFT) as usize - 1) };
            0
        };
        // SAFETY: at most 2 bytes of the room are used so far.
        unsafe { self.push(digits >> (8 * leading_zeros), STORE - leading_zeros) };
        // SAFETY: at most 10 are, which leaves a whole store.
        unsafe { self.push(b' '.into(), 1) };
    }

    /// Stores all of `bytes`, the lowest first, and keeps `count` of them.
    ///
    /// # Safety
    ///
    /// There is room for [`STORE`] more bytes, and `count` is at most that.
    #[inline(always)]
    unsafe fn push(&mut self, bytes: u64, count: usize) {
        // SAFETY: the caller has made room.
        let place = unsafe { self.room.get_unchecked_mut(self.len..self.len + STORE) };
        place.copy_from_slice(&bytes.to_le_bytes().map(MaybeUninit::new));
        self.len += count;
    }
}
