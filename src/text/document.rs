//! The forgiving parser: decides which of a text's possible readings is meant.

use super::decode::decode;
use super::fault::ParseError;
use super::lines::{Line, Lines};
use super::reading::{self, Reading, body_promised_by, not_a_header, starts_puzzle};
use crate::puzzle::{Puzzle, PuzzleKind, Workspace};

/// The puzzles in a text, up to its first fault.
#[derive(Debug, Default)]
pub struct Document {
    pub entries: Vec<Entry>,
    pub fault: Option<ParseError>,
    /// Nothing in it looks like a row, so it is some other text and no broken puzzle.
    pub holds_no_puzzle: bool,
}

#[derive(Debug)]
pub struct Entry {
    pub puzzle: Puzzle,
    /// Where its header is.
    pub line: usize,
    pub stored: Option<StoredAnswer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredAnswer {
    pub value: u64,
    pub line: usize,
}

impl Document {
    pub fn of(puzzle: Puzzle) -> Self {
        Self { entries: vec![Entry { puzzle, line: 1, stored: None }], ..Self::default() }
    }

    pub fn refused(fault: ParseError) -> Self {
        Self { fault: Some(fault), ..Self::default() }
    }

    /// The puzzle, if there is exactly one and no fault.
    pub fn into_only_puzzle(mut self) -> Result<Puzzle, ParseError> {
        if let Some(second) = self.entries.get(1) {
            return Err(ParseError::at(
                second.line,
                "a second puzzle starts here, expected only one",
            ));
        }
        match (self.fault, self.entries.pop()) {
            (None, Some(entry)) => Ok(entry.puzzle),
            (fault, _) => Err(fault.unwrap_or_else(no_puzzle)),
        }
    }
}

fn no_puzzle() -> ParseError {
    ParseError::whole("holds no puzzle: no line starts with a number")
}

pub fn read_forgiving(
    bytes: &[u8],
    forced: Option<PuzzleKind>,
    workspace: &mut Workspace,
) -> Document {
    let text = decode(bytes);
    let mut document = best_reading(&text, forced, workspace).0.document;
    if document.entries.is_empty() {
        let is_binary = memchr::memchr(0, &text).is_some();
        if is_binary {
            document.fault = Some(ParseError::whole(
                "holds binary data, or UTF-16 without a byte-order mark; expected text",
            ));
        }
        let is_row = |line: Line<'_>| match is_binary {
            // UTF-16 without its mark is a puzzle that must not be passed over in silence.
            true => {
                line.text.len() > 5
                    && line.text.iter().all(|byte| matches!(byte, 0 | b' ' | b'0'..=b'9'))
            }
            false => line.tokens().take(2).filter(|token| token.number.is_some()).count() == 2,
        };
        document.holds_no_puzzle = !Lines::new(&text).any(is_row);
    }
    document
}

/// A fault in the start of a text that no continuation could mend.
pub fn early_fault(
    start: &[u8],
    forced: Option<PuzzleKind>,
    workspace: &mut Workspace,
) -> Option<ParseError> {
    let text = decode(start);
    let whole_lines = &text[..memchr::memrchr(b'\n', &text)?];
    let (Reading { document, .. }, furthest_line) = best_reading(whole_lines, forced, workspace);
    let is_final = document.entries.is_empty() && furthest_line < Lines::new(whole_lines).count();
    document
        .fault
        .filter(|_| is_final && !read_forgiving(whole_lines, forced, workspace).holds_no_puzzle)
}

/// The first reading without a fault, or else the likeliest; and the furthest line any reached.
fn best_reading(
    text: &[u8],
    forced: Option<PuzzleKind>,
    workspace: &mut Workspace,
) -> (Reading, usize) {
    let kinds = forced.as_ref().map_or(PuzzleKind::ALL, std::slice::from_ref);
    let mut after_first = Lines::new(text);
    let Some(first) = after_first.next_numeric() else {
        return (Reading { document: Document::refused(no_puzzle()), last_line: 0 }, 0);
    };
    let plain = kinds.iter().filter(|&&kind| starts_puzzle(kind, first)).map(|&kind| (kind, None));
    let mut after_second = after_first.clone();
    let second = after_second.next_numeric();
    let count = first.tokens().next().and_then(|token| token.number).filter(|_| first.width() == 1);
    let counted = kinds.iter().filter(|&&kind| {
        count.is_some() && second.is_some_and(|second| starts_puzzle(kind, second))
    });
    let counted = counted.map(|&kind| (kind, count.map(|count| (first, count))));

    let mut furthest_line = after_second.count;
    let mut best: Option<((bool, usize), Reading)> = None;
    for (kind, count) in plain.chain(counted) {
        let lines = if count.is_some() { after_first.clone() } else { Lines::new(text) };
        let reading = reading::read(kind, lines, count, workspace);
        furthest_line = furthest_line.max(reading.last_line);
        if reading.document.fault.is_none() {
            return (reading, furthest_line);
        }
        // A file with just the lines that its header promises is that puzzle, however broken.
        let has_promised_lines = count.is_none()
            && body_promised_by(kind, first).is_some_and(|body| {
                after_first.clone().filter(|line| line.starts_with_a_number()).count() == body.rows
            });
        let likelihood = (has_promised_lines, reading.last_line);
        if best.as_ref().is_none_or(|(best, _)| likelihood > *best) {
            best = Some((likelihood, reading));
        }
    }
    let unfit = || Reading {
        document: Document::refused(not_a_header(kinds, first)),
        last_line: first.number,
    };
    (best.map_or_else(unfit, |(_, reading)| reading), furthest_line)
}
