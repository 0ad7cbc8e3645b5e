//! Error messages about a header or a row.

use super::header::Header;
use super::line::Line;
use super::values::Values;
use super::view::View;
use crate::puzzle::{Field, PuzzleKind, fireball};
use crate::support::printable::{counted, excerpt};

/// Says why `line` is not the header of any of these kinds.
pub fn not_a_header(kinds: &[PuzzleKind], line: &Line, view: View<'_>) -> String {
    if let Some(complaint) = line.complaint() {
        return complaint;
    }
    let expected = |&kind: &PuzzleKind| {
        let names: Vec<&str> = kind.header().iter().map(|field| field.name).collect();
        let whole =
            view.one_line_width(kind, line).filter(|_| line.width() > fireball::format::WIDTH);
        let whole = whole.map(|width| format!(", or {width} numbers if it is all on this line"));
        format!("{} (a {kind}{})", names.join(" "), whole.unwrap_or_default())
    };
    let expected: Vec<String> = kinds.iter().map(expected).collect();
    let found = counted(line.width(), "number");
    format!("found {found}, expected a header: {}{}", expected.join(" or "), comma_hint(line))
}

/// What is wrong with a row, if anything. `row` counts from 1.
pub fn faulty_row(header: &Header, row: usize, line: &Line, values: &Values) -> Option<String> {
    if let Some(complaint) = line.complaint() {
        return Some(format!("row {row}: {complaint}"));
    }
    // A wrong width shifts every column, so it is the cause to name.
    let width = header.body().width;
    if line.width() != width {
        let found = counted(line.width(), "number");
        return Some(format!("row {row} has {found}, expected {width}{}", comma_hint(line)));
    }
    let unsupported = || unsupported_in_rows(header, line, 0, values);
    mixed_separators(line).or_else(|| Some(format!("row {row}: {}", unsupported()?)))
}

/// Names the first value that is not supported, in rows that start at the number `first` of `line`.
pub fn unsupported_in_rows(
    header: &Header,
    line: &Line,
    first: usize,
    values: &Values,
) -> Option<String> {
    let columns = (0..header.body().width).cycle();
    (first..line.width()).zip(columns).find_map(|(index, column)| {
        let field = header.kind.column(header, column);
        let is_supported = field.supports(line.number_at(index, values));
        (!is_supported).then(|| unsupported(&field, line, index, values))
    })
}

pub fn unsupported(field: &Field, line: &Line, index: usize, values: &Values) -> String {
    match line.large_number_at(index).and_then(|large| large.digits.as_ref()) {
        Some(digits) => field.unsupported(excerpt(digits)),
        None => field.unsupported(line.number_at(index, values)),
    }
}

/// Refuses digit grouping such as `1,000`. It reads as two numbers, which would hide that the line
/// is one number short.
pub fn mixed_separators(line: &Line) -> Option<String> {
    line.grouped_digits().map(|_| format!("the separators are mixed{}", comma_hint(line)))
}

fn comma_hint(line: &Line) -> String {
    let hint = |digits| {
        format!("; \"{}\" reads as separate numbers, so write it without commas", excerpt(digits))
    };
    line.grouped_digits().map(hint).unwrap_or_default()
}

pub fn other_kind_hint(other: PuzzleKind) -> String {
    format!("; if a {other} starts here, move it: a file holds only one kind of puzzle")
}
