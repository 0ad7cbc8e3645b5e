//! What the library offers, apart from the types that it shares with the rest of the crate.

mod build;
mod contents;
mod generator;
mod read;
#[cfg(feature = "serde")]
mod serialize;
mod solve;

pub use self::build::{Ball, InvalidPuzzle};
pub use self::generator::{Generator, GeneratorError};
pub use self::read::{ReadError, parse, read_puzzles};
pub use self::solve::{solve, solve_batch, solve_with};
