//! The lines that have arrived, as the parser sees them.

use super::fault::ParseError;
use super::header::Header;
use super::line::Line;
use super::values::Values;
use crate::puzzle::{Body, PuzzleKind};

/// Rows that are looked at, at most, to tell whether they complete a puzzle.
const MOST_ROWS_AHEAD: usize = 64;

/// Why parsing stopped before the end of the text.
#[derive(Debug)]
pub enum Halt {
    /// It can go on from the same line once more have arrived.
    NeedsMore,
    Fault(ParseError),
}

impl Halt {
    pub fn at(line: &Line, cause: impl Into<String>) -> Self {
        Self::Fault(ParseError::at(line.number, cause))
    }
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub lines: &'a [Line],
    pub values: &'a Values,
    /// Whether the text ends after these lines.
    pub is_complete: bool,
}

impl<'a> View<'a> {
    /// `None` is the end of the text.
    #[inline]
    pub fn get(&self, index: usize) -> Result<Option<&'a Line>, Halt> {
        match self.lines.get(index) {
            None if !self.is_complete => Err(Halt::NeedsMore),
            line => Ok(line),
        }
    }

    /// The line's numbers, or nothing if it holds anything else.
    #[inline]
    pub fn numbers(&self, line: &Line) -> impl Iterator<Item = u64> {
        let width = if line.holds_only_numbers() { line.width() } else { 0 };
        (0..width).map(|index| line.number_at(index, self.values))
    }

    /// The number on a line that holds nothing else.
    pub fn lone_number(&self, line: &Line) -> Option<u64> {
        (line.width() == 1 && line.holds_only_numbers()).then(|| line.number_at(0, self.values))
    }

    /// The header that a line of numbers starts with, or the index of its first unsupported number.
    pub fn header(&self, kind: PuzzleKind, line: &Line) -> Result<Header, usize> {
        Header::read(kind, self.numbers(line))
    }

    /// The numbers in the whole puzzle, if `line` starts with a supported header.
    pub fn one_line_width(&self, kind: PuzzleKind, line: &Line) -> Option<usize> {
        self.header(kind, line).ok().map(|header| header.numbers_in_puzzle())
    }

    /// Whether `line` has the width of a header of this kind, or of the whole puzzle it describes.
    pub fn starts_puzzle(&self, kind: PuzzleKind, line: &Line) -> bool {
        line.words().is_none()
            && (line.width() == kind.header().len()
                || self.one_line_width(kind, line) == Some(line.width()))
    }

    /// Whether the lines from `first` on are rows of `body`'s width. At most [`MOST_ROWS_AHEAD`]
    /// are checked.
    pub fn has_rows(&self, first: usize, body: Body) -> Result<bool, Halt> {
        let is_row = |line: &Line| line.width() == body.width && line.holds_only_numbers();
        for index in first..first + body.rows.min(MOST_ROWS_AHEAD) {
            if !self.get(index)?.is_some_and(is_row) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
