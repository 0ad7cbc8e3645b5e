//! Names mistakes, but only if together they account for everything that the program did.
//!
//! Each puzzle has a model: the reference solution, which can be made to commit any few of its
//! catalogue's mistakes. A theory is such a set of mistakes. The puzzle finds the smallest theories
//! that fit the runs so far, and the first is then tested on cases that are chosen to refute it.

mod catalogue;
mod conclusion;
mod inquiry;
mod prediction;
mod questions;
mod theory;

pub use self::catalogue::{Mistake, Modelled, NamedMistake, SuspectedMistake};
pub use self::conclusion::Diagnosis;
pub use self::prediction::{Agreement, Prediction};
pub use self::theory::{Diagnosable, SpeedTest, Theory};
