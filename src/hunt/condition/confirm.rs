//! Tries conditions on fresh cases, until one is borne out.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::clauses::{Condition, Joint};
use super::facts::Measurable;
use super::fresh::{FreshCases, Parents};
use super::ranking::least_failure_rate;
use super::suspects::{Evidence, SuspectedClause};
use super::weighing::{ConfirmedCondition, Finding, LEAST_WITH, weigh};
use super::{alternatives, mutation, ranking};
use crate::hunt::trials::{TimeBudget, Trial, Trials};
use crate::process::Verdict;

/// Each round tries one condition. Most end after a few runs.
const MOST_ROUNDS: u64 = 30;
/// The search gives up after this many conditions were dismissed as unconvincing.
const MOST_DISMISSED: usize = 6;
/// About this many earlier passing runs are measured, or fewer if their total effort would be more
/// than `EFFORT_FOR_OLD_PASSES`.
const OLD_PASSES: usize = 400;
const EFFORT_FOR_OLD_PASSES: u64 = 20_000_000;
/// This many varied cases, and as many relatives, are run first so that the failures are not all
/// alike.
const SURVEY_CASES: usize = 50;
const SURVEY_SHARE: f64 = 0.2;

/// Conditions are alike if they differ on no more than this share of the passes that have either.
const MOST_DIFFERENCE: f64 = 0.2;

/// How many fresh cases with a condition, and without it, are run in its first test.
const CASES_WITH: usize = 30;
const CASES_WITHOUT: usize = 45;
/// A condition that passes the first test gets a final one, in a share of the time left. That
/// brings the chosen cases without it up to this number.
const CHOSEN_CASES_WITHOUT: usize = 150;
const LAST_TEST_SHARE: f64 = 0.7;
/// The final test adds mutated cases: as many as the program can run in this time, up to a maximum.
const TIME_FOR_MUTATED_CASES: Duration = Duration::from_secs(4);
const MOST_MUTATED_CASES: usize = 1_850;

/// `is_likely_to_fail` is what the diagnosis foresees. It only guides the choice of cases.
pub fn find<P: Measurable>(
    trials: &Trials<'_, P>,
    counterexample: &Trial<P>,
    is_likely_to_fail: impl Fn(&P) -> bool,
    budget: TimeBudget,
) -> Result<Option<ConfirmedCondition>> {
    let mut search = Search {
        trials,
        budget,
        is_likely_to_fail: &is_likely_to_fail,
        fresh: FreshCases::new(),
        evidence: Evidence::default(),
        parents: Parents { failures: Vec::new(), passes: Vec::new() },
        hangs: counterexample.reply.verdict == Verdict::TimeLimit,
        time_of_a_run: Duration::MAX,
    };
    search.add(counterexample.clone());
    search.add_history();
    if budget.is_spent() {
        return Ok(None);
    }
    search.fresh.renew(&search.parents, trials, budget);
    search.run(search.fresh.sample(SURVEY_CASES), &[], budget.part(SURVEY_SHARE))?;
    match search.try_conditions(Joint::And)? {
        Some(confirmed) => Ok(Some(confirmed)),
        None => search.try_conditions(Joint::Or),
    }
}

struct Search<'a, P> {
    trials: &'a Trials<'a, P>,
    budget: TimeBudget,
    is_likely_to_fail: &'a dyn Fn(&P) -> bool,
    fresh: FreshCases<P>,
    evidence: Evidence,
    parents: Parents<P>,
    /// Whether the program is known to hang. Only then is a run that was stopped early a failure.
    hangs: bool,
    /// The wall time of the fastest passing run so far.
    time_of_a_run: Duration,
}

impl<P: Measurable> Search<'_, P> {
    fn add(&mut self, trial: Trial<P>) {
        if !trial.has_failed() {
            self.time_of_a_run = self.time_of_a_run.min(trial.reply.wall);
            self.evidence.passing.push(trial.puzzle.facts());
            self.parents.passes.push(trial.puzzle);
        } else if is_telling_failure(&trial, self.hangs) {
            self.evidence.failing.push(trial.puzzle.facts());
            self.parents.failures.push(trial.puzzle);
        }
    }

    /// Adds the runs of the earlier stages. A condition must hold of every failure, so all of those
    /// are measured. Of the passes, a sample is enough.
    fn add_history(&mut self) {
        let (failures, passes): (Vec<_>, Vec<_>) =
            self.trials.history().into_iter().partition(Trial::has_failed);
        let effort: u64 = passes.iter().map(|trial| trial.puzzle.effort()).sum();
        let stride = (passes.len() / OLD_PASSES).max((effort / EFFORT_FOR_OLD_PASSES) as usize);
        for trial in failures.into_iter().chain(passes.into_iter().step_by(stride.max(1))) {
            if self.budget.is_spent() {
                break;
            }
            self.add(trial);
        }
    }

    /// Runs `cases`, and stops early if one of `should_pass` fails.
    fn run(&mut self, cases: Vec<P>, should_pass: &[P], budget: TimeBudget) -> Result<()> {
        let hangs = self.hangs;
        let refutes = |trial: &Trial<P>| {
            is_telling_failure(trial, hangs) && should_pass.contains(&trial.puzzle)
        };
        for trial in self.trials.run_until(cases, budget, refutes)? {
            self.add(trial);
        }
        Ok(())
    }

    fn try_conditions(&mut self, joint: Joint) -> Result<Option<ConfirmedCondition>> {
        let mut dismissed = Vec::new();
        for _ in 0..MOST_ROUNDS {
            if dismissed.len() == MOST_DISMISSED || self.budget.is_spent() {
                break;
            }
            let mut suspects = self.evidence.suspects();
            ranking::sort(&mut suspects);
            let is_untried = |condition: &Condition| {
                !dismissed.iter().any(|other| self.are_alike(condition, other))
            };
            let untried = match joint {
                Joint::And => {
                    ranking::conditions(&suspects, self.parents.failures.len()).find(is_untried)
                }
                Joint::Or => alternatives::conditions(&self.evidence, self.budget).find(is_untried),
            };
            let Some(condition) = untried else { break };
            let finding = self.try_out(&condition, &suspects)?;
            match finding {
                Finding::BorneOut(confirmed) => return Ok(Some(confirmed)),
                Finding::Refuted => {}
                Finding::Unconvincing => dismissed.push(condition),
            }
        }
        Ok(None)
    }

    /// Whether two conditions select nearly the same runs. If one of them was dismissed, the other
    /// could be confirmed only by luck.
    fn are_alike(&self, ours: &Condition, theirs: &Condition) -> bool {
        let rates = |it: &Condition| {
            it.ways().iter().map(|way| least_failure_rate(&way.having, it.joint)).collect_vec()
        };
        let held = self.evidence.passing.iter().map(|it| (ours.holds(it), theirs.holds(it)));
        let either = held.filter(|&(ours, theirs)| ours || theirs).collect_vec();
        let differences = either.iter().filter(|(ours, theirs)| ours != theirs).count();
        rates(ours) == rates(theirs) && differences as f64 <= MOST_DIFFERENCE * either.len() as f64
    }

    fn try_out(&mut self, condition: &Condition, rivals: &[SuspectedClause]) -> Result<Finding> {
        self.fresh.renew(&self.parents, self.trials, self.budget);
        let ways = condition.ways();
        for way in &ways {
            self.fresh.top_up(way, &self.parents.failures, self.trials, self.budget);
        }
        let with = ways.iter().map(|way| self.fresh.with(way, CASES_WITH)).collect_vec();
        let mut without = self.fresh.without(condition, rivals, CHOSEN_CASES_WITHOUT);
        if let Some(likely_failure) = self.fresh.first_without(condition, self.is_likely_to_fail) {
            without.retain(|case| *case != likely_failure);
            without.insert(0, likely_failure);
        }
        // If few cases lack it, it holds of nearly everything, and so of the failures by chance.
        if with.iter().any(|cases| cases.len() < LEAST_WITH) || without.len() < CASES_WITHOUT / 2 {
            return Ok(Finding::Unconvincing);
        }

        let old_failures = self.evidence.failing.len();
        let old_passes = self.evidence.passing.len();
        let finding = |Evidence { failing, passing }: &Evidence| {
            weigh(condition, &failing[old_failures..], &passing[old_passes..])
        };
        let first_count = CASES_WITHOUT.min(without.len());
        let first = without[..first_count].iter().cloned().interleave(with.concat());
        self.run(first.collect(), &without, self.budget)?;
        let first_finding = finding(&self.evidence);
        if !matches!(first_finding, Finding::BorneOut(_)) {
            return Ok(first_finding);
        }

        let budget = self.budget.part(LAST_TEST_SHARE);
        let count = self.affordable_cases();
        let mutated = mutation::without(
            condition,
            &without,
            &self.parents.failures,
            count,
            self.trials,
            budget.part(0.5),
        );
        without.extend(mutated);
        self.run(without[first_count..].to_vec(), &without, budget)?;
        let last_finding = finding(&self.evidence);
        // The mutated passes are much alike, and keeping them would only slow the next rounds.
        self.evidence.passing.truncate(old_passes + CHOSEN_CASES_WITHOUT);
        self.parents.passes.truncate(old_passes + CHOSEN_CASES_WITHOUT);
        Ok(last_finding)
    }

    fn affordable_cases(&self) -> usize {
        let affordable = TIME_FOR_MUTATED_CASES.div_duration_f64(self.time_of_a_run);
        MOST_MUTATED_CASES.min(affordable as usize)
    }
}

fn is_telling_failure<P: Measurable>(trial: &Trial<P>, hangs: bool) -> bool {
    trial.has_failed() && (hangs || !(trial.is_stall || trial.is_only_slow()))
}
