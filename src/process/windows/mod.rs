//! Runs programs on Windows.
//!
//! No supervisor is needed here. A Job Object holds the program and all that it starts, counts
//! their time, and ends them when its last handle is closed, even if `shark` is killed.

mod job_object;
mod runner;

pub use self::runner::Runner;
