//! From a failing run to the mistakes that the user is told of.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::catalogue::NamedMistake;
use super::inquiry::{Inquiry, InquiryResult, RunScope, wording};
use super::questions::QuestionPool;
use super::theory::{Diagnosable, Theory};
use crate::hunt::trials::{TimeBudget, Trial, Trials};

/// The share of the time that the opening questions may take.
const OPENING_SHARE: f64 = 0.5;
/// The hard case of a speed test must take at least this many times as long as the easy one.
const LEAST_SLOWDOWN: u32 = 4;
/// A shorter time could be the noise of starting a process.
const LEAST_SLOW_TIME: Duration = Duration::from_millis(200);

const DECIMAL_POINT: &str = "answer-printed-with-a-fraction";
const DECIMAL_POINT_ADVICE: &str =
    "the judge takes only a whole number, without even .0; keep every amount in an integer";

pub struct Diagnosis<P: Diagnosable> {
    inquiry: InquiryResult<P>,
    slowness: Option<NamedMistake>,
}

impl<P: Diagnosable> Diagnosis<P> {
    pub fn make(
        trials: &Trials<'_, P>,
        failure: &Trial<P>,
        modest_cases: &[P],
        budget: TimeBudget,
    ) -> Result<Self> {
        if failure.is_only_slow() {
            let slowness = test_speed(trials, budget)?;
            return Ok(Self { inquiry: InquiryResult::NoTheory, slowness });
        }

        trials.run_until(P::opening_questions(), budget.part(OPENING_SHARE), |_| false)?;
        let pool = QuestionPool::around(&failure.puzzle, modest_cases);
        let inquire = |scope| Inquiry { trials, pool: &pool, scope, budget }.run();
        let mut inquiry = inquire(RunScope::AllRuns)?;
        let has_crashed = trials.history().iter().any(|trial| !trial.reply.has_finished());
        if matches!(inquiry, InquiryResult::NoTheory) && has_crashed {
            inquiry = inquire(RunScope::FinishedRuns)?;
        }
        Ok(Self { inquiry, slowness: None })
    }

    /// Whether the mistakes that were found would show on this case.
    pub fn foresees_failure(&self, case: &P) -> bool {
        match &self.inquiry {
            InquiryResult::Confirmed { theory, .. } => case.is_modest() && theory.fails_on(case),
            InquiryResult::NoTheory | InquiryResult::OutOfTime => false,
        }
    }

    pub fn is_unfinished(&self) -> bool {
        matches!(self.inquiry, InquiryResult::OutOfTime)
    }

    /// The mistakes that all runs bear out, also those that were made after the diagnosis.
    pub fn conclude(self, trials: &Trials<'_, P>) -> Vec<NamedMistake> {
        let mut mistakes = match &self.inquiry {
            InquiryResult::Confirmed { theory, rivals, scope } => {
                name_against_rivals(theory, rivals, &scope.evidence(trials))
            }
            InquiryResult::NoTheory | InquiryResult::OutOfTime => Vec::new(),
        };
        if trials.history().iter().any(|trial| trial.reply.has_a_decimal_point()) {
            mistakes.push(NamedMistake::new(DECIMAL_POINT, DECIMAL_POINT_ADVICE));
        }
        mistakes.extend(self.slowness);
        mistakes
    }
}

/// Names the mistakes of `theory`, allowing for rivals that fit just as well. If a rival has
/// another mistake in place of one of ours, and the theory predicts every output exactly, the two
/// cannot be told apart, and the other is mentioned. If the fit is not exact, both are guesses, and
/// neither is named.
fn name_against_rivals<P: Diagnosable>(
    theory: &Theory<P>,
    rivals: &[Theory<P>],
    evidence: &[Trial<P>],
) -> Vec<NamedMistake> {
    let Some(fit) = theory.fit(evidence) else { return Vec::new() };
    let is_equal = |rival: &&Theory<P>| {
        rival.convincing_fit(evidence).is_some_and(|theirs| theirs.rank() <= fit.rank())
    };
    let equals: Vec<Vec<NamedMistake>> = rivals.iter().filter(is_equal).map(wording).collect();
    let ours = wording(theory);
    let mut mistakes = Vec::new();
    for mistake in &ours {
        let doubters = equals.iter().filter(|theirs| !theirs.contains(mistake));
        let stand_ins = doubters.flatten().filter(|theirs| !ours.contains(theirs));
        let lookalikes: Vec<String> = stand_ins.map(NamedMistake::in_brief).unique().collect();
        if lookalikes.is_empty() || fit.is_exact() {
            mistakes.push(NamedMistake { lookalikes, ..mistake.clone() });
        }
    }
    mistakes
}

fn test_speed<P: Diagnosable>(
    trials: &Trials<'_, P>,
    budget: TimeBudget,
) -> Result<Option<NamedMistake>> {
    let Some(test) = P::SPEED_TEST else { return Ok(None) };
    let easy = trials.run((test.easy)(), budget)?;
    let Some(easy) = easy.filter(|easy| !easy.has_failed()) else { return Ok(None) };
    let Some(hard) = trials.run((test.hard)(), budget)? else { return Ok(None) };
    let is_slower = hard.reply.cpu >= (LEAST_SLOWDOWN * easy.reply.cpu).max(LEAST_SLOW_TIME);
    Ok(is_slower.then(|| NamedMistake::new(test.name, test.advice)))
}
