//! Looks for a first failure.
//!
//! A hang would use up the whole search before its time limit proved it. So a small case that
//! takes far longer than the first one did is stopped and shrunk, and then gets its full time.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::shrink::Shrinker;
use super::trials::{Allowance, Trial, Trials};
use super::{Huntable, Times};

/// How long to wait for a small case, if the first one took `usual`.
pub fn patience(usual: Duration) -> Duration {
    (10 * usual).max(Duration::from_secs(1))
}

/// The same while shrinking a hang, where a false alarm is caught afterwards.
fn short_patience(usual: Duration) -> Duration {
    (4 * usual).max(Duration::from_millis(200))
}

pub struct Finding<P> {
    pub trial: Trial<P>,
    /// What the first case took.
    pub usual: Duration,
}

pub fn first_failure<P: Huntable>(
    trials: &Trials<'_, P>,
    mut cases: impl Iterator<Item = P> + Send,
    times: Times,
    deadline: Instant,
) -> Result<Option<Finding<P>>> {
    // Only then does a small case that outlasts the search still end within the hunt's time.
    let can_prove_a_hang = times.limit <= times.search;
    let in_full = Allowance { deadline, patience: can_prove_a_hang.then_some(times.limit) };
    let Some(first) = cases.next() else { return Ok(None) };
    let Some(first) = trials.run(first, in_full)? else { return Ok(None) };
    let usual = first.reply.wall;
    if first.has_failed() {
        return Ok(Some(Finding { trial: first, usual }));
    }

    let mut allowance = Allowance { deadline, patience: can_prove_a_hang.then(|| patience(usual)) };
    while let Some((_, trial)) = trials.first_where(&mut cases, allowance, Trial::has_failed)? {
        if !trial.is_stall {
            return Ok(Some(Finding { trial, usual }));
        }
        let hurried = Allowance { deadline, patience: Some(short_patience(usual)) };
        let stalled = trial.puzzle.clone();
        let shrunk = Shrinker { trials, allowance: hurried, simplest: trial }.finish()?.puzzle;
        for suspect in [shrunk, stalled] {
            if let Some(trial) = trials.run(suspect, in_full)?.filter(Trial::has_failed) {
                return Ok(Some(Finding { trial, usual }));
            }
        }
        allowance = in_full;
    }
    Ok(None)
}
