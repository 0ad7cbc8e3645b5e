//! The validator: exactly the official format and limits.

use crate::puzzle::{Field, Puzzle, PuzzleKind, Workspace};
use crate::support::printable;

/// The first broken rule. Line and column count from 1.
#[derive(Debug, PartialEq, Eq)]
pub struct Violation {
    pub line: usize,
    pub column: usize,
    pub rule: String,
}

/// Without `forced`, the kind is the one whose header is as wide as the first line.
pub fn validate(text: &[u8], forced: Option<PuzzleKind>) -> Result<Puzzle, Violation> {
    let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let width =
        first_line.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    let by_width = PuzzleKind::ALL.iter().find(|kind| kind.header().len() >= width);
    let kind = forced.or(by_width.copied()).unwrap_or(PuzzleKind::ALL[0]);
    validate_as(kind, text)
}

fn validate_as(kind: PuzzleKind, text: &[u8]) -> Result<Puzzle, Violation> {
    let mut cursor = Cursor { text, at: 0 };
    let mut header = Vec::new();
    for (index, field) in kind.header().iter().enumerate() {
        header.push(cursor.number(field, index + 1 == kind.header().len())?);
    }
    let body = kind.body(&header);
    let mut values = Vec::new();
    for column in (0..body.width).cycle().take(body.rows * body.width) {
        values.push(cursor.number(&kind.column(&header, column), column + 1 == body.width)? as u32);
    }
    if cursor.at < text.len() {
        return Err(cursor.unexpected("the end of the file"));
    }
    let puzzle = Puzzle::from_values(kind, &header, &values, &mut Workspace::default());
    let Some(breach) = puzzle.violation() else { return Ok(puzzle) };
    let line = text.split(|&byte| byte == b'\n').nth(breach.line).unwrap_or_default();
    let before: usize =
        line.split(|&byte| byte == b' ').take(breach.number).map(|digits| digits.len() + 1).sum();
    Err(Violation { line: breach.line + 1, column: before + 1, rule: breach.rule })
}

struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
}

impl Cursor<'_> {
    /// A number, and the one space or line end after it.
    fn number(&mut self, field: &Field, ends_line: bool) -> Result<u64, Violation> {
        let rest = &self.text[self.at..];
        let digits = &rest[..rest.iter().take_while(|byte| byte.is_ascii_digit()).count()];
        let value = digits.iter().fold(0_u64, |value, digit| {
            value.saturating_mul(10).saturating_add(u64::from(digit - b'0'))
        });
        match digits {
            [] => return Err(self.unexpected(field.name)),
            [b'0', _, ..] => {
                return Err(self.violation(format!("{} has a leading zero", field.name)));
            }
            _ if !field.is_official(value) => {
                return Err(self.violation(field.unofficial(printable::excerpt(digits))));
            }
            _ => self.at += digits.len(),
        }
        let (separator, expected) = if ends_line {
            (b'\n', "a line end (LF)")
        } else {
            (b' ', "one space and another number")
        };
        if self.text.get(self.at) != Some(&separator) {
            return Err(self.unexpected(expected));
        }
        self.at += 1;
        Ok(value)
    }

    fn unexpected(&self, expected: &str) -> Violation {
        let found = match self.text[self.at..] {
            [] => "the end of the file".into(),
            [b'\n', ..] => "a line end".into(),
            [b'\r', ..] => "a carriage return (CR)".into(),
            [b' ', ..] => "a space".into(),
            [b'\t', ..] => "a tab".into(),
            [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                "a byte-order mark".into()
            }
            [byte, ..] if byte.is_ascii_graphic() => format!("\"{}\"", char::from(byte)),
            [byte, ..] => format!("the byte 0x{byte:02x}, which is not printable ASCII"),
        };
        self.violation(format!("found {found}, expected {expected}"))
    }

    fn violation(&self, rule: String) -> Violation {
        let before = &self.text[..self.at];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        Violation {
            line: memchr::memchr_iter(b'\n', before).count() + 1,
            column: self.at - line_start + 1,
            rule,
        }
    }
}
