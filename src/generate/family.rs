//! The families of cases that each puzzle defines: the random ones that `--shape` names, and the
//! curated ones that `gen --suite` writes.

use super::range_list::RangeList;
use crate::puzzle::{Dimensions, PuzzleType, Workspace};
use crate::rng::CaseRng;

/// A puzzle that can be made from a seed.
pub trait Shaped: PuzzleType {
    /// The least `--max-value` from which it can be generated.
    const LEAST_MAX_VALUE: u64;
    /// The first is the default.
    const SHAPES: &'static [Shape<Self>];

    /// The header of case `number`. `choices` has a list for each number in the header.
    fn draw_dimensions(choices: &[RangeList], number: u64, draws: &mut CaseRng) -> Dimensions;
}

/// A family of generated puzzles. What a shape makes from a seed never changes.
pub struct Shape<P> {
    pub name: &'static str,
    pub about: &'static str,
    pub make: fn(ShapeParams<'_>) -> P,
}

/// What a [`Shape`] makes a puzzle from.
pub struct ShapeParams<'a> {
    pub dimensions: Dimensions,
    pub max_value: u32,
    pub draws: &'a mut CaseRng,
    pub workspace: &'a mut Workspace,
}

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
