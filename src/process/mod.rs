//! Builds users' programs, runs them within limits, and gives verdicts.
//!
//! It is not a sandbox. The entry point is [`Program`]. It has `source/` build a source file if it
//! was given one, and runs the command with the `Runner` of `unix/` or `windows/`.

mod crash;
mod execution;
mod launch;
mod limits;
mod program;
mod running;
mod slowest;
mod source;
mod streams;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use self::execution::{Execution, Verdict, describe_crash};
pub use self::launch::own_binary;
pub use self::limits::Limits;
pub use self::program::{Program, Settings};
pub use self::running::stop_every_program;
pub use self::slowest::SlowestRun;
pub use self::source::{Build, CompileError, Language};
#[cfg(unix)]
use self::unix::Runner;
#[cfg(unix)]
pub use self::unix::supervisor;
#[cfg(windows)]
use self::windows::Runner;
