//! Counting instructions and misses: by the CPU where the system allows it, and else by Valgrind.

mod client_request;
mod counter;
mod counts;
#[cfg(target_os = "linux")]
mod cpu;
mod job;
mod valgrind;

pub use self::counter::Counter;
pub use self::counts::{CountedBy, Counts};
pub use self::job::{JOB_FLAG, serve_job};
