//! What is known of one line once its text is gone.

use super::tokens::Token;
use super::values::Values;
use crate::puzzle::{Body, PuzzleKind};

/// A line keeps no more numbers aside: enough for a whole header, and the first fault after it.
pub const MOST_SET_ASIDE: usize = 4;

/// A line that is not blank. Nearly always it holds only numbers, and they are among the values.
#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    pub first_value: usize,
    /// How many numbers and words it holds.
    pub width: usize,
    pub oddity: Option<Box<Oddity>>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Oddity {
    /// It holds only whole numbers, but they are not all that they seem among the values.
    Numbers {
        set_aside: Vec<LargeNumber>,
        /// Digits such as `1,000`, which count as two numbers.
        grouped: Option<Vec<u8>>,
    },
    /// It holds words, and is skipped unless it is inside a puzzle or hides one.
    Label(Label),
    /// It would be part of a puzzle but for this token.
    BadNumber(Vec<u8>),
    /// It is refused wherever it stands, for this reason.
    Unreadable(&'static str),
}

/// A number that is not among the values, which hold a 0 in its place.
#[derive(Debug, PartialEq, Eq)]
pub struct LargeNumber {
    pub place: usize,
    pub value: u64,
    /// Its digits, if it is past 64 bits.
    pub digits: Option<Vec<u8>>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Label {
    pub first_word: Vec<u8>,
    /// The puzzles that its numbers may begin, each with the rows that would complete it.
    pub begun: Vec<(PuzzleKind, Body)>,
    /// Whether it is made of numbers, though not of whole ones, as in `1.0 2.0 3.0`.
    pub is_numeric: bool,
    /// Whether it says `예제 입력`, as a problem's page does above each sample.
    pub is_sample_heading: bool,
}

impl Line {
    pub fn label(&self) -> Option<&Label> {
        match self.oddity.as_deref() {
            Some(Oddity::Label(label)) => Some(label),
            _ => None,
        }
    }

    pub fn holds_only_numbers(&self) -> bool {
        matches!(self.oddity.as_deref(), None | Some(Oddity::Numbers { .. }))
    }

    pub fn is_unreadable(&self) -> bool {
        matches!(self.oddity.as_deref(), Some(Oddity::Unreadable(_)))
    }

    /// Whether it could be a row of this width, if perhaps a faulty one.
    pub fn looks_like_a_row(&self, width: usize) -> bool {
        self.width == width && self.label().is_none_or(|label| label.is_numeric)
    }

    /// Why it does not hold only whole numbers.
    pub fn complaint(&self) -> Option<String> {
        match self.oddity.as_deref()? {
            Oddity::Numbers { .. } => None,
            Oddity::Label(Label { first_word: word, .. }) | Oddity::BadNumber(word) => {
                Some(Token::word(word).complaint())
            }
            Oddity::Unreadable(cause) => Some((*cause).into()),
        }
    }

    pub fn grouped_digits(&self) -> Option<&[u8]> {
        match self.oddity.as_deref()? {
            Oddity::Numbers { grouped, .. } => grouped.as_deref(),
            _ => None,
        }
    }

    pub fn set_aside(&self) -> &[LargeNumber] {
        match self.oddity.as_deref() {
            Some(Oddity::Numbers { set_aside, .. }) => set_aside,
            _ => &[],
        }
    }

    /// The number at `place`, on a line that holds only numbers.
    #[inline]
    pub fn number_at(&self, place: usize, values: &Values) -> u64 {
        match self.large_number_at(place) {
            Some(large) => large.value,
            None => values.get(self.first_value + place).into(),
        }
    }

    #[inline]
    pub fn large_number_at(&self, place: usize) -> Option<&LargeNumber> {
        self.set_aside().iter().find(|large| large.place == place)
    }

    /// Adds the next piece of a line that was longer than a block.
    pub fn join(&mut self, piece: Self) {
        let widths = [self.width, piece.width];
        self.width += piece.width;
        let oddities = [self.oddity.take(), piece.oddity].map(|oddity| oddity.map(|boxed| *boxed));
        self.oddity = joined(oddities, widths).map(Box::new);
    }
}

fn joined(oddities: [Option<Oddity>; 2], widths: [usize; 2]) -> Option<Oddity> {
    use Oddity::{BadNumber, Numbers, Unreadable};
    /// So many numbers beside a label's words may be a puzzle.
    const MANY: usize = 3;
    Some(match oddities {
        [None, None] => return None,
        [Some(fault @ (Unreadable(_) | BadNumber(_))), _] => fault,
        [_, Some(fault @ (Unreadable(_) | BadNumber(_)))] => fault,
        [Some(Oddity::Label(mut first)), Some(Oddity::Label(second))] => {
            first.begun.extend(second.begun);
            // One puzzle is enough to refuse the line, and a whole one needs no more rows.
            first.begun.sort_by_key(|(_, rest)| rest.rows);
            first.begun.truncate(MANY);
            Oddity::Label(first)
        }
        [Some(Oddity::Label(label)), _] if widths[1] >= MANY => BadNumber(label.first_word),
        [_, Some(Oddity::Label(label))] if widths[0] >= MANY => BadNumber(label.first_word),
        [Some(label @ Oddity::Label(_)), _] | [_, Some(label @ Oddity::Label(_))] => label,
        [first, second] => {
            let (mut set_aside, grouped) = numbers_of(first);
            let (later, later_grouped) = numbers_of(second);
            let moved =
                |large: LargeNumber| LargeNumber { place: widths[0] + large.place, ..large };
            set_aside.extend(later.into_iter().map(moved));
            set_aside.truncate(MOST_SET_ASIDE);
            Numbers { set_aside, grouped: grouped.or(later_grouped) }
        }
    })
}

fn numbers_of(oddity: Option<Oddity>) -> (Vec<LargeNumber>, Option<Vec<u8>>) {
    match oddity {
        Some(Oddity::Numbers { set_aside, grouped }) => (set_aside, grouped),
        _ => (Vec::new(), None),
    }
}
