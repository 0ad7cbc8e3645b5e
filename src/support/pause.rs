//! Lets a source report that its writer has paused, so that the input read so far is handled
//! without waiting for more.

use std::io::{self, Read};

/// Not a real failure: the writer has sent nothing for a while, and the read may be tried again.
#[derive(Debug, thiserror::Error)]
#[error("the writer has paused")]
pub struct Paused;

pub fn is_pause(error: &io::Error) -> bool {
    error.get_ref().is_some_and(|cause| cause.is::<Paused>())
}

/// Reports a pause after every short read, for a source that cannot be polled.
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
