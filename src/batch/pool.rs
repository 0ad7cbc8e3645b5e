//! The threads of a batch, and how much each claims at a time.

use std::time::Duration;

use anyhow::{Context, Result};

pub const LONGEST_RUN: u64 = 256;
/// Runs grow until claiming them costs nothing beside this.
const RUN_TIME: Duration = Duration::from_micros(100);

/// Runs `work` once on each thread of a rayon pool. One thread needs no pool.
pub fn on_threads(threads: usize, work: impl Fn() + Sync) -> Result<()> {
    if threads == 1 {
        work();
    } else {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.with_context(|| format!("cannot start {threads} threads"))?.broadcast(|_| work());
    }
    Ok(())
}

/// How many threads work on the batch that this thread works on.
pub fn threads_at_work() -> usize {
    rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads())
}

/// How many items to claim next, after a run of `len` that took `time`.
pub fn next_run_len(len: u64, time: Duration) -> u64 {
    let next = if time < RUN_TIME { 2 * len } else { len / 2 };
    next.clamp(1, LONGEST_RUN)
}
