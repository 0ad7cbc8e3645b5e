//! One attempt to read a text as puzzles of one kind.

use std::marker::PhantomData;

use super::document::{Document, Entry, StoredAnswer};
use super::fault::ParseError;
use super::lines::{Line, Lines, Token};
use crate::puzzle::fireball::Fireball;
use crate::puzzle::tornado::Tornado;
use crate::puzzle::{Body, Field, Format, PuzzleKind, PuzzleType, Workspace};
use crate::support::printable::{self, counted};

/// Whether `line` has the width of a header of this kind, or of the whole puzzle it describes.
pub fn starts_puzzle(kind: PuzzleKind, line: Line<'_>) -> bool {
    let width = line.width();
    width == kind.header().len() || one_line_width(kind, line) == Some(width)
}

/// The numbers in the whole puzzle, if `line` starts with a supported header.
pub fn one_line_width(kind: PuzzleKind, line: Line<'_>) -> Option<usize> {
    body_promised_by(kind, line).map(|body| kind.header().len() + body.rows * body.width)
}

pub fn body_promised_by(kind: PuzzleKind, line: Line<'_>) -> Option<Body> {
    match kind {
        PuzzleKind::Tornado => read_header::<Tornado>(line, &mut line.tokens())
            .ok()
            .map(|header| Tornado::body(&header)),
        PuzzleKind::Fireball => read_header::<Fireball>(line, &mut line.tokens())
            .ok()
            .map(|header| Fireball::body(&header)),
    }
}

fn read_header<'a, P: Format>(
    line: Line<'_>,
    tokens: &mut impl Iterator<Item = Token<'a>>,
) -> Result<Vec<u64>, ParseError> {
    let read = |field: &Field| match tokens.next() {
        Some(token) => read_value(token, field).map_err(|cause| ParseError::at(line.number, cause)),
        None => Err(ParseError::at(line.number, format!("the header has no {}", field.name))),
    };
    P::HEADER.iter().map(read).collect()
}

#[inline]
fn read_value(token: Token<'_>, field: &Field) -> Result<u64, String> {
    match token.number {
        Some(value) if field.supports(value) => Ok(value),
        Some(_) => Err(field.unsupported(token.shown())),
        None => Err(token.complaint()),
    }
}

/// Says why `line` is not the header of any of these kinds.
pub fn not_a_header(kinds: &[PuzzleKind], line: Line<'_>) -> ParseError {
    if let Some(word) = line.first_word() {
        return ParseError::at(line.number, word.complaint());
    }
    let width = line.width();
    let expected = |&kind: &PuzzleKind| {
        let names: Vec<&str> = kind.header().iter().map(|field| field.name).collect();
        let whole = one_line_width(kind, line).filter(|_| width > 5);
        let whole = whole
            .map(|width| format!(", or {width} numbers if it is all on this line"))
            .unwrap_or_default();
        format!("{} (a {kind}{whole})", names.join(" "))
    };
    let expected: Vec<String> = kinds.iter().map(expected).collect();
    let cause =
        format!("found {}, expected a header: {}", counted(width, "number"), expected.join(" or "));
    ParseError::at(line.number, cause + &comma_hint(line))
}

fn comma_hint(line: Line<'_>) -> String {
    let hint = |digits| {
        format!(
            "; \"{}\" reads as separate numbers, so write it without commas",
            printable::excerpt(digits)
        )
    };
    line.grouped_digits().map(hint).unwrap_or_default()
}

/// What an attempt found, and the line that it got to.
pub struct Reading {
    pub document: Document,
    pub last_line: usize,
}

/// Reads puzzles from `lines`. `count` is a first line that says how many there are.
pub fn read(
    kind: PuzzleKind,
    lines: Lines<'_>,
    count: Option<(Line<'_>, u64)>,
    workspace: &mut Workspace,
) -> Reading {
    match kind {
        PuzzleKind::Tornado => read_as::<Tornado>(lines, count, workspace),
        PuzzleKind::Fireball => read_as::<Fireball>(lines, count, workspace),
    }
}

fn read_as<P: PuzzleType>(
    lines: Lines<'_>,
    count: Option<(Line<'_>, u64)>,
    workspace: &mut Workspace,
) -> Reading {
    let mut reader = Reader::<P> { lines, entries: Vec::new(), workspace, rules: PhantomData };
    let fault = reader.read_all(count).err();
    Reading {
        document: Document { entries: reader.entries, fault, holds_no_puzzle: false },
        last_line: reader.lines.count,
    }
}

struct Reader<'a, 'w, P> {
    lines: Lines<'a>,
    entries: Vec<Entry>,
    workspace: &'w mut Workspace,
    rules: PhantomData<P>,
}

impl<'a, P: PuzzleType> Reader<'a, '_, P> {
    fn read_all(&mut self, count: Option<(Line<'_>, u64)>) -> Result<(), ParseError> {
        let miscount = |(line, promised): (Line<'_>, u64), found: String| {
            ParseError::at(
                line.number,
                format!("this line promises {}, but {found}", counted(promised, "puzzle")),
            )
        };
        while let Some(line) = self.lines.next_numeric() {
            if !starts_puzzle(P::KIND, line) {
                return Err(not_a_header(&[P::KIND], line));
            }
            if let Some(count) = count.filter(|count| count.1 == self.entries.len() as u64) {
                return Err(miscount(count, format!("another starts at line {}", line.number)));
            }
            let (puzzle, body) = self.read_puzzle(line)?;
            self.refuse_extra_row(line, body)?;
            let stored = self.read_stored_answer();
            self.entries.push(Entry { puzzle: puzzle.into_puzzle(), line: line.number, stored });
        }
        match count.filter(|count| count.1 != self.entries.len() as u64) {
            Some(count) => Err(miscount(count, format!("the file holds {}", self.entries.len()))),
            None => Ok(()),
        }
    }

    fn read_puzzle(&mut self, first: Line<'a>) -> Result<(P, Body), ParseError> {
        let mut tokens = first.tokens();
        let header = read_header::<P>(first, &mut tokens)?;
        refuse_grouped_digits(first)?;
        let body = P::body(&header);
        // Every value takes two bytes, so a false header reserves no more than the file could fill.
        let mut values = Vec::with_capacity(
            (body.rows * body.width).min((first.text.len() + self.lines.bytes_left()) / 2),
        );
        if tokens.clone().next().is_some() {
            for (token, column) in tokens.zip((0..body.width).cycle()) {
                let value = read_value(token, &P::column(&header, column))
                    .map_err(|cause| ParseError::at(first.number, cause))?;
                values.push(value as u32);
            }
        } else {
            let mut last_line = first.number;
            for row in 1..=body.rows {
                let Some(line) = self.lines.next_filled() else {
                    let (found, promised) = (counted(row - 1, "row"), body.rows);
                    let cause = format!(
                        "the file ends after {found}, but the header at line {} promises {promised}",
                        first.number
                    );
                    return Err(ParseError::at(last_line, cause));
                };
                read_row::<P>(line, row, &header, &mut values)?;
                last_line = line.number;
            }
        }
        Ok((P::from_values(&header, &values, self.workspace), body))
    }

    /// A further row means that the header is wrong, so the puzzle is not what its author meant.
    fn refuse_extra_row(&mut self, header: Line<'_>, body: Body) -> Result<(), ParseError> {
        let mut ahead = self.lines.clone();
        let Some(line) = ahead.next_numeric() else { return Ok(()) };
        let is_faulty_row = || {
            let is_header = PuzzleKind::ALL.iter().any(|&kind| starts_puzzle(kind, line));
            line.width().abs_diff(body.width) == 1
                && !is_header
                && follows_directly(&self.lines, line)
        };
        if line.width() != body.width && !is_faulty_row() {
            return Ok(());
        }
        self.lines = ahead;
        let cause = format!(
            "found a row too many: the header at line {} promises {}",
            header.number,
            counted(body.rows, "row")
        );
        Err(ParseError::at(line.number, cause))
    }

    /// A number alone on the next line, unless it is the header of the rows under it.
    fn read_stored_answer(&mut self) -> Option<StoredAnswer> {
        let mut ahead = self.lines.clone();
        let line = ahead.next_numeric().filter(|line| line.width() == 1)?;
        let value = line.tokens().next()?.number?;
        let next = ahead.clone().next_numeric();
        if next.is_some_and(|next| !starts_puzzle(P::KIND, next) && follows_directly(&ahead, next))
        {
            return None;
        }
        self.lines = ahead;
        Some(StoredAnswer { value, line: line.number })
    }
}

/// Whether no label stands between `from` and `line`.
fn follows_directly(from: &Lines<'_>, line: Line<'_>) -> bool {
    from.clone().next_filled().is_some_and(|next| next.number == line.number)
}

fn read_row<P: Format>(
    line: Line<'_>,
    row: usize,
    header: &[u64],
    values: &mut Vec<u32>,
) -> Result<(), ParseError> {
    let width = P::body(header).width;
    let (mut found, mut unsupported) = (0, None);
    for token in line.tokens() {
        let Some(value) = token.number else {
            return Err(ParseError::at(line.number, format!("row {row}: {}", token.complaint())));
        };
        if found < width {
            let field = P::column(header, found);
            if !field.supports(value) {
                unsupported.get_or_insert_with(|| field.unsupported(token.shown()));
            }
            values.push(value as u32);
        }
        found += 1;
    }
    // A wrong width shifts every column, so it is the cause to name.
    if found != width {
        let cause = format!(
            "row {row} has {}, expected {width}{}",
            counted(found, "number"),
            comma_hint(line)
        );
        return Err(ParseError::at(line.number, cause));
    }
    refuse_grouped_digits(line)?;
    unsupported
        .map_or(Ok(()), |cause| Err(ParseError::at(line.number, format!("row {row}: {cause}"))))
}

/// `1,000` on a line that is otherwise a number short would pass for two numbers.
fn refuse_grouped_digits(line: Line<'_>) -> Result<(), ParseError> {
    match line.grouped_digits() {
        Some(_) => Err(ParseError::at(
            line.number,
            format!("the separators are mixed{}", comma_hint(line)),
        )),
        None => Ok(()),
    }
}
