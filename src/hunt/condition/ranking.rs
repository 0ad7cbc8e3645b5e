//! Which condition to try next, and how often cases with it must fail.

use itertools::Itertools;

use super::clauses::{Condition, Joint, Test};
use super::suspects::{MOST_FEATURES, OVERFLOWS, SuspectedClause};

/// A pair joins one of this many cheapest clauses with another of them, or with any clause of one
/// part.
const SUSPECTS_TO_PAIR: usize = 60;
/// Added to a count of passing runs, so that a longer condition cannot win by a run or two.
const DOUBT: f64 = 2.0;

// A longer condition must let in this many times fewer passing runs to be preferred.
const COST_OF_A_FEATURE: f64 = 1.75;
const COST_OF_A_BOUND: f64 = 1.5;
const COST_OF_A_SECOND_CLAUSE: f64 = 6.0;

/// The share of the cases that meet all of `tests` that must fail.
///
/// A wrong step need not change the answer: misplaced sand often leaves the grid anyway. So a low
/// rate is enough for one simple happening. Three features, a bound or a second clause need a
/// higher rate, since nearly every mistake shows more often in larger and busier cases, which such
/// a condition may merely select. A bound at which a type overflows is unlikely to be such a
/// coincidence.
pub fn least_failure_rate(tests: &[Test], joint: Joint) -> f64 {
    match tests {
        [Test::Happening { features, .. }] if features.len() == MOST_FEATURES => 0.75,
        [Test::Statement { .. } | Test::Happening { .. }] if joint == Joint::Or => 0.5,
        [Test::Statement { .. } | Test::Happening { .. }] => 0.3,
        [Test::Bound { least, .. }] if OVERFLOWS.contains(least) => 0.5,
        _ => 0.9,
    }
}

/// Puts the most promising first.
pub fn sort(suspects: &mut [SuspectedClause]) {
    suspects.sort_by_cached_key(|suspect| rank(&[suspect]));
}

/// The conditions that can be made of the sorted `suspects`, the most promising first.
pub fn conditions(
    suspects: &[SuspectedClause],
    failures: usize,
) -> impl Iterator<Item = Condition> {
    let (best, others) = suspects.split_at(SUSPECTS_TO_PAIR.min(suspects.len()));
    let short = others.iter().filter(|suspect| parts(&suspect.clause.test) <= 1);
    let pairs = best.iter().tuple_combinations().chain(best.iter().cartesian_product(short));
    let pairs = pairs.map(|(first, second)| vec![first, second]);
    let choices = suspects.iter().map(|suspect| vec![suspect]).chain(pairs);
    choices.sorted_by_cached_key(|choice| rank(choice)).filter_map(move |choice| {
        let condition = Condition::new(choice.iter().map(|it| it.clause.clone()), Joint::And);
        let tests = choice.iter().map(|it| it.clause.test.clone()).collect_vec();
        let failure_rate = failures as f64 / (failures + passes(&choice)) as f64;
        // Shrinking adds many near misses, so fresh cases fail more often than these did.
        (failure_rate >= least_failure_rate(&tests, Joint::And) / 2.0).then_some(condition)
    })
}

/// The passing runs that have all of one or two suspects.
fn passes(choice: &[&SuspectedClause]) -> usize {
    choice[0].passes.intersection_count(&choice[choice.len() - 1].passes)
}

fn parts(test: &Test) -> usize {
    match test {
        Test::Happening { features, .. } => features.len(),
        Test::Statement { .. } | Test::Bound { .. } => 1,
    }
}

/// How poor a condition is. It grows with the passing runs that meet it, and with its length.
pub fn cost(choice: &[&SuspectedClause]) -> f64 {
    let factor = |suspect: &&SuspectedClause| match &suspect.clause.test {
        Test::Statement { .. } => 1.0,
        Test::Bound { .. } => COST_OF_A_BOUND,
        Test::Happening { features, .. } => {
            COST_OF_A_FEATURE.powi(features.len().saturating_sub(1) as i32)
        }
    };
    let joint = if choice.len() > 1 { COST_OF_A_SECOND_CLAUSE } else { 1.0 };
    (passes(choice) as f64 + DOUBT) * joint * choice.iter().map(factor).product::<f64>()
}

/// The sort key: the cost, and then the parts' indices in their tables, where simpler ones come
/// first.
fn rank(choice: &[&SuspectedClause]) -> (u64, usize) {
    let place = |suspect: &&SuspectedClause| match &suspect.clause.test {
        Test::Statement { fact } | Test::Bound { fact, .. } => *fact,
        Test::Happening { features, .. } => features.iter().sum(),
    };
    (cost(choice).round() as u64, choice.iter().map(place).sum())
}
