//! Many more cases that lack a condition, for its last test.
//!
//! Little happens in the cases that lack a broad condition by chance, so a needless part of it, or
//! a second mistake, would not show in them. So for each part, cases that lack nothing else are
//! bred to be busy. There are many lines of descent, since close relatives share their fate.
//! Other cases are relatives of failures, since those fail first if a condition is too narrow.

use std::collections::HashSet;

use super::clauses::{Condition, Selection};
use super::facts::{Measurable, MeasuredCase};
use crate::hunt::cases::Stream;
use crate::hunt::trials::{Allowance, Trials};
use crate::rng::CaseRng;

/// The most draws for each case that is wanted.
const DRAWS_FOR_A_CASE: usize = 8;

/// The cases that lack one part of the condition.
struct Herd<P> {
    widening: Selection,
    /// The busiest case of each line, with its variety.
    lines: Vec<(usize, P)>,
}

impl<P: Measurable> Herd<P> {
    /// A new case, and the line that it descends from, if any.
    fn draw(&self, failures: &[&P], rng: &mut CaseRng) -> (P, Option<usize>) {
        if !failures.is_empty() && rng.below(2) == 0 {
            let mut relative = rng.choose(failures).relative(rng);
            // One change is often too little to lose the condition.
            while rng.below(2) == 0 {
                relative = relative.relative(rng);
            }
            return (relative, None);
        }
        if self.lines.is_empty() || rng.below(3) == 0 {
            return (P::varied(rng), None);
        }
        let mut any_line = || rng.below(self.lines.len() as u64) as usize;
        let line = std::cmp::max_by_key(any_line(), any_line(), |&line| self.lines[line].0);
        (self.lines[line].1.relative(rng), Some(line))
    }

    fn admit(&mut self, case: &MeasuredCase<P>, line: Option<usize>) {
        if !case.puzzle.is_small() || !self.widening.holds(&case.facts) {
            return;
        }
        let member = (case.facts.variety(), case.puzzle.clone());
        match line {
            None => self.lines.push(member),
            Some(line) if member.0 >= self.lines[line].0 => self.lines[line] = member,
            Some(_) => {}
        }
    }
}

/// Up to `count` cases that lack `condition`, as `founders` do, and are not among those.
pub fn without<P: Measurable>(
    condition: &Condition,
    founders: &[P],
    failures: &[P],
    count: usize,
    trials: &Trials<'_, P>,
    allowance: Allowance,
) -> Vec<P> {
    let widenings = condition.widenings().into_iter();
    let mut herds: Vec<_> =
        widenings.map(|widening| Herd { widening, lines: Vec::new() }).collect();
    for founder in founders.iter().filter(|case| case.is_small()) {
        let founder = MeasuredCase::new(founder.clone());
        herds.iter_mut().for_each(|herd| herd.admit(&founder, None));
    }
    let mut rng = Stream::FreshCases.rng(2, trials.counts().finished);
    let mut drawn: HashSet<String> = founders.iter().map(P::input_text).collect();
    let small_failures: Vec<&P> = failures.iter().filter(|case| case.is_small()).collect();
    let mut cases = Vec::new();
    for turn in (0..herds.len()).cycle().take(count * DRAWS_FOR_A_CASE) {
        if cases.len() == count || allowance.is_spent() {
            break;
        }
        let (puzzle, line) = herds[turn].draw(&small_failures, &mut rng);
        if !puzzle.is_official() || trials.has_run(&puzzle) || !drawn.insert(puzzle.input_text()) {
            continue;
        }
        let case = MeasuredCase::new(puzzle);
        if !condition.holds(&case.facts) {
            herds[turn].admit(&case, line);
            cases.push(case.puzzle);
        }
    }
    cases
}
