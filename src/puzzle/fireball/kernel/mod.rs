//! The fireball's fast kernels, and what they cost.

pub(super) mod packed;
mod scalar;
mod simd;

use super::{Fireball, reference};
use crate::puzzle::{Dimensions, Solution, Solvable};
use crate::simd::Backend;

impl Solvable for Fireball {
    const LANES: usize = 1;
    const WORK_UNIT: &'static str = "ball-step";

    fn work(&self) -> u64 {
        scalar::simulate(self).ball_steps
    }

    fn footprint(dimensions: Dimensions) -> u64 {
        // Each cell can come to hold a split, and no step makes more than twice its balls.
        let (cells, balls) = (dimensions.n.pow(2), dimensions.m.unwrap_or(0));
        48 * cells + 320 * balls
    }

    fn solve_reference(&self) -> u64 {
        reference::solve(self)
    }

    fn solve_scalar(&self) -> u64 {
        scalar::simulate(self).mass
    }

    fn solve_simd(puzzles: &[&Self], backend: Backend) -> Vec<Solution> {
        puzzles.iter().map(|puzzle| simd::solve(puzzle, backend)).collect()
    }

    fn simd_pays(backend: Backend) -> bool {
        !backend.is_portable()
    }
}
