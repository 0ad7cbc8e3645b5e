//! One thread's tools for loading cases.

use std::time::Duration;

use super::budget::{BUDGET, Permit};
use super::stage_times::StageTimes;
use crate::puzzle::Workspace;
use crate::text::{Reader, ScannedBlock, Unbuilt};

pub struct Loader {
    pub workspace: Workspace,
    pub(super) times: StageTimes,
    pub(super) reader: Reader,
    /// Buffers for a stream: this thread scans blocks and builds puzzles while others read.
    pub(super) scanned_blocks: Vec<ScannedBlock>,
    pub(super) unbuilt: Unbuilt,
    /// For the large cases that the thread holds.
    held: Vec<Permit<'static>>,
    /// For a large case that is being loaded.
    permit: Option<Permit<'static>>,
}

impl Default for Loader {
    fn default() -> Self {
        let (times, reader, scanned_blocks, unbuilt, held) = Default::default();
        Self {
            workspace: Workspace::reusing(),
            times,
            reader,
            scanned_blocks,
            unbuilt,
            held,
            permit: None,
        }
    }
}

impl Loader {
    /// Waits until the budget has this much memory free, and returns how long that took. If the
    /// case being loaded already has a permit, it returns at once.
    pub fn reserve(&mut self, bytes: u64) -> Duration {
        if self.permit.is_some() {
            return Duration::ZERO;
        }
        self.permit = BUDGET.admit(bytes);
        self.permit.as_ref().map_or(Duration::ZERO, |permit| permit.waited)
    }

    /// Adds these nanoseconds to the thread's times, and returns their sum.
    pub(super) fn count_loading(&mut self, read: u64, parse: u64) -> Duration {
        self.times.add(StageTimes { read, parse, ..StageTimes::default() });
        Duration::from_nanos(read + parse)
    }

    /// Keeps the permit of the case just loaded until its group is solved. Returns whether the
    /// thread may load more first.
    pub(super) fn hold_memory(&mut self) -> bool {
        self.held.extend(self.permit.take());
        self.held.is_empty() || BUDGET.is_half_free()
    }

    pub(super) fn release_memory(&mut self) {
        self.permit = None;
        self.held.clear();
        self.reader.assembler.shrink(&mut self.unbuilt);
    }
}
