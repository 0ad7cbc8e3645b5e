//! What every other folder may use, and what knows nothing of puzzles.

pub mod arena;
#[cfg(feature = "cli")]
pub mod cores;
#[cfg(feature = "cli")]
pub mod folder_lock;
#[cfg(feature = "cli")]
pub mod lock_file;
pub mod locking;
#[cfg(feature = "cli")]
pub mod paths;
pub mod printable;
#[cfg(feature = "cli")]
pub mod shell_words;
pub mod spares;
#[cfg(feature = "cli")]
pub mod staged;
#[cfg(feature = "cli")]
pub mod staging_file;
pub mod units;
