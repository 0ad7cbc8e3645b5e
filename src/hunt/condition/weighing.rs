//! What fresh runs say of a condition.

use std::fmt;

use super::clauses::{Condition, Selection};
use super::facts::Facts;
use super::ranking::least_failure_rate;

/// The fewest fresh cases with a condition, and without it, that can confirm it.
pub const LEAST_WITH: usize = 8;
const LEAST_WITHOUT: usize = 12;
/// Fewer failures than this could have the condition by luck.
const LEAST_FAILURES: usize = 4;
/// For each part of a condition, this many cases that miss only that part must have passed.
const LEAST_LACKING_ONE_PART: usize = 4;
/// If fewer than this share of the cases with the condition fail, a pass is weaker evidence, since
/// it may be luck. `LEAST_WITHOUT` and `LEAST_LACKING_ONE_PART` then grow in proportion: at a rate
/// of 0.3, 20 passes are needed in place of 12.
const USUAL_FAILURE_RATE: f64 = 0.5;

pub struct ConfirmedCondition {
    pub condition: Condition,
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
            self.condition, self.failures_with, self.cases_with, self.cases_without
        )
    }
}

pub enum Finding {
    BorneOut(ConfirmedCondition),
    /// A case without the condition failed.
    Refuted,
    /// Too many cases with it passed, or too few cases were run.
    Unconvincing,
}

pub fn weigh(condition: &Condition, failing: &[Facts], passing: &[Facts]) -> Finding {
    if !failing.iter().all(|facts| condition.holds(facts)) {
        return Finding::Refuted;
    }
    let (passes_with, without): (Vec<_>, Vec<_>) =
        passing.iter().partition(|facts| condition.holds(facts));
    let makes_it_fail = |way: &Selection| {
        let failures = failing.iter().filter(|facts| way.holds(facts)).count();
        let cases = failures + passes_with.iter().filter(|facts| way.holds(facts)).count();
        let least_rate = least_failure_rate(&way.having, condition.joint);
        cases >= LEAST_WITH
            && failures >= LEAST_FAILURES
            && failures as f64 >= least_rate * cases as f64
    };
    let failure_rate = failing.len() as f64 / (failing.len() + passes_with.len()) as f64;
    let worth_of_a_pass = (failure_rate / USUAL_FAILURE_RATE).min(1.0);
    let is_enough = |passes: usize, least: usize| passes as f64 * worth_of_a_pass >= least as f64;
    let has_been_tested = |widening: &Selection| {
        let passes = without.iter().filter(|facts| widening.holds(facts)).count();
        is_enough(passes, LEAST_LACKING_ONE_PART)
    };
    let is_convincing = is_enough(without.len(), LEAST_WITHOUT)
        && condition.ways().iter().all(makes_it_fail)
        && condition.widenings().iter().all(has_been_tested);
    if !is_convincing {
        return Finding::Unconvincing;
    }
    Finding::BorneOut(ConfirmedCondition {
        condition: condition.clone(),
        cases_with: failing.len() + passes_with.len(),
        failures_with: failing.len(),
        cases_without: without.len(),
    })
}
