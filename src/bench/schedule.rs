//! Takes the samples of many rows in turn, so that a machine's drift favours none of them.

use std::time::Duration;

use anyhow::Result;

use super::statistics::Statistics;
use super::task::KernelsUsed;
use crate::process::Verdict;

/// Every row is visited in up to this many rounds. A visit starts with the caches full of another row's
/// data, so with more and shorter visits, a row's median would depend on what else is measured.
pub const ROUNDS: u32 = 8;
/// A row whose work is long gets this many samples, whatever that takes.
const LEAST_SAMPLES: u32 = 3;
/// Many short samples are likelier than a few long ones to catch a shared machine at a quiet moment.
const MOST_SAMPLES: u32 = 300;
/// Far above a timer's resolution, and above the cost of waking a pool.
const SHORTEST_SAMPLE: Duration = Duration::from_millis(1);
/// Cold caches add little to a pass of this length, so even the first one serves as a sample.
const LONG_PASS: Duration = Duration::from_millis(250);

/// Why a row has no time: a verdict, such as a wrong answer or a crash, and its message.
#[derive(Clone, Debug, PartialEq, thiserror::Error, serde::Deserialize, serde::Serialize)]
#[error("{message}")]
pub struct RowFailure {
    pub verdict: Verdict,
    pub message: String,
}

/// The thing that one row times.
pub trait Sampler {
    /// The puzzles in one pass.
    fn batch(&self) -> usize;
    /// The time for `passes` passes. An error ends the whole run; a failure ends only this row.
    fn sample(&mut self, passes: u32) -> Result<Result<Duration, RowFailure>>;

    fn kernels_used(&self) -> KernelsUsed {
        KernelsUsed::default()
    }
}

/// Makes a sampler for the same work as another, which shares no memory with it.
type SamplerMaker<'a> = Box<dyn Fn() -> Result<Box<dyn Sampler>> + 'a>;

/// A row's sampler, and all the samples that it has given.
pub struct SampleCollector<'a> {
    pub sampler: Box<dyn Sampler + 'a>,
    fresh_sampler: Option<SamplerMaker<'a>>,
    /// Nanoseconds for one puzzle.
    samples: Vec<f64>,
    failure: Option<RowFailure>,
    /// The time that the samples took together.
    pub spent: Duration,
}

/// How a row is sampled during one call of [`measure`].
#[derive(Clone, Copy, Default)]
struct SamplingPlan {
    passes_per_sample: u32,
    samples_wanted: u32,
    samples_taken: u32,
}

impl<'a> SampleCollector<'a> {
    pub fn new(sampler: impl Sampler + 'a) -> Self {
        Self {
            sampler: Box::new(sampler),
            fresh_sampler: None,
            samples: Vec::new(),
            failure: None,
            spent: Duration::ZERO,
        }
    }

    /// Gives each call of [`SampleCollector::measure_again`] a sampler of its own.
    pub fn renewed_by<S: Sampler + 'static>(mut self, make: impl Fn() -> Result<S> + 'a) -> Self {
        self.fresh_sampler = Some(Box::new(move || Ok(Box::new(make()?))));
        self
    }

    pub fn fail(&mut self, failure: RowFailure) {
        self.failure = Some(failure);
    }

    /// Spends about `time` on more samples.
    pub fn measure_again(&mut self, time: Duration) -> Result<()> {
        let Some(make) = &self.fresh_sampler else { return measure([self], time, || ()) };
        let usual = std::mem::replace(&mut self.sampler, make()?);
        let outcome = measure([&mut *self], time, || ());
        self.sampler = usual;
        outcome
    }

    /// The statistics of the samples, or the failure if any sample failed. The row must have been
    /// measured.
    pub fn figures(&self) -> Result<Statistics, RowFailure> {
        match &self.failure {
            Some(failure) => Err(failure.clone()),
            None => Ok(Statistics::of(&self.samples).expect("the first round samples every row")),
        }
    }

    /// Times `passes` passes. If the row fails, records the failure and returns `None`.
    fn time(&mut self, passes: u32) -> Result<Option<Duration>> {
        let outcome = self.sampler.sample(passes)?;
        Ok(outcome.map_err(|failure| self.failure = Some(failure)).ok())
    }

    fn keep(&mut self, taken: Duration, passes: u32) {
        let puzzles = f64::from(passes) * self.sampler.batch() as f64;
        self.samples.push(taken.as_nanos() as f64 / puzzles);
        self.spent += taken;
    }

    /// Finds how many passes make a sample, and how many samples fill `time`.
    fn warm_up(&mut self, time: Duration) -> Result<SamplingPlan> {
        let target = (time / MOST_SAMPLES).max(SHORTEST_SAMPLE);
        let mut passes = 1;
        let mut is_cold = true;
        while let Some(taken) = self.time(passes)? {
            let taken = taken.max(Duration::from_nanos(1));
            let is_long = taken >= LONG_PASS.max(time) && passes == 1;
            if std::mem::take(&mut is_cold) && !is_long {
                continue;
            }
            if taken < target / 4 && passes <= u32::MAX / 16 {
                passes *= 4;
                continue;
            }
            if is_long {
                self.keep(taken, passes);
            }
            let scale = target.div_duration_f64(taken).max(1.0);
            let samples = time.div_duration_f64(taken.mul_f64(scale)).round() as u32;
            return Ok(SamplingPlan {
                passes_per_sample: (f64::from(passes) * scale).round() as u32,
                samples_wanted: samples.clamp(LEAST_SAMPLES, MOST_SAMPLES),
                samples_taken: u32::from(is_long),
            });
        }
        Ok(SamplingPlan::default())
    }

    /// Takes the samples that are due by the end of `round`, counted from 1. This spreads even a
    /// few samples over the whole run.
    fn catch_up(&mut self, plan: &mut SamplingPlan, round: u32) -> Result<()> {
        while self.failure.is_none() && plan.samples_taken * ROUNDS < round * plan.samples_wanted {
            if let Some(taken) = self.time(plan.passes_per_sample)? {
                self.keep(taken, plan.passes_per_sample);
            }
            plan.samples_taken += 1;
        }
        Ok(())
    }
}

/// Spends about `time` on each row, and adds to its samples. `on_round` is called [`ROUNDS`] times.
pub fn measure<'w, 'a: 'w>(
    collectors: impl IntoIterator<Item = &'w mut SampleCollector<'a>>,
    time: Duration,
    on_round: impl Fn(),
) -> Result<()> {
    let mut turns = Vec::new();
    for collector in collectors {
        turns.push((collector.warm_up(time)?, collector));
    }
    for round in 1..=ROUNDS {
        for (plan, collector) in &mut turns {
            collector.catch_up(plan, round)?;
        }
        turns.reverse();
        on_round();
    }
    Ok(())
}

#[cfg(test)]
pub mod tests {
    use std::cell::Cell;

    use super::*;

    pub const TIME: Duration = Duration::from_millis(300);

    /// Work of a known cost, on a machine whose speed at each call is known too.
    pub struct Known<'a> {
        pub nanoseconds: f64,
        pub slowdown: &'a dyn Fn() -> f64,
    }

    impl Sampler for Known<'_> {
        fn batch(&self) -> usize {
            4
        }

        fn sample(&mut self, passes: u32) -> Result<Result<Duration, RowFailure>> {
            let nanoseconds = 4.0 * self.nanoseconds * f64::from(passes) * (self.slowdown)();
            if nanoseconds.is_nan() {
                return Ok(Err(RowFailure {
                    verdict: Verdict::WrongAnswer,
                    message: String::new(),
                }));
            }
            Ok(Ok(Duration::from_nanos(nanoseconds as u64)))
        }
    }

    pub fn measure_known<'a>(
        costs: &[f64],
        slowdown: &'a dyn Fn() -> f64,
    ) -> Vec<SampleCollector<'a>> {
        let collector = |&nanoseconds: &f64| SampleCollector::new(Known { nanoseconds, slowdown });
        let mut collectors: Vec<_> = costs.iter().map(collector).collect();
        measure(&mut collectors, TIME, || ()).unwrap();
        collectors
    }

    fn figures(costs: &[f64], slowdown: &dyn Fn() -> f64) -> Vec<Statistics> {
        measure_known(costs, slowdown).iter().flat_map(SampleCollector::figures).collect()
    }

    #[test]
    fn short_work_is_repeated_and_long_work_is_sampled_less() {
        let rows = figures(&[0.25, 7.5e6, 1e9], &|| 1.0);
        let rows: Vec<_> = rows.iter().map(|row| (row.median, row.samples)).collect();
        assert_eq!(rows, [(0.25, 300), (7.5e6, 10), (1e9, 3)]);
    }

    #[test]
    fn long_work_is_done_no_more_often_than_it_is_sampled() {
        let calls = Cell::new(0);
        let count_call = || {
            calls.set(calls.get() + 1);
            1.0
        };
        assert_eq!(figures(&[1e9], &count_call)[0].samples, calls.get());
    }

    #[test]
    fn drift_favours_no_row() {
        let drift = Cell::new(0.0);
        let rows = figures(&[500.0, 500.0], &|| 1.0 + drift.replace(drift.get() + 0.001));
        assert!(drift.get() > 0.6);
        assert!((rows[0].median / rows[1].median - 1.0).abs() < 0.01, "{rows:?}");
    }

    #[test]
    fn a_cold_first_pass_is_not_a_sample() {
        let is_cold = Cell::new(true);
        assert_eq!(figures(&[1e6], &|| if is_cold.take() { 9.0 } else { 1.0 })[0].mean, 1e6);
    }

    #[test]
    fn a_row_that_fails_late_has_no_time_and_the_others_go_on() {
        let calls = Cell::new(0);
        let fails_once = || if calls.replace(calls.get() + 1) == 50 { f64::NAN } else { 1.0 };
        let rows = figures(&[500.0, 500.0], &fails_once);
        assert_eq!(rows.iter().map(|row| row.samples).collect::<Vec<_>>(), [300]);
    }
}
