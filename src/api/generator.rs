//! Puzzles from a seed.

use std::ops::RangeInclusive;

use crate::generate::{Dimension, Recipe, RecipeError};
use crate::puzzle::{Puzzle, PuzzleKind, Workspace};

/// Makes the same puzzles as `shark gen` with the same settings, in every release.
///
/// ```
/// use wizard_shark::{Generator, PuzzleKind};
///
/// let generator = Generator::new(PuzzleKind::Fireball).size(5..=5)?.balls(3..=3)?.steps(2..=2)?.shape("collide")?;
/// assert!(generator.generate(1).to_string().starts_with("5 3 2\n"));
/// assert_eq!(generator.generate(9), generator.generate(9));
/// # Ok::<(), wizard_shark::GeneratorError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator(Recipe);

/// A setting that is past the supported limits, or that the puzzle does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct GeneratorError(RecipeError);

impl Generator {
    /// Uniform puzzles over the official ranges, from seed 0.
    pub fn new(kind: PuzzleKind) -> Self {
        Self(Recipe::new(kind))
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self(self.0.with_seed(seed))
    }

    /// Draws `N` from this range. A tornado takes its odd numbers.
    pub fn size(self, sizes: RangeInclusive<u64>) -> Result<Self, GeneratorError> {
        Self::checked(self.0.with_range(Dimension::Size, sizes))
    }

    /// Draws a fireball's `M` from this range, capped at `N²`.
    pub fn balls(self, counts: RangeInclusive<u64>) -> Result<Self, GeneratorError> {
        Self::checked(self.0.with_range(Dimension::Balls, counts))
    }

    /// Draws a fireball's `K` from this range.
    pub fn steps(self, steps: RangeInclusive<u64>) -> Result<Self, GeneratorError> {
        Self::checked(self.0.with_range(Dimension::Steps, steps))
    }

    /// Sets the largest cell, mass and speed.
    pub fn max_value(self, max_value: u64) -> Result<Self, GeneratorError> {
        Self::checked(self.0.with_max_value(max_value))
    }

    /// Sets the shape, by a name that `shark gen --help` lists. With several names, joined by
    /// commas, the cases take turns.
    pub fn shape(self, name: &str) -> Result<Self, GeneratorError> {
        Self::checked(self.0.with_shapes(name))
    }

    /// Makes one case. `shark gen` counts them from 1.
    pub fn generate(&self, case: u64) -> Puzzle {
        self.0.make(case, &mut Workspace::default())
    }

    fn checked(recipe: Result<Recipe, RecipeError>) -> Result<Self, GeneratorError> {
        recipe.map(Self).map_err(GeneratorError)
    }
}
