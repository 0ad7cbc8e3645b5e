//! One row of a batch: a puzzle or a fault, and what became of it.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;

use crate::puzzle::{Puzzle, Solution};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Mismatch,
    Invalid,
    Unreadable,
}

/// A position in the order of a batch's cases. An item is what a source numbers, such as a file,
/// and it may hold any number of cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub item: u64,
    /// How many of that item's cases come before it.
    pub case: u64,
}

impl Position {
    pub fn start_of(item: u64) -> Self {
        Self { item, case: 0 }
    }
}

/// An answer to compare the solution with: a stored one, or the reference kernel's.
pub struct ExpectedAnswer {
    /// `None` if it is negative or a fraction.
    pub answer: Option<u64>,
    pub origin: AnswerOrigin,
}

pub enum AnswerOrigin {
    Stored { file: String, line: usize },
    ReferenceKernel,
}

impl fmt::Display for AnswerOrigin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stored { file, line } => write!(formatter, "{file}:{line}: the stored answer"),
            Self::ReferenceKernel => formatter.write_str("the reference kernel's answer"),
        }
    }
}

pub struct Case {
    /// Which of the source's items it came from. A file can hold several cases.
    pub item: u64,
    /// How many of that item's cases come before it.
    pub number: u64,
    pub is_last: bool,
    /// For the progress bar: the bytes of input read since the last case that reported any.
    pub bytes_read: u64,
    /// Safe for a terminal and a spreadsheet.
    pub name: String,
    pub puzzle: Option<Puzzle>,
    pub solution: Option<Solution>,
    pub load_nanoseconds: u64,
    pub expected_answers: Vec<ExpectedAnswer>,
    pub status: Status,
    pub message: String,
}

impl Case {
    pub fn new(item: u64, name: String, puzzle: Puzzle, load_nanoseconds: u64) -> Self {
        Self {
            puzzle: Some(puzzle),
            load_nanoseconds,
            ..Self::without_puzzle(item, name, Status::Ok, String::new())
        }
    }

    pub fn without_puzzle(item: u64, name: String, status: Status, message: String) -> Self {
        Self {
            item,
            number: 0,
            is_last: true,
            bytes_read: 0,
            name,
            puzzle: None,
            solution: None,
            load_nanoseconds: 0,
            expected_answers: Vec::new(),
            status,
            message,
        }
    }

    /// From its own position to that of the next case.
    pub fn span(&self) -> Range<Position> {
        let start = Position { item: self.item, case: self.number };
        let next = Position { case: self.number + 1, ..start };
        start..if self.is_last { Position::start_of(self.item + 1) } else { next }
    }

    pub fn answer(&self) -> Option<u64> {
        self.solution.map(|solution| solution.answer)
    }

    /// The first expected answer that differs from its own, or else the first.
    pub fn expected(&self) -> Option<&ExpectedAnswer> {
        let mut all = self.expected_answers.iter();
        all.find(|expected| expected.answer != self.answer()).or(self.expected_answers.first())
    }

    /// Records the solution, and compares the expected answers with it.
    pub fn settle(&mut self, solution: Solution) {
        self.solution = Some(solution);
        if let Some(expected) =
            self.expected().filter(|expected| expected.answer != Some(solution.answer))
        {
            let shown = expected.answer.map(|answer| answer.to_string());
            let message = format!(
                "{} is {}, but the answer to {} is {}",
                expected.origin,
                shown.as_deref().unwrap_or("negative or a fraction"),
                self.name,
                solution.answer
            );
            self.note_problem(Status::Mismatch, &message);
        }
    }

    /// The message, as a line for standard error.
    pub fn complaint(&self) -> String {
        if self.status == Status::Mismatch {
            format!("{} (mismatch)", self.message)
        } else {
            self.message.clone()
        }
    }

    /// The first problem decides the status. Later ones add to the message.
    pub fn note_problem(&mut self, status: Status, message: &str) {
        if self.status == Status::Ok {
            self.status = status;
        } else {
            self.message.push_str("; ");
        }
        self.message.push_str(message);
    }
}

/// Those of `items` that none of `cases`, which are in order, came from.
pub fn items_without_cases(items: Range<u64>, cases: &[Case]) -> Vec<u64> {
    let mut with_cases = cases.iter().map(|case| case.item).dedup().peekable();
    items.filter(|item| with_cases.next_if_eq(item).is_none()).collect()
}
