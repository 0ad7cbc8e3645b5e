//! Whether some lines, stripped to their numbers, have the shape of a puzzle: a supported header
//! and all its rows, with each line ending where a row does.
//!
//! A puzzle that was decorated or mistyped still has that shape, give or take:
//!
//! - a number of the label's own before a line's numbers, or an answer after them;
//! - lines of marks between its lines, such as a table's `|---|`, and one heading;
//! - one flawed number, if the header is official.
//!
//! Each of these is a *deviation* from the exact shape. Source code is full of small numbers, and
//! would often fit if all were allowed. So rows with operators or names between their numbers may
//! not deviate at all, and rows in brackets under a line of code, such as `int rate[5][5] = {`, may
//! deviate only a little.

use super::header::Header;
use super::line::Line;
use super::numerals::{Numeral, Stripped};
use super::view::{Halt, View};
use crate::puzzle::PuzzleKind;

/// Lines that fit for this many rows are a puzzle, and the rest need not be waited for.
const ROWS_ENOUGH: usize = 64;
/// Room for a line of marks after each of those rows, and for a heading.
const MOST_LINES: usize = 2 * ROWS_ENOUGH + 2;

/// One way in which the lines so far begin a puzzle.
#[derive(Clone, Copy, PartialEq)]
struct Fit {
    header: Header,
    rows: usize,
    has_flaw: bool,
    has_heading: bool,
    is_header_in_brackets: bool,
    /// How far the lines are from an exact shape: the sum of [`SMALL`] or [`LARGE`] for each
    /// deviation.
    deviation: u32,
    /// The most deviation that is allowed, which is less for rows that look like source code.
    most_deviation: u32,
}

const SMALL: u32 = 1;
const LARGE: u32 = 2;

/// Whether a puzzle of this kind, with at least one row, starts on the line of numbers at `index`.
pub fn starts_at(view: View<'_>, index: usize, kind: PuzzleKind) -> Result<bool, Halt> {
    let line = &view.lines[index];
    is_completed(view, index, Vec::from_iter(Fit::begin(kind, line, &bare_numerals(view, line), 0)))
}

/// The same for a line with words, which is `stripped`.
pub fn starts_in(
    view: View<'_>,
    index: usize,
    stripped: &Stripped<'_>,
    kind: PuzzleKind,
) -> Result<bool, Halt> {
    is_completed(view, index, first_fits(&view.lines[index], stripped, kind))
}

/// Whether the lines after `index` complete one of the `fits`.
fn is_completed(view: View<'_>, index: usize, mut fits: Vec<Fit>) -> Result<bool, Halt> {
    for next in index + 1..index + MOST_LINES {
        if fits.iter().any(|fit| fit.rows >= fit.header.body().rows.min(ROWS_ENOUGH)) {
            return Ok(true);
        }
        let Some(line) = (if fits.is_empty() { None } else { view.get(next)? }) else { break };
        fits = next_fits(view, line, &fits);
    }
    Ok(false)
}

fn first_fits(line: &Line, stripped: &Stripped<'_>, kind: PuzzleKind) -> Vec<Fit> {
    let begin = |numerals: &[Numeral], deviation| Fit::begin(kind, line, numerals, deviation);
    let text = stripped.text;
    let mut fits = Vec::new();
    let mut try_reading = |numerals: &[Numeral]| {
        for start in 0..numerals.len() {
            let gap = || text.get(numerals[start - 1].span.end..numerals[start].span.start);
            // A label may hold any numbers before its colon, and one without a colon.
            let deviation = match start {
                0 if stripped.numerals.is_empty() => LARGE,
                0 => 0,
                _ if gap().is_some_and(|gap| gap.contains(&b':')) => SMALL,
                1 => LARGE,
                _ => continue,
            };
            for (part, more) in with_and_without_answer(&numerals[start..]) {
                add(&mut fits, begin(part, deviation + more));
            }
        }
    };
    try_reading(&stripped.numerals);
    for typo in &stripped.typos {
        (0..10).for_each(|digit| try_reading(&stripped.corrected(typo, digit)));
    }
    fits
}

fn next_fits(view: View<'_>, line: &Line, fits: &[Fit]) -> Vec<Fit> {
    let mut next = Vec::new();
    let Some(text) = line.words() else {
        let is_row = |fit: &&Fit| fit.header.body().width == line.width() && !line.is_unreadable();
        for fit in fits.iter().filter(is_row) {
            let fit = fit.in_table_if(line.is_in_brackets && !fit.is_header_in_brackets);
            add(&mut next, fit.with_rows(&bare_numerals(view, line), 0));
        }
        return next;
    };
    let line = Stripped::of(text);
    let corrections = line.typos.iter().map(|typo| line.corrected(typo, 0));
    for numerals in corrections.chain([line.numerals.clone()]) {
        let may_have_own_number = numerals.get(1).is_some_and(|second| second.is_parted);
        for (start, deviation) in
            [(0, 0)].into_iter().chain(may_have_own_number.then_some((1, LARGE)))
        {
            for (part, more) in with_and_without_answer(&numerals[start..]) {
                for fit in fits.iter().filter(|_| !part.is_empty()) {
                    let fit = fit.in_table_if(part.len() > fit.header.body().width);
                    add(&mut next, fit.with_rows(part, deviation + more));
                }
            }
        }
    }
    let is_heading = line.has_letters || !line.numerals.is_empty();
    for fit in fits.iter().filter(|fit| !(is_heading && fit.has_heading)) {
        let has_heading = fit.has_heading || is_heading;
        add(&mut next, Fit { has_heading, ..*fit }.with_rows(&[], SMALL));
    }
    next
}

fn add(fits: &mut Vec<Fit>, fit: Option<Fit>) {
    fits.extend(fit.filter(|fit| !fits.contains(fit)));
}

/// The numerals, and then the same without a last one that is set apart, as in `… 2 2 => 16`. Each
/// comes with its deviation.
fn with_and_without_answer(numerals: &[Numeral]) -> impl Iterator<Item = (&[Numeral], u32)> {
    let without = numerals.split_last().filter(|(last, _)| last.is_parted);
    [(numerals, 0)].into_iter().chain(without.map(|(_, others)| (others, LARGE)))
}

fn bare_numerals(view: View<'_>, line: &Line) -> Vec<Numeral> {
    let numeral = |value| Numeral { value, is_flawed: false, is_parted: false, span: 0..0 };
    view.numbers(line).map(numeral).collect()
}

impl Fit {
    /// `numerals` are a header, and perhaps some rows.
    fn begin(kind: PuzzleKind, line: &Line, numerals: &[Numeral], deviation: u32) -> Option<Self> {
        let header = Header::read(kind, numerals.iter().map(|numeral| numeral.value)).ok()?;
        let (in_header, rows) = numerals.split_at(header.len());
        let flaws = in_header.iter().filter(|numeral| numeral.is_flawed).count();
        let fit = Self {
            header,
            rows: 0,
            has_flaw: flaws > 0,
            has_heading: false,
            is_header_in_brackets: line.is_in_brackets,
            deviation: 0,
            most_deviation: u32::MAX,
        };
        fit.with_rows(rows, deviation).filter(|_| flaws <= 1 && header.body().rows > 0)
    }

    /// Allows only a small deviation if the rows may be a table in source code: they are in
    /// brackets, or several share a line.
    fn in_table_if(self, is_table: bool) -> Self {
        let most_deviation = self.most_deviation.min(if is_table { SMALL } else { u32::MAX });
        Self { most_deviation, ..self }
    }

    fn with_rows(mut self, numerals: &[Numeral], deviation: u32) -> Option<Self> {
        let body = self.header.body();
        self.rows += numerals.len() / body.width;
        if !numerals.len().is_multiple_of(body.width) || self.rows > body.rows {
            return None;
        }
        for (numeral, column) in numerals.iter().zip((0..body.width).cycle()) {
            let field = self.header.kind.column(&self.header, column);
            let is_flawed = numeral.is_flawed || !field.supports(numeral.value);
            if is_flawed && std::mem::replace(&mut self.has_flaw, true) {
                return None;
            }
            if column > 0 && numeral.is_parted {
                self.most_deviation = 0;
            }
        }
        // Deviations above `LARGE` are all treated alike. Capping the sum makes more fits equal,
        // which keeps their list short.
        self.deviation = LARGE.min(self.deviation + deviation);
        let is_by_chance = self.deviation + SMALL * u32::from(self.has_flaw) > self.most_deviation
            || self.has_flaw && !self.header.is_official();
        (!is_by_chance).then_some(self)
    }
}
