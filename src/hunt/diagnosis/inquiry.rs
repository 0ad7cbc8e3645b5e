//! Proposes theories and tests them, until one stands or none is left.

use anyhow::Result;
use itertools::Itertools;

use super::catalogue::NamedMistake;
use super::prediction::Agreement;
use super::questions::QuestionPool;
use super::theory::{Diagnosable, Theory};
use crate::hunt::huntable::Huntable;
use crate::hunt::trials::{TimeBudget, Trial, Trials};

/// Each round tests one theory.
const MOST_ROUNDS: usize = 20;
const MOST_RIVALS: usize = 40;
/// A theory that survives is tried on this many more cases, in `SPARE_SHARE` of the time left.
const SPARE_QUESTIONS: usize = 60;
const SPARE_SHARE: f64 = 0.2;

/// The runs that a theory must account for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunScope {
    AllRuns,
    /// Leaves out crashes, so that one with an unknown cause does not hide a known wrong answer.
    FinishedRuns,
}

impl RunScope {
    /// The runs so far, the cheapest to predict first.
    pub fn evidence<P: Huntable>(self, trials: &Trials<'_, P>) -> Vec<Trial<P>> {
        let evidence = trials.history().into_iter().filter(|trial| self.includes(trial));
        evidence.sorted_by_key(|trial| trial.puzzle.effort()).collect()
    }

    fn includes<P: Huntable>(self, trial: &Trial<P>) -> bool {
        // Running out of time on a larger case says nothing about a mistake in the logic.
        let is_telling = trial.puzzle.is_modest() && !trial.is_stall && !trial.is_only_slow();
        is_telling && (self == Self::AllRuns || trial.reply.has_finished())
    }
}

pub enum InquiryResult<P: Diagnosable> {
    Confirmed { theory: Theory<P>, rivals: Vec<Theory<P>>, scope: RunScope },
    NoTheory,
    OutOfTime,
}

enum TestResult {
    Stands,
    Refuted,
    /// Nothing contradicts it, but too little speaks for it, or more speaks for a rival.
    Unconvincing,
    OutOfTime,
}

pub struct Inquiry<'a, P> {
    pub trials: &'a Trials<'a, P>,
    pub pool: &'a QuestionPool<P>,
    pub scope: RunScope,
    pub budget: TimeBudget,
}

impl<P: Diagnosable> Inquiry<'_, P> {
    pub fn run(&self) -> Result<InquiryResult<P>> {
        let mut theories = self.propose();
        let mut dismissed = Vec::new();
        for _ in 0..MOST_ROUNDS {
            theories.retain(|theory| !dismissed.contains(theory));
            if theories.is_empty() {
                break;
            }
            let theory = theories.remove(0);
            let rivals = rivals_of(&theory, &theories);
            match self.test(&theory, &rivals)? {
                TestResult::Stands => {
                    return Ok(InquiryResult::Confirmed { theory, rivals, scope: self.scope });
                }
                TestResult::Refuted => theories = self.propose(),
                TestResult::Unconvincing => dismissed.push(theory),
                TestResult::OutOfTime => break,
            }
        }
        let is_out_of_time = self.budget.is_spent();
        Ok(if is_out_of_time { InquiryResult::OutOfTime } else { InquiryResult::NoTheory })
    }

    fn propose(&self) -> Vec<Theory<P>> {
        let evidence = self.scope.evidence(self.trials);
        if !evidence.iter().any(Trial::has_wrong_number) {
            return Vec::new();
        }
        P::theories(&evidence, self.budget)
    }

    fn test(&self, theory: &Theory<P>, rivals: &[Theory<P>]) -> Result<TestResult> {
        let contradicts = |trial: &Trial<P>| {
            self.scope.includes(trial) && theory.agreement(trial) == Agreement::Contradicts
        };
        let questions = self.pool.questions(theory, rivals);
        let asked = questions.len();
        let runs = self.trials.run_until(questions, self.budget, contradicts)?;
        if runs.len() == asked {
            // A further, rarer mistake may show in these.
            let spare = self.pool.spare_questions(theory, SPARE_QUESTIONS);
            self.trials.run_until(spare, self.budget.part(SPARE_SHARE), contradicts)?;
        }

        let evidence = self.scope.evidence(self.trials);
        if theory.fit(&evidence).is_none() {
            return Ok(TestResult::Refuted);
        }
        if runs.len() < asked && self.budget.is_spent() {
            return Ok(TestResult::OutOfTime);
        }
        let Some(fit) = theory.convincing_fit(&evidence) else {
            return Ok(TestResult::Unconvincing);
        };
        let mut rival_fits = rivals.iter().filter_map(|rival| rival.convincing_fit(&evidence));
        let is_beaten = rival_fits.any(|rival| rival.rank() < fit.rank());
        // With the crashes left out, a theory counts only if it predicts the exact outputs.
        let is_too_vague = self.scope == RunScope::FinishedRuns && !fit.is_exact();
        Ok(if is_beaten || is_too_vague { TestResult::Unconvincing } else { TestResult::Stands })
    }
}

pub fn wording<P: Diagnosable>(theory: &Theory<P>) -> Vec<NamedMistake> {
    theory.suspects().iter().map(|suspect| suspect.named()).collect()
}

/// Those of `others` that would be reported in other words than `theory`.
fn rivals_of<P: Diagnosable>(theory: &Theory<P>, others: &[Theory<P>]) -> Vec<Theory<P>> {
    let ours = wording(theory);
    others.iter().filter(|other| wording(other) != ours).take(MOST_RIVALS).cloned().collect()
}
