//! Generates and solves two grid puzzles from Baekjoon Online Judge: the tornado (20057) and the
//! fireball (20056).
//!
//! ```
//! use wizard_shark::{Generator, PuzzleKind};
//!
//! let puzzle = wizard_shark::parse("4 2 1\n1 1 5 2 2\n1 4 7 1 6\n")?;
//! assert_eq!(wizard_shark::solve(&puzzle), 8);
//!
//! let generator = Generator::new(PuzzleKind::Tornado).seed(7).size(3..=99)?;
//! let puzzles: Vec<_> = (1..=100).map(|case| generator.generate(case)).collect();
//! assert_eq!(wizard_shark::solve_batch(&puzzles).len(), 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Puzzle::tornado`] and [`Puzzle::fireball`] build a puzzle from values, and [`Puzzle`]'s other
//! methods read them back, or give the grid or the balls at the end.
//!
//! # Features
//!
//! - `cli`, on by default, is the `shark` command. The library needs none of it, so depend on this
//!   crate with `default-features = false`.
//! - `serde` saves and loads [`Puzzle`], [`Ball`] and [`PuzzleKind`]. A loaded puzzle is checked
//!   like one that is built.

// The library's folders also hold some items that only the command uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod generate;
mod puzzle;
mod rng;
mod simd;
mod support;
mod text;

#[cfg(feature = "cli")]
mod batch;
#[cfg(feature = "cli")]
mod bench;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod dataset;
#[cfg(feature = "cli")]
mod hunt;
#[cfg(feature = "cli")]
mod process;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod trace;

#[doc(hidden)]
pub mod internal;
#[cfg(test)]
mod testing;

pub use self::api::{
    Ball, Generator, GeneratorError, InvalidPuzzle, ReadError, parse, read_puzzles, solve,
    solve_batch, solve_with,
};
pub use self::puzzle::{Kernel, Puzzle, PuzzleKind, UnknownPuzzle};
pub use self::text::ParseError;

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// Runs the examples on the library's page as tests.
#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
