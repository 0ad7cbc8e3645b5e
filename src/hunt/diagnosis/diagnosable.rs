//! What a diagnosis needs from a puzzle, beside its model.

use super::catalogue::Modelled;
use super::theory::Theory;
use crate::hunt::trials::{Allowance, Trial};

pub trait Diagnosable: Modelled {
    /// A mistake that only makes a program slow, if the puzzle has one.
    const SPEED_TEST: Option<SpeedTest<Self>>;

    /// Cases whose outputs tell most theories apart, the most telling first.
    fn opening_questions() -> Vec<Self>;
    /// The smallest theories that fit every run, the likeliest first.
    fn theories(evidence: &[Trial<Self>], allowance: Allowance) -> Vec<Theory<Self>>;
}

/// Two puzzles that take equally long, unless the program has this mistake.
pub struct SpeedTest<P> {
    pub name: &'static str,
    pub advice: &'static str,
    pub easy: fn() -> P,
    pub hard: fn() -> P,
}
