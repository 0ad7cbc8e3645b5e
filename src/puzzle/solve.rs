//! From puzzles of any kinds to their answers.

use super::any::{Puzzle, PuzzleType};
use super::fireball::Fireball;
use super::kernel::{Kernel, Solution, Solvable};
use super::tornado::Tornado;
use crate::simd::Backend;

/// Solves puzzles of any kinds on this thread, together where that is faster.
pub fn solve_together(puzzles: &[&Puzzle], kernel: Kernel, backend: Backend) -> Vec<Solution> {
    let mut solutions = vec![Solution::default(); puzzles.len()];
    solve_kind::<Tornado>(puzzles, kernel, backend, &mut solutions);
    solve_kind::<Fireball>(puzzles, kernel, backend, &mut solutions);
    solutions
}

/// One puzzle's answer, from the fastest kernel.
pub fn answer(puzzle: &Puzzle) -> u64 {
    solve_together(&[puzzle], Kernel::Auto, Backend::chosen())[0].answer
}

/// Solves the puzzles of type `P`, and writes each solution at its puzzle's index.
fn solve_kind<P: PuzzleType + Solvable>(
    puzzles: &[&Puzzle],
    kernel: Kernel,
    backend: Backend,
    solutions: &mut [Solution],
) {
    let of_kind =
        puzzles.iter().zip(solutions).filter_map(|(puzzle, slot)| Some((P::inside(puzzle)?, slot)));
    let (instances, slots): (Vec<&P>, Vec<&mut Solution>) = of_kind.unzip();
    let each_alone = |kernel: Kernel, solve: fn(&P) -> u64| {
        instances.iter().map(|instance| Solution::alone(kernel, || solve(instance))).collect()
    };
    let found: Vec<Solution> = match kernel {
        Kernel::Reference => each_alone(kernel, P::solve_reference),
        Kernel::Auto if P::simd_pays(backend) => P::solve_simd(&instances, backend),
        Kernel::Simd => P::solve_simd(&instances, backend),
        Kernel::Auto | Kernel::Scalar => each_alone(Kernel::Scalar, P::solve_scalar),
    };
    for (slot, solution) in slots.into_iter().zip(found) {
        *slot = solution;
    }
}
