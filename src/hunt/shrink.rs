//! Makes a failing case simpler, while it stays official and fails in the same way.

use std::time::Instant;

use anyhow::Result;

use super::huntable::{Candidates, Tactic};
use super::trials::{Allowance, Trial, Trials};
use super::{Huntable, cases};

/// The tiny probes that are tried when cutting leaves a case too large for paper.
const FRESH_STARTS: usize = 60;
/// The probes among which a slip looks for its simplest failure, and how many of those it shrinks.
const GUIDED_PROBES: u64 = 300;
const GUIDED_STARTS: usize = 10;

/// Applies tactics until none helps. `first_failing` picks a candidate and says which it was.
fn descend<P: Huntable>(
    mut simplest: P,
    tactics: &[Tactic<P>],
    mut first_failing: impl FnMut(Candidates<'_, P>) -> Result<Option<(usize, P)>>,
) -> Result<P> {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for tactic in tactics {
            let mut skipped = 0;
            loop {
                let is_useful = |case: &P| case.is_simpler_than(&simplest) && case.is_official();
                let candidates = tactic(&simplest).filter(is_useful).skip(skipped);
                let Some((index, case)) = first_failing(Box::new(candidates))? else { break };
                // Bolder candidates have just been refused, and most would be again.
                (simplest, skipped, has_changed) = (case, (skipped + index) / 2, true);
            }
        }
    }
    Ok(simplest)
}

/// No one works through a large case, so its numbers are left as they are.
fn tactics_for<P: Huntable>(case: &P) -> Vec<Tactic<P>> {
    [P::CUTS, if case.is_small() { P::SIMPLIFICATIONS } else { &[] }].concat()
}

pub struct Shrinker<'a, P> {
    pub trials: &'a Trials<'a, P>,
    pub allowance: Allowance,
    pub simplest: Trial<P>,
}

impl<P: Huntable> Shrinker<'_, P> {
    /// Shrinks against a slip's predictions, which costs no process, and tries the results.
    pub fn follow(&mut self, slip: P::Slip) -> Result<()> {
        // Half the time is kept for trying the results.
        let now = Instant::now();
        let deadline = now + self.allowance.deadline.saturating_duration_since(now) / 2;
        let shows = |case: &P| case.predict(slip).is_wrong(case.right_answer());
        let probes = (0..GUIDED_PROBES).map(|number| cases::probe(0, number));
        let mut starts: Vec<P> = probes.chain(cases::curated()).filter(P::is_small).collect();
        starts.push(self.simplest.puzzle.clone());
        starts.sort_by_key(P::complexity);
        let mut ends = Vec::new();
        for start in starts.into_iter().filter(shows).take(GUIDED_STARTS) {
            let tactics = tactics_for(&start);
            ends.push(descend(start, &tactics, |candidates| {
                let mut in_time = candidates.take_while(|_| Instant::now() < deadline).enumerate();
                Ok(in_time.find(|(_, case)| shows(case)))
            })?);
        }
        ends.retain(|case| case.is_simpler_than(&self.simplest.puzzle));
        ends.sort_by_key(P::complexity);
        self.adopt_first_failing(Box::new(ends.into_iter())).map(drop)
    }

    /// Shrinks against the program itself.
    pub fn finish(mut self) -> Result<Trial<P>> {
        let verdict = self.simplest.reply.verdict;
        for trial in self.trials.evidence() {
            if trial.reply.verdict == verdict && trial.puzzle.is_simpler_than(&self.simplest.puzzle)
            {
                self.simplest = trial;
            }
        }
        self.apply(P::CUTS)?;
        if !self.simplest.puzzle.fits_on_paper() {
            let tiny = (0..).map(|number| cases::probe(0, number)).filter(P::fits_on_paper);
            self.adopt_first_failing(Box::new(tiny.take(FRESH_STARTS)))?;
        }
        self.apply(&tactics_for(&self.simplest.puzzle))?;
        Ok(self.simplest)
    }

    fn apply(&mut self, tactics: &[Tactic<P>]) -> Result<()> {
        let start = self.simplest.puzzle.clone();
        descend(start, tactics, |candidates| self.adopt_first_failing(candidates)).map(drop)
    }

    fn adopt_first_failing(&mut self, candidates: Candidates<'_, P>) -> Result<Option<(usize, P)>> {
        let verdict = self.simplest.reply.verdict;
        let is_alike = |trial: &Trial<P>| trial.reply.verdict == verdict;
        let found = self.trials.first_where(candidates, self.allowance, is_alike)?;
        Ok(found.map(|(index, trial)| {
            self.simplest = trial;
            (index, self.simplest.puzzle.clone())
        }))
    }
}
