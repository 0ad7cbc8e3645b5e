//! Chooses the scan for this CPU and these values.

use super::line_finder::{Scan, Stop};
#[cfg(target_arch = "aarch64")]
use super::neon;
use super::portable;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::simd::Backend;
use crate::text::values::Values;

/// Adds the numbers of every line that it takes to `values`.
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
