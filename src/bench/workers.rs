//! The threads that rows run on, and their buffers.

use std::ops::Range;
use std::sync::Mutex;

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::puzzle::{Puzzle, Workspace};
use crate::support::locking::lock;
use crate::text::Reader;

/// A kernel of the user's own may keep a whole grid on its stack.
pub const STACK_BYTES: usize = 256 << 20;

/// All of a workload's rows with one number of threads share these.
pub struct Workers {
    /// `None` for one thread: the work then runs on the calling thread, which keeps a profile
    /// simple.
    pool: Option<ThreadPool>,
    states: Vec<Mutex<WorkerState>>,
}

/// What one thread keeps from pass to pass, as it would in a real job.
pub struct WorkerState {
    pub workspace: Workspace,
    pub reader: Reader,
    /// The puzzles last generated or parsed.
    pub built: Vec<Puzzle>,
    /// The text last written.
    pub written: Vec<u8>,
}

impl Default for WorkerState {
    fn default() -> Self {
        Self {
            workspace: Workspace::reusing(),
            reader: Reader::default(),
            built: Vec::new(),
            written: Vec::new(),
        }
    }
}

impl Workers {
    pub fn new(threads: usize) -> Result<Self> {
        Self::with_pool(threads, ThreadPoolBuilder::new())
    }

    pub fn with_large_stacks(threads: usize) -> Result<Self> {
        Self::with_pool(threads, ThreadPoolBuilder::new().stack_size(STACK_BYTES))
    }

    fn with_pool(threads: usize, pool: ThreadPoolBuilder) -> Result<Self> {
        let pool = (threads > 1).then(|| pool.num_threads(threads).build());
        let pool = pool.transpose().with_context(|| format!("cannot start {threads} threads"))?;
        Ok(Self { pool, states: std::iter::repeat_with(Mutex::default).take(threads).collect() })
    }

    pub fn threads(&self) -> usize {
        self.states.len()
    }

    /// A thread's even share of so many cases.
    pub fn share(&self, thread: usize, cases: usize) -> Range<usize> {
        cases * thread / self.threads()..cases * (thread + 1) / self.threads()
    }

    /// Calls `work` on every thread at once, with the thread's number and state.
    pub fn each<T: Send>(&self, work: impl Fn(usize, &mut WorkerState) -> T + Sync) -> Vec<T> {
        let on_thread = |thread: usize| work(thread, &mut lock(&self.states[thread]));
        match &self.pool {
            Some(pool) => pool.broadcast(|thread| on_thread(thread.index())),
            None => vec![on_thread(0)],
        }
    }

    /// Frees the buffers, which have grown to fit the last workload.
    pub fn release_memory(&self) {
        self.each(|_, state| *state = WorkerState::default());
    }
}
