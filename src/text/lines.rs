//! The lines that have been scanned and not yet used, with their numbers.

use super::blocks::{Block, BlockEnd, MARGIN};
use super::line::{Detail, Line, starts_with_bracket};
use super::odd_line;
use super::scan::{Scan, Stop, scan};
use super::values::Values;
use crate::puzzle::tornado;
use crate::simd::Backend;

/// A number of five digits or more normally switches all values to 32 bits. A line up to this
/// length goes to scalar code instead, since it may be a stored answer among rows that fit 16 bits.
const LONGEST_ANSWER_LINE: usize = 24;
/// A largest tornado, all on one line.
const MOST_NUMBERS_ON_A_LINE: usize = 1 + tornado::format::SIZE.supported.end().pow(2) as usize;

#[derive(Default)]
pub struct Lines {
    /// Blank lines are left out.
    pub list: Vec<Line>,
    pub values: Values,
    /// The lines that have ended so far, blank and discarded ones too.
    pub count: usize,
    pub bytes: u64,
    /// The number of the first line with a NUL.
    pub first_nul: Option<usize>,
    /// Whether the last block scanned held only digits, spaces and LF.
    pub is_tidy: bool,
    /// Whether the last line goes on in the next block.
    is_cut: bool,
    /// Whether the cut falls inside a note, so that the next block starts with the rest of that
    /// note.
    is_in_note: bool,
}

impl Lines {
    pub fn clear(&mut self) {
        let mut list = std::mem::take(&mut self.list);
        let mut values = std::mem::take(&mut self.values);
        list.clear();
        values.clear();
        *self = Self { list, values, ..Self::default() };
    }

    /// Adds the lines of the next block.
    pub fn scan(&mut self, block: &Block, backend: Backend) {
        if block.end == BlockEnd::NotYet {
            return;
        }
        if self.is_cut {
            let mut piece = Self::default();
            piece.scan(block, backend);
            self.append(&mut piece);
        } else {
            self.scan_with(block, |cursor, values| scan(backend, cursor, values));
        }
    }

    /// `take_lines` takes as many lines as it can at a time. Scalar code takes each of the others.
    pub fn scan_with(
        &mut self,
        block: &Block,
        take_lines: impl Fn(&mut Scan<'_>, &mut Values) -> Stop,
    ) {
        let text = block.with_margins();
        let end = MARGIN + block.text().len();
        let mut at = MARGIN;
        self.is_tidy = true;
        self.is_in_note = false;
        while at < end {
            let lines = &mut self.list;
            let mut cursor =
                Scan { text, at, end: end + 1, lines, line_count: self.count, is_tidy: true };
            let stop = take_lines(&mut cursor, &mut self.values);
            self.is_tidy &= cursor.is_tidy;
            self.count = cursor.line_count;
            at = cursor.at;
            if stop == Stop::End {
                break;
            }
            let len = memchr::memchr2(b'\n', b'\r', &text[at..end]).unwrap_or(end - at);
            if stop == Stop::LongNumber && !self.values.is_long && len > LONGEST_ANSWER_LINE {
                self.values.lengthen();
                continue;
            }
            self.add_odd_line(block, at - MARGIN, len);
            at += len + if text[at + len..].starts_with(b"\r\n") { 2 } else { 1 };
        }
        self.bytes += block.text().len() as u64;
        self.is_cut = block.is_cut();
        self.count -= usize::from(self.is_cut);
        if block.end == BlockEnd::InsideWord && !self.is_in_note {
            self.refuse_cut_line_of_numbers("found a number of more than 1,000 digits");
        }
    }

    fn add_odd_line(&mut self, block: &Block, start: usize, len: usize) {
        let text = &block.text()[start..start + len];
        let is_piece = block.is_cut() || block.continues_line && start == 0;
        let first_value = self.values.len();
        let found = odd_line::read(text, !is_piece, &mut self.values);
        self.count += 1;
        self.is_tidy = false;
        self.is_in_note = block.is_cut() && found.has_note;
        if found.width == 0 {
            return;
        }
        let line = Line {
            number: self.count,
            first_value,
            tokens: found.width as u32,
            is_in_brackets: starts_with_bracket(text),
            detail: found.detail.map(Box::new),
        };
        if !line.holds_only_numbers() && memchr::memchr(0, text).is_some() {
            self.first_nul.get_or_insert(line.number);
        }
        self.list.push(line);
    }

    /// Takes over the lines of the next block, which were scanned apart from these.
    pub fn append(&mut self, next: &mut Self) {
        let has_piece = self.is_cut && next.list.first().is_some_and(|line| line.number == 1);
        let piece = has_piece.then(|| next.list.remove(0));
        // If the block starts with the rest of a note, any numbers in that are dropped.
        let first_kept = match &piece {
            Some(_) if self.is_in_note => {
                next.list.first().map_or(next.values.len(), |line| line.first_value)
            }
            _ => 0,
        };
        let values_before = self.values.len();
        self.values.extend_from(&next.values, first_kept);
        if let Some(piece) = piece.filter(|_| !self.is_in_note) {
            match self.cut_line() {
                Some(line) => line.join(piece),
                None => self.list.push(Line {
                    number: self.count + 1,
                    first_value: values_before,
                    ..piece
                }),
            }
        }
        self.list.extend(next.list.drain(..).map(|line| Line {
            number: self.count + line.number,
            first_value: values_before + line.first_value - first_kept,
            ..line
        }));

        self.first_nul = self.first_nul.or(next.first_nul.map(|line| self.count + line));
        self.is_in_note = next.is_in_note || self.is_in_note && next.count == 0;
        self.is_cut = next.is_cut;
        self.count += next.count;
        self.bytes += next.bytes;
        self.limit_cut_line();
    }

    /// The start of a line that goes on in the next block, unless that start is blank.
    fn cut_line(&mut self) -> Option<&mut Line> {
        self.list.last_mut().filter(|line| line.number > self.count)
    }

    /// Keeps an endless line from filling memory.
    fn limit_cut_line(&mut self) {
        if self.cut_line().is_some_and(|line| line.width() > MOST_NUMBERS_ON_A_LINE) {
            self.refuse_cut_line_of_numbers("found more numbers on one line than any puzzle has");
        }
        if let Some(line) = self.cut_line().filter(|line| !line.holds_only_numbers()) {
            let first_value = line.first_value;
            self.values.truncate(first_value);
        }
    }

    fn refuse_cut_line_of_numbers(&mut self, cause: &'static str) {
        if let Some(line) = self.cut_line().filter(|line| line.holds_only_numbers()) {
            line.detail = Some(Box::new(Detail::Unreadable(cause)));
        }
    }

    /// The lines that can be parsed now: all but a last one that continues in the next block.
    pub fn settled(&self) -> &[Line] {
        match self.list.split_last() {
            Some((last, rest))
                if self.is_cut && last.number > self.count && !last.is_unreadable() =>
            {
                rest
            }
            _ => &self.list,
        }
    }
}
