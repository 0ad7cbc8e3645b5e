//! A small vector interface, and the run-time choice of the back end that fills it in.
//!
//! An algorithm is written once, as a [`Task`] over the traits in `lanes.rs`, and
//! [`Backend::run`] compiles it for each CPU. Holding a back end's value, or any vector made from
//! it, proves that the CPU has its instructions, so the operations are safe to call.
//!
//! Everything that a task calls in a hot loop must be `#[inline(always)]`: only inlined code is
//! compiled with the back end's instructions. For the same reason, hot loops over arrays of
//! vectors use indexes, as `zip` and `map` are not always inlined there.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod registers;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod shuffles;
mod streams;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub use self::portable::Portable;
#[cfg(target_arch = "x86_64")]
pub use self::{avx2::Avx2, avx512::Avx512, shuffles::kept_lanes};
pub use self::{backend::*, lanes::*, streams::Streams};
#[cfg(target_arch = "aarch64")]
pub use self::{neon::Neon, registers::recast};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub use self::{
    registers::{load, store},
    shuffles::KEPT_PAIRS,
};
