//! Answers, for one puzzle or for many.

use rayon::prelude::*;

use crate::puzzle::{self, Kernel, Puzzle, solve_together};
use crate::simd::Backend;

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
        .flat_map(|indexes| indexes.rchunks(puzzles[indexes[0]].kind().most_lanes()))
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
