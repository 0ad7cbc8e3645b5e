//! One line of a text, after the scan.

use super::tokens::Tokens;
use super::values::Values;

/// The most large numbers that a line records: enough for a whole header, and the first fault after
/// it.
pub const MOST_SET_ASIDE: usize = 4;
/// The most text that is kept of a line with words, so that an endless one does not fill memory.
const MOST_TEXT_KEPT: usize = 1 << 20;
pub const NUMBERS_AMONG_WORDS: &str =
    "found words on a very long line of numbers; put any label on a line of its own";

/// A line that is not blank.
#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    pub first_value: usize,
    /// How many numbers and words it holds.
    pub tokens: u32,
    pub is_in_brackets: bool,
    /// `None` for an ordinary line, which is fully described by its numbers in [`Values`].
    pub detail: Option<Box<Detail>>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Detail {
    /// The line holds only whole numbers, but some are too large for [`Values`] or contain commas.
    Numbers {
        set_aside: Vec<LargeNumber>,
        /// Digits such as `1,000`, which count as two numbers.
        grouped: Option<Vec<u8>>,
    },
    /// It holds words or marks. This is its text, without any note.
    Words(Vec<u8>),
    /// The line is an error even where a label would be allowed. This is the message.
    Unreadable(&'static str),
}

/// A number too large to be stored in [`Values`], which holds a 0 for it.
#[derive(Debug, PartialEq, Eq)]
pub struct LargeNumber {
    pub index: usize,
    pub value: u64,
    /// Its digits, if it is past 64 bits.
    pub digits: Option<Vec<u8>>,
}

#[inline]
pub fn starts_with_bracket(text: &[u8]) -> bool {
    matches!(text.trim_ascii_start(), [b'[' | b'{' | b'(', ..])
}

impl Line {
    #[inline]
    pub fn width(&self) -> usize {
        self.tokens as usize
    }

    /// Its text, if it holds more than numbers.
    #[inline]
    pub fn words(&self) -> Option<&[u8]> {
        match self.detail.as_deref() {
            Some(Detail::Words(text)) => Some(text),
            _ => None,
        }
    }

    #[inline]
    pub fn holds_only_numbers(&self) -> bool {
        matches!(self.detail.as_deref(), None | Some(Detail::Numbers { .. }))
    }

    pub fn is_unreadable(&self) -> bool {
        matches!(self.detail.as_deref(), Some(Detail::Unreadable(_)))
    }

    /// Why it does not hold only whole numbers.
    pub fn complaint(&self) -> Option<String> {
        match self.detail.as_deref()? {
            Detail::Numbers { .. } => None,
            Detail::Words(text) => Some(Tokens::of_line(text).first_word().complaint()),
            Detail::Unreadable(cause) => Some((*cause).into()),
        }
    }

    pub fn grouped_digits(&self) -> Option<&[u8]> {
        match self.detail.as_deref()? {
            Detail::Numbers { grouped, .. } => grouped.as_deref(),
            _ => None,
        }
    }

    /// The number at `index`, on a line that holds only numbers.
    #[inline]
    pub fn number_at(&self, index: usize, values: &Values) -> u64 {
        match self.large_number_at(index) {
            Some(large) => large.value,
            None => values.get(self.first_value + index).into(),
        }
    }

    #[inline]
    pub fn large_number_at(&self, index: usize) -> Option<&LargeNumber> {
        let Detail::Numbers { set_aside, .. } = self.detail.as_deref()? else { return None };
        set_aside.iter().find(|large| large.index == index)
    }

    /// Adds the next piece of a line that was longer than a block.
    pub fn join(&mut self, piece: Self) {
        let widths = [self.width(), piece.width()];
        self.tokens = self.tokens.saturating_add(piece.tokens);
        let details = [self.detail.take(), piece.detail].map(|detail| detail.map(|boxed| *boxed));
        self.detail = joined(details, widths).map(Box::new);
    }
}

fn joined(details: [Option<Detail>; 2], widths: [usize; 2]) -> Option<Detail> {
    use Detail::{Numbers, Unreadable, Words};
    /// A piece with this many numbers may hold a puzzle, so the line cannot be skipped as a label.
    const MANY: usize = 3;
    Some(match details {
        [None, None] => return None,
        [Some(fault @ Unreadable(_)), _] | [_, Some(fault @ Unreadable(_))] => fault,
        [Some(Words(mut text)), Some(Words(more))] => {
            text.extend(more.iter().take(MOST_TEXT_KEPT.saturating_sub(text.len())));
            Words(text)
        }
        [Some(Words(_)), _] if widths[1] >= MANY => Unreadable(NUMBERS_AMONG_WORDS),
        [_, Some(Words(_))] if widths[0] >= MANY => Unreadable(NUMBERS_AMONG_WORDS),
        [Some(words @ Words(_)), _] | [_, Some(words @ Words(_))] => words,
        [first, second] => {
            let (mut set_aside, grouped) = numbers_of(first);
            let (later, later_grouped) = numbers_of(second);
            let moved =
                |large: LargeNumber| LargeNumber { index: widths[0] + large.index, ..large };
            set_aside.extend(later.into_iter().map(moved));
            set_aside.truncate(MOST_SET_ASIDE);
            Numbers { set_aside, grouped: grouped.or(later_grouped) }
        }
    })
}

fn numbers_of(detail: Option<Detail>) -> (Vec<LargeNumber>, Option<Vec<u8>>) {
    match detail {
        Some(Detail::Numbers { set_aside, grouped }) => (set_aside, grouped),
        _ => (Vec::new(), None),
    }
}
