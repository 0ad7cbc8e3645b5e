//! The part of the scan that is the same for every CPU: from bit masks to lines.
//!
//! Each step gives masks with a bit for each of 64 bytes. A line's width is the number of ends up
//! to its line feed:
//!
//! ```text
//!  text     1 2 _ 7 ⏎ 3 0 5 _ x
//!  ends     . . 1 . 1 . . . 1 .     the byte after each number
//!  others   . . . . 1 . . . . 1     neither a digit nor a space
//! ```
//!
//! Here the first line has two numbers, and the scan stops at the second, because of the `x`.

use bytemuck::Pod;

use crate::text::line::Line;
use crate::text::tokens::grouped_digits;
use crate::text::values::RoomyList;

/// The bytes in a step, which is the bits in a mask.
pub const STEP: usize = 64;
/// The earlier bytes that a step may look at, which cover any number that ends in it.
pub const BEHIND: usize = 16;
/// A number and its separator take two bytes, so no step holds more.
pub const MOST_IN_STEP: usize = STEP / 2;
/// The separators that the scan takes, besides spaces, commas and line ends.
const RARE_SEPARATORS: &[u8] = b"\t;[]\"";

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

/// A scan's place in a block, and the lines that it adds to.
pub struct Scan<'a> {
    /// A block with its margins.
    pub text: &'a [u8],
    /// The start of the next line.
    pub at: usize,
    pub end: usize,
    pub lines: &'a mut Vec<Line>,
    /// The lines before `at`, blank ones too.
    pub line_count: usize,
    /// Whether only digits, spaces and LF have been seen.
    pub is_tidy: bool,
}

/// Why a scan stopped. Unless it is at the end, [`Scan::at`] is the line that it could not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    End,
    LongNumber,
    OddLine,
}

impl Scan<'_> {
    /// `step` stores the numbers that end in a window, and is given its place in the text. `find`
    /// marks the bytes that equal a given one.
    #[inline(always)]
    pub fn run<T: Pod>(
        &mut self,
        values: &mut RoomyList<T>,
        mut step: impl FnMut(&Window, usize, &mut [T; MOST_IN_STEP]) -> Masks,
        find: impl Fn(&[u8; STEP], u8) -> u64,
    ) -> Stop {
        let text = self.text;
        let mut count = values.len;
        let mut line_first_value = count;
        let mut has_tight_comma = false;
        let mut stop = Stop::End;
        let room = values.with_room((self.end - self.at) / 2 + 2 * MOST_IN_STEP);

        let end = self.end;
        let mut at = self.at;
        'steps: while at < end {
            let masks = step(array_at(text, at - BEHIND), at, array_at_mut(room, count));
            if masks.others | masks.too_long != 0 {
                let mut line_ends = find(array_at(text, at), b'\n');
                let mut odd = masks.others & !line_ends;
                if odd != 0 {
                    self.is_tidy = false;
                    let marks = untidy_marks(text, at, odd, &find);
                    line_ends |= marks.lone_returns;
                    has_tight_comma |= marks.has_tight_comma;
                    odd = marks.odd;
                }
                let obstacles = odd | masks.too_long;
                let before_obstacle = obstacles.wrapping_sub(1) & !obstacles;
                line_ends &= before_obstacle;
                while line_ends != 0 {
                    let line_end = at + line_ends.trailing_zeros() as usize;
                    if has_tight_comma && grouped_digits(&text[self.at..line_end]).is_some() {
                        stop = Stop::OddLine;
                        break 'steps;
                    }
                    let through_line_end = line_ends ^ (line_ends - 1);
                    let after_line = count + (masks.ends & through_line_end).count_ones() as usize;
                    self.add_line(line_first_value, after_line - line_first_value);
                    line_first_value = after_line;
                    self.at = line_end + 1;
                    line_ends &= line_ends - 1;
                }
                if obstacles != 0 {
                    let is_odd_first = odd & (before_obstacle + 1) != 0;
                    stop = if is_odd_first { Stop::OddLine } else { Stop::LongNumber };
                    break;
                }
            }
            count += masks.ends.count_ones() as usize;
            at += STEP;
        }
        values.len = line_first_value;
        stop
    }

    #[inline(always)]
    fn add_line(&mut self, first_value: usize, width: usize) {
        self.line_count += 1;
        if width > 0 {
            self.lines.push(Line { number: self.line_count, first_value, width, oddity: None });
        }
    }
}

/// What the bytes of a step mean that are not digits, spaces or LF.
struct UntidyMarks {
    /// Each CR that ends a line by itself.
    lone_returns: u64,
    /// Whether a comma has no space after it, as in `1,000`.
    has_tight_comma: bool,
    /// The bytes that are no separators.
    odd: u64,
}

#[inline(always)]
fn untidy_marks(
    text: &[u8],
    at: usize,
    others: u64,
    find: &impl Fn(&[u8; STEP], u8) -> u64,
) -> UntidyMarks {
    let bytes = array_at(text, at);
    let next_bytes = array_at(text, at + 1);
    let returns = find(bytes, b'\r');
    let lone_returns = returns & !find(next_bytes, b'\n');
    let mut odd = others & !returns;
    let mut has_tight_comma = false;
    if odd != 0 {
        let commas = find(bytes, b',');
        has_tight_comma = commas & !find(next_bytes, b' ') != 0;
        odd &= !commas;
    }
    if odd != 0 {
        for &separator in RARE_SEPARATORS {
            odd &= !find(bytes, separator);
        }
    }
    UntidyMarks { lone_returns, has_tight_comma, odd }
}

/// Follows the runs of digits from step to step, for the routines that take long numbers.
#[derive(Default)]
pub struct DigitRuns {
    /// The digits of the step before.
    earlier: u64,
}

impl DigitRuns {
    /// The masks of a step, in which a number is too long if it is above 1,000,000,000.
    #[inline(always)]
    pub fn long_masks(&mut self, window: &Window, digits: u64, spaces: u64) -> Masks {
        let ends = !digits & (digits << 1 | self.earlier >> 63);
        let mut too_long = 0;
        let mut ten_digits = ends & self.after_run(digits, 10);
        while ten_digits != 0 {
            let end = BEHIND + ten_digits.trailing_zeros() as usize;
            if window[end - 11].is_ascii_digit() || window[end - 10..end] > b"1000000000"[..] {
                too_long |= 1 << ten_digits.trailing_zeros();
            }
            ten_digits &= ten_digits - 1;
        }
        self.earlier = digits;
        Masks { ends, others: !(digits | spaces), too_long }
    }

    /// The masks of a step, in which a number is too long if it has more than 4 digits.
    #[inline(always)]
    pub fn short_masks(&mut self, digits: u64, spaces: u64) -> Masks {
        let ends = !digits & (digits << 1 | self.earlier >> 63);
        let too_long = self.after_run(digits, 5);
        self.earlier = digits;
        Masks { ends, others: !(digits | spaces), too_long }
    }

    /// Marks each byte that comes after `len` digits in a row. Each round doubles the length of the
    /// runs that are marked, and the last one adds what is missing.
    #[inline(always)]
    fn after_run(&self, digits: u64, len: u32) -> u64 {
        let mut runs = u128::from(digits) << 64 | u128::from(self.earlier);
        let mut marked_len = 1;
        while marked_len < len {
            let added = marked_len.min(len - marked_len);
            runs &= runs << added;
            marked_len += added;
        }
        (runs >> 63) as u64
    }
}

#[inline(always)]
pub fn array_at<T, const N: usize>(items: &[T], at: usize) -> &[T; N] {
    items[at..at + N].try_into().expect("the range has the array's length")
}

#[inline(always)]
fn array_at_mut<T, const N: usize>(items: &mut [T], at: usize) -> &mut [T; N] {
    (&mut items[at..at + N]).try_into().expect("the range has the array's length")
}
