//! From a file's bytes to text in which digits and line ends are ASCII.

use std::io::{BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// A small file fits, so that the look at its first three bytes costs no system call of its own.
/// Every file pays for this buffer, and allocators are quickest up to this size.
const PEEK_BYTES: usize = 1 << 10;
/// The decoder's own buffer. Only UTF-16 goes through it, but every file pays for it, and
/// one of zeros would come from a slower part of the allocator.
const DECODER_BYTES: usize = 1 << 10;

pub type Decoded<R> = DecodeReaderBytes<BufReader<R>, Vec<u8>>;

/// Turns UTF-16 with a byte-order mark into UTF-8. Other encodings, such as UTF-8 and CP949, agree
/// with ASCII on all that a puzzle is made of, so they pass as they are.
pub fn decoded<R: Read>(source: R) -> Decoded<R> {
    let source = BufReader::with_capacity(PEEK_BYTES, source);
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build_with_buffer(source, vec![b' '; DECODER_BYTES])
        .expect("the decoder needs a buffer of only four bytes")
}
