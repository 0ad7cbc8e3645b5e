//! The vector scan, which turns text into numbers and lines, 64 bytes a step.
//!
//! `line_finder.rs` finds the lines, and is written once. A file for each CPU gives it the numbers in a
//! step: one routine for up to 4 digits, in 16 bits, and one for up to 10, in 32 bits. The scan
//! stops at a line that it cannot take, and can go on from the next.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod line_finder;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod steps;

pub use self::line_finder::{Scan, Stop};
use super::values::Values;
use crate::simd::Backend;

/// Runs the scan for this back end and this width of values, and adds the numbers to `values`.
pub fn scan(backend: Backend, scan: &mut Scan<'_>, values: &mut Values) -> Stop {
    let Values { short, long, is_long } = values;
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512(proof) if *is_long => avx512::scan_long(proof, scan, long),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512(proof) => avx512::scan_short(proof, scan, short),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(proof) if *is_long => avx2::scan_long(proof, scan, long),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(proof) => avx2::scan_short(proof, scan, short),
        #[cfg(target_arch = "aarch64")]
        Backend::Neon(proof) if *is_long => neon::scan_long(proof, scan, long),
        #[cfg(target_arch = "aarch64")]
        Backend::Neon(proof) => neon::scan_short(proof, scan, short),
        Backend::Portable if *is_long => portable::scan_long(scan, long),
        Backend::Portable => portable::scan_short(scan, short),
    }
}
