//! Conditions for a program with two mistakes: one clause for some failures, one for the rest.

use itertools::Itertools;

use super::clauses::{Condition, Joint, Test};
use super::facts::Facts;
use super::ranking::{self, least_failure_rate};
use super::suspects::{Evidence, SuspectedClause};
use crate::hunt::trials::TimeBudget;

/// How many clauses are tried as the first guess.
const STARTS: usize = 6;

/// A suspect, and the number of all failing runs that have it.
struct Alternative {
    suspect: SuspectedClause,
    failures: usize,
}

impl Alternative {
    fn test(&self) -> &Test {
        &self.suspect.clause.test
    }

    /// Its cost for each failure that it covers. Lower is better.
    fn odds(&self) -> f64 {
        ranking::cost(&[&self.suspect]) / self.failures as f64
    }

    fn is_promising(&self) -> bool {
        let runs = self.failures + self.suspect.passes.count_ones(..);
        let least = least_failure_rate(std::slice::from_ref(self.test()), Joint::Or);
        self.failures as f64 >= least / 2.0 * runs as f64
    }
}

/// Conditions of the form "A, or B", the most promising first.
///
/// The first failure is the shrunk one, so it most likely shows only one mistake. A clause that
/// holds of it is a guess at that mistake. The failures that the guess does not cover suggest a
/// second clause, and those that the second does not cover suggest a better first.
pub fn conditions(evidence: &Evidence, budget: TimeBudget) -> impl Iterator<Item = Condition> {
    let starts = best_first(evidence, &[&evidence.failing[0]]);
    let starts = starts.unique_by(|start| (start.failures, start.suspect.passes.clone()));
    let pair = |start: Alternative| {
        let second = for_the_rest(evidence, start.test())?;
        let first = for_the_rest(evidence, second.test())?;
        Some([first, second])
    };
    let odds = |[first, second]: &[Alternative; 2]| first.odds() + second.odds();
    let pairs = starts.take(STARTS).take_while(|_| !budget.is_spent()).filter_map(pair);
    let pairs = pairs.sorted_by(|ours, theirs| odds(ours).total_cmp(&odds(theirs)));
    pairs.map(|pair| Condition::new(pair.into_iter().map(|it| it.suspect.clause), Joint::Or))
}

/// The best clause for the failures that lack `test`.
fn for_the_rest(evidence: &Evidence, test: &Test) -> Option<Alternative> {
    let rest = evidence.failing.iter().filter(|facts| !test.holds(facts)).collect_vec();
    best_first(evidence, &rest).next()
}

fn best_first(
    evidence: &Evidence,
    failing: &[&Facts],
) -> impl Iterator<Item = Alternative> + use<> {
    let mut suspects = evidence.suspects_of(failing);
    ranking::sort(&mut suspects);
    let counted = suspects.into_iter().map(|suspect| {
        let having = evidence.failing.iter().filter(|facts| suspect.clause.test.holds(facts));
        Alternative { failures: having.count(), suspect }
    });
    let promising = counted.filter(Alternative::is_promising);
    promising.sorted_by(|ours, theirs| ours.odds().total_cmp(&theirs.odds()))
}
