//! What each CPU's routines are given, and what they give back.
//!
//! A step takes 64 bytes. It stores the numbers that end in them, and gives masks with a bit for
//! each byte. Steps come in rounds, with no call and no unpredictable branch among them, so that
//! all their vectors stay in registers.

use crate::puzzle::SUPPORTED_MAX_VALUE;
use crate::text::blocks::SLACK;

/// The bytes in a step, which is the bits in a mask.
pub const STEP: usize = 64;
/// The earlier bytes that a step may look at, which cover any number that ends in it.
pub const BEHIND: usize = 16;
/// A number and its separator take two bytes, so no step holds more.
pub const MOST_IN_STEP: usize = STEP / 2;
/// The most steps in a round, which is a bit for each in a mask.
pub const LONGEST_ROUND: usize = 64;
/// The last step may store a whole step's values past those of the others.
pub const ROOM_FOR_ROUND: usize = (LONGEST_ROUND + 1) * MOST_IN_STEP;
const _: () = assert!(LONGEST_ROUND * STEP <= SLACK);
/// Adding this makes `9` the largest signed byte, and wraps all above it round to below zero.
/// Subtracting 118 without wrapping then leaves the digits as 0 to 9, and all else negative.
#[cfg(target_arch = "x86_64")]
pub const NINE_TO_TOP: i8 = i8::MAX - b'9' as i8;

/// A step's bytes, after those that it may look back at.
pub type Window = [u8; BEHIND + STEP];

/// What a step found.
pub struct Masks {
    /// The byte after each number.
    pub ends: u64,
    /// Bytes that are neither digits nor spaces.
    pub others: u64,
    /// A byte of each number that is too long for this routine, or the byte after it.
    pub too_long: u64,
}

/// What each step of a round found.
pub struct Findings {
    pub ends: [u64; LONGEST_ROUND],
    pub others: [u64; LONGEST_ROUND],
    /// The values that the round had stored before it.
    pub values_before: [u16; LONGEST_ROUND],
}

/// Some steps in a row.
pub struct Round<'a, T> {
    /// A block with its margins.
    pub text: &'a [u8],
    pub start: usize,
    pub steps: usize,
    pub room: &'a mut [T; ROOM_FOR_ROUND],
    /// How many values it has stored in `room`.
    pub values: usize,
    pub found: &'a mut Findings,
    /// The first step with a number that is too long, and its [`Masks::too_long`].
    pub too_long: Option<(usize, u64)>,
}

impl<T> Round<'_, T> {
    /// The 64 bytes before the first step.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn earlier(&self) -> &[u8; STEP] {
        array_at(self.text, self.start - STEP)
    }

    /// `step` stores the numbers that end in a window, and is given its place in the text.
    #[inline(always)]
    pub fn for_each_step(
        &mut self,
        mut step: impl FnMut(&Window, usize, &mut [T; MOST_IN_STEP]) -> Masks,
    ) {
        // The compiler can see that these sizes fit, so the loop checks no bounds.
        let text: &[u8; BEHIND + LONGEST_ROUND * STEP] = array_at(self.text, self.start - BEHIND);
        let mut values = 0;
        for index in 0..self.steps.min(LONGEST_ROUND) {
            let to = array_at_mut(self.room, values % (LONGEST_ROUND * MOST_IN_STEP));
            let masks = step(array_at(text, index * STEP), self.start + index * STEP, to);
            self.found.ends[index] = masks.ends;
            self.found.others[index] = masks.others;
            self.found.values_before[index] = values as u16;
            values += masks.ends.count_ones() as usize;
            if masks.too_long != 0 {
                self.too_long.get_or_insert((index, masks.too_long));
            }
        }
        self.values = values;
    }

    /// Finds the first number with a fifth digit, for a routine that notices only that there is one.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn find_fifth_digit(&mut self, find_digits: impl Fn(&[u8; STEP]) -> u64) {
        let mut earlier = find_digits(self.earlier());
        for index in 0..self.steps {
            let digits = find_digits(array_at(self.text, self.start + index * STEP));
            let across_start = digits << 32 | earlier >> 32;
            let fifth_digits = last_of_run(digits, 5) | last_of_run(across_start, 5) >> 32;
            if fifth_digits != 0 {
                self.too_long = Some((index, fifth_digits));
                return;
            }
            earlier = digits;
        }
    }

    /// A bit for each step that holds more than spaces and numbers that were taken.
    #[inline(always)]
    pub fn marked_steps(&self) -> u64 {
        let mut marked = self.too_long.map_or(0, |(index, _)| 1 << index);
        for (index, &others) in self.found.others[..self.steps].iter().enumerate() {
            marked |= u64::from(others != 0) << index;
        }
        marked
    }

    #[inline(always)]
    pub fn masks(&self, index: usize) -> Masks {
        let too_long = self.too_long.filter(|&(step, _)| step == index).map_or(0, |(_, mask)| mask);
        Masks { ends: self.found.ends[index], others: self.found.others[index], too_long }
    }
}

/// Follows the runs of digits from step to step, for the routines that work from their mask.
#[derive(Default)]
pub struct DigitRuns {
    /// The digits of the step before.
    earlier: u64,
}

impl DigitRuns {
    /// The masks of a step, in which a number is too long if it is above 1,000,000,000.
    #[inline(always)]
    pub fn long_masks(&mut self, window: &Window, digits: u64, spaces: u64) -> Masks {
        // The limit is compared as text below, so it cannot be taken from the constant.
        const _: () = assert!(SUPPORTED_MAX_VALUE == 1_000_000_000);
        let mut ten_digits = !digits & self.after_run(digits, 10);
        let mut too_long = 0;
        while ten_digits != 0 {
            let end = BEHIND + ten_digits.trailing_zeros() as usize;
            let first_two = u16::from_be_bytes(*array_at(window, end - 10));
            let last_eight = u64::from_be_bytes(*array_at(window, end - 8));
            let largest = (u16::from_be_bytes(*b"10"), u64::from_be_bytes(*b"00000000"));
            if window[end - 11].is_ascii_digit() || (first_two, last_eight) > largest {
                too_long |= 1 << ten_digits.trailing_zeros();
            }
            ten_digits &= ten_digits - 1;
        }
        Masks { ends: self.ends(digits), others: !(digits | spaces), too_long }
    }

    /// The masks of a step, in which a number is too long if it has more than 4 digits.
    #[inline(always)]
    pub fn short_masks(&mut self, digits: u64, spaces: u64) -> Masks {
        let too_long = self.after_run(digits, 5);
        Masks { ends: self.ends(digits), others: !(digits | spaces), too_long }
    }

    /// Marks the byte after each number, and moves on to the next step.
    #[inline(always)]
    fn ends(&mut self, digits: u64) -> u64 {
        let after_digit = digits << 1 | self.earlier >> 63;
        self.earlier = digits;
        after_digit & !digits
    }

    /// Marks each byte that comes after `len` digits in a row, within the step or across its start.
    #[inline(always)]
    fn after_run(&self, digits: u64, len: u32) -> u64 {
        let across_start = digits << 32 | self.earlier >> 32;
        last_of_run(digits, len) << 1 | last_of_run(across_start, len) >> 31
    }
}

/// Marks each bit that is the last of `len` set ones. Each round doubles the length of the runs that
/// are marked, and the last one adds what is missing.
#[inline(always)]
fn last_of_run(mut bits: u64, len: u32) -> u64 {
    let mut marked_len = 1;
    while marked_len < len {
        let added = marked_len.min(len - marked_len);
        bits &= bits << added;
        marked_len += added;
    }
    bits
}

#[inline(always)]
pub fn array_at<T, const N: usize>(items: &[T], at: usize) -> &[T; N] {
    items[at..at + N].try_into().expect("the range has the array's length")
}

#[inline(always)]
pub fn array_at_mut<T, const N: usize>(items: &mut [T], at: usize) -> &mut [T; N] {
    (&mut items[at..at + N]).try_into().expect("the range has the array's length")
}
