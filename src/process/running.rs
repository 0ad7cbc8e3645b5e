//! A registry of running programs and build folders, so that an interrupt can end and remove them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use crate::support::locking::lock;

/// How long an interrupt waits for the programs to exit. They have all been told to stop by then.
const LONGEST_WAIT: Duration = Duration::from_millis(700);

static REGISTRY: Mutex<Registry> = Mutex::new(Registry {
    stoppers: BTreeMap::new(),
    runs_started: 0,
    build_folders: Vec::new(),
    is_stopping: false,
});
static RUN_ENDED: Condvar = Condvar::new();

struct Registry {
    /// What ends each run, by the run's number.
    stoppers: BTreeMap<u64, Box<dyn Fn() + Send>>,
    runs_started: u64,
    build_folders: Vec<PathBuf>,
    is_stopping: bool,
}

/// Ends every running program, lets no other start, and removes what was built. For a process that
/// is about to exit without running its destructors.
pub fn stop_every_program() {
    let mut registry = lock(&REGISTRY);
    registry.is_stopping = true;
    registry.stoppers.values().for_each(|stop| stop());
    let (registry, _) = RUN_ENDED
        .wait_timeout_while(registry, LONGEST_WAIT, |registry| !registry.stoppers.is_empty())
        .unwrap_or_else(PoisonError::into_inner);
    for folder in &registry.build_folders {
        // It may have been removed already, and there is no time left to try again.
        let _ = fs::remove_dir_all(folder);
    }
}

/// Once `shark` is stopping, blocks the calling thread until the process exits. Otherwise the
/// thread would report a run that the interrupt killed as the program's failure.
fn unless_stopping(registry: MutexGuard<'static, Registry>) -> MutexGuard<'static, Registry> {
    RUN_ENDED
        .wait_while(registry, |registry| registry.is_stopping)
        .unwrap_or_else(PoisonError::into_inner)
}

/// Marks a run as under way, until it is dropped.
pub struct RunInProgress {
    number: u64,
}

impl RunInProgress {
    /// An interrupt calls `stop`, which must make the run end soon.
    pub fn begin(stop: impl Fn() + Send + 'static) -> Self {
        let mut registry = unless_stopping(lock(&REGISTRY));
        registry.runs_started += 1;
        let number = registry.runs_started;
        registry.stoppers.insert(number, Box::new(stop));
        Self { number }
    }

    /// How many runs are under way, on all threads.
    #[cfg(windows)]
    pub fn count() -> usize {
        lock(&REGISTRY).stoppers.len()
    }
}

impl Drop for RunInProgress {
    fn drop(&mut self) {
        let mut registry = lock(&REGISTRY);
        registry.stoppers.remove(&self.number);
        RUN_ENDED.notify_all();
        drop(unless_stopping(registry));
    }
}

/// A temporary folder that is removed when it is dropped, and at an interrupt.
#[derive(Debug)]
pub struct BuildFolder(TempDir);

impl BuildFolder {
    pub fn new() -> io::Result<Self> {
        let mut registry = unless_stopping(lock(&REGISTRY));
        let folder = tempfile::Builder::new().prefix("shark-build-").tempdir()?;
        registry.build_folders.push(folder.path().into());
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}
