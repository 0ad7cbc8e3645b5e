//! Expands gzip data, and checks compressed data before it is parsed.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;

use super::fault::Fault;

/// More than the largest official puzzle, even in UTF-16 (2.5 MB).
const READ_AHEAD_BYTES: u64 = 4 << 20;

/// Decompresses the first few MiB before anything is parsed, which for most inputs is all of it.
/// The checksum is verified only at the end of the data, and until then damage would look like
/// different numbers or a malformed puzzle. `expected_length` only sizes the buffer.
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
    read_ahead(Gzip::new(stored), 0)
}

/// Gzip files may be joined, as bgzip writes them, and padded with zeros, as bsdtar does.
pub struct Gzip<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Gzip<R> {
    pub fn new(stored: R) -> Self {
        Self(Some(GzDecoder::new(BufReader::with_capacity(64 << 10, stored))))
    }
}

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = self.0.as_mut().filter(|_| !buffer.is_empty()) {
            if let count @ 1.. = decoder.read(buffer).map_err(Fault::from)? {
                return Ok(count);
            }
            let stored = decoder.get_mut();
            while let zeros @ 1.. = stored.fill_buf()?.iter().take_while(|&&byte| byte == 0).count()
            {
                stored.consume(zeros);
            }
            let has_more = !stored.fill_buf()?.is_empty();
            self.0 =
                self.0.take().filter(|_| has_more).map(|last| GzDecoder::new(last.into_inner()));
        }
        Ok(0)
    }
}
