//! Counting instructions and misses: by the CPU where the system allows it, and else by Valgrind.

mod counter;
mod counts;
#[cfg(target_os = "linux")]
pub(super) mod cpu;
mod valgrind;

pub use self::counter::Counter;
pub use self::counts::{CountedBy, Counts};
