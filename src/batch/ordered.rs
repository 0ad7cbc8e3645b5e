//! Runs numbered items on a rayon pool, and hands their results on in order.
//!
//! Workers claim short runs of items, so a slow one holds up little. None may get more than a
//! window ahead of the oldest unfinished item, which bounds memory whatever the count. There is
//! no writer thread: whoever finishes the oldest item delivers all that is ready.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::support::locking::lock;

const WINDOW_PER_THREAD: u64 = 4_096;
const LONGEST_RUN: u64 = 256;
/// Runs grow until claiming them costs nothing beside this.
const RUN_TIME: Duration = Duration::from_micros(100);
/// Finished work is handed on at least this often, so that it shows, and survives an interrupt.
const LONGEST_HOLD: Duration = Duration::from_millis(100);

/// One thread's part. It may hold items back, to finish them together.
pub trait Worker {
    type Output: Send;

    fn take(&mut self, index: u64);
    fn is_full(&self) -> bool;
    /// Finishes all that it holds: one output for each of `runs`, which list those items.
    fn finish(&mut self, runs: &[Range<u64>]) -> Result<Vec<Self::Output>>;
}

struct Queue<T, D> {
    total: u64,
    threads: u64,
    state: Mutex<State<T, D>>,
    advanced: Condvar,
}

struct State<T, D> {
    claimed: u64,
    delivered: u64,
    /// By first index: the end of the run, and its output.
    ready: BTreeMap<u64, (u64, T)>,
    /// Absent while some thread is delivering.
    deliver: Option<D>,
    failure: Option<anyhow::Error>,
}

/// Stops at the first error from a worker or from `deliver`.
pub fn run<W: Worker>(
    total: u64,
    threads: usize,
    new_worker: impl Fn() -> W + Sync,
    deliver: impl FnMut(W::Output) -> Result<()> + Send,
) -> Result<()> {
    let threads = total.clamp(1, threads as u64);
    let state = State {
        claimed: 0,
        delivered: 0,
        ready: BTreeMap::new(),
        deliver: Some(deliver),
        failure: None,
    };
    let queue = Queue { total, threads, state: Mutex::new(state), advanced: Condvar::new() };
    let work = || {
        if let Err(error) = queue.work(new_worker()) {
            lock(&queue.state).failure.get_or_insert(error);
            queue.advanced.notify_all();
        }
    };
    if threads == 1 {
        work();
    } else {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build();
        pool.with_context(|| format!("cannot start {threads} threads"))?.broadcast(|_| work());
    }
    lock(&queue.state).failure.take().map_or(Ok(()), Err)
}

impl<T, D: FnMut(T) -> Result<()>> Queue<T, D> {
    fn work(&self, mut worker: impl Worker<Output = T>) -> Result<()> {
        let mut held: Vec<Range<u64>> = Vec::new();
        let (mut run_len, mut last_handed_on) = (1, Instant::now());
        loop {
            let Some(run) = self.claim(run_len, held.is_empty()) else {
                if held.is_empty() {
                    return Ok(());
                }
                self.hand_on(&mut worker, &mut held)?;
                continue;
            };
            let start = Instant::now();
            for index in run {
                worker.take(index);
                match held.last_mut() {
                    Some(last) if last.end == index => last.end += 1,
                    _ => held.push(index..index + 1),
                }
                if worker.is_full() {
                    self.hand_on(&mut worker, &mut held)?;
                    last_handed_on = Instant::now();
                }
            }
            let now = Instant::now();
            run_len = if now - start < RUN_TIME { 2 * run_len } else { run_len / 2 }
                .clamp(1, LONGEST_RUN);
            if now - last_handed_on > LONGEST_HOLD {
                self.hand_on(&mut worker, &mut held)?;
                last_handed_on = Instant::now();
            }
        }
    }

    /// A worker that holds items must not wait for the window: they may be what holds it up.
    fn claim(&self, run_len: u64, may_wait: bool) -> Option<Range<u64>> {
        let is_over = |state: &State<T, D>| state.claimed == self.total || state.failure.is_some();
        let is_too_far = |state: &State<T, D>| {
            state.claimed - state.delivered >= WINDOW_PER_THREAD * self.threads
        };
        let state = self.advanced.wait_while(lock(&self.state), |state| {
            may_wait && is_too_far(state) && !is_over(state)
        });
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        if is_over(&state) || is_too_far(&state) {
            return None;
        }
        let first = state.claimed;
        state.claimed += run_len.min((self.total - first).div_ceil(2 * self.threads));
        Some(first..state.claimed)
    }

    fn hand_on(
        &self,
        worker: &mut impl Worker<Output = T>,
        held: &mut Vec<Range<u64>>,
    ) -> Result<()> {
        let outputs = worker.finish(held)?;
        let mut state = lock(&self.state);
        state.ready.extend(
            held.drain(..).zip(outputs).map(|(run, output)| (run.start, (run.end, output))),
        );
        let Some(mut deliver) = state.deliver.take() else { return Ok(()) };
        while let Some((end, output)) = state.take_oldest() {
            drop(state);
            deliver(output)?;
            state = lock(&self.state);
            state.delivered = end;
        }
        state.deliver = Some(deliver);
        if self.threads > 1 {
            self.advanced.notify_all();
        }
        Ok(())
    }
}

impl<T, D> State<T, D> {
    fn take_oldest(&mut self) -> Option<(u64, T)> {
        self.ready.remove(&self.delivered)
    }
}

/// Calls `work` for each index below `total` in parallel, and `deliver` with the results in order.
pub fn map_in_order<T: Send>(
    total: u64,
    threads: usize,
    work: impl Fn(u64) -> T + Sync,
    deliver: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    struct OneAtATime<F>(F);

    impl<T: Send, F: Fn(u64) -> T> Worker for OneAtATime<F> {
        type Output = T;

        fn take(&mut self, _: u64) {}

        fn is_full(&self) -> bool {
            true
        }

        fn finish(&mut self, runs: &[Range<u64>]) -> Result<Vec<T>> {
            Ok(runs.iter().map(|run| self.0(run.start)).collect())
        }
    }

    run(total, threads, || OneAtATime(&work), deliver)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    use super::*;

    #[test]
    fn results_arrive_in_order_and_a_slow_item_stops_the_others_at_the_window() {
        let (started, mut seen) = (AtomicU64::new(0), Vec::new());
        let work = |index: u64| {
            started.fetch_add(1, SeqCst);
            if index == 0 {
                std::thread::sleep(Duration::from_millis(200));
                assert!(started.load(SeqCst) <= 3 * WINDOW_PER_THREAD + LONGEST_RUN);
            }
            index
        };
        let deliver = |index| {
            seen.push(index);
            Ok(())
        };
        map_in_order(50_000, 3, work, deliver).unwrap();
        assert!(seen.into_iter().eq(0..50_000));
    }

    #[test]
    fn a_failed_delivery_ends_the_job() {
        let outcome = map_in_order(
            u64::MAX,
            3,
            |index| index,
            |index| if index == 9 { anyhow::bail!("full") } else { Ok(()) },
        );
        assert_eq!(outcome.unwrap_err().to_string(), "full");
    }
}
