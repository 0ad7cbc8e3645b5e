//! Wrong ways to move a ball.

use crate::puzzle::fireball::DIRECTIONS;
use crate::puzzle::fireball::reference::Flying;

/// A row and a column, counted from 0, or a step in them.
pub type Cell = (i64, i64);

pub fn cell(ball: &Flying) -> Cell {
    (ball.row, ball.column)
}

pub fn right_step(direction: usize) -> Cell {
    let (down, right) = DIRECTIONS[direction];
    (down.into(), right.into())
}

/// Where a ball would land if the grid had no edges.
pub fn unwrapped(ball: &Flying, (down, right): Cell) -> Cell {
    let speed = ball.speed as i64;
    (ball.row + down * speed, ball.column + right * speed)
}

/// How a row or column is brought back onto the grid. An `origin` is the number of the first row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    #[default]
    Right,
    /// A ball that leaves the grid is dropped.
    Never,
    /// `(x + laps·N) % N` as C computes it. A negative result stays, as a key in a map can.
    Remainder { laps: i64, origin: i64 },
    /// `abs(x) % N`.
    Absolute { origin: i64 },
    /// `N − (−x % N)` for a negative `x`, which is `N` for a multiple of `N`.
    MultipleGivesN { is_lost: bool },
    /// However far a ball has gone past an edge, it lands on the opposite one.
    OppositeEdge,
}

impl Wrap {
    /// Returns nothing if the ball is lost.
    pub fn landing(self, (row, column): Cell, size: i64) -> Option<Cell> {
        self.line(row, size).zip(self.line(column, size))
    }

    fn line(self, line: i64, size: i64) -> Option<i64> {
        // A program that counts from 1 turns a remainder of 0 into N.
        let from_origin = |remainder: i64, origin: i64| match remainder {
            0 if origin == 1 => size - 1,
            _ => remainder - origin,
        };
        match self {
            Self::Never => (0..size).contains(&line).then_some(line),
            Self::Remainder { laps, origin } => {
                Some(from_origin((line + origin + laps * size) % size, origin))
            }
            Self::Absolute { origin } => Some(from_origin((line + origin).abs() % size, origin)),
            Self::MultipleGivesN { is_lost } if line < 0 && line % size == 0 => {
                (!is_lost).then_some(size)
            }
            Self::OppositeEdge if line < 0 => Some(size - 1),
            Self::OppositeEdge if line >= size => Some(0),
            _ => Some(line.rem_euclid(size)),
        }
    }
}

/// A typo in the table of directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectionEdit {
    Goes {
        direction: usize,
        step: Cell,
    },
    Exchanged(usize, usize),
    /// Direction 0 has the step of direction `first`, and the others follow it round.
    Renumbered {
        first: usize,
        clockwise: bool,
    },
}

impl DirectionEdit {
    pub fn apply(self, steps: &mut [Cell; 8]) {
        match self {
            Self::Goes { direction, step } => steps[direction] = step,
            Self::Exchanged(first, second) => steps.swap(first, second),
            Self::Renumbered { first, clockwise } => {
                let turns = |direction| if clockwise { direction } else { 8 - direction };
                *steps =
                    std::array::from_fn(|direction| right_step((first + turns(direction)) % 8));
            }
        }
    }
}
