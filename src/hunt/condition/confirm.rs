//! Tries conditions on fresh cases, until one is borne out.

use std::fmt;

use anyhow::Result;
use itertools::Itertools;

use super::clauses::{Clause, Condition, Observation};
use super::facts::Measurable;
use super::fresh::{FreshCases, MeasuredCase};
use crate::hunt::trials::{Allowance, Trial, Trials};
use crate::process::Verdict;

/// Each round tries one condition. Most end after a few runs.
const MOST_ROUNDS: u64 = 30;
/// The search is given up when so many conditions had too many passes.
const MOST_DISMISSED: usize = 4;
/// Varied cases, and as many relatives, that are run first so that the failures are not all alike.
const SURVEY_CASES: usize = 15;
const SURVEY_SHARE: f64 = 0.3;

/// The fresh cases that are tried with a condition, and without it.
const CASES_WITH: usize = 20;
const CASES_WITHOUT: usize = 45;
/// If time or cases run short, these are enough.
const LEAST_WITH: usize = 8;
const LEAST_WITHOUT: usize = 12;

pub struct ConfirmedCondition {
    pub text: String,
    cases_with: usize,
    failures_with: usize,
    /// None of them failed.
    cases_without: usize,
}

impl fmt::Display for ConfirmedCondition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{} ({} of {} fresh cases with it fail, 0 of {} without)",
            self.text, self.failures_with, self.cases_with, self.cases_without
        )
    }
}

/// `is_likely_to_fail` is what the diagnosis foresees. It only guides the choice of cases.
pub fn find<P: Measurable>(
    trials: &Trials<'_, P>,
    counterexample: &Trial<P>,
    is_likely_to_fail: impl Fn(&P) -> bool,
    allowance: Allowance,
) -> Result<Option<ConfirmedCondition>> {
    let facts = counterexample.puzzle.facts();
    let mut seen = Seen {
        observations: Vec::new(),
        failures: Vec::new(),
        hangs: counterexample.reply.verdict == Verdict::TimeLimit,
    };
    seen.add(std::slice::from_ref(counterexample));
    // No condition may be reported that an earlier failure lacks, so every one is measured.
    for trial in trials.history() {
        if allowance.is_spent() {
            return Ok(None);
        }
        seen.add(&[trial]);
    }
    let mut fresh = FreshCases::new();
    fresh.renew(0, &seen.failures, trials, allowance);
    let survey = fresh.sample(SURVEY_CASES);
    seen.add(&trials.run_until(survey, allowance.part(SURVEY_SHARE), |_| false)?);

    let mut dismissed = Vec::new();
    for round in 1..=MOST_ROUNDS {
        let clauses = Clause::common_to_failures(&facts, &seen.observations);
        let conditions = Condition::ranked(&clauses, &seen.observations);
        let untried = conditions.into_iter().find(|condition| !dismissed.contains(condition));
        let Some(condition) = untried else { break };
        fresh.renew(round, &seen.failures, trials, allowance);
        let with = fresh.with(&condition, CASES_WITH);
        let mut without = fresh.without(&condition, &clauses, CASES_WITHOUT);
        if let Some(likely_failure) = fresh.first_without(&condition, &is_likely_to_fail) {
            without.retain(|case| *case != likely_failure);
            without.insert(0, likely_failure);
        }
        match seen.try_out(&condition, with, without, trials, allowance)? {
            TryOut::BorneOut(confirmed) => return Ok(Some(confirmed)),
            TryOut::Refuted => {}
            TryOut::Unconvincing => dismissed.push(condition),
        }
        if dismissed.len() == MOST_DISMISSED || allowance.is_spent() {
            break;
        }
    }
    Ok(None)
}

enum TryOut {
    BorneOut(ConfirmedCondition),
    /// A case without the condition failed.
    Refuted,
    /// Too many cases with it passed, or too few cases were run.
    Unconvincing,
}

/// The runs that conditions are drawn from.
struct Seen<P> {
    observations: Vec<Observation>,
    failures: Vec<P>,
    /// Whether the program is known to hang. Only then is a run that was stopped early a failure.
    hangs: bool,
}

impl<P: Measurable> Seen<P> {
    fn is_telling(&self, trial: &Trial<P>) -> bool {
        self.hangs || !(trial.is_stall || trial.is_only_slow())
    }

    fn add(&mut self, runs: &[Trial<P>]) {
        for trial in runs {
            if self.is_telling(trial) {
                let values = MeasuredCase::new(trial.puzzle.clone()).values;
                self.observations.push(Observation { values, has_failed: trial.has_failed() });
                self.failures.extend(trial.has_failed().then(|| trial.puzzle.clone()));
            }
        }
    }

    fn try_out(
        &mut self,
        condition: &Condition,
        with: Vec<P>,
        without: Vec<P>,
        trials: &Trials<'_, P>,
        allowance: Allowance,
    ) -> Result<TryOut> {
        // If few cases lack it, it holds of nearly everything, and so of the failures by chance.
        if with.len() < LEAST_WITH || without.len() < CASES_WITHOUT / 2 {
            return Ok(TryOut::Unconvincing);
        }
        let cases = without.iter().interleave(&with).cloned().collect();
        let refutes = |trial: &Trial<P>| {
            self.is_telling(trial) && trial.has_failed() && without.contains(&trial.puzzle)
        };
        let runs = trials.run_until(cases, allowance, refutes)?;
        let known = self.observations.len();
        self.add(&runs);

        let (with, without): (Vec<_>, Vec<_>) =
            self.observations[known..].iter().partition(|run| condition.holds(&run.values));
        if without.iter().any(|run| run.has_failed) {
            return Ok(TryOut::Refuted);
        }
        let failures_with = with.iter().filter(|run| run.has_failed).count();
        let is_convincing = with.len() >= LEAST_WITH
            && without.len() >= LEAST_WITHOUT
            && failures_with as f64 >= condition.least_failure_rate() * with.len() as f64;
        if !is_convincing {
            return Ok(TryOut::Unconvincing);
        }
        Ok(TryOut::BorneOut(ConfirmedCondition {
            text: condition.to_string(),
            cases_with: with.len(),
            failures_with,
            cases_without: without.len(),
        }))
    }
}
