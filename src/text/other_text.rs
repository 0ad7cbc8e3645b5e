//! Tells a note, such as a `README.txt`, from a broken puzzle.

use std::io::{self, Read};

use super::blocks::{Block, BlockEnd, Blocks};
use super::decode::decoded;
use super::line::{Line, Oddity};
use super::lines::Lines;
use crate::simd::Backend;

/// No note is longer, and the end of a longer text may never come.
const MOST_BYTES: u64 = 600 << 20;

/// Whether a text has no line like a puzzle's, and is not mostly numbers either.
pub fn is_other_text(source: impl Read) -> io::Result<bool> {
    let mut blocks = Blocks::new(decoded(source), false);
    let mut block = Block::default();
    let mut lines = Lines::default();
    let mut digits = 0;
    let mut letters = 0;
    while lines.bytes <= MOST_BYTES {
        blocks.read_next(&mut block)?;
        lines.scan(&block, Backend::chosen());
        if lines.list.iter().any(is_like_a_puzzles) {
            break;
        }
        lines.list.clear();
        lines.values.clear();
        let is_letter = |byte: &&u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
        digits += block.text().iter().filter(|byte| byte.is_ascii_digit()).count();
        letters += block.text().iter().filter(is_letter).count();
        if block.end == BlockEnd::StreamEnd {
            return Ok(digits <= letters);
        }
    }
    Ok(false)
}

fn is_like_a_puzzles(line: &Line) -> bool {
    match line.oddity.as_deref() {
        None | Some(Oddity::Numbers { .. }) => line.width >= 2,
        Some(Oddity::BadNumber(_)) => true,
        Some(Oddity::Label(label)) => label.begun.iter().any(|(_, rest)| rest.rows == 0),
        // Any binary file has such lines. Numbers in UTF-16 show in the count of digits.
        Some(Oddity::Unreadable(_)) => false,
    }
}
