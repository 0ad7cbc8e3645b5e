//! Finds a small official puzzle on which a program fails, and the mistake behind it.
//!
//! Starting a process costs more than solving thousands of small puzzles here. So the catalogue's
//! slips do the guessing in memory, and the program is run only to check a guess.

pub mod cases;
pub mod counterexample;
mod diagnosis;
mod fireball;
pub mod huntable;
mod questions;
mod search;
mod shrink;
#[cfg(test)]
mod tests;
mod tornado;
mod trials;

use std::time::{Duration, Instant};

use anyhow::Result;

use self::diagnosis::Diagnosis;
pub use self::huntable::Huntable;
use self::search::Finding;
use self::shrink::Shrinker;
use self::trials::{Allowance, Trials};
pub use self::trials::{Reply, Subject, Tally};
use crate::process::Verdict;
use crate::puzzle::Puzzle;

/// The diagnosis may take most of the time, since its slip then does the shrinking in memory.
const DIAGNOSIS_SHARE: f64 = 0.8;
/// A diagnosis is checked further until this much of the time has gone.
const CROSS_CHECK_SHARE: f64 = 0.3;

#[derive(Clone, Copy, Debug)]
pub struct Times {
    /// For the search. Diagnosis and shrinking together get as long again.
    pub search: Duration,
    /// For one run.
    pub limit: Duration,
}

pub struct Hunter<'a> {
    pub subject: &'a Subject<'a>,
    pub threads: usize,
    pub times: Times,
    /// Told the name of each stage as it begins.
    pub on_stage: &'a dyn Fn(&'static str),
}

pub struct Counterexample {
    pub puzzle: Puzzle,
    pub expected: u64,
    pub reply: Reply,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Known {
        name: &'static str,
        advice: &'static str,
    },
    Unknown,
    /// Time ran out before a suspected mistake was confirmed or ruled out.
    Undecided,
}

impl Hunter<'_> {
    pub fn hunt<P: Huntable>(
        &self,
        cases: impl Iterator<Item = P> + Send,
    ) -> Result<(Option<Counterexample>, Tally)> {
        let trials = Trials::new(self.subject, self.threads, self.times.limit);
        let deadline = Instant::now() + self.times.search;
        (self.on_stage)("searching");
        let finding = search::first_failure(&trials, cases, self.times, deadline)?;
        let start = Instant::now().min(deadline);
        let explained = finding.map(|finding| self.explain(&trials, finding, start)).transpose()?;
        Ok((explained, trials.tally()))
    }

    fn explain<P: Huntable>(
        &self,
        trials: &Trials<'_, P>,
        Finding { mut trial, usual }: Finding<P>,
        start: Instant,
    ) -> Result<Counterexample> {
        let is_time_out = trial.reply.verdict == Verdict::TimeLimit;
        let allowance = |share: f64| Allowance {
            deadline: start + self.times.search.mul_f64(share),
            patience: (!is_time_out).then(|| search::patience(usual).min(self.times.search)),
        };
        (self.on_stage)("diagnosing");
        let diagnosis = Diagnosis::make(trials, &trial, allowance(DIAGNOSIS_SHARE))?;

        (self.on_stage)("shrinking");
        if !is_time_out || Instant::now() + self.times.limit < start + self.times.search {
            let mut shrinker = Shrinker { trials, allowance: allowance(1.0), simplest: trial };
            diagnosis.likeliest_slip().map_or(Ok(()), |slip| shrinker.follow(slip))?;
            trial = shrinker.finish()?;
        }
        diagnosis.cross_check(trials, allowance(CROSS_CHECK_SHARE))?;
        let cause = match diagnosis.conclude(trials, &trial) {
            Some(mistake) => Cause::Known { name: mistake.name, advice: mistake.advice },
            None if diagnosis.is_unfinished() => Cause::Undecided,
            None => Cause::Unknown,
        };
        let puzzle = trial.puzzle.into_puzzle();
        Ok(Counterexample { puzzle, expected: trial.expected, reply: trial.reply, cause })
    }
}
