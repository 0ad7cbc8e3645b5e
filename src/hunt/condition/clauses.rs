//! The conditions that hold of every failing run.

use std::fmt;

use itertools::Itertools;

use super::facts::Fact;

/// A pair has one of this many clauses that fewest passing runs have.
const CLAUSES_TO_PAIR: usize = 40;
/// Between a passing and a failing value this close there may be no other, as between odd sizes.
const CLOSE: u64 = 2;

/// The values of a case's facts, and whether the program failed on it.
pub struct Observation {
    pub values: Vec<u64>,
    pub has_failed: bool,
}

/// That one fact's value lies within bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    fact: usize,
    least: u64,
    most: u64,
    is_event: bool,
    text: String,
}

/// One clause, or two that both hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub clauses: Vec<Clause>,
}

impl Clause {
    pub fn holds(&self, values: &[u64]) -> bool {
        (self.least..=self.most).contains(&values[self.fact])
    }

    /// How far the value is from the bounds.
    pub fn distance(&self, values: &[u64]) -> u64 {
        let value = values[self.fact];
        self.least.saturating_sub(value).max(value.saturating_sub(self.most))
    }

    /// Every clause that all failing runs have and some passing run lacks. `facts` are any case's.
    pub fn common_to_failures(facts: &[Fact], observations: &[Observation]) -> Vec<Self> {
        let clauses_about = |(index, &fact): (usize, &Fact)| {
            let values = |has_failed| {
                let runs = observations.iter().filter(move |run| run.has_failed == has_failed);
                runs.map(move |run| run.values[index])
            };
            let failing = values(true).minmax().into_option();
            let passing: Vec<u64> = values(false).collect();
            failing.map_or(Vec::new(), |failing| Self::about(index, fact, failing, &passing))
        };
        facts.iter().enumerate().flat_map(clauses_about).collect()
    }

    /// The failing runs' values go from `least` to `most`.
    fn about(index: usize, fact: Fact, (least, most): (u64, u64), passing: &[u64]) -> Vec<Self> {
        let is_event = matches!(fact, Fact::Event { .. });
        let clause = |least, most, text| Self { fact: index, least, most, is_event, text };
        let below = passing.iter().copied().filter(|&value| value < least).max();
        let above = passing.iter().copied().filter(|&value| value > most).min();
        let mut clauses = Vec::new();
        match fact {
            Fact::Event { what, when, .. } => {
                clauses.extend(below.map(|_| clause(1, 1, format!("{what}{when}"))));
            }
            Fact::Amount { name, .. } => {
                if least == most && below.or(above).is_some() {
                    clauses.push(clause(least, most, format!("{name} is {least}")));
                }
                if let Some(below) = below {
                    let bound =
                        if least - below <= CLOSE { least } else { roundest(below + 1, least) };
                    clauses.push(clause(bound, u64::MAX, format!("{name} is at least {bound}")));
                }
                if let Some(above) = above {
                    let bound =
                        if above - most <= CLOSE { most } else { roundest(most, above - 1) };
                    clauses.push(clause(0, bound, format!("{name} is at most {bound}")));
                }
            }
        }
        clauses
    }
}

/// The likeliest bound from `least` to `most`: where a type overflows, or a round number.
fn roundest(least: u64, most: u64) -> u64 {
    let overflows = [1 << 7, 1 << 8, 1 << 15, 1 << 16, 1 << 24];
    let round_numbers = (0..10).rev().map(|zeros| most - most % 10_u64.pow(zeros));
    let mut bounds = overflows.into_iter().chain(round_numbers);
    bounds.find(|bound| (least..=most).contains(bound)).unwrap_or(most)
}

impl Condition {
    pub fn holds(&self, values: &[u64]) -> bool {
        self.clauses.iter().all(|clause| clause.holds(values))
    }

    /// The share of cases with it that must fail.
    ///
    /// A wrong event need not reach the answer, so one event gets some leeway. A bound or a second
    /// clause gets little: nearly every mistake shows more often in larger and busier cases.
    pub fn least_failure_rate(&self) -> f64 {
        match &self.clauses[..] {
            [only] if only.is_event => 0.6,
            _ => 0.9,
        }
    }

    /// The conditions that can be made of `clauses`, the most promising first.
    pub fn ranked(clauses: &[Clause], observations: &[Observation]) -> Vec<Self> {
        let failures = observations.iter().filter(|run| run.has_failed).count();
        let passes_with = |condition: &Self| {
            let passes = observations.iter().filter(|run| !run.has_failed);
            passes.filter(|run| condition.holds(&run.values)).count()
        };
        let of = |clauses: &[&Clause]| Self { clauses: clauses.iter().copied().cloned().collect() };
        let narrowest = clauses.iter().sorted_by_cached_key(|clause| passes_with(&of(&[clause])));
        let pairs = narrowest.take(CLAUSES_TO_PAIR).cartesian_product(clauses);
        let pairs = pairs.filter(|(narrow, other)| narrow != other).map(|(narrow, other)| {
            if narrow.fact <= other.fact { of(&[narrow, other]) } else { of(&[other, narrow]) }
        });

        let mut scored = Vec::new();
        for condition in clauses.iter().map(|clause| of(&[clause])).chain(pairs) {
            let passes = passes_with(&condition);
            let failure_rate = failures as f64 / (failures + passes) as f64;
            // Shrinking adds many near misses, so fresh cases fail more often than these did.
            if failure_rate >= condition.least_failure_rate() / 2.0 {
                scored.push((condition.cost(passes), condition));
            }
        }
        // Of equals the plainest is taken: no run speaks for adding "in the first step" to it.
        let oddness = |it: &Self| it.clauses.iter().map(|clause| clause.fact).sum::<usize>();
        scored.sort_by_key(|(cost, condition)| (*cost, oddness(condition)));
        scored.into_iter().map(|(_, condition)| condition).collect()
    }

    /// The passing runs that it lets in. A second clause must earn its place, by keeping out two
    /// thirds of them and a few more, and so must a bound where an event would do.
    fn cost(&self, passes: usize) -> usize {
        let bounds = self.clauses.iter().filter(|clause| !clause.is_event).count();
        let second_clause = if self.clauses.len() > 1 { 2 * passes + 3 } else { 0 };
        passes + second_clause + bounds * passes / 2
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.clauses.iter().map(|clause| &clause.text).join(", and "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_is_put_where_a_type_overflows_or_on_a_round_number() {
        assert_eq!(roundest(32_001, 40_123), 32_768);
        assert_eq!(roundest(961, 1_013), 1_000);
        assert_eq!(roundest(101, 101), 101);
    }
}
