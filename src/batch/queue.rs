//! Gives out a batch's work, earliest first, and passes its results on in order.
//!
//! Threads claim short runs of items, so that a slow one holds up little. They may get only so far
//! ahead of the oldest unfinished case, which bounds memory whatever the count. There is no writer
//! thread: whoever finishes the oldest case delivers all that is ready.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow};

use super::case::{Case, Position};
use super::stream::Stream;
use crate::support::locking::lock;

/// How many items, for each thread, may be claimed and not yet delivered.
pub const ITEMS_AHEAD: u64 = 4_096;
/// How many finished cases, for each thread, may wait for an earlier one. One item can hold many.
const CASES_WAITING: u64 = 32_768;
/// How many bytes of large results, for each thread, may wait to be delivered.
const BYTES_WAITING: u64 = 8 << 20;

/// A lower limit than [`ITEMS_AHEAD`], for items whose results hold up to this many bytes each.
pub fn items_ahead_for(result_bytes: u64) -> u64 {
    (BYTES_WAITING / result_bytes).clamp(1, ITEMS_AHEAD)
}

pub enum Work<'a> {
    Items(Range<u64>),
    /// A loaded case that another thread has left to be shared.
    Case(Box<Case>),
    /// It stays in the queue, for every thread, until it is closed.
    Stream(u64, Arc<Stream<'a>>),
}

impl Work<'_> {
    /// Where it sorts in the queue. A stream sorts after those of its cases that are already
    /// loaded.
    fn key(&self) -> Position {
        match self {
            Self::Items(items) => Position::start_of(items.start),
            Self::Case(case) => case.span().start,
            Self::Stream(item, _) => Position { item: *item, case: u64::MAX },
        }
    }

    /// The position of the first case that it would load.
    fn start(&self) -> Position {
        match self {
            Self::Stream(item, stream) => Position { item: *item, case: stream.cases_loaded() },
            _ => self.key(),
        }
    }
}

/// What was made of some consecutive cases.
pub struct Finished<T> {
    pub span: Range<Position>,
    pub cases: u64,
    pub output: T,
}

pub struct Queue<'a, T, D> {
    items: u64,
    state: Mutex<State<'a, T, D>>,
    changed: Condvar,
}

struct State<'a, T, D> {
    threads: u64,
    items_ahead: u64,
    /// The threads that wait for `changed`. With none, nobody is woken, which saves a system call.
    sleepers: usize,
    first_unclaimed: u64,
    /// Work that was claimed and has been given back. It all comes before the unclaimed items.
    shared: BTreeMap<Position, Work<'a>>,
    ready: BTreeMap<Position, Finished<T>>,
    cases_ready: u64,
    delivered: Position,
    /// Absent while some thread is delivering.
    deliver: Option<D>,
    failure: Option<anyhow::Error>,
}

impl<'a, T, D: FnMut(T) -> Result<()>> Queue<'a, T, D> {
    pub fn new(items: u64, items_ahead: u64, deliver: D) -> Self {
        let state = State {
            threads: 1,
            items_ahead,
            sleepers: 0,
            first_unclaimed: 0,
            shared: BTreeMap::new(),
            ready: BTreeMap::new(),
            cases_ready: 0,
            delivered: Position::start_of(0),
            deliver: Some(deliver),
            failure: None,
        };
        Self { items, state: Mutex::new(state), changed: Condvar::new() }
    }

    /// The earliest work, with at most `run_len` items. A thread that holds unsolved cases must not
    /// wait, since the others may be waiting for those. With `may_wait`, `None` means that the
    /// batch is over; without, it may also mean that there is no work just now.
    pub fn claim(&self, run_len: u64, may_wait: bool) -> Option<Work<'a>> {
        let mut state = lock(&self.state);
        loop {
            if state.delivered.item == self.items || state.failure.is_some() {
                return None;
            }
            let work = state.next_work(self.items, run_len);
            if work.is_some() || !may_wait {
                return work;
            }
            state.sleepers += 1;
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.sleepers -= 1;
        }
    }

    /// Gives back work that was claimed, for any thread to do.
    pub fn share(&self, work: impl IntoIterator<Item = Work<'a>>) {
        let mut state = lock(&self.state);
        state.shared.extend(work.into_iter().map(|work| (work.key(), work)));
        self.wake(state);
    }

    /// Takes out the stream of this item, once it has nothing left to load.
    pub fn close_stream(&self, item: u64) {
        let mut state = lock(&self.state);
        state.shared.remove(&Position { item, case: u64::MAX });
        self.wake(state);
    }

    pub fn hand_in(&self, finished: impl IntoIterator<Item = Finished<T>>) -> Result<()> {
        let mut state = lock(&self.state);
        for finished in finished {
            state.cases_ready += finished.cases;
            state.ready.insert(finished.span.start, finished);
        }
        let Some(mut deliver) = state.deliver.take() else { return Ok(()) };
        while let Some(oldest) = state.take_oldest() {
            self.wake(state);
            deliver(oldest.output)?;
            state = lock(&self.state);
            state.delivered = oldest.span.end;
            state.cases_ready -= oldest.cases;
        }
        state.deliver = Some(deliver);
        self.wake(state);
        Ok(())
    }

    /// Runs one thread's part. If that fails or panics, the others stop too.
    pub fn work(&self, part: impl FnOnce() -> Result<()>) {
        let outcome = panic::catch_unwind(AssertUnwindSafe(part));
        if let Err(error) = outcome.unwrap_or_else(|_| Err(anyhow!("a thread ended unexpectedly")))
        {
            let mut state = lock(&self.state);
            state.failure.get_or_insert(error);
            self.wake(state);
        }
    }

    /// Claims item 0. It must be called before any other thread is started.
    pub fn claim_first_item(&self) -> Range<u64> {
        lock(&self.state).first_unclaimed = 1;
        0..1
    }

    pub fn has_shared_work(&self) -> bool {
        !lock(&self.state).shared.is_empty()
    }

    pub fn set_threads(&self, threads: usize) {
        lock(&self.state).threads = threads as u64;
    }

    /// The first error of any thread.
    pub fn outcome(&self) -> Result<()> {
        lock(&self.state).failure.take().map_or(Ok(()), Err)
    }

    fn wake(&self, state: MutexGuard<'_, State<'a, T, D>>) {
        let has_sleepers = state.sleepers > 0;
        drop(state);
        if has_sleepers {
            self.changed.notify_all();
        }
    }
}

impl<'a, T, D> State<'a, T, D> {
    fn next_work(&mut self, items: u64, run_len: u64) -> Option<Work<'a>> {
        let has_room = self.cases_ready < CASES_WAITING * self.threads;
        if let Some(earliest) = self.shared.first_entry() {
            // Even when too many results are waiting, the oldest work is given out, since nothing
            // can be delivered until it is done.
            if !has_room && earliest.get().start() > self.delivered {
                return None;
            }
            return Some(match earliest.get() {
                Work::Stream(item, stream) => Work::Stream(*item, Arc::clone(stream)),
                _ => earliest.remove(),
            });
        }
        let first = self.first_unclaimed;
        let is_too_far = first - self.delivered.item >= self.items_ahead * self.threads;
        if first == items || !has_room || is_too_far {
            return None;
        }
        let run_len = run_len.min(self.items_ahead);
        // Toward the end the runs get shorter, so that the threads finish together.
        self.first_unclaimed += run_len.min((items - first).div_ceil(2 * self.threads));
        Some(Work::Items(first..self.first_unclaimed))
    }

    fn take_oldest(&mut self) -> Option<Finished<T>> {
        self.ready.remove(&self.delivered)
    }
}
