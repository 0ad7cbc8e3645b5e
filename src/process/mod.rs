//! Runs other people's programs within limits, and gives verdicts. It is not a sandbox.

mod execution;
#[cfg(unix)]
mod program;
#[cfg(not(unix))]
#[path = "unsupported.rs"]
mod program;
#[cfg(unix)]
pub mod supervisor;

pub use self::execution::{Execution, Limits, Verdict};
pub use self::program::{Program, stop_every_program};
