//! Cases that the program has not seen, to test a condition on.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use super::clauses::{Condition, Selection};
use super::facts::{Measurable, MeasuredCase};
use super::suspects::SuspectedClause;
use crate::hunt::cases::Stream;
use crate::hunt::trials::{TimeBudget, Trials};
use crate::rng::CaseRng;

const VARIED_CASES: u64 = 700;
/// Each round draws up to this many relatives of the cases that were run, within a total effort.
const RELATIVES: usize = 600;
const EFFORT_FOR_RELATIVES: u64 = 5_000_000;
/// Up to `EXTRA_RELATIVES` more are drawn, until `ENOUGH_WITH` cases meet the condition.
const EXTRA_RELATIVES: usize = 100;
const ENOUGH_WITH: usize = 12;
/// A relative that is made by shrinking is one of the first few candidates of a tactic.
const BOLDEST_CANDIDATES: usize = 24;
/// How many of the best suspected clauses are used to guess which cases will fail.
const RIVALS: usize = 100;

/// Cases that were run, to draw relatives of.
pub struct Parents<P> {
    pub failures: Vec<P>,
    pub passes: Vec<P>,
}

impl<P> Parents<P> {
    /// Chooses the list to draw a parent from, usually the failures. But if a program fails on
    /// nearly everything, cases without a condition are rare, and are best found near the few that
    /// passed.
    fn choose_side(&self, rng: &mut CaseRng) -> &[P] {
        let are_passes_scarce = (1..self.failures.len()).contains(&self.passes.len());
        if are_passes_scarce && rng.below(2) == 0 { &self.passes } else { &self.failures }
    }
}

pub struct FreshCases<P> {
    /// Drawn without regard to the program, so they give a fair rate of failures.
    varied: Vec<MeasuredCase<P>>,
    /// Much like their parents, so they have rare facts, and make the closest misses.
    relatives: Vec<MeasuredCase<P>>,
    /// The texts of the relatives.
    drawn: HashSet<String>,
    rng: CaseRng,
}

impl<P: Measurable> FreshCases<P> {
    pub fn new() -> Self {
        let varied =
            (0..VARIED_CASES).map(|number| P::varied(&mut Stream::FreshCases.rng(0, number)));
        Self {
            varied: varied.map(MeasuredCase::new).collect(),
            relatives: Vec::new(),
            drawn: HashSet::new(),
            rng: Stream::FreshCases.rng(1, 0),
        }
    }

    /// Drops the cases that have been run, and draws new relatives of `parents`.
    pub fn renew(&mut self, parents: &Parents<P>, trials: &Trials<'_, P>, budget: TimeBudget) {
        self.varied.retain(|case| !trials.has_run(&case.puzzle));
        self.relatives.clear();
        self.drawn.clear();
        let mut effort = 0;
        for _ in 0..RELATIVES {
            let side = parents.choose_side(&mut self.rng);
            let Some(relative) = relative_of_one(side, &mut self.rng) else { continue };
            effort += relative.effort();
            self.admit(relative, trials);
            if effort > EFFORT_FOR_RELATIVES || budget.is_spent() {
                break;
            }
        }
    }

    /// Draws more relatives of `failures` if too few cases are in `selection`. That is usual when
    /// the failures are large, since few relatives fit the effort of a round.
    pub fn top_up(
        &mut self,
        selection: &Selection,
        failures: &[P],
        trials: &Trials<'_, P>,
        budget: TimeBudget,
    ) {
        for _ in 0..EXTRA_RELATIVES {
            if budget.is_spent() || self.with(selection, ENOUGH_WITH).len() == ENOUGH_WITH {
                break;
            }
            let Some(relative) = relative_of_one(failures, &mut self.rng) else { continue };
            self.admit(relative, trials);
        }
    }

    fn admit(&mut self, relative: P, trials: &Trials<'_, P>) {
        let is_new = !trials.has_run(&relative) && self.drawn.insert(relative.input_text());
        if is_new && relative.is_official() {
            self.relatives.push(MeasuredCase::new(relative));
        }
    }

    /// `count` varied cases and `count` relatives, interleaved.
    pub fn sample(&self, count: usize) -> Vec<P> {
        let cases = self.varied.iter().take(count).interleave(self.relatives.iter().take(count));
        cases.map(|case| case.puzzle.clone()).collect()
    }

    /// Up to `count` cases in `selection`, half of them as close to its bounds as possible. If a
    /// bound is the real cause, those fail too. If failures only grow rarer towards it, they mostly
    /// pass.
    pub fn with(&self, selection: &Selection, count: usize) -> Vec<P> {
        let cases = self.varied.iter().chain(&self.relatives);
        let having = cases.filter(|case| selection.holds(&case.facts)).collect_vec();
        let narrowest = having.iter().sorted_by_key(|case| selection.margin(&case.facts));
        let in_turn = having.iter().interleave(narrowest);
        let different = in_turn.unique_by(|&&case| std::ptr::from_ref(case));
        different.take(count).map(|case| case.puzzle.clone()).collect()
    }

    pub fn first_without(
        &self,
        condition: &Condition,
        is_wanted: impl Fn(&P) -> bool,
    ) -> Option<P> {
        let mut cases = self.varied.iter().chain(&self.relatives);
        let found = cases.find(|case| !condition.holds(&case.facts) && is_wanted(&case.puzzle));
        found.map(|case| case.puzzle.clone())
    }

    /// The cases without `condition` that are likeliest to fail all the same. Several ways to
    /// choose them take turns. `rivals` are the suspects, the best first.
    pub fn without(
        &self,
        condition: &Condition,
        rivals: &[SuspectedClause],
        count: usize,
    ) -> Vec<P> {
        let rivals = &rivals[..RIVALS.min(rivals.len())];
        let [relatives, varied] = [&self.relatives, &self.varied].map(|cases| {
            cases.iter().filter(|case| !condition.holds(&case.facts)).collect::<Vec<_>>()
        });
        let suspicious_relatives = most_suspicious_first(&relatives, rivals);
        let suspicious_varied = most_suspicious_first(&varied, rivals);

        let mut queues: Vec<Vec<&MeasuredCase<P>>> = Vec::new();
        // If one part of the condition is not needed, cases that lack only that part fail.
        for widening in condition.widenings() {
            for cases in [&suspicious_relatives, &suspicious_varied] {
                let cases = cases.iter().copied();
                queues.push(cases.filter(|case| widening.holds(&case.facts)).collect());
            }
        }
        // If a bound is too tight, the narrowest misses fail.
        let misses = relatives.iter().copied();
        queues.push(misses.sorted_by_cached_key(|case| condition.distance(&case.facts)).collect());
        // If a rival is the true cause, cases that have it fail.
        let having_rival = |rival: &SuspectedClause| {
            let mut cases = suspicious_relatives.iter().interleave(&suspicious_varied).copied();
            cases.find(|case| rival.clause.test.holds(&case.facts))
        };
        queues.push(rivals.iter().filter_map(having_rival).collect());
        // The busiest cases are the likeliest to set off a second fault.
        queues
            .push(varied.iter().copied().sorted_by_key(|it| Reverse(it.puzzle.effort())).collect());
        queues.push(varied);

        let turns = queues.into_iter().flat_map(|queue| queue.into_iter().enumerate());
        let in_turn = turns.sorted_by_key(|&(turn, _)| turn).map(|(_, case)| case);
        let different = in_turn.unique_by(|&case| std::ptr::from_ref(case));
        different.take(count).map(|case| case.puzzle.clone()).collect()
    }
}

/// One of `parents` with a random change, or with something taken away as in shrinking.
fn relative_of_one<P: Measurable>(parents: &[P], rng: &mut CaseRng) -> Option<P> {
    // The cheaper of two random parents is taken, which saves time and keeps the cases simple.
    let first = rng.choose(parents);
    let parent = std::cmp::min_by_key(first, rng.choose(parents), |parent| parent.effort());
    if rng.below(3) > 0 {
        return Some(parent.relative(rng));
    }
    let tactic = *rng.choose(&[P::CUTS, P::SIMPLIFICATIONS].concat());
    tactic(parent).take(1 + rng.below(BOLDEST_CANDIDATES as u64) as usize).last()
}

/// Puts first the cases that meet the most suspected clauses. A clause weighs more if fewer passing
/// runs meet it.
fn most_suspicious_first<'a, P>(
    cases: &[&'a MeasuredCase<P>],
    suspects: &[SuspectedClause],
) -> Vec<&'a MeasuredCase<P>> {
    let weights = suspects.iter().map(|it| it.passes.count_zeroes(..)).collect_vec();
    let suspicion = |case: &&MeasuredCase<P>| {
        let had = suspects.iter().zip(&weights).filter(|(it, _)| it.clause.test.holds(&case.facts));
        Reverse(had.map(|(_, weight)| weight).sum::<usize>())
    };
    cases.iter().copied().sorted_by_cached_key(suspicion).collect()
}
