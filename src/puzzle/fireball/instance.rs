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

/// Where a ball that meets no other is after `steps`, or was before if that is negative.
pub fn flown(ball: Ball, steps: i64, size: u16) -> Ball {
    let (down, right) = DIRECTIONS[usize::from(ball.direction)];
    let along = |start: u16, step: i32| {
        let distance = i64::from(step) * i64::from(ball.speed) * steps;
        (i64::from(start) + distance).rem_euclid(size.into()) as u16
    };
    Ball { row: along(ball.row, down), column: along(ball.column, right), ..ball }
}
