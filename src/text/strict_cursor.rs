//! The official format, byte by byte, which finds the line and column of the first broken rule.

use super::header::Header;
use crate::puzzle::{Field, PuzzleKind};
use crate::support::printable;

/// The first broken rule. Line and column count from 1.
#[derive(Debug, PartialEq, Eq)]
pub struct Violation {
    pub line: usize,
    pub column: usize,
    pub rule: String,
}

/// A position in some whole lines of a text.
pub struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
    /// The lines before this position, including those before `text`.
    lines_before: usize,
    line_start: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], lines_before: usize) -> Self {
        Self { text, at: 0, lines_before, line_start: 0 }
    }

    /// Without `forced`, the kind is the one whose header is as wide as the first line.
    pub fn header(&mut self, forced: Option<PuzzleKind>) -> Result<Header, Violation> {
        let first_line = self.text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let numbers = first_line.split(|byte| !byte.is_ascii_digit());
        let width = numbers.filter(|digits| !digits.is_empty()).count();
        let by_width = PuzzleKind::ALL.iter().find(|kind| kind.header().len() >= width);
        let kind = forced.or(by_width.copied()).unwrap_or(PuzzleKind::Tornado);

        let fields = kind.header();
        let read = |(index, field)| self.number(field, index + 1 == fields.len());
        let numbers: Vec<u64> = fields.iter().enumerate().map(read).collect::<Result<_, _>>()?;
        Ok(Header::read(kind, numbers.into_iter()).expect("an official header is supported"))
    }

    /// Goes through all of the lines. `is_last` says that the text ends with them.
    pub fn lines(&mut self, header: &Header, is_last: bool) -> Result<(), Violation> {
        if self.lines_before == 0 {
            self.header(Some(header.kind))?;
        }
        let body = header.body();
        while self.lines_before <= body.rows && (is_last || self.at < self.text.len()) {
            for column in 0..body.width {
                self.number(&header.kind.column(header, column), column + 1 == body.width)?;
            }
        }
        if self.at < self.text.len() {
            return Err(self.unexpected("the end of the file"));
        }
        Ok(())
    }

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
        if ends_line {
            self.expect(b'\n', "a line end (LF)")?;
            self.lines_before += 1;
            self.line_start = self.at;
        } else {
            self.expect(b' ', "one space and another number")?;
        }
        Ok(value)
    }

    fn expect(&mut self, separator: u8, name: &str) -> Result<(), Violation> {
        if self.text.get(self.at) != Some(&separator) {
            return Err(self.unexpected(name));
        }
        self.at += 1;
        Ok(())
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
        Violation { line: self.lines_before + 1, column: self.at - self.line_start + 1, rule }
    }
}
