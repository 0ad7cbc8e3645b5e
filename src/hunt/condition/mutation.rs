//! Makes many more cases that do not meet a condition, for its final test.
//!
//! A random case that misses a broad condition tends to be nearly empty, so it would reveal neither
//! a needless part of the condition nor a second mistake. So for each part, a small genetic search
//! mutates cases that miss only that part, and keeps the busiest. It follows many lineages, since
//! similar cases tend to pass or fail together. Other cases are mutated from failures, which are
//! the likeliest to fail if the condition is too narrow.

use std::collections::HashSet;

use super::clauses::{Condition, Selection};
use super::facts::{Measurable, MeasuredCase};
use crate::hunt::cases::Stream;
use crate::hunt::trials::{TimeBudget, Trials};
use crate::rng::CaseRng;

/// The most draws for each case that is wanted.
const DRAWS_FOR_A_CASE: usize = 8;

/// The cases that lack one part of the condition.
struct Population<P> {
    widening: Selection,
    /// The busiest case of each lineage, with its variety.
    lineages: Vec<(usize, P)>,
}

impl<P: Measurable> Population<P> {
    /// A new case, and the lineage that it descends from, if any.
    fn draw(&self, failures: &[&P], rng: &mut CaseRng) -> (P, Option<usize>) {
        if !failures.is_empty() && rng.below(2) == 0 {
            let mut relative = rng.choose(failures).relative(rng);
            // One change is often too little to lose the condition.
            while rng.below(2) == 0 {
                relative = relative.relative(rng);
            }
            return (relative, None);
        }
        if self.lineages.is_empty() || rng.below(3) == 0 {
            return (P::varied(rng), None);
        }
        let mut any_lineage = || rng.below(self.lineages.len() as u64) as usize;
        let lineage =
            std::cmp::max_by_key(any_lineage(), any_lineage(), |&lineage| self.lineages[lineage].0);
        (self.lineages[lineage].1.relative(rng), Some(lineage))
    }

    fn admit(&mut self, case: &MeasuredCase<P>, lineage: Option<usize>) {
        if !case.puzzle.is_small() || !self.widening.holds(&case.facts) {
            return;
        }
        let member = (case.facts.variety(), case.puzzle.clone());
        match lineage {
            None => self.lineages.push(member),
            Some(lineage) if member.0 >= self.lineages[lineage].0 => {
                self.lineages[lineage] = member
            }
            Some(_) => {}
        }
    }
}

/// Up to `count` cases that lack `condition`, as `starting_cases` do, and are not among those.
pub fn without<P: Measurable>(
    condition: &Condition,
    starting_cases: &[P],
    failures: &[P],
    count: usize,
    trials: &Trials<'_, P>,
    budget: TimeBudget,
) -> Vec<P> {
    let widenings = condition.widenings().into_iter();
    let mut populations: Vec<_> =
        widenings.map(|widening| Population { widening, lineages: Vec::new() }).collect();
    for start in starting_cases.iter().filter(|case| case.is_small()) {
        let start = MeasuredCase::new(start.clone());
        populations.iter_mut().for_each(|population| population.admit(&start, None));
    }
    let mut rng = Stream::FreshCases.rng(2, trials.counts().finished);
    let mut drawn: HashSet<String> = starting_cases.iter().map(P::input_text).collect();
    let small_failures: Vec<&P> = failures.iter().filter(|case| case.is_small()).collect();
    let mut cases = Vec::new();
    for turn in (0..populations.len()).cycle().take(count * DRAWS_FOR_A_CASE) {
        if cases.len() == count || budget.is_spent() {
            break;
        }
        let (puzzle, lineage) = populations[turn].draw(&small_failures, &mut rng);
        if !puzzle.is_official() || trials.has_run(&puzzle) || !drawn.insert(puzzle.input_text()) {
            continue;
        }
        let case = MeasuredCase::new(puzzle);
        if !condition.holds(&case.facts) {
            populations[turn].admit(&case, lineage);
            cases.push(case.puzzle);
        }
    }
    cases
}
