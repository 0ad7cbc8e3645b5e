//! Decides from a text's first lines which puzzle it holds, and whether the first number counts them.

use super::complaints::not_a_header;
use super::fault::ParseError;
use super::label::{self, Context};
use super::parser::{Count, Parser};
use super::shape;
use super::view::{Halt, View};
use crate::puzzle::{PuzzleKind, fireball};

/// A first line with one number may be a tornado's `N` or a count of puzzles. Each reading is tried
/// on this many lines of numbers; if several still fit, the one without a count is taken.
const TRIAL_LINES: usize = 32;
/// The trial also ends after this many numbers, or this many lines with labels included.
const TRIAL_VALUES: usize = 1 << 20;
const TRIAL_LABELS: usize = 10_000;

#[derive(Default)]
pub struct Opening {
    /// The index of the next line to read.
    pub next: usize,
    has_passed_label: bool,
}

impl Opening {
    /// The parser for the rest of the text.
    pub fn read(&mut self, view: View<'_>, forced: Option<PuzzleKind>) -> Result<Parser, Halt> {
        let is_forced = forced.is_some();
        let first = loop {
            let line = view.get(self.next)?.ok_or_else(|| Halt::Fault(ParseError::no_puzzle()))?;
            let context = Context { kind: forced, is_forced, follows_label: self.has_passed_label };
            match label::lines_to_skip(view, self.next, context)? {
                0 => break line,
                labels => self.next += labels,
            }
            self.has_passed_label = true;
        };
        let kinds = forced.as_ref().map_or(PuzzleKind::ALL, std::slice::from_ref);
        let started_by =
            |line| kinds.iter().copied().filter(move |&kind| view.starts_puzzle(kind, line));
        let mut readings =
            started_by(first).map(|kind| Parser::new(kind, is_forced, None, self.next));
        let (uncounted, mut others) = (readings.next(), readings.collect::<Vec<_>>());
        if let Some(promised) = view.lone_number(first)
            && (is_forced || !is_tornado_among_words(view, self.next)?)
            && let Some(second) = lines_of_numbers(view, self.next + 1).next().transpose()?
        {
            let count = Some(Count { line: first.number, promised });
            let counted = |kind| Parser::new(kind, is_forced, count, self.next + 1);
            others.extend(started_by(&view.lines[second]).map(counted));
        }
        if others.is_empty() {
            return uncounted.ok_or_else(|| Halt::at(first, not_a_header(kinds, first, view)));
        }
        let mut readings: Vec<Parser> = uncounted.into_iter().chain(others).collect();
        let best = match readings.len() {
            1 => 0,
            _ => best_reading(&readings, trial_view(view, self.next)?, self.next),
        };
        Ok(readings.swap_remove(best))
    }
}

/// Whether the number on line `first` is the `N` of a tornado with words in its first rows. If it
/// were read as a count, those rows would be skipped as labels.
fn is_tornado_among_words(view: View<'_>, first: usize) -> Result<bool, Halt> {
    for row in first + 1..=first + 3 {
        if view.get(row)?.is_some_and(|line| line.words().is_some()) {
            return shape::starts_at(view, first, PuzzleKind::Tornado);
        }
    }
    Ok(false)
}

/// The indexes of the lines from `first` on that hold no words.
fn lines_of_numbers(view: View<'_>, first: usize) -> impl Iterator<Item = Result<usize, Halt>> {
    let lines = (first..first + TRIAL_LABELS).map(move |index| Ok((index, view.get(index)?)));
    lines.take_while(|line| !matches!(line, Ok((_, None)))).filter_map(|line| match line {
        Ok((index, line)) => line.filter(|line| line.words().is_none()).map(|_| Ok(index)),
        Err(halt) => Some(Err(halt)),
    })
}

/// The lines to try the readings on. They are the same however the text arrives.
fn trial_view(view: View<'_>, first: usize) -> Result<View<'_>, Halt> {
    let mut values = 0;
    for (seen, index) in lines_of_numbers(view, first).enumerate() {
        let index = index?;
        values += view.lines[index].width();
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

/// Whether the text is probably a tornado with a mistake, rather than a count and then other
/// puzzles. It is if the lines after the header have a tornado's shape, if there are exactly `N` of
/// them, or if the second has `N` numbers and is too wide to be a ball.
fn has_outline_of_tornado(trial: View<'_>, first: usize) -> bool {
    let Ok(header) = trial.header(PuzzleKind::Tornado, &trial.lines[first]) else { return false };
    let body = header.body();
    let rows = trial.lines[first + 1..].iter().filter(|line| line.words().is_none());
    let is_wider_than_a_ball = body.width > fireball::format::WIDTH;
    matches!(shape::starts_at(trial, first, PuzzleKind::Tornado), Ok(true))
        || trial.is_complete && rows.clone().count() == body.rows
        || is_wider_than_a_ball && rows.map(|line| line.width()).nth(1) == Some(body.width)
}
