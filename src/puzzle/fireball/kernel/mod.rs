//! The fireball's fast kernels, and what they cost.
//!
//! A meeting needs only the sums over its balls, so a ball lands by being added to its cell, and no
//! cell keeps a list. After a whole lap without a meeting there is never another, so a kernel stops
//! there. The vector kernel has a ball in each lane, and changes its layout with how many balls
//! meet.
//!
//! Read the files in this order:
//!
//! 1. [`sums`] and [`torus`]: a cell's sums, and moves that wrap without a division.
//! 2. [`scalar`]: the whole algorithm on a flat grid of sums.
//! 3. [`simd`]: chooses among the three layouts below.
//! 4. [`list`], for few meetings: [`vector_torus`] moves the balls, and [`hosts`] finds those that
//!    share a cell.
//! 5. [`crowd`], for many: [`packed`] puts a cell's sums in one word, [`landing`] adds balls to the
//!    grid, and [`collecting`] reads it back. [`packed_lanes`] and [`packed_list`] hold those words
//!    in vectors and lists.
//! 6. [`convoy`]: balls that cannot meet each other, and so are not moved one by one.
//!
//! [`aligned`] is the array that the layouts are stored in.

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
