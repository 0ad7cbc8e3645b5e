//! The families of random puzzles that `--shape` names.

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
