//! Is a row slower than it was?

use super::Statistics;

/// With more samples than this, the fastest one is surer than the median.
const FEW_SAMPLES: f64 = 10.0;
/// Clock speed and memory layout differ between runs, which no run's own samples can show.
const DRIFT: f64 = 0.06;

#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// Of the fastest samples. Above 1 is slower.
    pub ratio: f64,
    /// How far the ratio may be off, from the noise of both runs.
    pub uncertainty: f64,
    pub is_regression: bool,
}

/// A regression exceeds `threshold` (0.1 for 10%) by more than the noise. Fastest samples are
/// compared because a busy neighbour can move the median by half, but seldom spoils every sample.
pub fn compare(
    now: &Statistics,
    before: &Statistics,
    threads: usize,
    threshold: f64,
) -> Comparison {
    let ratio = now.min / before.min;
    let uncertainty =
        ratio * DRIFT.hypot(noise_of_min(now, threads).hypot(noise_of_min(before, threads)));
    Comparison { ratio, uncertainty, is_regression: ratio - uncertainty > 1.0 + threshold }
}

/// Each sample is another chance of a quiet moment. Several cores may never be quiet at once.
fn noise_of_min(figures: &Statistics, threads: usize) -> f64 {
    let doubt = if threads == 1 { (FEW_SAMPLES / figures.samples as f64).min(1.0) } else { 1.0 };
    doubt * figures.noise()
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::bench::schedule::tests::measure_known;
    use crate::rng::CaseRng;

    /// Twenty rows, on a machine that adds up to 5% to each sample, and 70% to `busy` in a hundred.
    fn noisy_run(seed: u64, first_row_cost: f64, busy: u64) -> Vec<Statistics> {
        let draws = RefCell::new(CaseRng::new(seed, 0, 0));
        let slowdown = || {
            let (luck, jitter) = draws.borrow_mut().two_below(100, 50);
            (if luck < busy { 1.7 } else { 1.0 }) + jitter as f64 / 1_000.0
        };
        let mut costs = [1_000.0; 20];
        costs[0] = first_row_cost;
        measure_known(&costs, &slowdown).into_iter().flatten().collect()
    }

    /// Seeds take turns at which of the two runs has the busy machine.
    fn regressions(seed: u64, first_row_cost: f64, threshold: f64) -> Vec<usize> {
        let busy = |bit: u64| if seed & bit == 0 { 5 } else { 90 };
        let before = noisy_run(2 * seed, 1_000.0, busy(1));
        let now = noisy_run(2 * seed + 1, first_row_cost, busy(2));
        (0..20)
            .filter(|&row| compare(&now[row], &before[row], 1, threshold).is_regression)
            .collect()
    }

    #[test]
    fn a_build_passes_against_its_own_baseline() {
        assert!((0..50).all(|seed| regressions(seed, 1_000.0, 0.1).is_empty()));
    }

    #[test]
    fn a_kernel_slowed_by_thirty_percent_is_caught() {
        assert!((0..50).all(|seed| regressions(seed, 1_300.0, 0.1) == [0]));
    }

    #[test]
    fn a_slowdown_within_the_threshold_passes() {
        assert!(regressions(0, 1_300.0, 0.5).is_empty());
    }

    #[test]
    fn drift_between_two_steady_runs_passes() {
        let steady = |time| Statistics::of(&[time; 300]).unwrap();
        let is_regression = |time| compare(&steady(time), &steady(100.0), 1, 0.1).is_regression;
        assert_eq!([112.0, 120.0].map(is_regression), [false, true]);
    }

    #[test]
    fn a_lucky_baseline_counts_against_one_thread_only() {
        let busy = [160.0, 170.0, 180.0].repeat(40);
        let lucky = [&busy[..], &[100.0]].concat();
        let [now, before] = [&busy[..], &lucky].map(|samples| Statistics::of(samples).unwrap());
        let is_regression = |threads| compare(&now, &before, threads, 0.1).is_regression;
        assert_eq!([1, 2].map(is_regression), [true, false]);
    }

    #[test]
    fn a_slowdown_within_the_noise_passes() {
        let [before, now] = [[100.0, 150.0, 300.0], [120.0, 180.0, 360.0]]
            .map(|samples| Statistics::of(&samples).unwrap());
        let comparison = compare(&now, &before, 1, 0.1);
        assert!(
            comparison.ratio == 1.2 && comparison.uncertainty > 0.2 && !comparison.is_regression
        );
    }
}
