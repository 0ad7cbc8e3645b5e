//! What the rest of the program needs from a puzzle.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use crate::generate::Recipe;
use crate::kernel::{Solution, Workspace};
use crate::rng::Draws;
use crate::simd::Backend;

/// The largest cell, mass and speed in the official statements.
pub const OFFICIAL_MAX_VALUE: u64 = 1_000;
/// The largest cell, mass and speed that is solved.
pub const SUPPORTED_MAX_VALUE: u64 = 1_000_000_000;

/// A puzzle's text is a header line and then rows of equal width. A value of the implementing
/// type is one such puzzle within the supported limits, so kernels have no error paths.
pub trait Rules: Sized + Clone + Debug + PartialEq + Send + Sync + 'static {
    const NAME: &'static str;
    /// Its number at Baekjoon Online Judge.
    const NUMBER: u32;
    /// The numbers in the header: `N`, then `M` and `K` where the puzzle has them.
    const HEADER: &'static [Field];
    /// The least `--max-value` from which it can be generated.
    const LEAST_MAX_VALUE: u64;
    const SHAPES: &'static [Shape<Self>];
    /// The curated cases: what `gen --suite` writes.
    const FAMILIES: &'static [Family<Self>];
    /// The official bounds, which a good dataset reaches.
    const BOUNDS: &'static [Bound<Self>];
    /// What `gen --layout icpc` writes beside the cases.
    const PACKAGE: Package;
    /// How many puzzles the vector kernel solves at once.
    const LANES: usize;
    /// What [`Rules::work`] counts.
    const WORK_UNIT: &'static str;
    /// For each number in the header, the values that `bench` takes by default, in rising order.
    const BENCH_HEADERS: &'static [&'static [u64]];

    /// The rows that follow a supported header.
    fn body(header: &[u64]) -> Body;
    /// What stands in a column of those rows.
    fn column(header: &[u64], column: usize) -> Field;
    /// Builds a puzzle from a supported header and a whole body, unless a value is unsupported.
    fn from_short_values(header: &[u64], values: &[u16], workspace: &mut Workspace)
    -> Option<Self>;
    /// Builds a puzzle from a supported header and a whole body of supported values.
    fn from_checked_values(header: &[u64], values: &[u32], workspace: &mut Workspace) -> Self;
    /// The first breach of an official rule that no single [`Field`] expresses.
    fn breach(&self) -> Option<Breach>;

    fn dimensions(&self) -> Dimensions;
    /// The body's values, row after row.
    fn values(&self) -> Vec<u32>;
    /// The size of the job, to compare times across sizes.
    fn work(&self) -> u64;

    /// The header of case `number`.
    fn draw_dimensions(recipe: &Recipe, number: u64, draws: &mut Draws) -> Dimensions;
    /// About the most memory that generating and solving such a puzzle takes.
    fn footprint(dimensions: Dimensions) -> u64;

    fn solve_reference(&self) -> u64;
    fn solve_scalar(&self) -> u64;
    /// Solves in vectors what fits them, and the rest with the scalar kernel.
    fn solve_simd(puzzles: &[&Self], backend: Backend) -> Vec<Solution>;
    /// Whether the vector kernel is faster than the scalar one on this back end.
    fn simd_pays(backend: Backend) -> bool;
}

/// The numbers in a header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dimensions {
    pub n: u64,
    pub m: Option<u64>,
    pub k: Option<u64>,
}

impl Dimensions {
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

/// A family of generated puzzles. What a shape makes from a seed never changes.
pub struct Shape<P> {
    pub name: &'static str,
    pub about: &'static str,
    pub make: fn(Order<'_>) -> P,
}

/// What a [`Shape`] makes a puzzle from.
pub struct Order<'a> {
    pub dimensions: Dimensions,
    pub max_value: u32,
    pub draws: &'a mut Draws,
    pub workspace: &'a mut Workspace,
}

/// Officially valid cases that are there for one purpose.
pub struct Family<P> {
    /// Lower-case words joined by hyphens. Its cases are `PUZZLE-NAME-001` and so on.
    pub name: &'static str,
    /// What it is for, as a sentence for the dataset's README.
    pub about: &'static str,
    pub make: fn() -> Vec<P>,
}

/// The texts of a problem package.
pub struct Package {
    pub title: &'static str,
    pub uuid: &'static str,
    /// In LaTeX.
    pub statement: &'static str,
    pub sample: &'static str,
    /// A C++ `main`, over the functions in `dataset/strict_reader.cpp`.
    pub validator: &'static str,
    /// A whole C++ program.
    pub solution: &'static str,
}

/// An end of an official range.
pub struct Bound<P> {
    pub name: &'static str,
    pub is_reached_by: fn(&P) -> bool,
}

/// A broken official rule, at a number in the text. Line and number count from 0.
pub struct Breach {
    pub line: usize,
    pub number: usize,
    pub rule: String,
}
