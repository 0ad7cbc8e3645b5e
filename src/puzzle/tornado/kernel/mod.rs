//! The tornado's fast kernels, and what they cost.

mod formulas;
mod group;
mod lone;
mod scalar;
mod shares;
mod simd;
#[cfg(test)]
mod tests;
mod walk;

use super::{Tornado, reference};
use crate::puzzle::{Dimensions, Solution, Solvable};
use crate::simd::{Backend, Element};

impl Solvable for Tornado {
    const MOST_LANES: usize = u16::LANES;
    const WORK_UNIT: &'static str = "cell";

    fn work(&self) -> u64 {
        self.size().pow(2) as u64
    }

    fn footprint(dimensions: Dimensions) -> u64 {
        16 * dimensions.n.pow(2)
    }

    fn solve_reference(&self) -> u64 {
        reference::solve(self)
    }

    fn solve_scalar(&self) -> u64 {
        scalar::solve(self)
    }

    fn solve_simd(puzzles: &[&Self], backend: Backend) -> Vec<Solution> {
        simd::solve(puzzles, backend)
    }

    fn simd_pays(_: Backend) -> bool {
        true
    }
}
