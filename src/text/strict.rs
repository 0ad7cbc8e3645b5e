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
use crate::puzzle::fireball::Fireball;
use crate::puzzle::{Format, OFFICIAL_MAX_VALUE, Puzzle, PuzzleKind, Workspace};

/// The buffers for validating one text after another.
#[derive(Default)]
pub struct Validator {
    block: Block,
    lines: Lines,
}

/// The same as [`Validator::validate`], for a text in memory.
pub fn validate(text: &[u8], forced: Option<PuzzleKind>) -> Result<Puzzle, Violation> {
    let outcome = Validator::default().validate(text, forced, &mut Workspace::default());
    outcome.expect("reading from memory does not fail")
}

impl Validator {
    /// Without `forced`, the kind is the one whose header is as wide as the first line.
    pub fn validate(
        &mut self,
        source: impl Read,
        forced: Option<PuzzleKind>,
        workspace: &mut Workspace,
    ) -> io::Result<Result<Puzzle, Violation>> {
        self.validate_blocks(Blocks::new(source, false), forced, workspace)
    }

    pub(super) fn validate_blocks(
        &mut self,
        mut blocks: Blocks<impl Read>,
        forced: Option<PuzzleKind>,
        workspace: &mut Workspace,
    ) -> io::Result<Result<Puzzle, Violation>> {
        self.lines.clear();
        blocks.read_next(&mut self.block)?;
        let header = match Cursor::new(self.block.text(), 0).header(forced) {
            Ok(header) => header,
            Err(violation) => return Ok(Err(violation)),
        };
        loop {
            if let Err(violation) = self.check_block(&header, workspace) {
                return Ok(Err(violation));
            }
            if self.block.end == BlockEnd::StreamEnd {
                return Ok(self.finish(&header, workspace));
            }
            blocks.read_next(&mut self.block)?;
        }
    }

    fn check_block(&mut self, header: &Header, workspace: &Workspace) -> Result<(), Violation> {
        let lines_before = self.lines.count;
        let values_before = self.lines.values.len();
        self.lines.list.clear();
        self.lines.scan(&self.block, workspace.backend);
        if self.is_block_right(header, values_before) {
            return Ok(());
        }
        let is_last = self.block.end == BlockEnd::StreamEnd;
        Cursor::new(self.block.text(), lines_before).lines(header, is_last)
    }

    fn is_block_right(&self, header: &Header, values_before: usize) -> bool {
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
            && rows.all(|row| row.width == body.width);
        if !is_well_formed {
            return false;
        }
        let values = self.lines.values.short.as_slice();
        let in_rows = &values[values_before.max(header.len())..];
        written_len(&values[values_before..]) == text.len() && are_official(header, in_rows)
    }

    fn finish(&self, header: &Header, workspace: &mut Workspace) -> Result<Puzzle, Violation> {
        let values = &self.lines.values;
        let puzzle = values.build(header, 0, workspace);
        let Some(broken) = puzzle.violation() else { return Ok(puzzle) };
        let line_start = match broken.line.checked_sub(1) {
            Some(row) => header.len() + row * header.body().width,
            None => 0,
        };
        let before = &values.short.as_slice()[line_start..][..broken.number];
        Err(Violation { line: broken.line + 1, column: written_len(before) + 1, rule: broken.rule })
    }
}

/// The bytes that these values of up to four digits take, with a separator after each.
fn written_len(values: &[u16]) -> usize {
    /// Few enough that their digits can be counted in 16 bits, as many at once as a vector holds.
    const CHUNK: usize = 8 << 10;
    let extra_digits = |chunk: &[u16]| {
        let digits =
            |value: i16| u16::from(value > 9) + u16::from(value > 99) + u16::from(value > 999);
        usize::from(chunk.iter().fold(0, |sum: u16, &value| sum.wrapping_add(digits(value as i16))))
    };
    2 * values.len() + values.chunks(CHUNK).map(extra_digits).sum::<usize>()
}

fn are_official(header: &Header, rows: &[u16]) -> bool {
    match header.kind {
        PuzzleKind::Tornado => {
            let largest = rows.iter().fold(0, |largest: i16, &cell| largest.max(cell as i16));
            largest as u64 <= OFFICIAL_MAX_VALUE
        }
        PuzzleKind::Fireball => rows.chunks_exact(header.body().width).all(|row| {
            let mut values = row.iter().enumerate();
            values
                .all(|(column, &value)| Fireball::column(header, column).is_official(value.into()))
        }),
    }
}
