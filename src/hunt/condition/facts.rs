//! What can be said of a case.

use crate::hunt::huntable::Huntable;

pub trait Measurable: Huntable {
    /// The same list for every puzzle, the plainest facts first.
    fn facts(&self) -> Vec<Fact>;
}

#[derive(Clone, Copy, Debug)]
pub enum Fact {
    /// `what` and `when` together make a clause, such as "balls meet" and " in the last step".
    Event { what: &'static str, when: &'static str, holds: bool },
    /// `name` can be followed by "is at least 5".
    Amount { name: &'static str, value: u64 },
}

impl Fact {
    pub fn event(what: &'static str, holds: bool) -> Self {
        Self::Event { what, when: "", holds }
    }

    pub fn amount(name: &'static str, value: u64) -> Self {
        Self::Amount { name, value }
    }

    /// An event counts as 1 if it holds.
    pub fn value(self) -> u64 {
        match self {
            Self::Event { holds, .. } => holds.into(),
            Self::Amount { value, .. } => value,
        }
    }
}
