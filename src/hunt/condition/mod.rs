//! Finds what the failing cases have in common, without knowing the mistake.
//!
//! Each puzzle lists many facts about a case and its right solution. A condition is one or two
//! clauses about them that hold of every failing run, and of as few passing ones as can be. It is
//! only a guess until fresh cases bear it out: most with it must fail, and none without it.

mod clauses;
mod confirm;
mod facts;
mod fresh;

pub use self::confirm::{ConfirmedCondition, find};
pub use self::facts::{Fact, Measurable};
