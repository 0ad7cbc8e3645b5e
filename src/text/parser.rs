//! Finds puzzles of one kind in the lines as they arrive, with the answers stored under them.
//!
//! It reads each line once, and looks at most a few dozen lines ahead. A puzzle is passed on only
//! at the next header or at the end, since a further row would show that its header was wrong.

use super::complaints::{self, not_a_header, other_kind_hint};
use super::fault::ParseError;
use super::header::Header;
use super::label::{self, Context};
use super::line::Line;
use super::tokens::Tokens;
use super::view::{Halt, View};
use super::{shape, stated_answer};
use crate::puzzle::{Body, PuzzleKind};
use crate::support::printable::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredAnswer {
    /// `None` if it is negative or a fraction, which no answer is.
    pub value: Option<u64>,
    pub line: usize,
}

/// A puzzle that has not been built yet: its numbers are still in the shared list of values.
#[derive(Clone, Copy, Debug)]
pub struct Draft {
    pub header: Header,
    /// Where its header is.
    pub line: usize,
    pub first_value: usize,
    /// The first answer stored under it, and the first that differs from that.
    pub stored: [Option<StoredAnswer>; 2],
}

/// A first line that says how many puzzles there are.
#[derive(Clone, Copy)]
pub struct Count {
    pub line: usize,
    pub promised: u64,
}

#[derive(Clone)]
pub struct Parser {
    kind: PuzzleKind,
    /// Whether the user chose the kind, so that nothing is taken for the other.
    is_forced: bool,
    count: Option<Count>,
    /// The index of the next line to read.
    pub next: usize,
    /// The puzzle that is being read, or that waits to be passed on.
    pub draft: Option<Draft>,
    rows_left: usize,
    /// The line of the draft's header or of its latest row.
    last_line: usize,
    /// Whether a label has come since then.
    has_passed_label: bool,
    /// Whether a bare number has come since then. Only the first counts as a stored answer.
    has_bare_answer: bool,
    puzzles: u64,
}

impl Parser {
    pub fn new(kind: PuzzleKind, is_forced: bool, count: Option<Count>, next: usize) -> Self {
        Self {
            kind,
            is_forced,
            count,
            next,
            draft: None,
            rows_left: 0,
            last_line: 0,
            has_passed_label: false,
            has_bare_answer: false,
            puzzles: 0,
        }
    }

    /// Adds each finished puzzle to `finished`, also the one before a fault.
    pub fn read(&mut self, view: View<'_>, finished: &mut Vec<Draft>) -> Result<(), Halt> {
        let outcome = self.read_lines(view, finished);
        if !matches!(outcome, Err(Halt::NeedsMore)) {
            finished.extend(self.take_whole_draft());
        }
        outcome
    }

    pub fn take_whole_draft(&mut self) -> Option<Draft> {
        self.draft.take().filter(|_| self.rows_left == 0)
    }

    fn read_lines(&mut self, view: View<'_>, finished: &mut Vec<Draft>) -> Result<(), Halt> {
        while let Some(line) = view.get(self.next)? {
            match self.draft {
                Some(draft) if self.rows_left > 0 => self.read_rows(&draft.header, view)?,
                _ => self.next += self.read_between_puzzles(line, view, finished)?,
            }
        }
        if let Some(draft) = self.draft.filter(|_| self.rows_left > 0) {
            let promised = draft.header.body().rows;
            let found = counted(promised - self.rows_left, "row");
            let cause = format!(
                "the file ends after {found}, but the header at line {} promises {promised}",
                draft.line
            );
            return Err(Halt::Fault(ParseError::at(self.last_line, cause)));
        }
        match self.count.filter(|count| count.promised != self.puzzles) {
            Some(count) => Err(count.is_wrong(format!("the file holds {}", self.puzzles))),
            None => Ok(()),
        }
    }

    /// Takes all the rows that have arrived. Only if one is faulty are they gone through singly.
    fn read_rows(&mut self, header: &Header, view: View<'_>) -> Result<(), Halt> {
        let body = header.body();
        let arrived = &view.lines[self.next..];
        let rows = &arrived[..arrived.len().min(self.rows_left)];
        let values = rows[0].first_value..rows[0].first_value + rows.len() * body.width;
        let is_plain = |line: &Line| line.width() == body.width && line.detail.is_none();
        if !(rows.iter().all(is_plain) && view.values.are_supported(header, values)) {
            for (offset, line) in rows.iter().enumerate() {
                let row = body.rows - self.rows_left + offset + 1;
                if let Some(cause) = complaints::faulty_row(header, row, line, view.values) {
                    self.next += offset;
                    return Err(Halt::at(line, cause));
                }
            }
        }
        self.next += rows.len();
        self.rows_left -= rows.len();
        self.last_line = rows[rows.len() - 1].number;
        Ok(())
    }

    /// Returns how many lines it took.
    fn read_between_puzzles(
        &mut self,
        line: &Line,
        view: View<'_>,
        finished: &mut Vec<Draft>,
    ) -> Result<usize, Halt> {
        let (is_forced, follows_label) = (self.is_forced, self.has_passed_label);
        let context = Context { kind: Some(self.kind), is_forced, follows_label };
        let labels = label::lines_to_skip(view, self.next, context)?;
        if let Some(draft) = self.draft.filter(|draft| draft.stored[0].is_none())
            && (labels == 0 || !follows_label && has_one_bad_number(line))
        {
            self.refuse_extra_row(&draft, line, view)?;
        }
        if labels > 0 {
            self.read_stated_answer(line, view)?;
            self.has_passed_label = true;
            return Ok(labels);
        }
        if let Some(value) = self.bare_answer(line, view)? {
            self.store(Some(value), line);
            self.has_bare_answer = true;
            return Ok(1);
        }
        if !line.holds_only_numbers() || !view.starts_puzzle(self.kind, line) {
            let hint = self.other_kind_at(line, view)?.map(other_kind_hint).unwrap_or_default();
            return Err(Halt::at(line, not_a_header(&[self.kind], line, view) + &hint));
        }
        if let Some(count) = self.count.filter(|count| count.promised == self.puzzles) {
            return Err(count.is_wrong(format!("another starts at line {}", line.number)));
        }
        finished.extend(self.draft.take());
        self.start_puzzle(line, view).map(|()| 1)
    }

    fn start_puzzle(&mut self, line: &Line, view: View<'_>) -> Result<(), Halt> {
        let header = view.header(self.kind, line).map_err(|index| {
            let field = &self.kind.header()[index];
            Halt::at(line, complaints::unsupported(field, line, index, view.values))
        })?;
        if let Some(cause) = complaints::mixed_separators(line) {
            return Err(Halt::at(line, cause));
        }
        let is_on_one_line = line.width() > header.len();
        let body = line.first_value + header.len()..line.first_value + line.width();
        if is_on_one_line && (line.detail.is_some() || !view.values.are_supported(&header, body)) {
            let unsupported =
                complaints::unsupported_in_rows(&header, line, header.len(), view.values);
            unsupported.map_or(Ok(()), |cause| Err(Halt::at(line, cause)))?;
        }
        let first_value = line.first_value;
        self.draft = Some(Draft { header, line: line.number, first_value, stored: [None; 2] });
        self.rows_left = if is_on_one_line { 0 } else { header.body().rows };
        self.last_line = line.number;
        self.has_passed_label = false;
        self.has_bare_answer = false;
        self.puzzles += 1;
        Ok(())
    }

    /// Fails if `line` looks like one more row of the finished puzzle. Its header is then probably
    /// wrong, so the puzzle is dropped and not answered.
    fn refuse_extra_row(&mut self, draft: &Draft, line: &Line, view: View<'_>) -> Result<(), Halt> {
        let body = draft.header.body();
        let is_faulty_row = || {
            let is_header = PuzzleKind::ALL.iter().any(|&kind| view.starts_puzzle(kind, line));
            let is_under_rows = line.holds_only_numbers() && !self.has_passed_label;
            line.width().abs_diff(body.width) == 1 && !is_header && is_under_rows
        };
        if line.is_unreadable() || line.width() != body.width && !is_faulty_row() {
            return Ok(());
        }
        // A fireball's header has three numbers, like a row of the smallest tornado. If balls
        // follow it, it is a header and not an extra row.
        let other_kind = self.other_kind_at(line, view)?;
        if other_kind.is_some_and(|kind| view.one_line_width(kind, line) != Some(line.width())) {
            return Ok(());
        }
        self.draft = None;
        let cause = format!(
            "found a row too many: the header at line {} promises {}{}",
            draft.line,
            counted(body.rows, "row"),
            other_kind.map(other_kind_hint).unwrap_or_default()
        );
        Err(Halt::at(line, cause))
    }

    /// The stored answer, if `line` is a lone number under a puzzle and is not the next tornado's
    /// `N`.
    fn bare_answer(&self, line: &Line, view: View<'_>) -> Result<Option<u64>, Halt> {
        let may_come = self.draft.is_some() && !self.has_bare_answer;
        let Some(number) = view.lone_number(line).filter(|_| may_come) else { return Ok(None) };
        let Some(next) = view.get(self.next + 1)? else { return Ok(Some(number)) };
        if next.holds_only_numbers() && !view.starts_puzzle(self.kind, next) {
            return Ok(None);
        }
        let may_be_tornado = self.kind == PuzzleKind::Tornado || !self.is_forced;
        let tornado = view.header(PuzzleKind::Tornado, line).ok().filter(|_| may_be_tornado);
        let Some(Body { width, .. }) = tornado.map(|header| header.body()) else {
            return Ok(Some(number));
        };
        // It is also a header if the next line has words, as a mistyped row does, and the line
        // after that is a row of the right width.
        let is_header = shape::starts_at(view, self.next, PuzzleKind::Tornado)?
            || self.kind == PuzzleKind::Tornado
                && next.words().is_some()
                && view.has_rows(self.next + 2, Body { rows: 1, width })?;
        Ok((!is_header).then_some(number))
    }

    fn read_stated_answer(&mut self, line: &Line, view: View<'_>) -> Result<(), Halt> {
        let text = line.words().filter(|_| self.draft.is_some());
        let Some(answer) = text.and_then(stated_answer::read) else { return Ok(()) };
        let starts_puzzle = |next: &Line| view.starts_puzzle(self.kind, next);
        if !answer.is_alone || !view.get(self.next + 1)?.is_some_and(starts_puzzle) {
            self.store(answer.value, line);
        }
        Ok(())
    }

    fn store(&mut self, value: Option<u64>, line: &Line) {
        let answer = StoredAnswer { value, line: line.number };
        if let Some(Draft { stored: [first, other], .. }) = &mut self.draft
            && first.get_or_insert(answer).value != value
        {
            other.get_or_insert(answer);
        }
    }

    /// The other kind, if a whole puzzle of it starts at the next line, which is `line`.
    fn other_kind_at(&self, line: &Line, view: View<'_>) -> Result<Option<PuzzleKind>, Halt> {
        let others = PuzzleKind::ALL.iter().filter(|&&kind| kind != self.kind && !self.is_forced);
        for &kind in others.filter(|_| line.holds_only_numbers()) {
            let Ok(header) = view.header(kind, line) else { continue };
            if line.width() == header.numbers_in_puzzle()
                || line.width() == header.len() && view.has_rows(self.next + 1, header.body())?
            {
                return Ok(Some(kind));
            }
        }
        Ok(None)
    }
}

/// Whether it is all whole numbers but for one, such as `-6` or `1O`, after the first.
fn has_one_bad_number(line: &Line) -> bool {
    let tokens = Tokens::of_line(line.words().unwrap_or_default()).enumerate();
    let mut others = tokens.filter(|(_, token)| token.number.is_none());
    others.next().is_some_and(|(index, token)| index > 0 && token.starts_like_a_number())
        && others.next().is_none()
}

impl Count {
    fn is_wrong(self, found: String) -> Halt {
        let promised = counted(self.promised, "puzzle");
        Halt::Fault(ParseError::at(
            self.line,
            format!("this line promises {promised}, but {found}"),
        ))
    }
}
