//! An interrupt: save what is finished, and exit with 130.
//!
//! A kernel can be deep in one long puzzle, so nothing waits for the workers. A thread of its own
//! runs the clean-ups and ends the process. Until a clean-up is registered, the signal ends the
//! process directly, which spares a short command that thread.

use std::sync::{Arc, Mutex, Once};

use anyhow::{Context, Result};

use super::console;
use super::signals::{self, INTERRUPTED};
use crate::support::locking::lock;
use crate::support::output;

type CleanUp = Box<dyn FnOnce() + Send>;

static CLEAN_UPS: Mutex<Vec<CleanUp>> = Mutex::new(Vec::new());
/// Held during [`Rescuable::finish`]. An interrupt takes this lock before it stops all writing. In
/// the other order, a `finish` that writes files and the interrupt would deadlock.
static COMPLETING: Mutex<()> = Mutex::new(());

/// Runs `clean_up` if the process is interrupted. The latest registered runs first.
pub fn on_interrupt(clean_up: impl FnOnce() + Send + 'static) {
    static WATCHER: Once = Once::new();
    lock(&CLEAN_UPS).push(Box::new(clean_up));
    WATCHER.call_once(|| signals::watch(stop));
}

fn stop() -> ! {
    console::clear_bar();
    console::note("Interrupted.");
    let _no_completion = lock(&COMPLETING);
    output::stop_writing();
    clean_up_and_exit(INTERRUPTED)
}

pub fn clean_up_and_exit(code: u8) -> ! {
    let clean_ups = std::mem::take(&mut *lock(&CLEAN_UPS));
    clean_ups.into_iter().rev().for_each(|clean_up| clean_up());
    signal_hook::low_level::exit(code.into())
}

/// After an interrupt, never returns: how the process ends is then up to the clean-ups' thread.
pub fn yield_if_interrupted() {
    while signals::has_come() {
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
        let work = Self(Arc::new(Mutex::new(None)));
        let shared = Arc::clone(&work.0);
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

    /// Completes the work. An interrupt that comes meanwhile waits until `complete` returns.
    pub fn finish<R>(self, complete: impl FnOnce(T) -> Result<R>) -> Result<R> {
        yield_if_interrupted();
        let _completing = lock(&COMPLETING);
        let mut slot = lock(&self.0);
        complete(slot.take().context("the output was given up after an earlier error")?)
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
