//! The tornado's fast kernels, and what they cost.

mod lone;
mod scalar;
pub(super) mod shares;
mod simd;
mod walk;

use super::{Tornado, reference};
use crate::puzzle::{Dimensions, Solution, Solvable};
use crate::simd::{Backend, U16_LANES};

impl Solvable for Tornado {
    const LANES: usize = U16_LANES;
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
