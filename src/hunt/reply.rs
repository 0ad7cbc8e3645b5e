//! The program under test, as the stages of a hunt see it.

use std::time::Duration;

use anyhow::Result;

use crate::process::Verdict;
use crate::puzzle::Puzzle;

/// Something that answers puzzles. Tests put a closure in the place of a real program.
pub trait Solver: Sync {
    /// Runs it once, for at most `time`.
    fn run(&self, puzzle: &Puzzle, expected: u64, time: Duration) -> Result<Reply>;
}

/// How one run ended. Its texts are safe to print.
#[derive(Clone, Debug)]
pub struct Reply {
    pub verdict: Verdict,
    /// The output on one line. Of a long one, its start and its end.
    pub got: String,
    pub message: String,
    pub error_excerpt: Vec<String>,
    pub wall: Duration,
    pub cpu: Duration,
    pub has_read_input: bool,
    /// It printed lines before the one that was judged, or before it was stopped.
    pub has_debug_text: bool,
}

impl Reply {
    /// Whether the program ended normally, whatever it printed.
    pub fn has_finished(&self) -> bool {
        matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer)
    }

    /// The answer, also if it is written as no judge would take it, such as `12.0` or `1.2e3`.
    pub fn number(&self) -> Option<f64> {
        self.got.parse().ok().filter(|number: &f64| self.has_finished() && number.is_finite())
    }

    pub fn has_a_decimal_point(&self) -> bool {
        self.number().is_some() && self.got.contains('.')
    }
}
