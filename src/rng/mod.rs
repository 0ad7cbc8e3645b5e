//! A case's random stream. What it gives for a seed never changes.

mod case_rng;
mod chacha;

pub use self::case_rng::CaseRng;
