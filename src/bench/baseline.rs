//! Is a row slower than it was?

use super::Statistics;

#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// Of the medians. Above 1 is slower.
    pub ratio: f64,
    /// How far the ratio may be off, from the noise of both runs.
    pub uncertainty: f64,
    pub is_regression: bool,
}

/// A regression shows in the median and in the fastest sample, beyond `threshold` (0.1 for 10%)
/// and beyond the noise. A busy machine moves the median but seldom every sample.
pub fn compare(now: &Statistics, before: &Statistics, threshold: f64) -> Comparison {
    let ratio = now.median / before.median;
    let uncertainty = ratio * now.noise().hypot(before.noise());
    let is_slower = ratio.min(now.min / before.min) > 1.0 + threshold;
    Comparison { ratio, uncertainty, is_regression: is_slower && ratio - uncertainty > 1.0 }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::bench::schedule::tests::measure_known;
    use crate::generate::Draws;

    /// Twenty rows, on a machine that adds up to 10% to each sample and doubles one in thirty.
    fn noisy_run(seed: u64, first_row_cost: f64) -> Vec<Statistics> {
        let draws = RefCell::new(Draws::new(seed, 0, 0));
        let slowdown = || match draws.borrow_mut().two_below(30, 100) {
            (0, _) => 2.0,
            (_, jitter) => 1.0 + jitter as f64 / 1_000.0,
        };
        let mut costs = [1_000.0; 20];
        costs[0] = first_row_cost;
        measure_known(&costs, &slowdown).into_iter().flatten().collect()
    }

    fn regressions(seed: u64, first_row_cost: f64, threshold: f64) -> Vec<usize> {
        let (before, now) = (noisy_run(2 * seed, 1_000.0), noisy_run(2 * seed + 1, first_row_cost));
        (0..20).filter(|&row| compare(&now[row], &before[row], threshold).is_regression).collect()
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
    fn a_slowdown_within_the_noise_passes() {
        let [before, now] = [[100.0, 150.0, 300.0], [120.0, 180.0, 360.0]]
            .map(|samples| Statistics::of(&samples).unwrap());
        let comparison = compare(&now, &before, 0.1);
        assert!(
            comparison.ratio == 1.2 && comparison.uncertainty > 0.2 && !comparison.is_regression
        );
    }
}
