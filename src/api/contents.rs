//! What a puzzle holds at its start and at its end.

use super::build::Ball;
use crate::puzzle::fireball::reference::Flying;
use crate::puzzle::fireball::{self, Fireball};
use crate::puzzle::tornado::{self, Tornado};
use crate::puzzle::{Puzzle, PuzzleType};
use crate::simd::Backend;

impl Puzzle {
    /// `N`, the side of the grid.
    pub fn size(&self) -> usize {
        self.dimensions().n as usize
    }

    /// A fireball's `K`, or `None` for a tornado.
    pub fn steps(&self) -> Option<u64> {
        self.dimensions().k
    }

    /// A copy of a tornado's sand, row after row from the top, or `None` for a fireball.
    pub fn grid(&self) -> Option<Vec<Vec<u64>>> {
        Some(rows(&Tornado::inside(self)?.grid(), self.size()))
    }

    /// A copy of a fireball's balls, in their order, or `None` for a tornado.
    pub fn balls(&self) -> Option<Vec<Ball>> {
        let balls = fireball::reference::launch(Fireball::inside(self)?);
        Some(balls.into_iter().map(counted_from_one).collect())
    }

    /// The sand that is left in a tornado's grid after its last move, or `None` for a fireball.
    ///
    /// The fast kernels never hold a whole grid, so this takes as long as
    /// [`Kernel::Reference`](crate::Kernel::Reference).
    ///
    /// ```
    /// let puzzle = wizard_shark::Puzzle::tornado(&[[0, 0, 0], [0, 0, 0], [0, 0, 100]])?;
    /// let left: u64 = puzzle.final_grid().unwrap().iter().flatten().sum();
    /// assert_eq!(left + wizard_shark::solve(&puzzle), 100);
    /// # Ok::<(), wizard_shark::InvalidPuzzle>(())
    /// ```
    pub fn final_grid(&self) -> Option<Vec<Vec<u64>>> {
        let mut grid = tornado::reference::Grid::new(Tornado::inside(self)?);
        for step in tornado::reference::moves(self.size()) {
            grid.scatter(step);
        }
        Some(rows(&grid.sand, self.size()))
    }

    /// A fireball's balls after its `K` steps, sorted, or `None` for a tornado. It takes about as
    /// long as [`solve`](crate::solve).
    ///
    /// ```
    /// let puzzle = wizard_shark::parse("5 2 1\n2 1 12 2 2\n2 4 9 6 6\n")?;
    /// let balls = puzzle.final_balls().unwrap();
    /// assert_eq!(balls.len(), 4);
    /// assert!(balls.iter().all(|ball| ball.row == 2 && ball.column == 3 && ball.mass == 4));
    /// # Ok::<(), wizard_shark::ParseError>(())
    /// ```
    pub fn final_balls(&self) -> Option<Vec<Ball>> {
        let mut balls = fireball::final_balls(Fireball::inside(self)?, Backend::chosen());
        balls.sort_unstable();
        Some(balls.into_iter().map(counted_from_one).collect())
    }
}

fn rows<T: Copy + Into<u64>>(cells: &[T], size: usize) -> Vec<Vec<u64>> {
    cells.chunks(size).map(|row| row.iter().map(|&sand| sand.into()).collect()).collect()
}

fn counted_from_one(ball: Flying) -> Ball {
    Ball {
        row: ball.row as usize + 1,
        column: ball.column as usize + 1,
        mass: ball.mass,
        speed: ball.speed,
        direction: ball.direction as u8,
    }
}
