//! The curated cases that `gen --suite` writes.

use crate::puzzle::PuzzleType;
use crate::rng::CaseRng;

/// A puzzle with cases that were made to catch wrong solutions.
pub trait Curated: PuzzleType {
    const GROUPS: &'static [SuiteGroup<Self>];

    /// A small official puzzle in which much happens.
    fn probe(draws: &mut CaseRng) -> Self;
}

/// Officially valid cases that are there for one purpose.
pub struct SuiteGroup<P> {
    /// Lower-case words joined by hyphens. Its cases are `PUZZLE-NAME-001` and so on.
    pub name: &'static str,
    /// What it is for, as a sentence for the dataset's README.
    pub about: &'static str,
    pub make: fn() -> Vec<P>,
}
