//! Takes the samples of many rows in turn, so that a machine's drift favours none of them.

use std::time::Duration;

use anyhow::Result;

use super::Statistics;
use crate::process::Verdict;

/// Every row is visited in up to this many rounds.
pub const ROUNDS: u32 = 30;
/// A row whose work is long gets this many samples, whatever that takes.
const LEAST_SAMPLES: u32 = 3;
/// Many short samples are likelier than a few long ones to catch a shared machine at a quiet moment.
const MOST_SAMPLES: u32 = 300;
/// Far above a timer's resolution, and above the cost of waking a pool.
const SHORTEST_SAMPLE: Duration = Duration::from_millis(1);

/// A wrong answer or a failure, and what there is to say about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub verdict: Verdict,
    pub message: String,
}

/// The thing that one row times.
pub trait Sampler {
    /// The puzzles in one pass.
    fn batch(&self) -> usize;
    /// The time for `passes` passes. An error ends the whole run; a failure ends only this row.
    fn sample(&mut self, passes: u32) -> Result<Result<Duration, Failure>>;
}

/// A failed row has no time.
pub type Measurement = Result<Statistics, Failure>;

struct Progress {
    passes: u32,
    samples_wanted: u32,
    samples: Result<Vec<f64>, Failure>,
}

/// Spends about `time` on each row. `on_visit` is called `1 + ROUNDS` times for each.
pub fn measure(
    samplers: &mut [&mut dyn Sampler],
    time: Duration,
    on_visit: impl Fn(),
) -> Result<Vec<Measurement>> {
    let mut rows = Vec::new();
    for sampler in samplers.iter_mut() {
        rows.push(warm_up(*sampler, time)?);
        on_visit();
    }
    for round in 0..ROUNDS {
        let mut turns: Vec<_> = samplers.iter_mut().zip(&mut rows).collect();
        if round % 2 == 1 {
            turns.reverse();
        }
        for (sampler, row) in turns {
            // However few samples a row gets, they are spread over the whole run.
            let is_due = |samples: &&mut Vec<f64>| {
                (samples.len() as u32 * ROUNDS) < (round + 1) * row.samples_wanted
            };
            while let Some(samples) = row.samples.as_mut().ok().filter(is_due) {
                match sampler.sample(row.passes)? {
                    Ok(time) => samples.push(
                        time.as_nanos() as f64 / f64::from(row.passes) / sampler.batch() as f64,
                    ),
                    Err(failure) => row.samples = Err(failure),
                }
            }
            on_visit();
        }
    }
    let summarise =
        |samples: Vec<f64>| Statistics::of(&samples).expect("the first round samples every row");
    Ok(rows.into_iter().map(|row| row.samples.map(summarise)).collect())
}

/// Finds how many passes make a sample. Nothing that it times is kept.
fn warm_up(sampler: &mut dyn Sampler, time: Duration) -> Result<Progress> {
    let target = (time / MOST_SAMPLES).max(SHORTEST_SAMPLE);
    let (mut passes, mut is_cold) = (1_u32, true);
    loop {
        let taken = match sampler.sample(passes)? {
            Ok(taken) => taken.max(Duration::from_nanos(1)),
            Err(failure) => {
                return Ok(Progress { passes, samples_wanted: 0, samples: Err(failure) });
            }
        };
        if std::mem::take(&mut is_cold) && taken < time {
            continue;
        }
        if taken >= target / 4 || passes > u32::MAX / 16 {
            let scale = target.div_duration_f64(taken).max(1.0);
            let samples_wanted = (time.div_duration_f64(taken.mul_f64(scale)).round() as u32)
                .clamp(LEAST_SAMPLES, MOST_SAMPLES);
            return Ok(Progress {
                passes: (f64::from(passes) * scale).round() as u32,
                samples_wanted,
                samples: Ok(Vec::new()),
            });
        }
        passes *= 4;
    }
}

#[cfg(test)]
pub mod tests {
    use std::cell::Cell;

    use super::*;

    /// Work of a known cost, on a machine whose speed at each call is known too.
    pub struct Known<'a> {
        pub nanoseconds: f64,
        pub slowdown: &'a dyn Fn() -> f64,
    }

    impl Sampler for Known<'_> {
        fn batch(&self) -> usize {
            4
        }

        fn sample(&mut self, passes: u32) -> Result<Result<Duration, Failure>> {
            let nanoseconds = 4.0 * self.nanoseconds * f64::from(passes) * (self.slowdown)();
            let failure = Failure { verdict: Verdict::WrongAnswer, message: String::new() };
            Ok(if nanoseconds.is_nan() {
                Err(failure)
            } else {
                Ok(Duration::from_nanos(nanoseconds as u64))
            })
        }
    }

    pub fn measure_known(costs: &[f64], slowdown: &dyn Fn() -> f64) -> Vec<Measurement> {
        let mut samplers: Vec<Known<'_>> =
            costs.iter().map(|&nanoseconds| Known { nanoseconds, slowdown }).collect();
        let mut samplers: Vec<&mut dyn Sampler> =
            samplers.iter_mut().map(|sampler| sampler as &mut dyn Sampler).collect();
        measure(&mut samplers, Duration::from_millis(300), || ()).unwrap()
    }

    #[test]
    fn short_work_is_repeated_and_long_work_is_sampled_less() {
        let figures = measure_known(&[0.25, 7.5e6, 1e9], &|| 1.0)
            .into_iter()
            .flatten()
            .map(|row| (row.median, row.samples));
        assert_eq!(figures.collect::<Vec<_>>(), [(0.25, 300), (7.5e6, 10), (1e9, 3)]);
    }

    #[test]
    fn drift_favours_no_row() {
        let calls = Cell::new(0.0);
        let rows = measure_known(&[500.0, 500.0], &|| 1.0 + calls.replace(calls.get() + 0.001));
        let [first, second] = [0, 1].map(|row| rows[row].as_ref().unwrap().median);
        assert!(calls.get() > 0.6 && (first / second - 1.0).abs() < 0.01, "{first} and {second}");
    }

    #[test]
    fn a_cold_first_pass_is_not_a_sample() {
        let is_cold = Cell::new(true);
        let rows = measure_known(&[1e6], &|| if is_cold.take() { 9.0 } else { 1.0 });
        assert_eq!(rows[0].as_ref().map(|row| row.mean), Ok(1e6));
    }

    #[test]
    fn a_row_that_fails_late_has_no_time_and_the_others_go_on() {
        let calls = Cell::new(0);
        let rows = measure_known(&[500.0, 500.0], &|| {
            if calls.replace(calls.get() + 1) == 50 { f64::NAN } else { 1.0 }
        });
        assert_eq!(rows.into_iter().flatten().map(|row| row.samples).collect::<Vec<_>>(), [300]);
    }
}
