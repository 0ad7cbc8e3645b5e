//! Ctrl-C and SIGTERM: save what is finished, and exit with 130.
//!
//! A kernel can be deep in one long puzzle, so nothing waits for the workers. A thread of its own
//! runs the clean-ups and ends the process. Until a clean-up is registered, the signal ends the
//! process directly, which spares a short command that thread.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, Once};

use anyhow::Result;
use serde::Serialize;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::console;
use crate::report::rows;
use crate::support::locking::lock;
use crate::support::printable;
use crate::support::staged::{self, Staged};

const INTERRUPTED: u8 = 130;
const SIGNALS: [i32; 2] = [SIGINT, SIGTERM];

type CleanUp = Box<dyn FnOnce() + Send>;

static CLEAN_UPS: Mutex<Vec<CleanUp>> = Mutex::new(Vec::new());
static HAS_NO_WATCHER: LazyLock<Arc<AtomicBool>> =
    LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// If a handler cannot be installed, the signal keeps its usual effect.
pub fn install() {
    for signal in SIGNALS {
        let _ = signal_hook::flag::register_conditional_shutdown(
            signal,
            INTERRUPTED.into(),
            Arc::clone(&HAS_NO_WATCHER),
        );
    }
    // With a handler, a file-size limit is an error from `write` and no longer a crash.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Runs `clean_up` if the process is interrupted. The latest registered runs first.
pub fn on_interrupt(clean_up: impl FnOnce() + Send + 'static) {
    static WATCHER: Once = Once::new();
    lock(&CLEAN_UPS).push(Box::new(clean_up));
    WATCHER.call_once(|| {
        let is_watching = SIGNALS.iter().all(|&signal| {
            signal_hook::flag::register(signal, Arc::clone(&IS_INTERRUPTED)).is_ok()
        }) && waiter().is_ok_and(|wait| {
            let watch = move || {
                wait();
                console::clear_bar();
                console::note("Interrupted.");
                staged::stop_writing();
                clean_up_and_exit(INTERRUPTED);
            };
            std::thread::Builder::new().spawn(watch).is_ok()
        });
        HAS_NO_WATCHER.store(!is_watching, SeqCst);
    });
}

/// A function that returns once a signal has come.
#[cfg(unix)]
fn waiter() -> std::io::Result<impl FnOnce() + Send> {
    let mut signals = signal_hook::iterator::Signals::new(SIGNALS)?;
    Ok(move || while signals.wait().next().is_none() {})
}

#[cfg(not(unix))]
fn waiter() -> std::io::Result<impl FnOnce() + Send> {
    Ok(|| {
        while !IS_INTERRUPTED.load(SeqCst) {
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
    })
}

pub fn clean_up_and_exit(code: u8) -> ! {
    let clean_ups = std::mem::take(&mut *lock(&CLEAN_UPS));
    clean_ups.into_iter().rev().for_each(|clean_up| clean_up());
    signal_hook::low_level::exit(code.into())
}

/// After a signal, never returns: how the process ends is then up to the watcher.
pub fn yield_if_interrupted() {
    while IS_INTERRUPTED.load(SeqCst) {
        std::thread::park();
    }
}

/// Work in progress that an interrupt takes over, to save what there is.
pub struct Rescuable<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Rescuable<T> {
    /// `rescue` returns a line that tells the user what it kept.
    pub fn new(
        create: impl FnOnce() -> Result<T>,
        rescue: impl FnOnce(T) -> Result<String> + Send + 'static,
    ) -> Result<Self> {
        let (work, shared) = {
            let slot = Arc::new(Mutex::new(None));
            (Self(Arc::clone(&slot)), slot)
        };
        let mut slot = lock(&work.0);
        on_interrupt(move || {
            // After a panic, the work may be half changed, and its lock still held.
            let taken = if std::thread::panicking() {
                None
            } else {
                shared.lock().ok().and_then(|mut slot| slot.take())
            };
            match taken.map(rescue) {
                Some(Ok(kept)) => console::note(kept),
                Some(Err(error)) => console::error(format_args!("{error:#}")),
                None => {}
            }
        });
        *slot = Some(create()?);
        drop(slot);
        Ok(work)
    }

    /// Adds to the work. If that fails, the work is dropped, as it may be cut in mid-row.
    pub fn update(&self, change: impl FnOnce(&mut T) -> Result<()>) -> Result<()> {
        let mut slot = lock(&self.0);
        slot.as_mut().map_or(Ok(()), change).inspect_err(|_| *slot = None)
    }

    /// Completes the work, which an interrupt then waits for.
    pub fn finish(self, complete: impl FnOnce(T) -> Result<()>) -> Result<()> {
        yield_if_interrupted();
        let mut slot = lock(&self.0);
        slot.take().map_or(Ok(()), complete)
    }
}

impl Rescuable<Staged> {
    /// A CSV file of rows `R`, with its header written. An interrupt keeps it as a partial file.
    pub fn csv<R: Serialize + Default>(path: &Path) -> Result<Self> {
        let create = || Staged::holding(path, &rows::header::<R>()?);
        Self::new(create, |file| {
            Ok(format!("Kept the finished rows in {}.", printable::path(&file.commit_partial()?)))
        })
    }
}

impl<T> Drop for Rescuable<T> {
    fn drop(&mut self) {
        // An interrupt can make the job fail first, for instance by ending the pipe's reader.
        yield_if_interrupted();
        if let Ok(mut slot) = self.0.lock() {
            *slot = None;
        }
    }
}
