//! Sharing between threads: a lock that outlasts a panic, and a pool of spare buffers.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Ignores poisoning, so that after a panic other threads can still save their work and clean up.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A pool of buffers that are costly to allocate. It never holds more than were in use at once.
pub struct Spares<T>(Mutex<Vec<T>>);

impl<T> Default for Spares<T> {
    fn default() -> Self {
        Self(Mutex::new(Vec::new()))
    }
}

impl<T> Spares<T> {
    /// The one that was put back last, as it is the likeliest to be in the cache still.
    pub fn take(&self) -> Option<T> {
        lock(&self.0).pop()
    }

    pub fn put_back(&self, spare: T) {
        lock(&self.0).push(spare);
    }
}
