//! Closures in the place of programs.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::hunt::diagnosis::{Diagnosis, Modelled, NamedMistake, Prediction};
use crate::hunt::huntable::Huntable;
use crate::hunt::outcome::Failure;
use crate::hunt::solver::{Reply, Solver};
use crate::hunt::trials::{TimeBudget, Trial, Trials};
use crate::hunt::{Diagnosable, HuntOutcome, Hunter, Measurable, TimeLimits, cases};
use crate::process::Verdict;
use crate::puzzle::Puzzle;

/// No test depends on time running out.
pub const AMPLE_TIME: Duration = Duration::from_secs(3_600);

/// What a program does with a puzzle: an answer, or a crash.
pub type Behaviour<'a, P> = &'a (dyn Fn(&P) -> Option<u64> + Sync);

struct Pretended<'a, P> {
    behaviour: Behaviour<'a, P>,
    /// The time that a run claims to take. No real time passes.
    duration: fn(&P) -> Duration,
}

impl<P: Huntable> Solver for Pretended<'_, P> {
    fn run(&self, puzzle: &Puzzle, expected: u64, time: Duration) -> Result<Reply> {
        let puzzle = P::inside(puzzle).unwrap();
        assert!(puzzle.is_official(), "{}", puzzle.input_text());
        let duration = (self.duration)(puzzle);
        let answer = (self.behaviour)(puzzle).filter(|_| duration <= time);
        Ok(Reply {
            verdict: match answer {
                Some(answer) if answer == expected => Verdict::Accepted,
                Some(_) => Verdict::WrongAnswer,
                None if duration > time => Verdict::TimeLimit,
                None => Verdict::RuntimeError,
            },
            // A wrong table can give less than no sand.
            got: answer.map_or(String::new(), |answer| answer.cast_signed().to_string()),
            message: String::new(),
            error_excerpt: Vec::new(),
            wall: duration.min(time),
            cpu: Duration::ZERO,
            has_read_input: true,
            has_debug_text: false,
        })
    }
}

/// A whole hunt, without the slowest of the curated cases.
pub fn hunt<P: Diagnosable + Measurable>(behaviour: Behaviour<'_, P>) -> HuntOutcome {
    hunt_with(&Pretended { behaviour, duration: |_| Duration::ZERO }, AMPLE_TIME)
}

/// A hunt of a right program whose runs claim to take `duration`, under the limit `each_run`.
pub fn hunt_slow<P: Diagnosable + Measurable>(
    duration: fn(&P) -> Duration,
    each_run: Duration,
) -> HuntOutcome {
    hunt_with(
        &Pretended { behaviour: &|puzzle: &P| Some(puzzle.right_answer()), duration },
        each_run,
    )
}

fn hunt_with<P: Diagnosable + Measurable>(
    solver: &Pretended<'_, P>,
    each_run: Duration,
) -> HuntOutcome {
    let limits = TimeLimits { search: AMPLE_TIME, each_run };
    let hunter = Hunter { solver, threads: 1, limits, on_stage: &|_| {} };
    let mut curated = cases::curated::<P>();
    curated.retain(|case| case.effort() < 500_000);
    let random = (1..=40).filter_map(|number| cases::random(0, number));
    hunter.hunt(curated, random).unwrap()
}

pub fn failure<P: Diagnosable + Measurable>(behaviour: Behaviour<'_, P>) -> Failure {
    hunt(behaviour).failure.expect("the program is wrong")
}

/// The diagnosis alone. Returns nothing if the program passes all of `modest_cases`.
pub fn diagnose<P: Diagnosable>(
    modest_cases: &[P],
    behaviour: Behaviour<'_, P>,
) -> Option<Vec<NamedMistake>> {
    let solver = Pretended { behaviour, duration: |_| Duration::ZERO };
    let trials = Trials::new(&solver, 1, AMPLE_TIME);
    let budget = TimeBudget { deadline: Instant::now() + AMPLE_TIME, soft_timeout: None };
    let first =
        trials.first_where(modest_cases.iter().cloned(), budget, Trial::has_failed).unwrap();
    Some(Diagnosis::make(&trials, &first?.1, modest_cases, budget).unwrap().conclude(&trials))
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
