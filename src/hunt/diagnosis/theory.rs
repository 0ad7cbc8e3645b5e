//! A set of mistakes, and how well it accounts for some runs.

use itertools::Itertools;

use super::catalogue::{Modelled, SuspectedMistake};
use super::prediction::{Agreement, Prediction};
use crate::hunt::trials::{TimeBudget, Trial};
use crate::process::Verdict;

/// Each mistake must be needed to explain this many runs.
const LEAST_SUPPORT: usize = 4;
/// If those runs' outputs are predicted, they must include this many different values, because one
/// value could match by chance.
const LEAST_OUTPUTS: usize = 3;
/// An *escape* is a run that was predicted to fail but passed, as one can by chance. One is allowed
/// each time that this many predicted failures have come.
const FAILURES_PER_ESCAPE: usize = 6;

#[derive(Clone)]
pub struct Theory<P: Modelled> {
    suspects: Vec<SuspectedMistake<P>>,
    variants: Vec<P::MistakeVariant>,
}

/// How a theory's predictions compare with some runs, none of which contradicts it.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    /// Of the runs for which it predicted a failure but no output: how many failed, and how many
    /// passed.
    failures: usize,
    escapes: usize,
    /// Whether a predicted overrun ended in a crash, which excuses more escapes.
    has_overrun: bool,
}

impl<P: Modelled> Theory<P> {
    pub fn new(suspects: Vec<SuspectedMistake<P>>) -> Self {
        Self { variants: suspects.iter().map(|suspect| suspect.variant).collect(), suspects }
    }

    pub fn suspects(&self) -> &[SuspectedMistake<P>] {
        &self.suspects
    }

    pub fn predict(&self, puzzle: &P) -> Prediction {
        puzzle.predict(&self.variants)
    }

    pub fn fails_on(&self, puzzle: &P) -> bool {
        self.predict(puzzle).is_wrong(puzzle.right_answer())
    }

    pub fn agreement(&self, trial: &Trial<P>) -> Agreement {
        self.predict(&trial.puzzle).compare(&trial.reply)
    }

    /// Itself with each of its mistakes left out in turn.
    pub fn each_without_one(&self) -> impl Iterator<Item = Self> {
        (0..self.suspects.len())
            .map(|index| Self::new([&self.suspects[..index], &self.suspects[index + 1..]].concat()))
    }

    /// Returns nothing if a run contradicts it, or if too many predicted failures did not come.
    pub fn fit(&self, evidence: &[Trial<P>]) -> Option<Fit> {
        let mut fit = Fit::default();
        for trial in evidence {
            let prediction = self.predict(&trial.puzzle);
            match prediction.compare(&trial.reply) {
                Agreement::Contradicts => return None,
                Agreement::FailedAsPredicted => fit.failures += 1,
                Agreement::FailureDidNotCome => fit.escapes += 1,
                Agreement::Matches | Agreement::NoPrediction => {}
            }
            fit.has_overrun |= matches!(prediction, Prediction::Overrun { .. })
                && trial.reply.verdict == Verdict::RuntimeError;
        }
        (fit.escapes <= Self::most_escapes(fit.failures, fit.has_overrun)).then_some(fit)
    }

    /// A theory with more escapes than this is dropped. It is a little more than a convincing
    /// theory may have, since further runs can still outweigh a few.
    pub fn most_escapes(failures: usize, has_overrun: bool) -> usize {
        let leeway = if has_overrun { 3 } else { 1 };
        Fit { failures, escapes: 0, has_overrun }.escapes_allowed() + leeway
    }

    /// Its fit, if there is enough evidence for each of its mistakes.
    pub fn convincing_fit(&self, evidence: &[Trial<P>]) -> Option<Fit> {
        let fit = self.fit(evidence).filter(|fit| fit.escapes <= fit.escapes_allowed())?;
        self.each_without_one().all(|rest| self.is_better_than(&rest, evidence)).then_some(fit)
    }

    /// Whether it explains enough runs that `rest` does not.
    fn is_better_than(&self, rest: &Self, evidence: &[Trial<P>]) -> bool {
        let unexplained =
            evidence.iter().filter(|trial| rest.agreement(trial) == Agreement::Contradicts);
        let mut failures = 0;
        let mut outputs = Vec::new();
        for trial in unexplained {
            match self.agreement(trial) {
                Agreement::FailedAsPredicted => failures += 1,
                Agreement::Matches => outputs.push(&trial.reply.got),
                _ => {}
            }
        }
        let different_outputs = outputs.iter().unique().count();
        failures >= LEAST_SUPPORT
            || (outputs.len() >= LEAST_SUPPORT && different_outputs >= LEAST_OUTPUTS)
    }
}

impl<P: Modelled> PartialEq for Theory<P> {
    fn eq(&self, other: &Self) -> bool {
        self.variants == other.variants
    }
}

impl Fit {
    /// Whether every output was predicted, and not just the fact of a failure.
    pub fn is_exact(self) -> bool {
        self.failures + self.escapes == 0
    }

    /// Lower is better.
    pub fn rank(self) -> (bool, usize) {
        (!self.is_exact(), self.escapes)
    }

    fn escapes_allowed(self) -> usize {
        if self.has_overrun { self.failures } else { self.failures / FAILURES_PER_ESCAPE }
    }
}

pub trait Diagnosable: Modelled {
    /// A mistake that only makes a program slow, if the puzzle has one.
    const SPEED_TEST: Option<SpeedTest<Self>>;

    /// Cases whose outputs tell most theories apart, the most telling first.
    fn opening_questions() -> Vec<Self>;
    /// The smallest theories that fit every run, the likeliest first.
    fn theories(evidence: &[Trial<Self>], budget: TimeBudget) -> Vec<Theory<Self>>;
}

/// Two puzzles that take equally long, unless the program has this mistake.
pub struct SpeedTest<P> {
    pub name: &'static str,
    pub advice: &'static str,
    pub easy: fn() -> P,
    pub hard: fn() -> P,
}
