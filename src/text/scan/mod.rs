//! The vector scan, which turns text into numbers and lines, 64 bytes a step.
//!
//! `line_finder.rs` finds the lines, and is written once. A file for each CPU gives it the numbers in a
//! step: one routine for up to 4 digits, in 16 bits, and one for up to 10, in 32 bits. The scan
//! stops at a line that it cannot take, and can go on from the next.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod line_finder;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod steps;

pub use self::dispatch::scan;
pub use self::line_finder::{Scan, Stop};
