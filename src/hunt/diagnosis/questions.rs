//! Chooses the cases that put a theory to the test.

use itertools::Itertools;

use super::catalogue::Modelled;
use super::prediction::Prediction;
use super::theory::Theory;
use crate::hunt::cases::Stream;

/// How many cases are taken from each way of cutting the failure. Some just keep its cause, and
/// some just lose it.
const NEIGHBOURS: usize = 12;
/// How many relatives of the failure are added, so that a rare mistake has enough cases to show on.
const RELATIVES: usize = 40;
/// How many cases are run on which a mistake changes the output, for each mistake of a theory.
const SHOWING_CASES: usize = 7;
/// How many cases are run on which no mistake of the theory changes the output.
const HIDING_CASES_WHEN_EXACT: usize = 2;
/// A theory that predicts no outputs is tested only by which cases fail, so it needs more of them.
const HIDING_CASES_WHEN_INEXACT: usize = 14;
/// How many of the smallest cases that show a mistake are run. A program with some other fault is
/// likeliest to pass those, and so to refute the theory.
const BAREST_CASES: usize = 3;

/// Modest cases to choose from, the cheapest first. The methods name a case by its index.
pub struct QuestionPool<P> {
    all: Vec<Question<P>>,
}

struct Question<P> {
    puzzle: P,
    expected: u64,
    /// Whether it reveals each mistake, and then whether it reaches each official bound.
    marks: Vec<bool>,
}

impl<P: Modelled> QuestionPool<P> {
    pub fn around(failure: &P, modest_cases: &[P]) -> Self {
        let mut rng = Stream::ModestCases.rng(1, 0);
        let relatives = (0..RELATIVES).map(|_| failure.relative(&mut rng));
        let neighbours =
            P::CUTS.iter().flat_map(|cut| cut(failure).take(NEIGHBOURS)).chain(relatives);
        let neighbours = neighbours.filter(|puzzle| puzzle.is_modest() && puzzle.is_official());
        let puzzles = modest_cases.iter().cloned().chain(neighbours).sorted_by_key(P::effort);
        let usual_variants: Vec<P::MistakeVariant> =
            P::MISTAKES.iter().map(|mistake| (mistake.variants)()[0]).collect();
        let question = |puzzle: P| {
            let expected = puzzle.right_answer();
            let reveals =
                |&variant| puzzle.is_small() && puzzle.predict(&[variant]).is_wrong(expected);
            let bounds = P::BOUNDS.iter().map(|bound| (bound.is_reached_by)(&puzzle));
            let marks = usual_variants.iter().map(reveals).chain(bounds).collect();
            Question { puzzle, expected, marks }
        };
        Self { all: puzzles.map(question).collect() }
    }

    /// Cases on which each of the theory's mistakes shows, cases on which all hide, cases that would
    /// reveal a further mistake, and one against each rival. The kinds take turns, to refute early.
    pub fn questions(&self, theory: &Theory<P>, rivals: &[Theory<P>]) -> Vec<P> {
        let predictions = self.predictions(theory);
        let exact = self.those_where(|index| predictions[index].is_exact());
        let hiding = self.those_where(|index| {
            predictions[index].is_exact() && !predictions[index].is_wrong(self.all[index].expected)
        });
        let is_exact = exact.len() == predictions.len();
        let hiding_cases =
            if is_exact { HIDING_CASES_WHEN_EXACT } else { HIDING_CASES_WHEN_INEXACT };

        let mut kinds = Vec::new();
        for rest in theory.each_without_one() {
            let without = self.predictions(&rest);
            let showing = self.those_where(|index| predictions[index].differs_from(without[index]));
            kinds.push(self.barest(&showing));
            kinds.push(spread(&showing, SHOWING_CASES));
        }
        kinds.push(self.cover(&exact));
        kinds.push(self.cover(&hiding));
        kinds.push(self.tell_apart(&predictions, rivals));
        kinds.push(spread(&hiding, hiding_cases));

        let turns = kinds.into_iter().flat_map(|kind| kind.into_iter().enumerate());
        let in_turn = turns.sorted_by_key(|&(turn, _)| turn).map(|(_, index)| index);
        in_turn.unique().map(|index| self.all[index].puzzle.clone()).collect()
    }

    /// Up to `count` cases of all sizes whose outputs the theory predicts.
    pub fn spare_questions(&self, theory: &Theory<P>, count: usize) -> Vec<P> {
        let predictions = self.predictions(theory);
        let exact = self.those_where(|index| predictions[index].is_exact());
        spread(&exact, count).into_iter().map(|index| self.all[index].puzzle.clone()).collect()
    }

    fn predictions(&self, theory: &Theory<P>) -> Vec<Prediction> {
        self.all.iter().map(|question| theory.predict(&question.puzzle)).collect()
    }

    fn those_where(&self, holds: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.all.len()).filter(|&index| holds(index)).collect()
    }

    fn barest(&self, choices: &[usize]) -> Vec<usize> {
        let size_key = |&index: &usize| self.all[index].puzzle.size_key();
        choices.iter().copied().sorted_by_cached_key(size_key).take(BAREST_CASES).collect()
    }

    /// A few of `choices` that between them have every mark that any has.
    fn cover(&self, choices: &[usize]) -> Vec<usize> {
        let mut is_wanted = vec![true; P::MISTAKES.len() + P::BOUNDS.len()];
        let mut chosen = Vec::new();
        loop {
            let gain = |index: usize| {
                let marks = self.all[index].marks.iter().zip(&is_wanted);
                marks.filter(|&(&has, &is_wanted)| has && is_wanted).count()
            };
            // `max_by_key` takes the last of equals, so reversing makes it take the cheapest.
            let best = choices.iter().copied().rev().max_by_key(|&index| gain(index));
            let Some(best) = best.filter(|&index| gain(index) > 0) else { return chosen };
            let marks = &self.all[best].marks;
            is_wanted.iter_mut().zip(marks).for_each(|(is_wanted, has)| *is_wanted &= !has);
            chosen.push(best);
        }
    }

    fn tell_apart(&self, predictions: &[Prediction], rivals: &[Theory<P>]) -> Vec<usize> {
        let mut chosen: Vec<usize> = Vec::new();
        for rival in rivals {
            let decides = |&index: &usize| {
                predictions[index].differs_from(rival.predict(&self.all[index].puzzle))
            };
            if !chosen.iter().any(decides) {
                chosen.extend((0..self.all.len()).find(decides));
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
