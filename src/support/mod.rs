//! What every other folder may use, and what knows nothing of puzzles.

pub mod arena;
pub mod locking;
pub mod printable;
#[cfg(feature = "cli")]
pub mod staged;
