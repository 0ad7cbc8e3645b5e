//! The clauses that hold of every failing run.

use std::collections::{HashMap, VecDeque};

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::clauses::{Clause, Test, without_one};
use super::facts::{Fact, Facts};

/// A sentence with more features than this is hard to read, and fits too much by chance.
pub const MOST_FEATURES: usize = 3;
/// Each feature must cut the passing runs to less than this share. One that nearly all of them have
/// may be common to the failures only because those are busy.
const MOST_LET_IN: f64 = 0.8;
/// If a passing and a failing value are this close, the bound is not rounded, since there may be no
/// valid value between them, as between odd sizes.
const CLOSE: u64 = 2;
/// Above this value, the smallest failure seen is unlikely to lie exactly on the true bound.
const WIDE_RANGE: u64 = 500;
/// The least values that do not fit in a `char`, a `short` and a `float`.
pub const OVERFLOWS: [u64; 5] = [1 << 7, 1 << 8, 1 << 15, 1 << 16, 1 << 24];

/// The facts of the cases that have been run.
#[derive(Default)]
pub struct Evidence {
    pub failing: Vec<Facts>,
    pub passing: Vec<Facts>,
}

/// A clause that the failing runs have, and some passing run lacks.
pub struct SuspectedClause {
    pub clause: Clause,
    /// The passing runs that have it too.
    pub passes: FixedBitSet,
}

impl Evidence {
    pub fn suspects(&self) -> Vec<SuspectedClause> {
        self.suspects_of(&self.failing.iter().collect_vec())
    }

    /// The clauses that hold of all of `failing`, which may be only some of the failures.
    pub fn suspects_of(&self, failing: &[&Facts]) -> Vec<SuspectedClause> {
        let Some(any) = failing.first() else { return Vec::new() };
        let mut suspects = Vec::new();
        for (index, &fact) in any.of_the_whole.iter().enumerate() {
            for clause in self.clauses_about(failing, index, fact) {
                suspects.push(SuspectedClause { passes: self.passes_with(&clause.test), clause });
            }
        }
        for kind in 0..any.records.len() {
            suspects.extend(self.suspect_happenings(failing, kind));
        }
        suspects.retain(|suspect| !suspect.passes.is_full());
        suspects
    }

    fn passes_with(&self, test: &Test) -> FixedBitSet {
        let mut passes = FixedBitSet::with_capacity(self.passing.len());
        passes.extend(self.passing.iter().positions(|facts| test.holds(facts)));
        passes
    }

    fn clauses_about(&self, failing: &[&Facts], index: usize, fact: Fact) -> Vec<Clause> {
        let value = |facts: &Facts| facts.of_the_whole[index].value();
        let Some((least, most)) = failing.iter().copied().map(value).minmax().into_option() else {
            return Vec::new();
        };
        let name = match fact {
            Fact::Amount { name, .. } => name,
            Fact::Statement { .. } if least == 0 => return Vec::new(),
            Fact::Statement { text, .. } => {
                return vec![Clause { test: Test::Statement { fact: index }, text: text.into() }];
            }
        };
        let bound =
            |least, most, text| Clause { test: Test::Bound { fact: index, least, most }, text };
        let mut clauses = Vec::new();
        if least == most {
            clauses.push(bound(least, most, format!("{name} is {least}")));
        }
        if let Some(below) = self.passing.iter().map(value).filter(|&it| it < least).max() {
            let is_sharp = self.passing.iter().all(|facts| value(facts) < least);
            let least = lower_bound(below, least, is_sharp);
            clauses.push(bound(least, u64::MAX, format!("{name} is at least {least}")));
        }
        if let Some(above) = self.passing.iter().map(value).filter(|&it| it > most).min() {
            let most = if above - most <= CLOSE { most } else { roundest(most, above - 1) };
            clauses.push(bound(0, most, format!("{name} is at most {most}")));
        }
        clauses
    }

    /// Grows sets of features one at a time: if all failures have a set, they have its subsets.
    fn suspect_happenings(&self, failing: &[&Facts], kind: usize) -> Vec<SuspectedClause> {
        let record = &failing[0].records[kind];
        let is_common =
            |features: &[usize]| failing.iter().all(|facts| facts.records[kind].has(features));
        let common: Vec<usize> =
            (0..record.feature_count()).filter(|&it| is_common(&[it])).collect();

        let mut suspects = Vec::new();
        // For each set that is worth growing, the number of passing runs that have it.
        let mut pass_counts: HashMap<Vec<usize>, usize> = HashMap::new();
        let mut sets = VecDeque::from([Vec::new()]);
        while let Some(features) = sets.pop_front() {
            let wider_counts = without_one(&features).map(|wider| pass_counts.get(&wider).copied());
            let Some(wider_counts) = wider_counts.collect::<Option<Vec<_>>>() else { continue };
            if !is_common(&features) {
                continue;
            }
            let test = Test::Happening { kind, features: features.clone() };
            let passes = self.passes_with(&test);
            let count = passes.count_ones(..);
            let fewest_before = wider_counts.into_iter().min().unwrap_or(usize::MAX);
            // A feature that keeps out no passing run only makes the sentence longer.
            if count == fewest_before {
                continue;
            }
            if features.len() < MOST_FEATURES {
                let later = common.iter().filter(|&feature| Some(feature) > features.last());
                sets.extend(later.map(|&feature| [&features[..], &[feature]].concat()));
            }
            let is_each_needed = (count as f64) < MOST_LET_IN * fewest_before as f64;
            if is_each_needed && record.can_say(&features) {
                let clause = Clause { test, text: record.sentence(&features) };
                suspects.push(SuspectedClause { clause, passes });
            }
            pass_counts.insert(features, count);
        }
        suspects
    }
}

/// A lower bound for failures that start at `least`. `below` is the nearest passing value under it,
/// and `is_sharp` says that no case at or above `least` passed.
fn lower_bound(below: u64, least: u64, is_sharp: bool) -> u64 {
    // Where cases pass above the bound too, a pass just below it may be luck.
    if !is_sharp && least > WIDE_RANGE {
        return roundest((below + 1).min(least - least / 20), least);
    }
    if least - below <= CLOSE { least } else { roundest(below + 1, least) }
}

/// The likeliest bound from `least` to `most`: where a type overflows, or a round number.
fn roundest(least: u64, most: u64) -> u64 {
    let round_numbers = (0..10).rev().map(|zeros| most - most % 10_u64.pow(zeros));
    let mut bounds = OVERFLOWS.into_iter().chain(round_numbers);
    bounds.find(|bound| (least..=most).contains(bound)).unwrap_or(most)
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

    #[test]
    fn a_bound_on_a_wide_range_leaves_room_unless_it_is_sharp() {
        assert_eq!(lower_bound(1_009, 1_010, true), 1_010);
        assert_eq!(lower_bound(1_009, 1_010, false), 1_000);
        assert_eq!(lower_bound(99, 101, false), 101);
    }
}
