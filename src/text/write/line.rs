//! Numbers as text by table, with no loop over digits.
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

/// The numbers that have an entry, and the base in which larger ones are split.
pub const GROUP: u32 = 10_000;
/// Four digits and a space.
pub const LONGEST_SHORT_NUMBER: usize = 5;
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
pub fn push_line(text: &mut Vec<u8>, numbers: &[u32]) {
    // Choosing once for the line keeps a mix of short and long numbers from mispredicting.
    let are_short = numbers.iter().fold(true, |so_far, &number| so_far & (number < GROUP));
    push_line_with(text, LONGEST_NUMBER * numbers.len(), |mut line| {
        if are_short {
            line.push_short(numbers);
        } else {
            numbers.iter().for_each(|&number| line.push_long(number));
        }
        line.len
    });
}

/// Appends a line of at most `longest` bytes. `fill` writes it, with a space after every number,
/// and returns its length.
#[inline(always)]
pub fn push_line_with(text: &mut Vec<u8>, longest: usize, fill: impl FnOnce(Line<'_>) -> usize) {
    let start = text.len();
    text.resize(start + longest + STORE, 0);
    let len = fill(Line { room: &mut text[start..], len: 0 });
    text.truncate(start + len - 1);
    text.push(b'\n');
}

/// Room at the end of a text, and how many of its bytes have been filled.
pub struct Line<'a> {
    pub room: &'a mut [u8],
    pub len: usize,
}

impl Line<'_> {
    /// Appends numbers below [`GROUP`], each with a space.
    #[inline(always)]
    pub fn push_short<T: Copy + Into<u32>>(&mut self, numbers: &[T]) {
        for &number in numbers {
            let entry = SHORT[number.into() as usize];
            self.push(entry, (entry >> LAST_BYTE_SHIFT) as usize);
        }
    }

    /// Appends any number and a space.
    #[inline(always)]
    fn push_long(&mut self, number: u32) {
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
            self.push(entry, (entry >> LAST_BYTE_SHIFT) as usize - 1);
            0
        };
        let kept = STORE - leading_zeros;
        let room = &mut self.room[self.len..self.len + STORE + 1];
        room[..STORE].copy_from_slice(&(digits >> (8 * leading_zeros)).to_le_bytes());
        room[kept] = b' ';
        self.len += kept + 1;
    }

    /// Stores all of `bytes`, the lowest first, and keeps `count` of them.
    #[inline(always)]
    fn push(&mut self, bytes: u64, count: usize) {
        self.room[self.len..self.len + STORE].copy_from_slice(&bytes.to_le_bytes());
        self.len += count;
    }
}
