//! Where cases come from.

use std::sync::Arc;
use std::time::Duration;

use super::budget::{Budget, Permit};
use super::case::Case;
use crate::puzzle::Workspace;
use crate::text::{Reader, ScannedBlock, Unbuilt};

/// Numbered items, each of which loads as any number of cases.
pub trait Source: Sync {
    fn items(&self) -> u64;
    /// Adds the item's cases to the loader's, or leaves it a [`Stream`] of them.
    fn load(&self, item: u64, loader: &mut Loader<'_>);

    /// The name of an item that loaded as no case.
    fn name_of_skipped(&self, _item: u64) -> Option<String> {
        None
    }

    /// The length in bytes of the first item, if it is known.
    fn first_length(&self) -> Option<u64> {
        None
    }

    /// One item's cases as they are read, for a caller that solves them in its own way.
    fn unsolved(&self, item: u64) -> impl Iterator<Item = Case> {
        let mut loader = Loader::alone();
        self.load(item, &mut loader);
        let next_cases = move || {
            while loader.cases.is_empty() {
                let stream = loader.stream.clone()?;
                if stream.load_more(&mut loader, true) == Loaded::NoneLeft {
                    loader.stream = None;
                }
            }
            Some(std::mem::take(&mut loader.cases))
        };
        std::iter::from_fn(next_cases).flatten()
    }
}

/// The cases of an item that is too long to load at once. Several threads may load from it.
pub trait Stream: Send + Sync {
    /// Adds the next few cases to the loader's, if the next piece of the item finishes any. A caller
    /// that holds cases must not be kept waiting, and says so with `may_wait`.
    fn load_more(&self, loader: &mut Loader<'_>, may_wait: bool) -> Loaded;
    fn cases_loaded(&self) -> u64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loaded {
    MoreMayCome,
    /// It loaded nothing, because the next piece may be long in coming.
    WouldWait,
    /// No later call will load anything.
    NoneLeft,
}

/// One thread's tools for loading, and the cases that it holds.
pub struct Loader<'a> {
    pub workspace: Workspace,
    pub cases: Vec<Case>,
    pub(super) stream: Option<Arc<dyn Stream>>,
    pub(super) reader: Reader,
    /// For a stream that other threads load from too.
    pub(super) scanned_blocks: Vec<ScannedBlock>,
    pub(super) unbuilt: Unbuilt,
    /// Absent where no other thread is loading.
    budget: Option<&'a Budget>,
    pub(super) permit: Option<Permit<'a>>,
}

impl<'a> Loader<'a> {
    pub(super) fn alone() -> Self {
        Self {
            workspace: Workspace::reusing(),
            cases: Vec::new(),
            stream: None,
            reader: Reader::default(),
            scanned_blocks: Vec::new(),
            unbuilt: Unbuilt::default(),
            budget: None,
            permit: None,
        }
    }

    /// For one of several threads, which share `budget`.
    pub(super) fn among_others(budget: &'a Budget) -> Self {
        Self { budget: Some(budget), ..Self::alone() }
    }

    pub(super) fn is_alone(&self) -> bool {
        self.budget.is_none()
    }

    /// Waits until this much memory may be used, and returns the wait. A loader that has been let
    /// in once is not held up again before its cases are solved.
    pub fn reserve(&mut self, bytes: u64) -> Duration {
        if self.permit.is_some() {
            return Duration::ZERO;
        }
        self.permit = self.budget.and_then(|budget| budget.admit(bytes));
        self.permit.as_ref().map_or(Duration::ZERO, |permit| permit.waited)
    }
}
