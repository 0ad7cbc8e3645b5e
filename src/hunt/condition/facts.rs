//! What can be said of a case.

use super::happenings::Record;
use crate::hunt::huntable::Huntable;

pub trait Measurable: Huntable {
    /// The same lists for every puzzle, the plainest entries first.
    fn facts(&self) -> Facts;
}

pub struct Facts {
    pub of_the_whole: Vec<Fact>,
    /// One for each kind of happening.
    pub records: Vec<Record>,
}

impl Facts {
    /// How many happenings there were, if those that are alike count once.
    pub fn variety(&self) -> usize {
        self.records.iter().map(Record::variety).sum()
    }
}

pub struct MeasuredCase<P> {
    pub puzzle: P,
    pub facts: Facts,
}

impl<P: Measurable> MeasuredCase<P> {
    pub fn new(puzzle: P) -> Self {
        Self { facts: puzzle.facts(), puzzle }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Fact {
    /// `text` is a whole clause, such as "N is even".
    Statement { text: &'static str, holds: bool },
    /// `name` can be followed by "is at least 5".
    Amount { name: &'static str, value: u64 },
}

impl Fact {
    pub fn statement(text: &'static str, holds: bool) -> Self {
        Self::Statement { text, holds }
    }

    pub fn amount(name: &'static str, value: u64) -> Self {
        Self::Amount { name, value }
    }

    /// A statement counts as 1 if it holds.
    pub fn value(self) -> u64 {
        match self {
            Self::Statement { holds, .. } => holds.into(),
            Self::Amount { value, .. } => value,
        }
    }
}
