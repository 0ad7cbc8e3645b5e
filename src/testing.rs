//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::puzzle::{Kernel, Puzzle, Solution, solve_together};
use crate::simd::Backend;

/// The same cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(20_057),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Holds every kernel on every back end to the reference. Returns the best back end's `simd` run.
pub fn assert_kernels_agree(puzzles: &[Puzzle]) -> Vec<Solution> {
    let puzzles: Vec<&Puzzle> = puzzles.iter().collect();
    let answers = |solutions: &[Solution]| {
        solutions.iter().map(|solution| solution.answer).collect::<Vec<_>>()
    };
    let expected = answers(&solve_together(&puzzles, Kernel::Reference, Backend::Portable));
    let mut solutions = Vec::new();
    let vector_runs = Backend::available().into_iter().map(|backend| (Kernel::Simd, backend));
    for (kernel, backend) in [(Kernel::Scalar, Backend::Portable)].into_iter().chain(vector_runs) {
        solutions = solve_together(&puzzles, kernel, backend);
        assert_eq!(answers(&solutions), expected, "{kernel} on {}", backend.name());
    }
    solutions
}
