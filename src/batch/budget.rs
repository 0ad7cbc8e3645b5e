//! Limits how many large puzzles are in memory at once, however many threads there are.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::support::locking::lock;

const BUDGET_BYTES: u64 = 2 << 30;
/// Smaller cases are not counted. No official puzzle is larger.
const LARGE_BYTES: u64 = 16 << 20;

pub static BUDGET: Budget = Budget { in_use: Mutex::new(0), released: Condvar::new() };

#[derive(Default)]
pub struct Budget {
    in_use: Mutex<u64>,
    released: Condvar,
}

/// Gives its bytes back when dropped.
pub struct Permit<'a> {
    budget: &'a Budget,
    bytes: u64,
    pub waited: Duration,
}

impl Budget {
    /// Waits for room, if the case is large. One case is always let in, whatever its size.
    pub fn admit(&self, bytes: u64) -> Option<Permit<'_>> {
        (bytes >= LARGE_BYTES).then(|| {
            let (bytes, start) = (bytes.min(BUDGET_BYTES / 2), Instant::now());
            let in_use = lock(&self.in_use);
            let in_use = self.released.wait_while(in_use, |in_use| *in_use + bytes > BUDGET_BYTES);
            *in_use.unwrap_or_else(PoisonError::into_inner) += bytes;
            Permit { budget: self, bytes, waited: start.elapsed() }
        })
    }

    /// Whether a thread may keep its permits while it waits for another. This prevents deadlock:
    /// the waiting threads hold at most half of the budget, and no case asks for more than the
    /// other half.
    pub fn is_half_free(&self) -> bool {
        *lock(&self.in_use) <= BUDGET_BYTES / 2
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        *lock(&self.budget.in_use) -= self.bytes;
        self.budget.released.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    use super::*;

    #[test]
    fn no_more_cases_are_in_flight_than_fit() {
        let (budget, in_flight) = (Budget::default(), AtomicU64::new(0));
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    let _permit = budget.admit(BUDGET_BYTES / 2);
                    assert!(in_flight.fetch_add(1, SeqCst) < 2);
                    std::thread::sleep(Duration::from_millis(2));
                    in_flight.fetch_sub(1, SeqCst);
                });
            }
        });
        assert!(budget.admit(u64::MAX).is_some());
    }

    #[test]
    fn threads_that_keep_their_permits_stay_within_the_budget_and_all_finish() {
        let budget = &Budget::default();
        std::thread::scope(|scope| {
            for thread in 0..8 {
                scope.spawn(move || {
                    let mut draws = crate::rng::CaseRng::new(0, 0, thread);
                    let mut held = Vec::new();
                    for _ in 0..500 {
                        held.push(budget.admit(draws.within(LARGE_BYTES..=BUDGET_BYTES / 3)));
                        assert!(*lock(&budget.in_use) <= BUDGET_BYTES);
                        if !budget.is_half_free() {
                            held.clear();
                        }
                    }
                });
            }
        });
    }
}
