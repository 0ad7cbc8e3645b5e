//! Runs programs on Linux, macOS and other Unix systems.
//!
//! ```text
//! shark ── socket ── supervisor ── pipes ── the program ── its descendants
//! runner.rs          supervisor.rs  pipes.rs     process_tree.rs, procfs.rs
//! ```

mod pipes;
mod process_tree;
mod procfs;
mod runner;
pub mod supervisor;
mod watch;

pub use self::runner::Runner;
