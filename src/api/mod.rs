//! The library's functions: parse, generate, solve, and solve a batch.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use crate::generate::Recipe;
use crate::puzzle::{self, Kernel, Puzzle, PuzzleKind, Workspace, solve_together};
use crate::simd::Backend;
use crate::text::{self, ParseError, Scanner};

/// Reads one puzzle of either kind, in any of the forms that `shark solve` takes. An answer stored
/// under it is ignored.
///
/// # Errors
///
/// If the text is malformed, past the supported limits, or holds no puzzle or several.
///
/// ```
/// let puzzle = wizard_shark::parse("3\r\n0, 0, 0\r\n100, 0, 0\r\n0, 0, 0\r\n")?;
/// assert_eq!(puzzle.to_string(), "3\n0 0 0\n100 0 0\n0 0 0\n");
///
/// let error = wizard_shark::parse("3\n1 2 3\n4 0\n7 8 9\n").unwrap_err();
/// assert_eq!(error.to_string(), "line 3: row 2 has 2 numbers, expected 3");
/// # Ok::<(), wizard_shark::ParseError>(())
/// ```
pub fn parse(text: impl AsRef<[u8]>) -> Result<Puzzle, ParseError> {
    text::read_bytes(text.as_ref(), None, &mut Scanner::default(), &mut Workspace::default())
        .into_only_puzzle()
}

/// The answer: the sand that leaves the grid, or the mass that is left.
///
/// ```
/// let puzzle = wizard_shark::parse("3\n0 0 0\n10 0 0\n0 0 0\n")?;
/// assert_eq!(wizard_shark::solve(&puzzle), 10);
/// # Ok::<(), wizard_shark::ParseError>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> u64 {
    puzzle::answer(puzzle)
}

/// Like [`solve`], with a kernel of your choice.
///
/// ```
/// use wizard_shark::{Generator, Kernel, PuzzleKind, solve_with};
///
/// let puzzle = Generator::new(PuzzleKind::Fireball).generate(1);
/// assert_eq!(solve_with(&puzzle, Kernel::Simd), solve_with(&puzzle, Kernel::Reference));
/// ```
pub fn solve_with(puzzle: &Puzzle, kernel: Kernel) -> u64 {
    solve_together(&[puzzle], kernel, Backend::chosen())[0].answer
}

/// The answers to puzzles of any kinds and sizes, in their order. It runs on the current rayon
/// pool, and solves tornadoes many at a time, so it is far faster than a loop over [`solve`].
///
/// ```
/// use wizard_shark::{Generator, PuzzleKind, solve, solve_batch};
///
/// let generator = Generator::new(PuzzleKind::Tornado).size(3..=31)?;
/// let puzzles: Vec<_> = (1..=64).map(|case| generator.generate(case)).collect();
/// assert_eq!(solve_batch(&puzzles)[40], solve(&puzzles[40]));
/// # Ok::<(), wizard_shark::GeneratorError>(())
/// ```
pub fn solve_batch(puzzles: &[Puzzle]) -> Vec<u64> {
    let mut order: Vec<usize> = (0..puzzles.len()).collect();
    order.sort_by_cached_key(|&index| (puzzles[index].kind().number(), puzzles[index].footprint()));
    let of_one_kind = order.chunk_by(|&a, &b| puzzles[a].kind() == puzzles[b].kind());
    let groups: Vec<&[usize]> = of_one_kind
        .flat_map(|indexes| indexes.rchunks(puzzles[indexes[0]].kind().lanes()))
        .collect();
    let solve_group = |group: &&[usize]| {
        let members: Vec<&Puzzle> = group.iter().map(|&index| &puzzles[index]).collect();
        solve_together(&members, Kernel::Auto, Backend::chosen())
    };
    let solutions: Vec<_> = groups.par_iter().map(solve_group).collect();
    let mut answers = vec![0; puzzles.len()];
    for (&index, solution) in groups.into_iter().flatten().zip(solutions.into_iter().flatten()) {
        answers[index] = solution.answer;
    }
    answers
}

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
#[error("{0}")]
pub struct GeneratorError(String);

impl Generator {
    /// Uniform puzzles over the official ranges, from seed 0.
    pub fn new(kind: PuzzleKind) -> Self {
        Self(Recipe::new(kind))
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.seed = seed;
        self
    }

    /// CaseRng `N` from this range. A tornado takes its odd numbers.
    pub fn size(self, sizes: RangeInclusive<u64>) -> Result<Self, GeneratorError> {
        self.changed(|recipe| recipe.choose(0, sizes.into()))
    }

    /// CaseRng a fireball's `M` from this range, capped at `N²`.
    pub fn balls(self, counts: RangeInclusive<u64>) -> Result<Self, GeneratorError> {
        self.changed(|recipe| recipe.choose(1, counts.into()))
    }

    /// CaseRng a fireball's `K` from this range.
    pub fn steps(self, steps: RangeInclusive<u64>) -> Result<Self, GeneratorError> {
        self.changed(|recipe| recipe.choose(2, steps.into()))
    }

    /// Sets the largest cell, mass and speed.
    pub fn max_value(self, max_value: u64) -> Result<Self, GeneratorError> {
        self.changed(|recipe| recipe.set_max_value(max_value))
    }

    /// Sets the shape, by a name that `shark gen --help` lists.
    pub fn shape(self, name: &str) -> Result<Self, GeneratorError> {
        self.changed(|recipe| recipe.set_shape(name))
    }

    /// Makes one case. `shark gen` counts them from 1.
    pub fn generate(&self, case: u64) -> Puzzle {
        self.0.make(case, &mut Workspace::default())
    }

    fn changed(
        mut self,
        change: impl FnOnce(&mut Recipe) -> Result<(), String>,
    ) -> Result<Self, GeneratorError> {
        change(&mut self.0).map(|()| self).map_err(GeneratorError)
    }
}
