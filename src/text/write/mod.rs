//! From a puzzle to its official text: single spaces, and LF after every line.

mod line;
mod short_line;
#[cfg(test)]
mod tests;

use std::fmt;

use self::line::{GROUP, push_line};
use self::short_line::push_short_line;
use crate::puzzle::fireball::{self, Fireball};
use crate::puzzle::tornado::{Cells, NARROW_MAX_CELL, Tornado, for_each_row};
use crate::puzzle::{Instance, Puzzle};
use crate::simd::Backend;

// Every narrow cell has an entry in the table.
const _: () = assert!(NARROW_MAX_CELL < GROUP);

/// Appends the puzzle's text. With a `text` that is used again, a large puzzle touches no new memory.
pub fn write(puzzle: &Puzzle, text: &mut Vec<u8>) {
    write_on(Backend::chosen(), puzzle, text);
}

fn write_on(backend: Backend, puzzle: &Puzzle, text: &mut Vec<u8>) {
    match &puzzle.0 {
        Instance::Tornado(tornado) => write_tornado(backend, tornado, text),
        Instance::Fireball(fireball) => write_fireball(fireball, text),
    }
}

fn write_tornado(backend: Backend, tornado: &Tornado, text: &mut Vec<u8>) {
    let size = tornado.size();
    // Room for it all at once, as growing step by step would copy the text. The extra rows are
    // for the header, and for the room that a line asks for in case all its numbers are long.
    let most_digits = tornado.ceiling().max(1).ilog10() as usize + 1;
    text.reserve((size + 8) * size * (most_digits + 1));

    push_line(text, &[size as u32]);
    match tornado.cells() {
        Cells::Narrow(cells) => {
            for_each_row(size, cells, backend, |row| push_short_line(text, row, backend))
        }
        Cells::Wide(cells) => for_each_row(size, cells, backend, |row| push_line(text, row)),
    }
}

fn write_fireball(fireball: &Fireball, text: &mut Vec<u8>) {
    // `K` can take 64 bits, which is more than a line's numbers can.
    let header = [fireball.size().into(), fireball.balls().len() as u64, fireball.steps()];
    for (number, end) in header.into_iter().zip(*b"  \n") {
        text.extend(itoa::Buffer::new().format(number).as_bytes());
        text.push(end);
    }
    for ball in fireball.balls() {
        push_line(text, &fireball::format::row(ball));
    }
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
