//! The threads of a batch, and how much each claims at a time.

use std::time::Duration;

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

pub const LONGEST_RUN: u64 = 256;
/// Runs grow until claiming them costs nothing beside this.
const RUN_TIME: Duration = Duration::from_micros(100);

/// How many threads may work on a job.
#[derive(Clone, Copy)]
pub enum Threads {
    /// As `--threads` asks.
    Exactly(usize),
    /// One for each core, or just one if no more can be started.
    EveryCore,
}

impl Threads {
    /// Counting the cores reads several files, which a lone puzzle would notice.
    pub fn count(self) -> usize {
        match self {
            Self::Exactly(threads) => threads,
            Self::EveryCore => std::thread::available_parallelism().map_or(1, usize::from),
        }
    }

    /// For work that takes so much memory that only `most` threads can do it at once.
    pub fn at_most(self, most: u64) -> Self {
        const MORE_THAN_ANY_MACHINE: u64 = 1_024;
        if most >= MORE_THAN_ANY_MACHINE || most >= self.count() as u64 {
            self
        } else {
            Self::Exactly(most.max(1) as usize)
        }
    }

    /// The threads that work beside this one, if there is work for `most` in all.
    pub(super) fn start_helpers(self, most: u64) -> Result<Helpers> {
        let threads = if most < 2 { 1 } else { (self.count() as u64).min(most) as usize };
        let start = || ThreadPoolBuilder::new().num_threads(threads - 1).build();
        Ok(Helpers(match self {
            _ if threads == 1 => None,
            Self::Exactly(_) => Some(start().context(format!("cannot start {threads} threads"))?),
            Self::EveryCore => start().ok(),
        }))
    }
}

pub struct Helpers(Option<ThreadPool>);

impl Helpers {
    /// With the thread that started them.
    pub fn threads(&self) -> usize {
        1 + self.0.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// Runs `help` once on each of them, while this thread runs `work`.
    pub fn run(&self, help: impl Fn() + Sync, work: impl FnOnce()) {
        let Some(pool) = &self.0 else { return work() };
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| help());
            work();
        });
    }
}

/// How many items to claim next, after a run of `len` that took `time`.
pub fn next_run_len(len: u64, time: Duration) -> u64 {
    let next = if time < RUN_TIME { 2 * len } else { len / 2 };
    next.clamp(1, LONGEST_RUN)
}
