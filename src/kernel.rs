//! The choice of kernel, and what a kernel reports.

use std::fmt;
use std::time::Instant;

use crate::simd::Backend;
use crate::support::arena::Arena;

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
    /// Vector code, chosen at run time. Puzzles that do not fit its lanes go to `Scalar`.
    Simd,
}

impl Kernel {
    pub(crate) const ALL: [Self; 4] = [Self::Auto, Self::Reference, Self::Scalar, Self::Simd];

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
    /// Their time, divided by `lanes`.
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

/// What one thread builds puzzles with.
pub struct Workspace {
    pub backend: Backend,
    pub arena: Arena,
}

impl Workspace {
    /// For puzzles that are built, solved and dropped in batches.
    pub fn reusing() -> Self {
        Self { arena: Arena::reusing(), ..Self::default() }
    }
}

impl Default for Workspace {
    fn default() -> Self {
        Self { backend: Backend::chosen(), arena: Arena::default() }
    }
}
