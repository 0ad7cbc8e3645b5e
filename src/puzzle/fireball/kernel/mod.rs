//! The fireball's fast kernels, and what they cost.
//!
//! Start with [`scalar`], and then [`simd`], which names the other files.

mod aligned;
mod collecting;
mod convoy;
mod crowd;
mod hosts;
mod landing;
mod list;
mod packed;
mod packed_lanes;
mod packed_list;
mod scalar;
mod simd;
mod sums;
#[cfg(test)]
mod tests;
mod torus;
mod vector_torus;

pub use self::simd::final_balls;
use super::instance::Fireball;
use super::reference;
use crate::puzzle::{Dimensions, Kernel, Solution, Solvable};
use crate::simd::Backend;

impl Solvable for Fireball {
    const MOST_LANES: usize = 1;
    const WORK_UNIT: &'static str = "ball-step";

    fn work(&self) -> u64 {
        scalar::simulate(self).ball_steps
    }

    fn footprint(dimensions: Dimensions) -> u64 {
        // Each cell can come to hold a split, and no step makes more than twice its balls.
        let cells = dimensions.n.pow(2);
        let balls = dimensions.m.unwrap_or(0);
        48 * cells + 320 * balls
    }

    fn solve_reference(&self) -> u64 {
        reference::solve(self)
    }

    fn solve_scalar(&self) -> u64 {
        scalar::simulate(self).mass
    }

    fn solve_simd(puzzles: &[&Self], backend: Backend) -> Vec<Solution> {
        let solve = |puzzle| Solution::alone(Kernel::Simd, || simd::solve(puzzle, backend));
        puzzles.iter().copied().map(solve).collect()
    }

    fn simd_pays(backend: Backend) -> bool {
        !backend.is_portable()
    }
}
