//! Puzzles from values, which are held to the same limits as text.

use crate::puzzle::fireball::format::{BALL_COUNT, DIRECTION, MASS, SPEED, STEPS};
use crate::puzzle::tornado::format::CELL;
use crate::puzzle::{Field, Puzzle, PuzzleKind, Workspace};

/// One ball of a fireball puzzle: the five numbers of its line in the puzzle's text.
///
/// Balls sort by row, then by column, and so on in the order of their fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Ball {
    /// From 1 at the top to `N`.
    pub row: usize,
    /// From 1 at the left to `N`.
    pub column: usize,
    /// From 1 to 10⁹ at the start. Merges can make it greater.
    pub mass: u64,
    /// The cells that it moves in a step, from 0 to 10⁹.
    pub speed: u64,
    /// 0 is up, and 1 to 7 follow clockwise.
    pub direction: u8,
}

/// The first value that keeps a grid or a list of balls from being a supported puzzle.
///
/// Rows, columns and the numbers of balls count from 1, as in a puzzle's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum InvalidPuzzle {
    /// `N` is not a size that this kind of puzzle can have.
    #[error("{}", size_field(*kind).unsupported(size))]
    Size { kind: PuzzleKind, size: usize },
    /// A row of a tornado's grid is not as long as the grid is high.
    #[error("row {row} has {length} cells, expected {size}")]
    RowLength { row: usize, length: usize, size: usize },
    /// A cell of a tornado's grid holds too much sand.
    #[error("row {row}, column {column}: {}", CELL.unsupported(sand))]
    Sand { row: usize, column: usize, sand: u64 },
    /// `M` is too large.
    #[error("{}", BALL_COUNT.unsupported(count))]
    BallCount { count: usize },
    /// `K` is too large.
    #[error("{}", STEPS.unsupported(steps))]
    Steps { steps: u64 },
    /// A ball starts outside the grid.
    #[error("ball {ball} is at ({row}, {column}), expected a row and a column from 1 to {size}")]
    Place { ball: usize, row: usize, column: usize, size: usize },
    /// A ball has no mass, or too much.
    #[error("ball {ball}: {}", MASS.unsupported(mass))]
    Mass { ball: usize, mass: u64 },
    /// A ball is too fast.
    #[error("ball {ball}: {}", SPEED.unsupported(speed))]
    Speed { ball: usize, speed: u64 },
    /// A ball's direction is above 7.
    #[error("ball {ball}: {}", DIRECTION.unsupported(direction))]
    Direction { ball: usize, direction: u8 },
}

impl Puzzle {
    /// A tornado from the sand in its cells, row after row from the top.
    ///
    /// # Errors
    ///
    /// Unless the grid is a square with an odd side from 3 to 4,999, and no cell is above 10⁹.
    ///
    /// ```
    /// use wizard_shark::Puzzle;
    ///
    /// let puzzle = Puzzle::tornado(&[[0, 0, 0], [10, 0, 0], [0, 0, 0]])?;
    /// assert_eq!(wizard_shark::solve(&puzzle), 10);
    /// # Ok::<(), wizard_shark::InvalidPuzzle>(())
    /// ```
    pub fn tornado(grid: &[impl AsRef<[u64]>]) -> Result<Self, InvalidPuzzle> {
        let size = grid.len();
        check_size(PuzzleKind::Tornado, size)?;
        let mut values = Vec::new();
        for (row, cells) in (1..).zip(grid) {
            let cells = cells.as_ref();
            if cells.len() != size {
                return Err(InvalidPuzzle::RowLength { row, length: cells.len(), size });
            }
            if let Some((column, &sand)) = (1..).zip(cells).find(|(_, sand)| !CELL.supports(**sand))
            {
                return Err(InvalidPuzzle::Sand { row, column, sand });
            }
            values.extend(cells.iter().map(|&sand| sand as u32));
        }
        let header = [size as u64];
        Ok(Self::from_values(PuzzleKind::Tornado, &header, &values, &mut Workspace::default()))
    }

    /// A fireball from its `N`, its `K` and its balls. They may start in the same cell.
    ///
    /// # Errors
    ///
    /// Unless `size` is from 1 to 1,000, there are at most 10¹⁸ steps and 10⁶ balls, and each is
    /// within the limits that [`Ball`] gives.
    ///
    /// ```
    /// use wizard_shark::{Ball, Puzzle};
    ///
    /// let ball = Ball { row: 2, column: 1, mass: 12, speed: 2, direction: 2 };
    /// assert_eq!(Puzzle::fireball(5, 3, &[ball])?.to_string(), "5 1 3\n2 1 12 2 2\n");
    /// # Ok::<(), wizard_shark::InvalidPuzzle>(())
    /// ```
    pub fn fireball(size: usize, steps: u64, balls: &[Ball]) -> Result<Self, InvalidPuzzle> {
        check_size(PuzzleKind::Fireball, size)?;
        if !BALL_COUNT.supports(balls.len() as u64) {
            return Err(InvalidPuzzle::BallCount { count: balls.len() });
        }
        if !STEPS.supports(steps) {
            return Err(InvalidPuzzle::Steps { steps });
        }
        let mut values = Vec::new();
        for (number, &ball) in (1..).zip(balls) {
            values.extend(checked_values(size, number, ball)?);
        }
        let header = [size as u64, balls.len() as u64, steps];
        Ok(Self::from_values(PuzzleKind::Fireball, &header, &values, &mut Workspace::default()))
    }
}

fn size_field(kind: PuzzleKind) -> &'static Field {
    &kind.header()[0]
}

fn check_size(kind: PuzzleKind, size: usize) -> Result<(), InvalidPuzzle> {
    if size_field(kind).supports(size as u64) {
        Ok(())
    } else {
        Err(InvalidPuzzle::Size { kind, size })
    }
}

/// The numbers in the line of the ball with this number.
fn checked_values(size: usize, number: usize, ball: Ball) -> Result<[u32; 5], InvalidPuzzle> {
    let Ball { row, column, mass, speed, direction } = ball;
    if !(1..=size).contains(&row) || !(1..=size).contains(&column) {
        Err(InvalidPuzzle::Place { ball: number, row, column, size })
    } else if !MASS.supports(mass) {
        Err(InvalidPuzzle::Mass { ball: number, mass })
    } else if !SPEED.supports(speed) {
        Err(InvalidPuzzle::Speed { ball: number, speed })
    } else if !DIRECTION.supports(direction.into()) {
        Err(InvalidPuzzle::Direction { ball: number, direction })
    } else {
        Ok([row as u32, column as u32, mass as u32, speed as u32, direction.into()])
    }
}
