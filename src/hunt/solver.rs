//! The program under test, as the stages of a hunt see it.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::process::{Execution, Limits, Program, SlowestRun, Verdict};
use crate::puzzle::Puzzle;
use crate::support::locking::lock;

/// Something that answers puzzles. Tests put a closure in the place of a real program.
pub trait Solver: Sync {
    /// Runs it once, for at most `time`.
    fn run(&self, puzzle: &Puzzle, expected: u64, time: Duration) -> Result<Reply>;
}

/// How one run ended. Its texts are safe to print.
#[derive(Clone, Debug)]
pub struct Reply {
    pub verdict: Verdict,
    /// The output on one line. A long output loses its middle.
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

    /// The number that was printed, even in a form that a judge would reject, such as `12.0` or
    /// `1.2e3`.
    pub fn number(&self) -> Option<f64> {
        self.got.parse().ok().filter(|number: &f64| self.has_finished() && number.is_finite())
    }

    pub fn has_a_decimal_point(&self) -> bool {
        self.number().is_some() && self.got.contains('.')
    }
}

/// A real program as a [`Solver`].
pub struct ProgramUnderTest<'a> {
    program: &'a Program,
    slowest: Mutex<SlowestRun>,
    after_each_run: &'a (dyn Fn() + Sync),
}

impl<'a> ProgramUnderTest<'a> {
    pub fn new(program: &'a Program, after_each_run: &'a (dyn Fn() + Sync)) -> Self {
        Self { program, slowest: Mutex::default(), after_each_run }
    }

    /// The longest run so far, its case and the official limit.
    pub fn slowest(&self) -> Option<String> {
        lock(&self.slowest).describe(self.program)
    }

    pub fn is_past_the_official_limit(&self) -> bool {
        lock(&self.slowest).is_past_the_official_limit(self.program)
    }
}

impl Solver for ProgramUnderTest<'_> {
    /// An output of several lines that ends with a number is judged by that number, so that debug
    /// text hides no real mistake.
    fn run(&self, puzzle: &Puzzle, expected: u64, time: Duration) -> Result<Reply> {
        let limits = Limits { time, ..self.program.limits() };
        let execution = self.program.run(puzzle.text().as_bytes(), limits)?;
        lock(&self.slowest).note(&execution, || case_in_words(puzzle));
        (self.after_each_run)();

        let whole = reply_of(&execution, expected);
        if !execution.prints_more_than_one_line() {
            return Ok(whole);
        }
        let last_line = reply_of(&execution.by_last_line(), expected);
        Ok(match whole.verdict {
            _ if last_line.number().is_some() => Reply { has_debug_text: true, ..last_line },
            Verdict::TimeLimit | Verdict::OutputLimit => Reply { has_debug_text: true, ..whole },
            _ => whole,
        })
    }
}

fn reply_of(execution: &Execution, expected: u64) -> Reply {
    Reply {
        verdict: execution.verdict(expected),
        got: execution.got(),
        message: execution.message(),
        error_excerpt: execution.error_excerpt().to_vec(),
        wall: execution.wall,
        cpu: execution.cpu,
        has_read_input: execution.has_read_input,
        has_debug_text: false,
    }
}

/// Such as `a case with N = 50, M = 2500, K = 1000`.
fn case_in_words(puzzle: &Puzzle) -> String {
    let header = puzzle.kind().header().iter().zip(puzzle.dimensions().header());
    let mut numbers = header.map(|(field, value)| format!("{} = {value}", field.name));
    format!("a case with {}", numbers.join(", "))
}
