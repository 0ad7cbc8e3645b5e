//! A fireball puzzle.

/// The step in rows and columns for each direction, clockwise from north.
pub const DIRECTIONS: [(i32, i32); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ball {
    /// Counted from 0, as is the column.
    pub row: u16,
    pub column: u16,
    pub mass: u32,
    pub speed: u32,
    pub direction: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fireball {
    size: u16,
    steps: u64,
    balls: Vec<Ball>,
}

impl Fireball {
    /// From values within the supported limits.
    pub fn new(size: u16, steps: u64, balls: Vec<Ball>) -> Self {
        debug_assert!(
            balls.iter().all(|ball| ball.row.max(ball.column) < size
                && ball.mass > 0
                && ball.direction < 8)
        );
        Self { size, steps, balls }
    }

    pub fn size(&self) -> u16 {
        self.size
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn balls(&self) -> &[Ball] {
        &self.balls
    }

    /// The first ball that starts in the cell of an earlier one.
    pub(super) fn first_to_share_a_cell(&self) -> Option<usize> {
        let size = usize::from(self.size);
        let mut taken = vec![false; size * size];
        let cell = |ball: &Ball| usize::from(ball.row) * size + usize::from(ball.column);
        self.balls.iter().position(|ball| std::mem::replace(&mut taken[cell(ball)], true))
    }
}
