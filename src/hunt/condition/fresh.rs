//! Cases that the program has not seen, to test a condition on.

use std::cmp::Reverse;

use itertools::Itertools;

use super::clauses::{Clause, Condition};
use super::facts::Measurable;
use crate::hunt::cases::Stream;
use crate::hunt::trials::{Allowance, Trials};

const VARIED_CASES: u64 = 700;
/// Each round draws relatives of the failing cases, until it has so many or has spent the effort.
const RELATIVES: usize = 250;
const EFFORT_FOR_RELATIVES: u64 = 20_000_000;

pub struct MeasuredCase<P> {
    pub puzzle: P,
    pub values: Vec<u64>,
}

impl<P: Measurable> MeasuredCase<P> {
    pub fn new(puzzle: P) -> Self {
        Self { values: puzzle.facts().into_iter().map(|fact| fact.value()).collect(), puzzle }
    }
}

pub struct FreshCases<P> {
    /// Drawn without regard to the program, so they give a fair rate of failures.
    varied: Vec<MeasuredCase<P>>,
    /// Much like failing cases, so they have rare facts, and make the closest misses.
    relatives: Vec<MeasuredCase<P>>,
}

impl<P: Measurable> FreshCases<P> {
    pub fn new() -> Self {
        let varied =
            (0..VARIED_CASES).map(|number| P::varied(&mut Stream::FreshCases.rng(0, number)));
        Self { varied: varied.map(MeasuredCase::new).collect(), relatives: Vec::new() }
    }

    /// Drops the cases that have been run, and draws new relatives of `failures`.
    pub fn renew(
        &mut self,
        round: u64,
        failures: &[P],
        trials: &Trials<'_, P>,
        allowance: Allowance,
    ) {
        self.varied.retain(|case| !trials.has_run(&case.puzzle));
        self.relatives.clear();
        let mut rng = Stream::FreshCases.rng(1, round);
        let mut effort = 0;
        for _ in 0..RELATIVES {
            // Of two failures the cheaper is taken, which spares time and keeps the cases plain.
            let count = failures.len() as u64;
            let (first, second) = rng.two_below(count, count);
            let two = [&failures[first as usize], &failures[second as usize]];
            let cheaper = std::cmp::min_by_key(two[0], two[1], |failure| failure.effort());
            let relative = cheaper.relative(&mut rng);
            effort += relative.effort();
            let is_new = !trials.has_run(&relative)
                && self.relatives.iter().all(|earlier| earlier.puzzle != relative);
            if is_new && relative.is_official() {
                self.relatives.push(MeasuredCase::new(relative));
            }
            if effort > EFFORT_FOR_RELATIVES || allowance.is_spent() {
                break;
            }
        }
    }

    /// `count` cases of each kind, by turns.
    pub fn sample(&self, count: usize) -> Vec<P> {
        let cases = self.varied.iter().take(count).interleave(self.relatives.iter().take(count));
        cases.map(|case| case.puzzle.clone()).collect()
    }

    pub fn with(&self, condition: &Condition, count: usize) -> Vec<P> {
        let cases = self.varied.iter().chain(&self.relatives);
        let having = cases.filter(|case| condition.holds(&case.values));
        having.take(count).map(|case| case.puzzle.clone()).collect()
    }

    pub fn first_without(
        &self,
        condition: &Condition,
        is_wanted: impl Fn(&P) -> bool,
    ) -> Option<P> {
        let mut cases = self.varied.iter().chain(&self.relatives);
        let found = cases.find(|case| !condition.holds(&case.values) && is_wanted(&case.puzzle));
        found.map(|case| case.puzzle.clone())
    }

    /// The cases without `condition` that are likeliest to fail all the same. They lack only one of
    /// its clauses. By turns, they miss it most narrowly, and have most of the other `suspicious`
    /// clauses.
    pub fn without(&self, condition: &Condition, suspicious: &[Clause], count: usize) -> Vec<P> {
        let mut queues: Vec<Vec<&MeasuredCase<P>>> = Vec::new();
        for clause in &condition.clauses {
            let lacks_only_it = |case: &&MeasuredCase<P>| {
                condition.clauses.iter().all(|each| each.holds(&case.values) == (each != clause))
            };
            let likeness = |case: &&MeasuredCase<P>| {
                Reverse(suspicious.iter().filter(|other| other.holds(&case.values)).count())
            };
            let relatives = self.relatives.iter().filter(lacks_only_it);
            queues.push(relatives.sorted_by_key(|case| clause.distance(&case.values)).collect());
            let varied = self.varied.iter().filter(lacks_only_it);
            queues.push(varied.clone().sorted_by_cached_key(likeness).collect());
            // The busiest cases are the likeliest to set off a second fault.
            let facts_had = |case: &&MeasuredCase<P>| {
                Reverse(case.values.iter().filter(|&&value| value > 0).count())
            };
            queues.push(varied.sorted_by_cached_key(facts_had).collect());
        }
        let turns = queues.into_iter().flat_map(|queue| queue.into_iter().enumerate());
        let in_turn = turns.sorted_by_key(|&(turn, _)| turn).map(|(_, case)| case);
        let different = in_turn.unique_by(|&case| std::ptr::from_ref(case));
        different.take(count).map(|case| case.puzzle.clone()).collect()
    }
}
