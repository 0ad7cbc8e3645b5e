//! Checks compressed data before it is parsed.
//!
//! A checksum is known only at the end of the data. Until then damage looks like other numbers, or
//! like a fault in the puzzle. So the start is expanded ahead, which for most inputs is all of it.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::fault::Fault;

/// More than the largest official puzzle, even in UTF-16 (2.5 MB).
const READ_AHEAD_BYTES: u64 = 4 << 20;

/// `expected_length` only sizes the buffer.
pub fn read_ahead(
    mut data: impl Read + Send + 'static,
    expected_length: u64,
) -> io::Result<Box<dyn Read + Send>> {
    let mut start = Vec::with_capacity(expected_length.min(READ_AHEAD_BYTES) as usize);
    let length = data.by_ref().take(READ_AHEAD_BYTES).read_to_end(&mut start)?;
    let start = Cursor::new(start);
    Ok(if length as u64 == READ_AHEAD_BYTES {
        Box::new(start.chain(data))
    } else {
        Box::new(start)
    })
}

/// What a `.gz` file expands to.
pub fn expand_gzip(stored: Box<dyn Read + Send>) -> io::Result<Box<dyn Read + Send>> {
    read_ahead(NamingFaults(MultiGzDecoder::new(stored)), 0)
}

/// Puts a decoder's errors in the words of [`Fault`].
struct NamingFaults<R>(R);

impl<R: Read> Read for NamingFaults<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(self.0.read(buffer).map_err(Fault::from)?)
    }
}
