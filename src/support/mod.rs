//! What every other folder may use, and what knows nothing of puzzles.

pub mod arena;
#[cfg(feature = "cli")]
pub mod korean;
pub mod locking;
#[cfg(feature = "cli")]
pub mod output;
pub mod pause;
#[cfg(feature = "cli")]
pub mod pipes;
pub mod printable;
#[cfg(feature = "cli")]
pub mod shell_words;
pub mod units;
