//! Is a row slower than it was?
//!
//! Fastest samples are compared, because other processes can only add time. A row passes only if
//! one of its samples is within the threshold. A row that looks slower is sampled again, mostly in
//! new processes, which gives it more chances of a quiet machine and of a favourable memory layout.

use std::time::Duration;

use anyhow::Result;

use super::schedule::SampleCollector;

/// Every row that looks slower is measured again at least this often.
const LEAST_ATTEMPTS: u32 = 3;
/// A machine can be busy for seconds, so attempts may take this many times `--time` in all. This is
/// also the most attempts for one row.
const RETRY_BUDGET_IN_ROWS: u32 = 60;
/// However short `--time` is, an attempt gets this much.
const SHORTEST_ATTEMPT: Duration = Duration::from_millis(50);
/// Noise can slow every sample, but seldom by this factor. A row that is this far past its limit
/// gets only `LEAST_ATTEMPTS`.
const MOST_EXCESS_TO_RETRY: f64 = 2.5;

/// What a comparison is based on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    FastestSample,
    Instructions,
}

/// The baseline's figure for a row, and how far past it the row may be.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub basis: Basis,
    pub before: f64,
    /// 0.1 for 10%.
    pub threshold: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub basis: Basis,
    pub before: f64,
    pub now: f64,
    pub is_regression: bool,
}

impl Allowance {
    fn limit(self) -> f64 {
        self.before * (1.0 + self.threshold)
    }

    pub fn compare(self, now: f64) -> Comparison {
        Comparison {
            basis: self.basis,
            before: self.before,
            now,
            is_regression: now > self.limit(),
        }
    }
}

impl Comparison {
    /// Above 1 is slower.
    pub fn ratio(self) -> f64 {
        self.now / self.before
    }
}

/// Takes more samples of each row whose fastest sample is past its limit, until the row passes or
/// the budget for attempts is spent.
pub fn measure_slow_rows_again(
    mut slow_rows: Vec<(&mut SampleCollector<'_>, Allowance)>,
    time: Duration,
) -> Result<()> {
    let time = time.max(SHORTEST_ATTEMPT);
    let mut spent = Duration::ZERO;
    for attempts_made in 0..RETRY_BUDGET_IN_ROWS {
        let must_retry = attempts_made < LEAST_ATTEMPTS;
        let has_budget = spent < time * RETRY_BUDGET_IN_ROWS;
        slow_rows.retain(|(collector, allowance)| {
            let excess = collector.figures().map_or(0.0, |now| now.min / allowance.limit());
            excess > 1.0 && (must_retry || (has_budget && excess < MOST_EXCESS_TO_RETRY))
        });
        for (collector, _) in &mut slow_rows {
            let spent_before = collector.spent;
            collector.measure_again(time)?;
            spent += collector.spent - spent_before;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use super::*;
    use crate::bench::schedule::tests::{Known, TIME, measure_known};
    use crate::rng::CaseRng;

    const COST: f64 = 1_000.0;

    /// Measures a row as `bench` does, and says whether it is a regression from [`COST`].
    fn regresses(cost: f64, threshold: f64, slowdown: &dyn Fn() -> f64) -> bool {
        let allowance = Allowance { basis: Basis::FastestSample, before: COST, threshold };
        let mut row = measure_known(&[cost], slowdown).remove(0);
        measure_slow_rows_again(vec![(&mut row, allowance)], TIME).unwrap();
        allowance.compare(row.figures().unwrap().min).is_regression
    }

    /// A machine that adds up to 5% to each sample, and `spread` times its cost to `busy` in 100.
    fn noisy(seed: u64, busy: u64, spread: f64) -> impl Fn() -> f64 {
        let rng = RefCell::new(CaseRng::new(seed, 0, 0));
        move || {
            let (luck, jitter) = rng.borrow_mut().two_below(100, 50);
            let delay = if luck < busy { spread } else { 0.0 };
            1.0 + delay + jitter as f64 / 1_000.0
        }
    }

    #[test]
    fn no_spread_lets_a_row_pass_that_is_twice_as_slow() {
        for (seed, spread) in (0..).zip([0.0, 0.1, 1.0, 20.0, 1e3, 1e6]) {
            for busy in [0, 10, 50, 90, 99] {
                assert!(regresses(2.0 * COST, 0.1, &noisy(seed, busy, spread)), "{busy} {spread}");
            }
        }
    }

    #[test]
    fn the_same_cost_passes_on_a_machine_that_is_seldom_quiet() {
        assert!((0..50).all(|seed| !regresses(COST, 0.1, &noisy(seed, 99, 0.7))));
    }

    #[test]
    fn a_busy_spell_that_outlasts_the_first_samples_is_waited_out() {
        let calls = Cell::new(0);
        let busy_at_first = || if calls.replace(calls.get() + 1) < 5_000 { 1.7 } else { 1.0 };
        assert!(!regresses(COST, 0.1, &busy_at_first));
        assert!(calls.get() < 6_000, "it went on after the row had passed");
    }

    #[test]
    fn a_row_that_is_slow_only_in_some_processes_passes_in_another() {
        let started = Cell::new(0);
        let start_process = || {
            started.set(started.get() + 1);
            let nanoseconds = if started.get() == 9 { COST } else { 1.5 * COST };
            Ok(Known { nanoseconds, slowdown: &|| 1.0 })
        };
        let mut row = measure_known(&[1.5 * COST], &|| 1.0).remove(0).renewed_by(start_process);
        let allowance = Allowance { basis: Basis::FastestSample, before: COST, threshold: 0.1 };
        measure_slow_rows_again(vec![(&mut row, allowance)], TIME).unwrap();
        assert_eq!((row.figures().unwrap().min, started.get()), (COST, 9));
    }

    #[test]
    fn the_threshold_is_the_line_between_passing_and_failing() {
        assert!(!regresses(1.09 * COST, 0.1, &|| 1.0));
        assert!(regresses(1.11 * COST, 0.1, &|| 1.0));
        assert!(!regresses(1.3 * COST, 0.5, &|| 1.0));
    }
}
