//! The choice of kernel, and what a kernel reports.

use std::fmt;
use std::time::Instant;

use super::format::Dimensions;
use crate::simd::Backend;

/// A way of solving. Every kernel gives the same answer to every supported puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest for this CPU and puzzle.
    #[default]
    Auto,
    /// The statement, written plainly. The other kernels are tested against it.
    Reference,
    /// Flat and cache-friendly, without vector instructions.
    Scalar,
    /// Vector code, chosen at run time. Tornadoes that do not fit its lanes go to `Scalar`.
    Simd,
}

impl Kernel {
    pub(crate) const ALL: [Self; 4] = [Self::Auto, Self::Reference, Self::Scalar, Self::Simd];

    #[cfg(feature = "cli")]
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kernel| kernel.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Reference => "reference",
            Self::Scalar => "scalar",
            Self::Simd => "simd",
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// An answer, and how it was found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Solution {
    pub answer: u64,
    /// The kernel that really did the work.
    pub kernel: Kernel,
    /// The puzzles that were solved together.
    pub lanes: usize,
    /// This puzzle's share of their time, in proportion to its work.
    pub nanoseconds: u64,
}

impl Solution {
    /// Times a kernel on one puzzle.
    pub fn alone(kernel: Kernel, solve: impl FnOnce() -> u64) -> Self {
        let start = Instant::now();
        let answer = solve();
        Self { answer, kernel, lanes: 1, nanoseconds: nanoseconds_since(start) }
    }
}

pub fn nanoseconds_since(start: Instant) -> u64 {
    start.elapsed().as_nanos() as u64
}

/// A puzzle's kernels, and what they cost.
pub trait Solvable: Sized {
    /// The most puzzles that the vector kernel solves at once.
    const MOST_LANES: usize;
    /// What [`Solvable::work`] counts.
    const WORK_UNIT: &'static str;

    /// The size of the job, to compare times across sizes.
    fn work(&self) -> u64;
    /// About the most memory that generating and solving such a puzzle takes.
    fn footprint(dimensions: Dimensions) -> u64;

    fn solve_reference(&self) -> u64;
    fn solve_scalar(&self) -> u64;
    /// Solves in vectors what fits them, and the rest with the scalar kernel.
    fn solve_simd(puzzles: &[&Self], backend: Backend) -> Vec<Solution>;
    /// Whether the vector kernel is faster than the scalar one on this back end.
    fn simd_pays(backend: Backend) -> bool;
}
