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

use super::steps::{
    Findings, LONGEST_ROUND, MOST_IN_STEP, Masks, ROOM_FOR_ROUND, Round, STEP, Window, array_at,
    array_at_mut,
};
use crate::text::line::{Line, starts_with_bracket};
use crate::text::tokens::grouped_digits;
use crate::text::values::RoomyList;

/// The separators that the scan takes, besides spaces, commas and line ends.
const RARE_SEPARATORS: &[u8] = b"\t;[]\"'";

/// A scan's position in a block, and the lines that it adds to.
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

/// What carries over from one step to the next.
struct OpenLine {
    first_value: usize,
    /// Whether any line so far has a comma with no space after it.
    may_group_digits: bool,
}

impl Scan<'_> {
    /// The same as [`Self::run_in_rounds`], for a routine that is the same in every step.
    #[inline(always)]
    pub fn run<T: Pod>(
        &mut self,
        values: &mut RoomyList<T>,
        mut step: impl FnMut(&Window, usize, &mut [T; MOST_IN_STEP]) -> Masks,
        find: impl Fn(&[u8; STEP], u8) -> u64,
    ) -> Stop {
        self.run_in_rounds(
            values,
            #[inline(always)]
            |round| round.for_each_step(&mut step),
            find,
        )
    }

    /// `take_round` takes every step of a round. `find` marks the bytes that equal a given one.
    #[inline(always)]
    pub fn run_in_rounds<T: Pod>(
        &mut self,
        values: &mut RoomyList<T>,
        mut take_round: impl FnMut(&mut Round<'_, T>),
        find: impl Fn(&[u8; STEP], u8) -> u64,
    ) -> Stop {
        let text = self.text;
        let mut count = values.len;
        let mut line = OpenLine { first_value: count, may_group_digits: false };
        let room = values.with_room((self.end - self.at) / 2 + STEP + ROOM_FOR_ROUND);
        let found = &mut Findings {
            ends: [0; LONGEST_ROUND],
            others: [0; LONGEST_ROUND],
            values_before: [0; LONGEST_ROUND],
        };
        // Rounds start short, since the steps after an odd line are wasted.
        let mut round_len = 4;
        let mut at = self.at;
        let stop = 'rounds: loop {
            if at >= self.end {
                break Stop::End;
            }
            let steps = round_len.min((self.end - at).div_ceil(STEP));
            let room = array_at_mut(room, count);
            let mut round =
                Round { text, start: at, steps, room, values: 0, found, too_long: None };
            take_round(&mut round);
            let mut marked = round.marked_steps();
            while marked != 0 {
                let index = marked.trailing_zeros() as usize;
                let values_before = count + usize::from(round.found.values_before[index]);
                let masks = round.masks(index);
                if let Some(stop) =
                    self.add_lines(at + index * STEP, values_before, masks, &mut line, &find)
                {
                    break 'rounds stop;
                }
                marked &= marked - 1;
            }
            count += round.values;
            at += steps * STEP;
            round_len = LONGEST_ROUND.min(4 * round_len);
        };
        values.len = line.first_value;
        stop
    }

    /// Adds the lines that end in a step, up to one that the scan cannot take.
    #[inline(always)]
    fn add_lines(
        &mut self,
        at: usize,
        values_before: usize,
        masks: Masks,
        line: &mut OpenLine,
        find: &impl Fn(&[u8; STEP], u8) -> u64,
    ) -> Option<Stop> {
        let mut line_ends = find(array_at(self.text, at), b'\n');
        let mut odd = masks.others & !line_ends;
        if odd != 0 {
            self.is_tidy = false;
            let marks = untidy_marks(self.text, at, odd, find);
            line_ends |= marks.lone_returns;
            line.may_group_digits |= marks.has_tight_comma;
            odd = marks.odd;
        }
        let obstacles = odd | masks.too_long;
        let before_obstacle = obstacles.wrapping_sub(1) & !obstacles;
        line_ends &= before_obstacle;
        while line_ends != 0 {
            let line_end = at + line_ends.trailing_zeros() as usize;
            if line.may_group_digits && grouped_digits(&self.text[self.at..line_end]).is_some() {
                return Some(Stop::OddLine);
            }
            let through_line_end = line_ends ^ (line_ends - 1);
            let after_line = values_before + (masks.ends & through_line_end).count_ones() as usize;
            self.add_line(line.first_value, after_line - line.first_value, line_end);
            line.first_value = after_line;
            self.at = line_end + 1;
            line_ends &= line_ends - 1;
        }
        let is_odd_first = odd & before_obstacle.wrapping_add(1) != 0;
        (obstacles != 0).then_some(if is_odd_first { Stop::OddLine } else { Stop::LongNumber })
    }

    #[inline(always)]
    fn add_line(&mut self, first_value: usize, width: usize, end: usize) {
        self.line_count += 1;
        if width > 0 {
            let number = self.line_count;
            let is_in_brackets = !self.is_tidy && starts_with_bracket(&self.text[self.at..end]);
            let tokens = width as u32;
            // Unlike `push`, this makes the line in its place, and not on the stack first.
            self.lines.extend((0..1).map(|_| Line {
                number,
                first_value,
                tokens,
                is_in_brackets,
                detail: None,
            }));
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
