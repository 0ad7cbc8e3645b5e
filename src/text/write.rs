//! From a puzzle to its official text: single spaces, and LF after every line.

use std::fmt;

use crate::puzzle::Puzzle;

/// Appends the puzzle's text.
pub fn write(puzzle: &Puzzle, text: &mut Vec<u8>) {
    let header = puzzle.dimensions().header();
    let width = puzzle.kind().body(&header).width;
    push_line(text, &header);
    puzzle.values().chunks(width).for_each(|row| push_line(text, row));
}

fn push_line(text: &mut Vec<u8>, numbers: &[impl itoa::Integer]) {
    let mut digits = itoa::Buffer::new();
    for &number in numbers {
        text.extend(digits.format(number).as_bytes());
        text.push(b' ');
    }
    text.pop();
    text.push(b'\n');
}

impl Puzzle {
    pub(crate) fn text(&self) -> String {
        let mut text = Vec::new();
        write(self, &mut text);
        String::from_utf8(text).expect("digits and spaces are ASCII")
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text())
    }
}
