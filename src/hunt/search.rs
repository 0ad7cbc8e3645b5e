//! Looks for a first failure.
//!
//! A hang would use up the whole search before its time limit proved it. So a small case that
//! takes far longer than the first one did is stopped and shrunk, and then gets its full time.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::huntable::Huntable;
use super::shrink::Shrinker;
use super::trials::{TimeBudget, Trial, Trials};

#[derive(Clone, Copy, Debug)]
pub struct TimeLimits {
    /// The time for the search. The whole hunt may take twice as long.
    pub search: Duration,
    pub each_run: Duration,
}

/// How long the program took on the first case. A small case that takes many times as long is
/// suspected of hanging.
#[derive(Clone, Copy, Debug)]
pub struct UsualTime(Duration);

impl UsualTime {
    pub fn soft_timeout(self) -> Duration {
        (10 * self.0).max(Duration::from_secs(1))
    }

    /// A shorter time-out, for shrinking a hang, where most runs use all of it. A false alarm does
    /// no harm there, because the result is run again with the full limit.
    pub fn short_timeout(self) -> Duration {
        (4 * self.0).max(Duration::from_millis(200))
    }
}

pub struct FirstFailure<P> {
    pub trial: Trial<P>,
    pub usual: UsualTime,
}

pub fn first_failure<P: Huntable>(
    trials: &Trials<'_, P>,
    mut cases: impl Iterator<Item = P> + Send,
    limits: TimeLimits,
) -> Result<Option<FirstFailure<P>>> {
    let deadline = Instant::now() + limits.search;
    // Proving a hang takes a full time limit. If that is no longer than the search, a run that
    // starts as the search ends still finishes within the hunt's time.
    let can_prove_a_hang = limits.each_run <= limits.search;
    let waiting =
        |timeout| TimeBudget { deadline, soft_timeout: can_prove_a_hang.then_some(timeout) };
    let in_full = waiting(limits.each_run);

    let Some(first) = cases.next() else { return Ok(None) };
    let Some(first) = trials.run(first, in_full)? else { return Ok(None) };
    let usual = UsualTime(first.reply.wall);
    if first.has_failed() {
        return Ok(Some(FirstFailure { trial: first, usual }));
    }

    let mut budget = waiting(usual.soft_timeout());
    while let Some((_, trial)) = trials.first_where(&mut cases, budget, Trial::has_failed)? {
        if !trial.is_stall {
            return Ok(Some(FirstFailure { trial, usual }));
        }
        let stalled = trial.puzzle.clone();
        let mut shrinker = Shrinker::new(trials, trial, waiting(usual.short_timeout()));
        shrinker.shrink()?;
        for suspect in [shrinker.simplest.puzzle, stalled] {
            if let Some(trial) = trials.run(suspect, in_full)?.filter(Trial::has_failed) {
                return Ok(Some(FirstFailure { trial, usual }));
            }
        }
        // It was a false alarm: this program is only slow on some small cases.
        budget = in_full;
    }
    Ok(None)
}
