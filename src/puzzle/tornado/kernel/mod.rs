//! The tornado's fast kernels, and what they cost.
//!
//! Sand that lands on a cell already passed never moves again, so no kernel keeps a grid: it reads
//! the cells once, in spiral order, and keeps two short rows of sand for each heading. One tornado
//! is then a serial chain, so the vector kernel gains by solving up to 32 at once, one to a lane.
//!
//! Read the files in this order:
//!
//! 1. [`walk`]: the walk without a grid, which every kernel shares.
//! 2. [`shares`]: the five percentages, and the bound on sand that rules out overflow.
//! 3. [`scalar`]: the walk in plain integers.
//! 4. [`formulas`]: the percentages in 16-bit and 32-bit lanes, by multiplication.
//! 5. [`group`]: the walk with a puzzle in each lane.
//! 6. [`lone`]: vectors within one puzzle, for when there are too few to fill the lanes.
//! 7. [`simd`]: sorts puzzles by size, and sends each to `group`, `lone` or `scalar`.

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
