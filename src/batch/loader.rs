//! One thread's tools for loading cases.

use std::time::Duration;

use super::budget::{BUDGET, Permit};
use crate::puzzle::Workspace;
use crate::text::{Reader, ScannedBlock, Unbuilt};

pub struct Loader {
    pub workspace: Workspace,
    pub(super) reader: Reader,
    /// For a stream, whose blocks are scanned and whose puzzles are built out of turn.
    pub(super) scanned_blocks: Vec<ScannedBlock>,
    pub(super) unbuilt: Unbuilt,
    permit: Option<Permit<'static>>,
}

impl Default for Loader {
    fn default() -> Self {
        let (reader, scanned_blocks, unbuilt) = Default::default();
        Self { workspace: Workspace::reusing(), reader, scanned_blocks, unbuilt, permit: None }
    }
}

impl Loader {
    /// Waits until this much memory may be used, and returns the wait. A loader that has been let
    /// in once is not held up again before its cases are solved.
    pub fn reserve(&mut self, bytes: u64) -> Duration {
        if self.permit.is_some() {
            return Duration::ZERO;
        }
        self.permit = BUDGET.admit(bytes);
        self.permit.as_ref().map_or(Duration::ZERO, |permit| permit.waited)
    }

    pub(super) fn holds_large_case(&self) -> bool {
        self.permit.is_some()
    }

    pub(super) fn release_memory(&mut self) {
        self.permit = None;
    }
}
