//! Is one thing faster than another, and by how much?
//!
//! Two things spoil a plain comparison: the machine's speed drifts, and where a process's memory happens
//! to lie can change its speed for as long as it lives. So the two sides take short turns, in many
//! *pairs* of fresh processes. Each pair gives one ratio, and the spread of those gives the interval.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;

use super::schedule::{RowFailure, Sampler};
use super::statistics::{Statistics, trimmed_mean};

/// With fewer pairs, the confidence interval is too wide to be useful.
const LEAST_PAIRS: usize = 8;
/// A shared machine interrupts a process about once a millisecond, so most samples this short run
/// undisturbed.
const SAMPLE_SECONDS: f64 = 200e-6;
/// The first sample of a turn finds the caches full of the other side's data. With three samples,
/// the median ignores it.
const SAMPLES_IN_A_TURN: usize = 3;
/// Many short pairs narrow the interval more than a few long ones, but starting a pair takes some
/// milliseconds. These two limits balance that.
const MOST_TURNS: usize = 8;
const MOST_SECONDS_FOR_A_PAIR: f64 = 40e-3;
/// A smaller difference is not reported as faster or slower, because code alignment alone can cause
/// it.
const LEAST_CHANGE: f64 = 0.005;
/// Two sides count as the same if the whole interval is within this distance of 1.
const MOST_SAME: f64 = 0.01;

/// One side's time over the other's, and the bounds that hold it with 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SpeedChange {
    Faster,
    Slower,
    Same,
    Unclear,
}

impl SpeedChange {
    pub const ALL: [Self; 4] = [Self::Faster, Self::Slower, Self::Same, Self::Unclear];

    pub fn name(self) -> &'static str {
        ["faster", "slower", "same", "unclear"][self as usize]
    }
}

impl Ratio {
    /// From each pair's ratio. Logarithms make twice as fast and twice as slow cancel.
    fn of(ratios: &[f64]) -> Self {
        let (mean, margin) =
            trimmed_mean(&ratios.iter().map(|ratio| ratio.ln()).collect::<Vec<_>>());
        Self { value: mean.exp(), low: (mean - margin).exp(), high: (mean + margin).exp() }
    }

    pub fn change(self) -> SpeedChange {
        if self.high < 1.0 && self.value <= 1.0 - LEAST_CHANGE {
            SpeedChange::Faster
        } else if self.low > 1.0 && self.value >= 1.0 + LEAST_CHANGE {
            SpeedChange::Slower
        } else if self.low >= 1.0 - MOST_SAME && self.high <= 1.0 + MOST_SAME {
            SpeedChange::Same
        } else {
            SpeedChange::Unclear
        }
    }
}

/// The side that failed, 0 or 1, and how.
pub type FailedSide = (usize, RowFailure);

/// The time of side 0 over that of side 1. `start` gets a side and the pair's number. Each side gets
/// about `time`.
pub fn compare<S: Sampler>(
    start: impl Fn(usize, usize) -> Result<S>,
    time: Duration,
) -> Result<Result<Ratio, FailedSide>> {
    let began = Instant::now();
    let mut seconds_per_pass = None;
    let mut ratios = Vec::new();
    while ratios.len() < LEAST_PAIRS || began.elapsed() < 2 * time {
        // The sides take turns at starting first, too.
        let first = ratios.len() % 2;
        let mut pair =
            [(first, start(first, ratios.len())?), (1 - first, start(1 - first, ratios.len())?)];
        match ratio_in_pair(&mut pair, &mut seconds_per_pass) {
            Ok(ratio) => ratios.push(ratio),
            Err(PairError::Failed(side)) => return Ok(Err(side)),
            Err(PairError::Error(error)) => return Err(error),
        }
    }
    Ok(Ok(Ratio::of(&ratios)))
}

enum PairError {
    Failed(FailedSide),
    Error(anyhow::Error),
}

/// Each side's seconds for one pass, as the first pair found them.
type SecondsPerPass = Option<[f64; 2]>;

fn ratio_in_pair(
    pair: &mut [(usize, impl Sampler); 2],
    seconds_per_pass: &mut SecondsPerPass,
) -> Result<f64, PairError> {
    let time = |(side, sampler): &mut (usize, _), passes: u32| {
        let taken = Sampler::sample(sampler, passes).map_err(PairError::Error)?;
        let taken = taken.map_err(|failure| PairError::Failed((*side, failure)))?;
        Ok(taken.as_secs_f64().max(1e-9) / f64::from(passes))
    };
    let mut first_pass = [0.0; 2];
    for one in pair.iter_mut() {
        // A process's first pass grows its buffers.
        time(one, 1)?;
        if seconds_per_pass.is_none() {
            first_pass[one.0] = time(one, 1)?;
        }
    }
    let pass = *seconds_per_pass.get_or_insert(first_pass);
    // Sides that are alike get the same number of passes, so that only their code differs.
    let slower = pass[0].max(pass[1]);
    let passes =
        pass.map(|pass| (SAMPLE_SECONDS / if pass > slower / 4.0 { slower } else { pass }).ceil());
    let both = pass[0] * passes[0] + pass[1] * passes[1];
    // Refilling the caches is a negligible part of a long pass, so one sample a turn is enough.
    let samples = if both > 2.0 * MOST_SECONDS_FOR_A_PAIR { 1 } else { SAMPLES_IN_A_TURN };
    let turns = (MOST_SECONDS_FOR_A_PAIR / (both * samples as f64)) as usize;

    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..turns.clamp(1, MOST_TURNS) {
        for one in pair.iter_mut() {
            for _ in 0..samples {
                times[one.0].push(time(one, passes[one.0] as u32)?);
            }
        }
    }
    let ratios: Vec<f64> =
        times[0].iter().zip(&times[1]).map(|(ours, theirs)| ours / theirs).collect();
    Ok(Statistics::of(&ratios).map_or(1.0, |figures| figures.median))
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::bench::schedule::tests::Known;
    use crate::rng::CaseRng;

    /// The ratios of 60 pairs, each off by up to 1%, and one in ten by half either way.
    fn noisy_ratios(truth: f64, seed: u64) -> Vec<f64> {
        let mut draws = CaseRng::new(seed, 0, 0);
        let mut ratio = || {
            let luck = [1.5, 1.0 / 1.5].get(draws.below(20) as usize).copied().unwrap_or(1.0);
            truth * luck * (0.99 + draws.below(2_001) as f64 / 1e5)
        };
        (0..60).map(|_| ratio()).collect()
    }

    #[test]
    fn the_interval_holds_the_truth_about_19_times_in_20() {
        for pairs in [LEAST_PAIRS, 60] {
            let ratios = (0..1_000).map(|seed| Ratio::of(&noisy_ratios(1.2, seed)[..pairs]));
            let held = ratios.filter(|ratio| (ratio.low..ratio.high).contains(&1.2)).count();
            assert!((925..=980).contains(&held), "{held} with {pairs} pairs");
        }
    }

    #[test]
    fn a_change_of_one_percent_is_found_and_none_is_made_up() {
        let called = |truth, change| {
            (0..200)
                .filter(|&seed| Ratio::of(&noisy_ratios(truth, seed)).change() == change)
                .count()
        };
        assert_eq!(
            [
                called(1.01, SpeedChange::Slower),
                called(0.99, SpeedChange::Faster),
                called(1.0, SpeedChange::Same)
            ],
            [200; 3]
        );
    }

    #[test]
    fn a_verdict_needs_both_its_size_and_its_interval() {
        let change = |low, value, high| Ratio { value, low, high }.change().name();
        assert_eq!(change(1.001, 1.004, 1.007), "same");
        assert_eq!(change(1.001, 1.006, 1.011), "slower");
        assert_eq!(change(0.999, 1.02, 1.04), "unclear");
        assert_eq!(change(0.985, 0.996, 0.999), "unclear");
        assert_eq!(change(0.44, 0.45, 0.46), "faster");
    }

    #[test]
    fn drift_favours_neither_side_and_a_failure_names_its_side() {
        let drift = Cell::new(1.0);
        let slowdown = || drift.replace(drift.get() * 1.002);
        let compared = |costs: [f64; 2]| {
            let start =
                |side: usize, _| Ok(Known { nanoseconds: costs[side], slowdown: &slowdown });
            compare(start, Duration::ZERO).unwrap()
        };
        assert!((compared([3_000.0, 1_000.0]).unwrap().value / 3.0 - 1.0).abs() < 1e-4);
        assert_eq!(compared([1.0, f64::NAN]).unwrap_err().0, 1);
    }
}
