//! Fireball puzzles in which nothing is left to chance.

use crate::puzzle::fireball::{Ball, Fireball};

/// A ball's line of input: row and column from 1, mass, speed and direction.
type BallLine = [u16; 5];

pub fn listed(size: u16, steps: u64, lines: &[BallLine]) -> Fireball {
    Fireball::new(size, steps, lines.iter().copied().map(ball).collect())
}

/// The largest grid, full of balls that all fly alike and so never meet.
pub fn convoy(speed: u16, direction: u16, steps: u64) -> Fireball {
    full(50, steps, |row, column| [row, column, 1_000, speed, direction])
}

/// A full grid of even size. All fly east, those in odd columns at speed 2 and the others at
/// speed 1, so that each lands with a neighbour.
pub fn paired(size: u16, steps: u64) -> Fireball {
    full(size, steps, |row, column| [row, column, 1_000 - 7 * row - column, 1 + column % 2, 2])
}

/// `line_for` gets each row and column, counted from 1.
fn full(size: u16, steps: u64, line_for: impl Fn(u16, u16) -> BallLine) -> Fireball {
    let lines = (0..size * size).map(|cell| line_for(cell / size + 1, cell % size + 1));
    Fireball::new(size, steps, lines.map(ball).collect())
}

fn ball([row, column, mass, speed, direction]: BallLine) -> Ball {
    Ball {
        row: row - 1,
        column: column - 1,
        mass: mass.into(),
        speed: speed.into(),
        direction: direction as u8,
    }
}
