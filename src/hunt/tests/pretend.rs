//! Closures in the place of programs.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::hunt::diagnosis::{Diagnosis, Modelled, NamedMistake, Prediction};
use crate::hunt::huntable::Huntable;
use crate::hunt::outcome::Failure;
use crate::hunt::reply::{Reply, Solver};
use crate::hunt::trials::{Allowance, Trial, Trials};
use crate::hunt::{Diagnosable, HuntOutcome, Hunter, Measurable, TimeLimits, cases};
use crate::process::Verdict;
use crate::puzzle::Puzzle;

/// No test depends on time running out.
const AMPLE_TIME: Duration = Duration::from_secs(3_600);

/// What a program does with a puzzle: an answer, or a crash.
pub type Behaviour<'a, P> = &'a (dyn Fn(&P) -> Option<u64> + Sync);

struct Pretended<'a, P>(Behaviour<'a, P>);

impl<P: Huntable> Solver for Pretended<'_, P> {
    fn run(&self, puzzle: &Puzzle, expected: u64, _: Duration) -> Result<Reply> {
        let puzzle = P::inside(puzzle).unwrap();
        assert!(puzzle.is_official(), "{}", puzzle.input_text());
        let answer = self.0(puzzle);
        Ok(Reply {
            verdict: match answer {
                Some(answer) if answer == expected => Verdict::Accepted,
                Some(_) => Verdict::WrongAnswer,
                None => Verdict::RuntimeError,
            },
            // A wrong table can give less than no sand.
            got: answer.map_or(String::new(), |answer| answer.cast_signed().to_string()),
            message: String::new(),
            error_excerpt: Vec::new(),
            wall: Duration::ZERO,
            cpu: Duration::ZERO,
            has_read_input: true,
            has_debug_text: false,
        })
    }
}

/// A whole hunt, without the slowest of the curated cases.
pub fn hunt<P: Diagnosable + Measurable>(behaviour: Behaviour<'_, P>) -> HuntOutcome {
    let limits = TimeLimits { search: AMPLE_TIME, each_run: AMPLE_TIME };
    let hunter = Hunter { solver: &Pretended(behaviour), threads: 1, limits, on_stage: &|_| {} };
    let mut curated = cases::curated::<P>();
    curated.retain(|case| case.effort() < 500_000);
    let random = (1..=40).filter_map(|number| cases::random(0, number));
    hunter.hunt(curated, random).unwrap()
}

pub fn failure<P: Diagnosable + Measurable>(behaviour: Behaviour<'_, P>) -> Failure {
    hunt(behaviour).failure.expect("the program is wrong")
}

/// The diagnosis alone. Returns nothing if the program passes all of `stock`.
pub fn diagnose<P: Diagnosable>(
    stock: &[P],
    behaviour: Behaviour<'_, P>,
) -> Option<Vec<NamedMistake>> {
    let solver = Pretended(behaviour);
    let trials = Trials::new(&solver, 1, AMPLE_TIME);
    let allowance = Allowance { deadline: Instant::now() + AMPLE_TIME, soft_timeout: None };
    let first = trials.first_where(stock.iter().cloned(), allowance, Trial::has_failed).unwrap();
    Some(Diagnosis::make(&trials, &first?.1, stock, allowance).unwrap().conclude(&trials))
}

pub fn names(mistakes: &[NamedMistake]) -> Vec<&'static str> {
    let mut names: Vec<_> = mistakes.iter().map(|mistake| mistake.name).collect();
    names.sort_unstable();
    names
}

/// A program with these mistakes, which crashes where its output cannot be foretold.
pub fn acting<P: Modelled>(variants: &[P::MistakeVariant], puzzle: &P) -> Option<u64> {
    match puzzle.predict(variants) {
        Prediction::Answer(answer) => Some(answer.cast_unsigned()),
        Prediction::Unrounded(answer) => Some(answer as u64),
        Prediction::Crash | Prediction::Failure { .. } | Prediction::Overrun { .. } => None,
        Prediction::Anything => Some(puzzle.right_answer()),
    }
}

pub fn usual_variant<P: Modelled>(name: &str) -> P::MistakeVariant {
    (P::MISTAKES.iter().find(|mistake| mistake.name == name).unwrap().variants)()[0]
}
