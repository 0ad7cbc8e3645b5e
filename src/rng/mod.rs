//! A case's random stream. What it gives for a seed never changes.

mod case_rng;
mod chacha;
#[cfg(test)]
mod tests;

pub use self::case_rng::{CaseRng, Draw};
