//! Makes a failing case simpler, while it stays official and fails in the same way.

use anyhow::Result;

use super::cases;
use super::huntable::{Candidates, Huntable, Tactic};
use super::trials::{TimeBudget, Trial, Trials};

/// How many tiny random cases are tried when cutting leaves a case too large to work through on
/// paper.
const FRESH_STARTS: usize = 60;
/// How many of the simplest cases on which a model fails are shrunk against that model.
const GUIDED_STARTS: usize = 10;

pub struct Shrinker<'a, P> {
    trials: &'a Trials<'a, P>,
    budget: TimeBudget,
    pub simplest: Trial<P>,
}

impl<'a, P: Huntable> Shrinker<'a, P> {
    pub fn new(trials: &'a Trials<'a, P>, failure: Trial<P>, budget: TimeBudget) -> Self {
        Self { trials, budget, simplest: failure }
    }

    /// Shrinks against a model of the program, which costs no process, and tries the results.
    pub fn follow(&mut self, modest_cases: &[P], model_fails: impl Fn(&P) -> bool) -> Result<()> {
        // Half the time is kept for trying the results.
        let in_memory = self.budget.part(0.5);
        let first_failing = |candidates: Candidates<'_, P>| {
            let mut in_time = candidates.take_while(|_| !in_memory.is_spent()).enumerate();
            Ok(in_time.find(|(_, case)| model_fails(case)))
        };
        let mut starts: Vec<&P> = modest_cases.iter().filter(|case| case.is_small()).collect();
        starts.push(&self.simplest.puzzle);
        starts.sort_by_cached_key(|case| case.complexity());
        let mut ends = Vec::new();
        for start in starts.into_iter().filter(|case| model_fails(case)).take(GUIDED_STARTS) {
            ends.push(descend(start.clone(), &tactics_for(start), first_failing)?);
        }
        ends.retain(|case| case.is_simpler_than(&self.simplest.puzzle));
        ends.sort_by_key(P::complexity);
        self.adopt_first_failing(Box::new(ends.into_iter())).map(drop)
    }

    /// Takes parts away, starting from the simplest run that has failed in the same way.
    pub fn cut(&mut self) -> Result<()> {
        for trial in self.trials.history() {
            let is_alike = trial.reply.verdict == self.simplest.reply.verdict;
            if is_alike && trial.puzzle.is_simpler_than(&self.simplest.puzzle) {
                self.simplest = trial;
            }
        }
        self.apply(P::CUTS)
    }

    /// Shrinks in every way, against the program itself.
    pub fn shrink(&mut self) -> Result<()> {
        self.cut()?;
        if !self.simplest.puzzle.fits_on_paper() {
            let tiny = (0..).map(|number| cases::probe(0, number)).filter(P::fits_on_paper);
            self.adopt_first_failing(Box::new(tiny.take(FRESH_STARTS)))?;
        }
        self.apply(&tactics_for(&self.simplest.puzzle))
    }

    fn apply(&mut self, tactics: &[Tactic<P>]) -> Result<()> {
        let start = self.simplest.puzzle.clone();
        descend(start, tactics, |candidates| self.adopt_first_failing(candidates)).map(drop)
    }

    fn adopt_first_failing(&mut self, candidates: Candidates<'_, P>) -> Result<Option<(usize, P)>> {
        let verdict = self.simplest.reply.verdict;
        let is_alike = |trial: &Trial<P>| trial.reply.verdict == verdict;
        let found = self.trials.first_where(candidates, self.budget, is_alike)?;
        Ok(found.map(|(index, trial)| {
            self.simplest = trial;
            (index, self.simplest.puzzle.clone())
        }))
    }
}

/// Applies tactics until none helps. `first_failing` picks a candidate and says which it was.
fn descend<P: Huntable>(
    mut simplest: P,
    tactics: &[Tactic<P>],
    mut first_failing: impl FnMut(Candidates<'_, P>) -> Result<Option<(usize, P)>>,
) -> Result<P> {
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for tactic in tactics {
            let mut skipped = 0;
            loop {
                let is_useful = |case: &P| case.is_simpler_than(&simplest) && case.is_official();
                let candidates = tactic(&simplest).filter(is_useful).skip(skipped);
                let Some((index, case)) = first_failing(Box::new(candidates))? else { break };
                simplest = case;
                has_changed = true;
                // The earlier, larger changes have just failed to keep the failure, and most would
                // again, so the next round skips half of them.
                skipped = (skipped + index) / 2;
            }
        }
    }
    Ok(simplest)
}

/// Nobody works through a large case on paper, so its numbers are not simplified.
fn tactics_for<P: Huntable>(case: &P) -> Vec<Tactic<P>> {
    [P::CUTS, if case.is_small() { P::SIMPLIFICATIONS } else { &[] }].concat()
}
