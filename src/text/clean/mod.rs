//! The vector parser, for one puzzle made of numbers of up to four digits, spaces, tabs and line
//! ends of any kind. It validates all of that, and declines anything else.
//!
//! At every byte it works out the value of the digits that end just before it, and then keeps
//! the values where a number really ends. No step waits for the one before. The text passes
//! through one small buffer, so it never leaves the cache.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use std::io::{self, Read};

use crate::puzzle::{Body, Puzzle, PuzzleKind, Workspace};
use crate::simd::Backend;
use crate::support::arena;

/// The bytes scanned at once. Each back end gets whole blocks, after one block of earlier text.
const BLOCK: usize = 64;
const CHUNK: usize = 64 << 10;
/// The most values that a header is trusted with in advance: a largest official tornado's.
const MOST_RESERVED: usize = 250_000;

/// The numbers found so far.
#[derive(Default)]
struct Numbers {
    values: Vec<u16>,
    /// For each line that holds any, how many values there are up to its end.
    line_ends: Vec<u32>,
}

/// Notes what a control character means, `count` values into the text. Returns whether it may
/// stand in a clean file.
#[inline(always)]
fn note_control(line_ends: &mut Vec<u32>, byte: u8, count: usize) -> bool {
    let ends_line = byte == b'\n' || byte == b'\r';
    if ends_line && line_ends.last().copied().unwrap_or(0) != count as u32 {
        line_ends.push(count as u32);
    }
    ends_line || byte == b'\t'
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Block([u8; BLOCK]);

/// One thread's buffers.
#[derive(Default)]
pub struct Scanner {
    text: Vec<Block>,
    numbers: Numbers,
}

impl Scanner {
    /// The puzzle that `source` holds, or `None` if that takes the forgiving parser.
    pub fn read(
        &mut self,
        source: &mut impl Read,
        forced: Option<PuzzleKind>,
        workspace: &mut Workspace,
    ) -> io::Result<Option<Puzzle>> {
        self.text.resize(CHUNK / BLOCK + 2, Block([0; BLOCK]));
        let text: &mut [u8] = bytemuck::cast_slice_mut(&mut self.text);
        text[..BLOCK].fill(b'\n');
        let numbers = &mut self.numbers;
        numbers.values.clear();
        numbers.line_ends.clear();
        loop {
            let len = fill(source, &mut text[BLOCK..BLOCK + CHUNK])?;
            let is_last = len < CHUNK;
            let end = BLOCK + if is_last { (len + 1).next_multiple_of(BLOCK) } else { len };
            text[BLOCK + len..end].fill(b' ');
            text[BLOCK + len] = b'\n';
            if !scan(workspace.backend, &text[..end], numbers) {
                return Ok(None);
            }
            let Some((kind, header, body)) = numbers.header(forced) else { return Ok(None) };
            let promised = header.len() + body.rows * body.width;
            if numbers.values.len() > promised {
                return Ok(None);
            }
            if is_last {
                return Ok(numbers.puzzle(kind, &header, body, workspace));
            }
            arena::reserve_mapped(
                &mut numbers.values,
                promised.min(MOST_RESERVED) + CHUNK / 2 + BLOCK,
            );
            text.copy_within(CHUNK..BLOCK + CHUNK, 0);
        }
    }
}

/// Reads until `buffer` is full or the source ends.
fn fill(source: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut len = 0;
    while len < buffer.len() {
        match source.read(&mut buffer[len..]) {
            Ok(0) => break,
            Ok(count) => len += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(len)
}

/// Appends the numbers that end after the first block. Returns whether the text is clean.
fn scan(backend: Backend, text: &[u8], numbers: &mut Numbers) -> bool {
    match backend {
        Backend::Portable => portable::scan(text, numbers),
        #[cfg(target_arch = "aarch64")]
        Backend::Neon(_) => portable::scan(text, numbers),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(proof) => avx2::scan(proof, text, numbers),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512(proof) => avx512::scan(proof, text, numbers),
    }
}

impl Numbers {
    /// The first line, if it is a supported header.
    fn header(&self, forced: Option<PuzzleKind>) -> Option<(PuzzleKind, Vec<u64>, Body)> {
        let line = &self.values[..*self.line_ends.first()? as usize];
        let fits = |kind: &PuzzleKind| {
            let fields = kind.header();
            forced.is_none_or(|forced| forced == *kind)
                && fields.len() == line.len()
                && fields.iter().zip(line).all(|(field, &value)| field.supports(value.into()))
        };
        let kind = PuzzleKind::ALL.iter().copied().find(fits)?;
        let header: Vec<u64> = line.iter().map(|&value| value.into()).collect();
        let body = kind.body(&header);
        Some((kind, header, body))
    }

    fn puzzle(
        &self,
        kind: PuzzleKind,
        header: &[u64],
        body: Body,
        workspace: &mut Workspace,
    ) -> Option<Puzzle> {
        let has_right_width = |ends: &[u32]| (ends[1] - ends[0]) as usize == body.width;
        if self.line_ends.len() != 1 + body.rows || !self.line_ends.windows(2).all(has_right_width)
        {
            return None;
        }
        Puzzle::from_short_values(kind, header, &self.values[header.len()..], workspace)
    }
}
