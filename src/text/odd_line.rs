//! Reads one line without vectors. The scan leaves it the lines with words, notes, unusual
//! separators or numbers past every limit.

use super::line::{Detail, LargeNumber, MOST_SET_ASIDE, NUMBERS_AMONG_WORDS};
use super::tokens::{Tokens, grouped_digits};
use super::values::{SHORT_MAX, Values};
use crate::puzzle::SUPPORTED_MAX_VALUE;

pub struct OddLine {
    /// How many numbers and words it holds.
    pub width: usize,
    pub detail: Option<Detail>,
    pub has_note: bool,
}

/// Adds the line's numbers to `values`, unless it holds anything else. `is_whole` says that it is
/// not one piece of a longer line.
pub fn read(text: &[u8], is_whole: bool, values: &mut Values) -> OddLine {
    let text = without_long_repeat(text);
    let first_value = values.len();
    let mut tokens = Tokens::of_line(text);
    if tokens.item_number().is_some() {
        return with_words(text, is_whole);
    }
    let mut set_aside = Vec::new();
    while let Some(token) = tokens.next() {
        let Some(value) = token.number else {
            values.truncate(first_value);
            return with_words(text, is_whole);
        };
        let index = values.len() - first_value;
        // A number alone on its line is an answer or a count. If it is large it is recorded with
        // the line, so that the other values can stay in 16 bits.
        let is_alone = is_whole && index == 0 && tokens.clone().next().is_none();
        let largest = if is_alone { SHORT_MAX } else { SUPPORTED_MAX_VALUE };
        if value > largest && set_aside.len() < MOST_SET_ASIDE {
            let digits = (value == u64::MAX).then(|| token.text.into());
            set_aside.push(LargeNumber { index, value, digits });
        }
        values.push(if value > largest { 0 } else { value as u32 });
    }
    let note = tokens.rest();
    let grouped = grouped_digits(&text[..text.len() - note.len()]).map(Vec::from);
    let is_odd = !set_aside.is_empty() || grouped.is_some();
    OddLine {
        width: values.len() - first_value,
        detail: is_odd.then_some(Detail::Numbers { set_aside, grouped }),
        has_note: !note.is_empty(),
    }
}

/// Shortens a line that repeats a single byte, as in a file of zeros. Such a line may be hundreds
/// of megabytes, and comparing it with itself is far faster than splitting it into tokens.
fn without_long_repeat(text: &[u8]) -> &[u8] {
    const START: usize = 64;
    if text.len() > START && text[1..] == text[..text.len() - 1] {
        return &text[..START];
    }
    text
}

fn with_words(text: &[u8], is_whole: bool) -> OddLine {
    let mut tokens = Tokens::of_line(text);
    let width = tokens.by_ref().count();
    let note = tokens.rest();
    let words = &text[..text.len() - note.len()];
    let detail = match encoding_fault(text) {
        Some(cause) => Detail::Unreadable(cause),
        // This is one piece of a very long line, so a header may be out of sight. If it is mostly
        // digits, it may be part of a puzzle.
        None if !is_whole && is_mostly_numbers(words) => Detail::Unreadable(NUMBERS_AMONG_WORDS),
        None => Detail::Words(words.into()),
    };
    OddLine { width, detail: Some(detail), has_note: !note.is_empty() }
}

fn is_mostly_numbers(text: &[u8]) -> bool {
    let count = |is_counted: fn(&u8) -> bool| text.iter().filter(|byte| is_counted(byte)).count();
    count(u8::is_ascii_digit) > count(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
}

pub const BINARY: &str = "holds binary data, or UTF-16 without a byte-order mark; expected text \
                          (an archive must be a file that ends in .zip, .tar, .tar.gz or .gz)";
const NOTEBOOK: &str = "this is a Jupyter notebook; copy its puzzles into a text file";
const NULS: &str = "found NUL bytes among digits: binary data, or UTF-16 after text in another \
                    encoding; expected one encoding throughout";
const NOT_UTF_16: &str =
    "the encoding changes here from the UTF-16 that the file began in; expected one throughout";

/// Notices numbers in the wrong encoding, as where `cat` has joined two kinds of file, or inside a
/// notebook's JSON. Such a line would be skipped as a label, and a puzzle would be lost.
fn encoding_fault(line: &[u8]) -> Option<&'static str> {
    if memchr::memchr(0, line).is_some() {
        return line.iter().any(u8::is_ascii_digit).then_some(NULS);
    }
    if line.split(|&byte| byte == b'"').any(|quoted| quoted == b"cell_type") {
        return Some(NOTEBOOK);
    }
    if line.is_ascii() {
        return None;
    }
    let text = String::from_utf8_lossy(line);
    // U+FFFE is a byte-order mark that was read with its bytes swapped.
    (text.contains('\u{fffe}') || holds_paired_bytes(&text)).then_some(NOT_UTF_16)
}

/// Read as UTF-16, the bytes of `4 0 1` pair up into characters such as U+2034 and U+2030, which
/// no label has side by side.
fn holds_paired_bytes(text: &str) -> bool {
    let is_space = |byte: &u8| matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b',');
    let is_digit_and_space = |character: char| match u32::from(character).to_be_bytes() {
        [0, 0, first, second] => {
            let pair = [first, second];
            pair.iter().any(u8::is_ascii_digit) && pair.iter().any(is_space)
        }
        _ => false,
    };
    text.chars().filter(|&character| is_digit_and_space(character)).count() >= 3
}
