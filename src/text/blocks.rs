//! Decodes a stream, and cuts it into blocks of whole lines that can be scanned independently.
//!
//! A block is small enough to stay in the cache from the read to the scan. A line that is longer
//! than a block is cut between two numbers, at offsets that do not depend on how it arrived.

use std::io::{self, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::tokens::separator_len;
use crate::support::arena;
use crate::support::pause::is_pause;

/// The most text in a block.
pub const BLOCK_BYTES: usize = 64 << 10;
/// A new buffer starts at this size, so that a small file does not have to allocate a whole block.
const SMALL_FILE_BYTES: usize = 4 << 10;
/// Spaces on both sides of the text, so that a vector load may reach past either end.
pub const MARGIN: usize = 128;
/// More bytes after the margin, so that the scan can take a slice of one size anywhere in the text.
pub const SLACK: usize = 4 << 10;
/// How far back from the end of a block a long line is searched for a place to cut.
const LONGEST_WORD: usize = 1 << 10;

/// The buffer under the decoder. A small file fits in it, so checking for a byte-order mark costs
/// no extra system call. It is allocated for every file, and allocators are fastest up to this
/// size.
const PEEK_BYTES: usize = 1 << 10;
/// The decoder's own buffer. Only UTF-16 uses it, but it is allocated for every file. It is filled
/// with spaces because a zeroed buffer takes a slower path in the allocator.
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

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

/// Where a block's text stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BlockEnd {
    #[default]
    LineEnd,
    /// The block is all one line, which goes on in the next.
    BetweenWords,
    /// The same, but the line had no separator to cut at.
    InsideWord,
    StreamEnd,
    /// The block is empty, since the writer paused before the end of a line.
    NotYet,
}

/// Some text, in a buffer that is used again and again.
#[derive(Default)]
pub struct Block {
    buffer: Vec<CacheLine>,
    len: usize,
    pub end: BlockEnd,
    /// Whether its first line began in the block before.
    pub continues_line: bool,
}

impl Block {
    pub fn text(&self) -> &[u8] {
        &self.with_margins()[MARGIN..][..self.len]
    }

    /// [`MARGIN`] spaces, the text, an LF if the text does not end with one, and more spaces.
    pub fn with_margins(&self) -> &[u8] {
        bytemuck::cast_slice(&self.buffer)
    }

    pub fn is_cut(&self) -> bool {
        matches!(self.end, BlockEnd::BetweenWords | BlockEnd::InsideWord)
    }

    /// Room for `len` bytes of text. What it held before stays.
    fn room(&mut self, len: usize) -> &mut [u8] {
        let cache_lines = (len + 2 * MARGIN + SLACK).div_ceil(size_of::<CacheLine>());
        if self.buffer.len() < cache_lines {
            arena::reserve_mapped(&mut self.buffer, cache_lines);
            self.buffer.resize(cache_lines, CacheLine([b' '; 64]));
        }
        &mut bytemuck::cast_slice_mut(&mut self.buffer)[MARGIN..][..len]
    }

    fn close(&mut self, len: usize, end: BlockEnd) {
        self.len = len;
        self.end = end;
        let lacks_line_feed = self.text().last().is_some_and(|&last| last != b'\n');
        let buffer: &mut [u8] = bytemuck::cast_slice_mut(&mut self.buffer);
        let margin = &mut buffer[MARGIN + len..][..MARGIN];
        margin.fill(b' ');
        if lacks_line_feed {
            margin[0] = b'\n';
        }
    }
}

pub struct Blocks<R> {
    source: R,
    block_bytes: usize,
    /// The start of a line that the last block left over.
    left_over: Vec<u8>,
    is_inside_line: bool,
    has_paused: bool,
}

impl<R: Read> Blocks<R> {
    pub fn new(source: R) -> Self {
        Self::of_size(source, BLOCK_BYTES)
    }

    pub fn of_size(source: R, block_bytes: usize) -> Self {
        Self {
            source,
            block_bytes,
            left_over: Vec::new(),
            is_inside_line: false,
            has_paused: false,
        }
    }

    /// Whether the last block ended at a pause of the writer, so that the next may be long in coming.
    pub fn has_paused(&self) -> bool {
        self.has_paused
    }

    pub fn read_next(&mut self, block: &mut Block) -> io::Result<()> {
        block.continues_line = self.is_inside_line;
        let (filled, has_ended) = self.fill(block)?;
        let text = &*block.room(filled);
        let (len, end) = match after_last_line(text) {
            _ if has_ended => (filled, BlockEnd::StreamEnd),
            Some(len) => (len, BlockEnd::LineEnd),
            None if self.has_paused => (0, BlockEnd::NotYet),
            None => cut_in_line(text),
        };
        self.left_over.clear();
        self.left_over.extend_from_slice(&text[len..]);
        block.close(len, end);
        self.is_inside_line = block.is_cut() || self.is_inside_line && end == BlockEnd::NotYet;
        Ok(())
    }

    /// Returns how many bytes the block holds, and whether the source has ended.
    fn fill(&mut self, block: &mut Block) -> io::Result<(usize, bool)> {
        let mut filled = self.left_over.len();
        block.room(filled).copy_from_slice(&self.left_over);
        self.has_paused = false;
        while filled < self.block_bytes && !self.has_paused {
            let is_new = block.buffer.len() * size_of::<CacheLine>() < self.block_bytes;
            let is_small = is_new && filled < SMALL_FILE_BYTES;
            let wanted = if is_small { SMALL_FILE_BYTES } else { usize::MAX };
            match self.source.read(&mut block.room(wanted.min(self.block_bytes))[filled..]) {
                Ok(0) => return Ok((filled, true)),
                Ok(count) => filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) if is_pause(&error) => self.has_paused = true,
                Err(error) => return Err(error),
            }
        }
        Ok((filled, false))
    }
}

/// The length of the whole lines in `text`. A CR at its very end may be half of a CRLF.
fn after_last_line(text: &[u8]) -> Option<usize> {
    let certain = text.strip_suffix(b"\r").unwrap_or(text);
    memchr::memrchr2(b'\n', b'\r', certain).map(|line_end| line_end + 1)
}

fn cut_in_line(text: &[u8]) -> (usize, BlockEnd) {
    let line = text.strip_suffix(b"\r").unwrap_or(text);
    let mut near_end = (1..line.len()).rev().take(LONGEST_WORD);
    // A separator must follow a whole character, and only ASCII is whole in every encoding.
    match near_end.find(|&at| line[at - 1].is_ascii() && separator_len(&line[at..]) > 0) {
        Some(len) => (len, BlockEnd::BetweenWords),
        None => (line.len(), BlockEnd::InsideWord),
    }
}
