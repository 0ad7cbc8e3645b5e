//! What a model says that a program will do, and how a run bears that out.

use crate::hunt::solver::Reply;
use crate::process::Verdict;

/// C++ prints six digits of a fraction unless it is told otherwise.
const PRINTING_ERROR: f64 = 1e-5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prediction {
    Answer(i64),
    /// An answer with a fraction, which the program may round or cut off when it prints it.
    Unrounded(f64),
    Crash,
    /// A crash, or any answer other than `unharmed`, which is the answer if the mistake has no
    /// effect.
    Failure {
        unharmed: i64,
    },
    /// Like `Failure`, but by a write past the end of an array, which often has no visible effect.
    Overrun {
        unharmed: i64,
    },
    /// A mistake comes into play, but the answer may survive it.
    Anything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    /// The run did exactly what was predicted.
    Matches,
    Contradicts,
    /// Some failure was predicted, and one came.
    FailedAsPredicted,
    /// Some failure was predicted, but none came.
    FailureDidNotCome,
    /// Nothing was predicted.
    NoPrediction,
}

impl Prediction {
    pub fn is_wrong(self, expected: u64) -> bool {
        match self {
            Self::Answer(answer) => answer != expected as i64,
            Self::Unrounded(answer) => (answer - expected as f64).abs() >= 1.0,
            Self::Crash | Self::Failure { .. } | Self::Overrun { .. } => true,
            Self::Anything => false,
        }
    }

    pub fn is_exact(self) -> bool {
        matches!(self, Self::Answer(_) | Self::Unrounded(_) | Self::Crash)
    }

    pub fn compare(self, reply: &Reply) -> Agreement {
        let matches_if = |holds| if holds { Agreement::Matches } else { Agreement::Contradicts };
        match self {
            Self::Answer(answer) => matches_if(reply.number() == Some(answer as f64)),
            Self::Unrounded(answer) => {
                matches_if(reply.number().is_some_and(|printed| could_print(answer, printed)))
            }
            Self::Crash => matches_if(reply.verdict == Verdict::RuntimeError),
            Self::Failure { unharmed } | Self::Overrun { unharmed } => {
                let is_unharmed = reply.number() == Some(unharmed as f64);
                if is_unharmed {
                    Agreement::FailureDidNotCome
                } else {
                    Agreement::FailedAsPredicted
                }
            }
            Self::Anything => Agreement::NoPrediction,
        }
    }

    /// Whether one run is likely to agree with only one of the two.
    pub fn differs_from(self, other: Self) -> bool {
        match (self, other) {
            (Self::Anything, _) | (_, Self::Anything) => false,
            (Self::Unrounded(ours), Self::Unrounded(theirs)) => (ours - theirs).abs() >= 1.0,
            (Self::Unrounded(ours), Self::Answer(theirs))
            | (Self::Answer(theirs), Self::Unrounded(ours)) => (ours - theirs as f64).abs() >= 1.0,
            _ if self.is_exact() && other.is_exact() => self != other,
            _ => self.is_exact() != other.is_exact(),
        }
    }
}

/// A whole number may be `answer` rounded in either direction, and a fraction may be cut short.
fn could_print(answer: f64, printed: f64) -> bool {
    let rounding = if printed.fract() == 0.0 { 1.0 } else { 0.05 };
    (answer - printed).abs() <= rounding + PRINTING_ERROR * answer.abs()
}
