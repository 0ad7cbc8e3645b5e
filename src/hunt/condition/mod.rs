//! Finds what the failing cases have in common, without knowing the mistake.
//!
//! Each puzzle lists facts about a case, and records the happenings of its right solution: every
//! flight, meeting or landing, with its features. A clause bounds a fact, or asks for a happening
//! with some features. A condition is a clause, or two joined by "and" or "or", that holds of
//! every failing run and of as few passing ones as can be. It is only a guess until fresh cases
//! bear it out: enough with it must fail, and none without it.

mod alternatives;
mod clauses;
mod confirm;
mod facts;
mod fresh;
mod mutation;
mod ranking;
mod suspects;
mod weighing;

pub use self::confirm::find;
pub use self::facts::{
    Described, Fact, Facts, Feature, Features, Happening, Measurable, Record, Recorder, Words,
};
pub use self::weighing::ConfirmedCondition;
