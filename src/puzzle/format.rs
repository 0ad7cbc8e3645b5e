//! The numbers that make up a puzzle's text, their limits, and how a puzzle is built from them.

use std::ops::RangeInclusive;

use crate::simd::Backend;
use crate::support::arena::Arena;

/// The largest cell, mass and speed in the official statements.
pub const OFFICIAL_MAX_VALUE: u64 = 1_000;
/// The largest cell, mass and speed that is solved.
pub const SUPPORTED_MAX_VALUE: u64 = 1_000_000_000;

/// A puzzle's text is a header line and then rows of equal width. A value of the implementing
/// type is one such puzzle within the supported limits, so kernels have no error paths.
pub trait PuzzleFormat: Sized + 'static {
    /// The numbers in the header: `N`, then `M` and `K` where the puzzle has them.
    const HEADER: &'static [Field];
    /// The official bounds, which a good dataset reaches.
    const BOUNDS: &'static [Bound<Self>];

    /// The rows that follow a supported header.
    fn body(header: &[u64]) -> Body;
    /// What stands in a column of those rows.
    fn column(header: &[u64], column: usize) -> Field;
    /// Builds a puzzle from a supported header and a whole body of supported values.
    fn from_values(header: &[u64], values: &[u32], workspace: &mut Workspace) -> Self;
    /// The same from 16-bit values.
    fn from_short_values(header: &[u64], values: &[u16], workspace: &mut Workspace) -> Self;
    /// The first broken official rule that no single [`Field`] expresses, given a header and a
    /// whole body whose every field is official.
    fn violation(header: &[u64], values: &[u16]) -> Option<RuleViolation>;
    fn dimensions(&self) -> Dimensions;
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

/// The numbers in a header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dimensions {
    pub n: u64,
    pub m: Option<u64>,
    pub k: Option<u64>,
}

impl Dimensions {
    /// The cells, or the ball-steps if the number of balls never changed.
    pub fn rough_work(self) -> u64 {
        self.m.zip(self.k).map_or(self.n * self.n, |(balls, steps)| balls.saturating_mul(steps))
    }

    pub fn header(self) -> Vec<u64> {
        [Some(self.n), self.m, self.k].into_iter().flatten().collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    pub rows: usize,
    pub width: usize,
}

/// One number in a puzzle's text, and its limits.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: &'static str,
    pub official: RangeInclusive<u64>,
    pub supported: RangeInclusive<u64>,
    pub must_be_odd: bool,
}

impl Field {
    pub const fn new(
        name: &'static str,
        official: RangeInclusive<u64>,
        supported: RangeInclusive<u64>,
    ) -> Self {
        Self { name, official, supported, must_be_odd: false }
    }

    #[inline]
    pub fn supports(&self, value: u64) -> bool {
        self.supported.contains(&value) && self.has_right_parity(value)
    }

    pub fn is_official(&self, value: u64) -> bool {
        self.official.contains(&value) && self.has_right_parity(value)
    }

    #[inline]
    fn has_right_parity(&self, value: u64) -> bool {
        !self.must_be_odd || value % 2 == 1
    }

    /// Says that `found` is not among the supported values.
    pub fn unsupported(&self, found: impl std::fmt::Display) -> String {
        self.complaint(found, &self.supported, "supported")
    }

    /// Says that `found` is not among the official values.
    pub fn unofficial(&self, found: impl std::fmt::Display) -> String {
        self.complaint(found, &self.official, "official")
    }

    fn complaint(
        &self,
        found: impl std::fmt::Display,
        range: &RangeInclusive<u64>,
        limit: &str,
    ) -> String {
        let odd = if self.must_be_odd { "an odd number from " } else { "" };
        format!(
            "{} is {found}, expected {odd}{} to {} (the {limit} limit)",
            self.name,
            range.start(),
            range.end()
        )
    }
}

/// An end of an official range.
pub struct Bound<P> {
    pub name: &'static str,
    pub is_reached_by: fn(&P) -> bool,
}

/// A broken official rule, at a number in the text. Line and number count from 0.
pub struct RuleViolation {
    pub line: usize,
    pub number: usize,
    pub rule: String,
}
