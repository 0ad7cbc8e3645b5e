//! How a source says that its writer has paused, so that what has come need not wait for more.

use std::io::{self, Read};

/// The error of a read that has not failed, and may be made again.
#[derive(Debug, thiserror::Error)]
#[error("the writer has paused")]
pub struct Paused;

pub fn is_pause(error: &io::Error) -> bool {
    error.get_ref().is_some_and(|cause| cause.is::<Paused>())
}

/// Takes every short read for a pause, as it cannot ask its source.
pub struct PausingAfterShortReads<R> {
    source: R,
    was_short: bool,
}

impl<R> PausingAfterShortReads<R> {
    pub fn new(source: R) -> Self {
        Self { source, was_short: false }
    }
}

impl<R: Read> Read for PausingAfterShortReads<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.was_short) {
            return Err(io::Error::other(Paused));
        }
        let count = self.source.read(buffer)?;
        self.was_short = count > 0 && count < buffer.len();
        Ok(count)
    }
}
