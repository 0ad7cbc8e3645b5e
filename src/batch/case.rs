//! One row of a batch: a puzzle or a fault, and what became of it.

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

/// An answer from somewhere else, which is compared and never trusted.
pub struct ExpectedAnswer {
    pub answer: u64,
    /// Such as `a.ans:1: the stored answer`.
    pub origin: String,
}

pub struct Case {
    /// Which of the source's items it came from. A file can hold several cases.
    pub item: u64,
    /// Safe for a terminal and a spreadsheet.
    pub name: String,
    pub puzzle: Option<Puzzle>,
    pub solution: Option<Solution>,
    pub load_nanoseconds: u64,
    pub claims: Vec<ExpectedAnswer>,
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
            name,
            puzzle: None,
            solution: None,
            load_nanoseconds: 0,
            claims: Vec::new(),
            status,
            message,
        }
    }

    pub fn answer(&self) -> Option<u64> {
        self.solution.map(|solution| solution.answer)
    }

    /// The first claim that differs from the answer, or else the first.
    pub fn expected(&self) -> Option<&ExpectedAnswer> {
        self.claims.iter().find(|claim| Some(claim.answer) != self.answer()).or(self.claims.first())
    }

    /// Records the solution, and compares the claims with it.
    pub fn settle(&mut self, solution: Solution) {
        self.solution = Some(solution);
        if let Some(claim) = self.expected().filter(|claim| claim.answer != solution.answer) {
            let message = format!(
                "{} is {}, but the answer to {} is {}",
                claim.origin, claim.answer, self.name, solution.answer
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
