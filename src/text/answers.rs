//! Files of stored answers: one to a line, bare or as `#1 10`.

use super::decode::decode;
use super::document::StoredAnswer;
use super::fault::ParseError;
use super::lines::{Line, Lines};

pub fn read(bytes: &[u8]) -> Result<Vec<StoredAnswer>, ParseError> {
    let text = decode(bytes);
    let lines =
        Lines::new(&text).map(without_case_label).filter(|line| line.starts_with_a_number());
    lines.map(answer_on).collect()
}

/// Turns `#1 10` into `10`. Any other `#` starts a note.
fn without_case_label(line: Line<'_>) -> Line<'_> {
    let Some(hash) = memchr::memchr(b'#', line.text).filter(|_| line.width() == 0) else {
        return line;
    };
    let label = &line.text[hash + 1..];
    let digits = label.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let answer =
        Line { text: label[digits..].strip_prefix(b":").unwrap_or(&label[digits..]), ..line };
    let is_in_note = line.text[..hash].contains(&b'/');
    if digits > 0 && !is_in_note { answer } else { line }
}

fn answer_on(line: Line<'_>) -> Result<StoredAnswer, ParseError> {
    if let Some(word) = line.first_word() {
        return Err(ParseError::at(line.number, word.complaint()));
    }
    match line.tokens().filter_map(|token| token.number).collect::<Vec<_>>()[..] {
        [value] => Ok(StoredAnswer { value, line: line.number }),
        ref numbers => Err(ParseError::at(
            line.number,
            format!("found {} numbers, expected one answer", numbers.len()),
        )),
    }
}
