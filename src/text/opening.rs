//! Decides from a text's first lines how to read it: past which prose, as which puzzle, and whether
//! the first number counts the puzzles.

use super::complaints::not_a_header;
use super::fault::ParseError;
use super::lines::Lines;
use super::parser::{Count, Parser};
use super::view::{Halt, View};
use crate::puzzle::PuzzleKind;

/// How far into a text a problem's page may have its first sample.
const PROSE_BYTES: u64 = 64 << 10;
/// Readings are tried against each other on this many lines of numbers. A tornado and a counted
/// list of fireballs that have not parted by then are both valid.
const TRIAL_LINES: usize = 32;
/// The trial is shorter if its lines hold so many numbers, or come after so many labels.
const TRIAL_VALUES: usize = 1 << 20;
const TRIAL_LABELS: usize = 10_000;

#[derive(Default)]
pub struct Opening {
    /// The index of the next line to read.
    pub next: usize,
    has_passed_prose: bool,
}

impl Opening {
    /// The parser for the rest of the text, of which `view` shows the settled `lines`.
    pub fn read(
        &mut self,
        lines: &Lines,
        view: View<'_>,
        forced: Option<PuzzleKind>,
    ) -> Result<Parser, Halt> {
        if !self.has_passed_prose {
            self.next = prose_len(lines, view, forced)?;
            self.has_passed_prose = true;
        }
        self.choose(view, forced)
    }

    fn choose(&mut self, view: View<'_>, forced: Option<PuzzleKind>) -> Result<Parser, Halt> {
        let first = loop {
            match view.get(self.next)? {
                None => return Err(Halt::Fault(no_puzzle())),
                Some(line) if line.label().is_some() => view.check_label(self.next, forced)?,
                Some(line) => break line,
            }
            self.next += 1;
        };
        let kinds = forced.as_ref().map_or(PuzzleKind::ALL, std::slice::from_ref);
        let parser = |kind, count, next| Parser::new(kind, forced.is_some(), count, next);
        let started_by =
            |line| kinds.iter().copied().filter(move |&kind| view.starts_puzzle(kind, line));
        let mut readings: Vec<Parser> =
            started_by(first).map(|kind| parser(kind, None, self.next)).collect();
        if let Some(promised) = view.lone_number(first)
            && let Some(second) = lines_of_numbers(view, self.next + 1).next().transpose()?
        {
            let count = Some(Count { line: first.number, promised });
            readings.extend(
                started_by(&view.lines[second]).map(|kind| parser(kind, count, self.next + 1)),
            );
        }
        match readings.len() {
            0 => Err(Halt::at(first, not_a_header(kinds, first, view))),
            1 => Ok(readings.swap_remove(0)),
            _ => {
                let best = best_reading(&readings, trial_view(view, self.next)?, self.next);
                Ok(readings.swap_remove(best))
            }
        }
    }
}

pub fn no_puzzle() -> ParseError {
    ParseError::whole("holds no puzzle: no line has only whole numbers")
}

/// It goes only by the lines that an opening always waits for, so that the answer does not depend on
/// how the text arrives.
pub fn starts_as_binary(lines: &Lines) -> bool {
    let is_page = lines.sample_heading.is_some_and(|heading| heading.byte < PROSE_BYTES);
    !is_page && lines.first_nul.is_some_and(|byte| byte < PROSE_BYTES)
}

/// How many lines are the statement on a problem's page: those above its first sample, unless they
/// are valid puzzles. Prose has numbers of its own, such as the fireball's table of directions.
fn prose_len(lines: &Lines, view: View<'_>, forced: Option<PuzzleKind>) -> Result<usize, Halt> {
    let Some(heading) = lines.sample_heading.filter(|heading| heading.byte < PROSE_BYTES) else {
        let may_still_come = lines.bytes < PROSE_BYTES && !view.is_complete;
        return if may_still_come { Err(Halt::NeedsMore) } else { Ok(0) };
    };
    let len = view.lines.partition_point(|line| line.number < heading.line_number);
    let above = View { lines: &view.lines[..len], is_complete: true, ..view };
    let parser = Opening::default().choose(above, forced);
    // A count may include the puzzles below.
    let outcome = parser.and_then(|parser| parser.without_count().read(above, &mut Vec::new()));
    Ok(if outcome.is_ok() { 0 } else { len })
}

/// The indexes of the lines from `first` on that are not labels.
fn lines_of_numbers(view: View<'_>, first: usize) -> impl Iterator<Item = Result<usize, Halt>> {
    let lines = (first..first + TRIAL_LABELS).map(move |index| Ok((index, view.get(index)?)));
    lines.take_while(|line| !matches!(line, Ok((_, None)))).filter_map(|line| match line {
        Ok((index, line)) => line.filter(|line| line.label().is_none()).map(|_| Ok(index)),
        Err(halt) => Some(Err(halt)),
    })
}

/// The lines to try the readings on. They are the same however the text arrives.
fn trial_view(view: View<'_>, first: usize) -> Result<View<'_>, Halt> {
    let mut values = 0;
    for (seen, index) in lines_of_numbers(view, first).enumerate() {
        let index = index?;
        values += view.lines[index].width;
        if seen == TRIAL_LINES || values > TRIAL_VALUES {
            return Ok(View { lines: &view.lines[..=index], is_complete: false, ..view });
        }
    }
    let lines = &view.lines[..view.lines.len().min(first + TRIAL_LABELS)];
    Ok(View { lines, is_complete: lines.len() < first + TRIAL_LABELS, ..view })
}

/// The index of the first reading without a fault, or else of the one whose fault is likeliest to
/// be the true one.
fn best_reading(readings: &[Parser], trial: View<'_>, first: usize) -> usize {
    let mut best = 0;
    let mut furthest = 0;
    for (index, reading) in readings.iter().enumerate() {
        let mut parser = reading.clone();
        if !matches!(parser.read(trial, &mut Vec::new()), Err(Halt::Fault(_))) {
            return index;
        }
        let reached = parser.next.min(trial.lines.len() - 1);
        if reached > furthest {
            best = index;
            furthest = reached;
        }
    }
    let has_no_count = readings[0].next == first;
    if has_no_count && has_outline_of_tornado(trial, first) { 0 } else { best }
}

/// Whether the text has just the lines that a tornado's header promises, or a second row of its
/// width. Then it is that tornado, however broken, and no count of something else.
fn has_outline_of_tornado(trial: View<'_>, first: usize) -> bool {
    let Ok(header) = trial.header(PuzzleKind::Tornado, &trial.lines[first]) else { return false };
    let body = header.body();
    let rows = trial.lines[first + 1..].iter().filter(|line| line.label().is_none());
    let is_wider_than_a_ball = body.width > 5;
    trial.is_complete && rows.clone().count() == body.rows
        || is_wider_than_a_ball && rows.map(|line| line.width).nth(1) == Some(body.width)
}
