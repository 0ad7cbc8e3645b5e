//! Files of stored answers: one to a line, bare, or as `#1 10` or `Case #1: 10`.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use super::blocks::{Decoded, decoded};
use super::fault::ParseError;
use super::parser::StoredAnswer;
use super::stated_answer;
use super::tokens::{Token, Tokens, leading_number};

/// The limit on the bytes between two LFs. It is large because a file whose lines end in CR alone
/// has no LF at all.
const MOST_BYTES_TO_LINE_FEED: u64 = 64 << 20;
/// After this many lines in a row without an answer, the file is assumed to be endless.
const MOST_LINES_BETWEEN: usize = 5_000_000;

#[derive(Debug)]
pub enum AnswerError {
    Unreadable(io::Error),
    Malformed(ParseError),
}

/// The answers in a file, read as they are asked for. They end at the first error.
pub struct Answers<R> {
    /// Absent once the file has ended.
    text: Option<BufReader<Decoded<R>>>,
    line: Vec<u8>,
    ready: VecDeque<Result<StoredAnswer, AnswerError>>,
    lines: usize,
}

impl<R: Read> Answers<R> {
    pub fn new(source: R) -> Self {
        let text = Some(BufReader::new(decoded(source)));
        Self { text, line: Vec::new(), ready: VecDeque::new(), lines: 0 }
    }

    fn read_line(&mut self) -> Result<(), AnswerError> {
        let Some(text) = &mut self.text else { return Ok(()) };
        self.line.clear();
        let read = text.take(MOST_BYTES_TO_LINE_FEED).read_until(b'\n', &mut self.line);
        let malformed = |line, cause| AnswerError::Malformed(ParseError::at(line, cause));
        match read.map_err(AnswerError::Unreadable)? as u64 {
            0 => self.text = None,
            MOST_BYTES_TO_LINE_FEED => {
                return Err(malformed(
                    self.lines + 1,
                    "too long a line, expected one answer".into(),
                ));
            }
            _ => {}
        }
        for line in split_lines(&self.line) {
            self.lines += 1;
            let value = answer_on(line).map_err(|cause| malformed(self.lines, cause))?;
            let stored = |value| Ok(StoredAnswer { value: Some(value), line: self.lines });
            self.ready.extend(value.map(stored));
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Answers<R> {
    type Item = Result<StoredAnswer, AnswerError>;

    fn next(&mut self) -> Option<Self::Item> {
        let lines_before = self.lines;
        while self.ready.is_empty() && self.text.is_some() {
            if self.lines - lines_before > MOST_LINES_BETWEEN {
                self.text = None;
                let fault = ParseError::at(self.lines, "millions of lines hold no answer");
                return Some(Err(AnswerError::Malformed(fault)));
            }
            if let Err(error) = self.read_line() {
                self.text = None;
                self.ready.push_back(Err(error));
            }
        }
        self.ready.pop_front()
    }
}

/// A line ends at LF, CRLF or CR.
fn split_lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        text.first()?;
        let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
        text = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or(rest);
        Some(line)
    })
}

/// The answer on a line, unless the line is blank or a label.
fn answer_on(line: &[u8]) -> Result<Option<u64>, String> {
    // Nearly every line is a bare number.
    if let Some(answer) = str::from_utf8(line).ok().and_then(|text| text.parse().ok()) {
        return Ok(Some(answer));
    }
    if let Some(answer) = stated_answer::read(line).and_then(|answer| answer.value) {
        return Ok(Some(answer));
    }
    let mut tokens = Tokens::of_line(after_case_number(line).unwrap_or(line));
    let Some(first) = tokens.clone().next().filter(|token| token.starts_like_a_number()) else {
        return Ok(None);
    };
    let count = tokens.clone().count();
    match tokens.find(|token| token.number.is_none()).map(Token::complaint) {
        Some(complaint) => Err(complaint),
        None if count == 1 => Ok(first.number),
        None => Err(format!("found {count} numbers, expected one answer")),
    }
}

/// The ` 10` of `#1 10`, `Case #1: 10` and `Case 1: 10`. Any other `#` starts a note.
fn after_case_number(line: &[u8]) -> Option<&[u8]> {
    let number_start = line.iter().position(u8::is_ascii_digit)?;
    let (name, rest) = line.split_at(number_start);
    let after_number = &rest[leading_number(rest).1..];
    let after_colon = after_number.strip_prefix(b":");
    let before_hash = name.strip_suffix(b"#");
    let is_plain = |name: &[u8]| !name.contains(&b'#') && !name.contains(&b'/');
    match before_hash {
        Some(name) if is_plain(name) => Some(after_colon.unwrap_or(after_number)),
        None if is_plain(name) && name.iter().any(u8::is_ascii_alphabetic) => after_colon,
        _ => None,
    }
}
