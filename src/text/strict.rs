//! The validator: exactly the official format and limits.
//!
//! It runs on the scan. A block is right if it holds only digits, spaces and LF, its lines have the
//! right numbers, and it is no longer than those numbers need, which rules out every stray space,
//! blank line and leading zero at once. Only a block that fails is gone through byte by byte.

use std::io::{self, Read};

use super::blocks::{Block, BlockEnd, Blocks};
use super::header::Header;
use super::lines::Lines;
use super::strict_cursor::{Cursor, Violation};
use super::values::Values;
use crate::puzzle::fireball::Fireball;
use crate::puzzle::{OFFICIAL_MAX_VALUE, Puzzle, PuzzleFormat, PuzzleKind, Workspace};
use crate::simd::{Backend, Task, Vectors};

/// The buffers for validating one text after another.
#[derive(Default)]
pub struct Validator {
    block: Block,
    lines: Lines,
}

/// A text that passed. Its puzzle is built only for a caller that needs it.
pub struct Valid<'a> {
    header: Header,
    values: &'a Values,
}

impl Valid<'_> {
    pub fn kind(&self) -> PuzzleKind {
        self.header.kind
    }

    pub fn puzzle(&self) -> Puzzle {
        self.values.build(&self.header, 0, &mut Workspace::default())
    }
}

/// The same as [`Validator::validate`], for a text in memory.
pub fn validate(text: &[u8], forced: Option<PuzzleKind>) -> Result<Puzzle, Violation> {
    let mut validator = Validator::default();
    let outcome = validator.validate(text, forced).expect("reading from memory does not fail");
    outcome.map(|valid| valid.puzzle())
}

impl Validator {
    /// Without `forced`, the kind is the one whose header is as wide as the first line.
    pub fn validate(
        &mut self,
        source: impl Read,
        forced: Option<PuzzleKind>,
    ) -> io::Result<Result<Valid<'_>, Violation>> {
        self.validate_blocks(Blocks::new(source), forced, Backend::chosen())
    }

    pub(super) fn validate_blocks(
        &mut self,
        mut blocks: Blocks<impl Read>,
        forced: Option<PuzzleKind>,
        backend: Backend,
    ) -> io::Result<Result<Valid<'_>, Violation>> {
        self.lines.clear();
        blocks.read_next(&mut self.block)?;
        let header = match Cursor::new(self.block.text(), 0).header(forced) {
            Ok(header) => header,
            Err(violation) => return Ok(Err(violation)),
        };
        loop {
            if let Err(violation) = self.check_block(&header, backend) {
                return Ok(Err(violation));
            }
            if self.block.end == BlockEnd::StreamEnd {
                return Ok(self.finish(header));
            }
            blocks.read_next(&mut self.block)?;
        }
    }

    fn check_block(&mut self, header: &Header, backend: Backend) -> Result<(), Violation> {
        let lines_before = self.lines.count;
        let values_before = self.lines.values.len();
        self.lines.list.clear();
        self.lines.scan(&self.block, backend);
        if self.is_block_right(header, values_before, backend) {
            return Ok(());
        }
        let is_last = self.block.end == BlockEnd::StreamEnd;
        Cursor::new(self.block.text(), lines_before).lines(header, is_last)
    }

    fn is_block_right(&self, header: &Header, values_before: usize, backend: Backend) -> bool {
        let body = header.body();
        let text = self.block.text();
        let has_right_count = match self.block.end {
            BlockEnd::StreamEnd => self.lines.count == 1 + body.rows,
            _ => self.lines.count <= 1 + body.rows,
        };
        let mut rows = self.lines.list.iter().filter(|line| line.number > 1);
        let is_well_formed = self.lines.is_tidy
            && !self.lines.values.is_long
            && text.last().is_none_or(|&last| last == b'\n')
            && has_right_count
            && rows.all(|row| row.width() == body.width);
        if !is_well_formed {
            return false;
        }
        let values = self.lines.values.short.as_slice();
        let in_rows = &values[values_before.max(header.len())..];
        backend.run(ValueCheck {
            header,
            all: &values[values_before..],
            in_rows,
            text_len: text.len(),
        })
    }

    fn finish(&self, header: Header) -> Result<Valid<'_>, Violation> {
        let values = &self.lines.values;
        let body = &values.short.as_slice()[header.len()..];
        let Some(broken) = header.kind.violation(&header, body) else {
            return Ok(Valid { header, values });
        };
        let line_start = match broken.line.checked_sub(1) {
            Some(row) => header.len() + row * header.body().width,
            None => 0,
        };
        let before = &values.short.as_slice()[line_start..][..broken.number];
        Err(Violation { line: broken.line + 1, column: written_len(before) + 1, rule: broken.rule })
    }
}

/// Plain loops over a block's values, which the compiler turns into the back end's vectors.
struct ValueCheck<'a> {
    header: &'a Header,
    all: &'a [u16],
    /// All but the header's.
    in_rows: &'a [u16],
    text_len: usize,
}

impl Task for ValueCheck<'_> {
    /// Whether the values are official, and fill the text exactly.
    type Output = bool;

    #[inline(always)]
    fn run<V: Vectors>(self, _: V) -> bool {
        written_len(self.all) == self.text_len && are_official(self.header, self.in_rows)
    }
}

/// The bytes that these values of up to four digits take, with a separator after each.
#[inline(always)]
fn written_len(values: &[u16]) -> usize {
    /// Few enough that their digits can be counted in 16 bits, as many at once as a vector holds.
    const CHUNK: usize = 8 << 10;
    let mut len = 2 * values.len();
    for chunk in values.chunks(CHUNK) {
        let mut extra_digits = 0;
        for &value in chunk {
            extra_digits += u16::from(value > 9) + u16::from(value > 99) + u16::from(value > 999);
        }
        len += usize::from(extra_digits);
    }
    len
}

#[inline(always)]
fn are_official(header: &Header, rows: &[u16]) -> bool {
    match header.kind {
        PuzzleKind::Tornado => {
            let mut largest = 0;
            for &cell in rows {
                largest = cell.max(largest);
            }
            u64::from(largest) <= OFFICIAL_MAX_VALUE
        }
        PuzzleKind::Fireball => rows.chunks_exact(header.body().width).all(|row| {
            let mut values = row.iter().enumerate();
            values
                .all(|(column, &value)| Fireball::column(header, column).is_official(value.into()))
        }),
    }
}
