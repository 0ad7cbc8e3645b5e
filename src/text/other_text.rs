//! Tells a note, such as a `README.txt`, from a broken puzzle.

use std::io::{self, Read};

use super::assembler::MOST_MIB;
use super::blocks::{Block, BlockEnd, Blocks};
use super::decode::decoded;
use super::label::{self, Context};
use super::lines::Lines;
use super::view::View;
use crate::simd::Backend;

/// Whether a text holds only labels and lone numbers, and is not mostly digits.
pub fn is_other_text(source: impl Read) -> io::Result<bool> {
    let mut blocks = Blocks::new(decoded(source));
    let mut block = Block::default();
    let mut lines = Lines::default();
    let mut digits = 0;
    let mut letters = 0;
    // The end of a longer text may never come.
    while lines.bytes <= MOST_MIB << 20 {
        blocks.read_next(&mut block)?;
        lines.scan(&block, Backend::chosen());
        if holds_part_of_a_puzzle(&lines) {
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

fn holds_part_of_a_puzzle(lines: &Lines) -> bool {
    let view = View { lines: &lines.list, values: &lines.values, is_complete: true };
    let mut index = 0;
    while let Some(line) = view.lines.get(index) {
        let context = Context { follows_label: index > 0, ..Context::default() };
        index += match label::lines_to_skip(view, index, context) {
            Ok(0) if line.holds_only_numbers() && line.width() > 1 => return true,
            // Any binary file has unreadable lines. Numbers in UTF-16 show in the count of digits.
            Ok(labels) => labels.max(1),
            Err(_) => return true,
        };
    }
    false
}
