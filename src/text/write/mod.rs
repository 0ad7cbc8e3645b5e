//! From a puzzle to its official text: single spaces, and LF after every line.

mod rows;
#[cfg(test)]
mod tests;

use std::fmt;

use self::rows::{Rows, SLACK};
use crate::puzzle::fireball::{self, Fireball};
use crate::puzzle::tornado::{Cells, Tornado, for_each_strip};
use crate::puzzle::{Instance, Puzzle, SUPPORTED_MAX_VALUE};
use crate::simd::{Backend, Element};
use crate::support::arena;

/// Few enough balls that their rows stay in the first-level cache.
const BALLS_AT_ONCE: usize = 64;

/// Appends the puzzle's text. With a `text` that is used again, a large puzzle touches no new memory.
pub fn write(puzzle: &Puzzle, text: &mut Vec<u8>) {
    write_on(Backend::chosen(), puzzle, text);
}

fn write_on(backend: Backend, puzzle: &Puzzle, text: &mut Vec<u8>) {
    match &puzzle.0 {
        Instance::Tornado(tornado) => write_tornado(backend, tornado, text),
        Instance::Fireball(fireball) => write_fireball(backend, fireball, text),
    }
}

fn write_tornado(backend: Backend, tornado: &Tornado, text: &mut Vec<u8>) {
    write_header(&[tornado.size() as u64], text);
    match tornado.cells() {
        Cells::Narrow(cells) => write_cells(backend, tornado, cells, text),
        Cells::Wide(cells) => write_cells(backend, tornado, cells, text),
    }
}

fn write_cells<T: Element>(backend: Backend, tornado: &Tornado, cells: &[T], text: &mut Vec<u8>) {
    let rows = Rows::new(tornado.size(), tornado.ceiling(), backend);
    // Room for it all at once, as growing step by step would copy the text.
    arena::reserve(text, rows.longest * cells.len() + SLACK);
    for_each_strip(tornado.size(), cells, backend, |strip| rows.push(text, strip));
}

fn write_fireball(backend: Backend, fireball: &Fireball, text: &mut Vec<u8>) {
    write_header(&[fireball.size().into(), fireball.balls().len() as u64, fireball.steps()], text);
    let rows = Rows::new(fireball::format::WIDTH, SUPPORTED_MAX_VALUE as u32, backend);
    let mut numbers = [[0; fireball::format::WIDTH]; BALLS_AT_ONCE];
    for balls in fireball.balls().chunks(BALLS_AT_ONCE) {
        numbers.iter_mut().zip(balls).for_each(|(row, ball)| *row = fireball::format::row(ball));
        rows.push(text, numbers[..balls.len()].as_flattened());
    }
}

fn write_header(header: &[u64], text: &mut Vec<u8>) {
    for (index, &number) in header.iter().enumerate() {
        text.extend(itoa::Buffer::new().format(number).as_bytes());
        text.push(if index + 1 < header.len() { b' ' } else { b'\n' });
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
