//! Chooses the cases that put a suspected slip to the test.

use std::collections::HashSet;

use super::huntable::Prediction;
use super::{Huntable, cases};

const PROBES: u64 = 400;
/// Cases taken from each way of cutting the failure. They lie close to the edge of its cause.
const NEIGHBOURS: usize = 12;
/// How many cases on which a slip shows, and how many on which it hides.
const CASES_WHEN_EXACT: (usize, usize) = (6, 2);
/// A slip that foretells no outputs is known only by which cases fail, so it needs more.
const CASES_WHEN_INEXACT: (usize, usize) = (8, 10);
/// Where little else happens, a program with some other fault is likeliest to pass.
const BAREST_CASES: usize = 3;

/// Modest cases to choose from, the cheapest first.
pub struct Pool<P> {
    entries: Vec<Entry<P>>,
}

struct Entry<P> {
    puzzle: P,
    expected: u64,
    /// Whether it reveals each mistake, and then whether it reaches each official bound.
    marks: Vec<bool>,
}

impl<P: Huntable> Pool<P> {
    pub fn around(failure: &P) -> Self {
        let mut puzzles: Vec<P> = cases::curated();
        puzzles.extend((0..PROBES).map(|number| cases::probe(0, number)));
        puzzles.extend(P::CUTS.iter().flat_map(|cut| cut(failure).take(NEIGHBOURS)));
        puzzles.retain(|puzzle| puzzle.is_modest() && puzzle.is_official());
        puzzles.sort_by_key(P::effort);
        let usual_slips: Vec<P::Slip> =
            P::MISTAKES.iter().map(|mistake| (mistake.slips)()[0]).collect();
        let entry = |puzzle: P| {
            let expected = puzzle.right_answer();
            let reveals = |&slip| puzzle.is_small() && puzzle.predict(slip).is_wrong(expected);
            let bounds = P::BOUNDS.iter().map(|bound| (bound.is_reached_by)(&puzzle));
            let marks = usual_slips.iter().map(reveals).chain(bounds).collect();
            Entry { puzzle, expected, marks }
        };
        Self { entries: puzzles.into_iter().map(entry).collect() }
    }

    /// Cases on which `slip` shows, cases on which it hides, cases that would reveal a second
    /// mistake, and one against each of `rivals`. The kinds take turns, to refute it early.
    pub fn questions(&self, slip: P::Slip, rivals: &[P::Slip]) -> Vec<P> {
        let predictions: Vec<Prediction> =
            self.entries.iter().map(|entry| entry.puzzle.predict(slip)).collect();
        let such_that = |test: fn(Prediction, u64) -> bool| -> Vec<usize> {
            let all = 0..self.entries.len();
            all.filter(|&at| test(predictions[at], self.entries[at].expected)).collect()
        };
        let exact = such_that(|prediction, _| prediction.is_exact());
        let showing = such_that(Prediction::is_wrong);
        let hiding = such_that(|prediction, expected| prediction == Prediction::Answer(expected));
        let (showing_cases, hiding_cases) =
            if exact.len() == predictions.len() { CASES_WHEN_EXACT } else { CASES_WHEN_INEXACT };
        let mut barest = showing.clone();
        barest.sort_by_key(|&at| self.entries[at].puzzle.bulk());
        barest.truncate(BAREST_CASES);
        let kinds = [
            barest,
            spread(&showing, showing_cases),
            self.cover(&exact),
            self.cover(&hiding),
            self.tell_apart(&predictions, rivals),
            spread(&hiding, hiding_cases),
        ];
        let mut turns: Vec<(usize, usize)> =
            kinds.into_iter().flat_map(|kind| kind.into_iter().enumerate()).collect();
        turns.sort_by_key(|&(turn, _)| turn);
        let mut seen = HashSet::new();
        turns.retain(|&(_, at)| seen.insert(at));
        turns.into_iter().map(|(_, at)| self.entries[at].puzzle.clone()).collect()
    }

    /// A few of `choices` that between them have every mark that any has.
    fn cover(&self, choices: &[usize]) -> Vec<usize> {
        let mut is_wanted = vec![true; P::MISTAKES.len() + P::BOUNDS.len()];
        let mut chosen = Vec::new();
        loop {
            let gain = |at: usize| {
                let marks = self.entries[at].marks.iter().zip(&is_wanted);
                marks.filter(|&(&has, &is_wanted)| has && is_wanted).count()
            };
            let best = choices.iter().copied().rev().max_by_key(|&at| gain(at));
            let Some(best) = best.filter(|&at| gain(at) > 0) else { return chosen };
            let marks = &self.entries[best].marks;
            is_wanted.iter_mut().zip(marks).for_each(|(is_wanted, has)| *is_wanted &= !has);
            chosen.push(best);
        }
    }

    fn tell_apart(&self, predictions: &[Prediction], rivals: &[P::Slip]) -> Vec<usize> {
        let mut chosen: Vec<usize> = Vec::new();
        for &rival in rivals {
            let refutes = |&at: &usize| {
                let Entry { puzzle, expected, .. } = &self.entries[at];
                let right = Prediction::Answer(*expected);
                match (predictions[at], puzzle.predict(rival)) {
                    (Prediction::Answer(ours), Prediction::Answer(theirs)) => ours != theirs,
                    (ours, theirs) if theirs == right => ours.is_wrong(*expected),
                    (ours, theirs) if ours == right => theirs.is_wrong(*expected),
                    _ => false,
                }
            };
            if !chosen.iter().any(refutes) {
                chosen.extend((0..self.entries.len()).find(refutes));
            }
        }
        chosen
    }
}

/// Up to `count` of `choices`, evenly spaced from the first to the last.
fn spread(choices: &[usize], count: usize) -> Vec<usize> {
    if choices.len() <= count {
        return choices.to_vec();
    }
    (0..count).map(|turn| choices[turn * (choices.len() - 1) / (count - 1)]).collect()
}
