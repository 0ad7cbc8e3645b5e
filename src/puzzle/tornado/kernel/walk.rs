//! The walk that every fast kernel takes, which needs no grid.
//!
//! Sand that lands on a cell already passed never moves again, so only two kinds matter: what
//! goes ahead along the leg, which stays in registers, and what goes outward, to the next two
//! legs of the same heading. Those wait in two rows for each heading:
//!
//! ```text
//!   far      .    2%   .          two rings out
//!   near    1%    7%  10%         one ring out
//!   leg      x    y    α    5%    → heading
//! ```
//!
//! A slot keeps its place along the heading from ring to ring, so the rows are updated in place.
//! When the walk ends, all that still waits is outside the grid.

use super::shares::Sand;

/// The sand that is on its way to the cells around the tornado.
#[derive(Clone, Copy)]
pub struct Carry<S> {
    /// For the next two cells of the leg.
    pub ahead: [S; 2],
    /// Still to be taken off `ahead[0]`. It is known last, so taking it off last shortens the
    /// serial chain. It is zero between stretches.
    pub sideways: S,
    /// For the near row: beside the last cell scattered, and beside the next.
    pub beside: [S; 2],
    /// What the last two moves of this leg scattered, the latest first.
    pub scattered: [S; 2],
}

impl<S: Sand> Carry<S> {
    /// Scatters one cell. Returns the finished near sand of the slot before it, and updates `far`.
    #[inline(always)]
    pub fn scatter(&mut self, waiting: S, far: &mut S) -> S {
        let sand = waiting.plus(self.ahead[0]).minus(self.sideways);
        let shares = sand.shares();
        let behind = self.beside[0].plus(shares.one);
        self.ahead = [sand.plus(self.ahead[1]).minus(shares.five), shares.five];
        self.sideways = shares.sideways();
        self.beside = [self.beside[1].plus(*far).plus(shares.seven), shares.ten];
        self.scattered = [sand, self.scattered[0]];
        *far = shares.two;
        behind
    }
}

/// Some cells of one leg.
pub struct Stretch<'a, S> {
    /// The place of the first in the spiral.
    pub visit: usize,
    /// The slot before the first cell, then one for each cell.
    pub near: &'a mut [S],
    /// A slot for each cell.
    pub far: &'a mut [S],
}

/// Feeds starting cells to [`Carry::scatter`].
pub trait Scatter<S> {
    fn scatter(&mut self, stretch: Stretch<'_, S>, carry: Carry<S>) -> Carry<S>;
}

pub struct Walk<S> {
    zero: S,
    /// The near rows of the four headings, then the far rows.
    rows: Vec<S>,
    row_len: usize,
    /// The slot of the first cell in the innermost ring's legs.
    origin: usize,
    leg: usize,
    done_in_leg: usize,
    visit: usize,
    carry: Carry<S>,
}

impl<S: Sand> Walk<S> {
    #[inline(always)]
    pub fn new(largest_size: usize, zero: S) -> Self {
        let row_len = largest_size + 3;
        let carry =
            Carry { ahead: [zero; 2], sideways: zero, beside: [zero; 2], scattered: [zero; 2] };
        let (rows, origin) = (vec![zero; 8 * row_len], largest_size / 2 + 1);
        Self { zero, rows, row_len, origin, leg: 0, done_in_leg: 0, visit: 1, carry }
    }

    /// Walks on to the top-left cell of a grid of `size`, which is larger than the one before.
    #[inline(always)]
    pub fn advance_to(&mut self, size: usize, cells: &mut impl Scatter<S>) {
        loop {
            let is_last = self.leg == 2 * size - 2;
            let count = self.leg / 2 + 1 - usize::from(is_last) - self.done_in_leg;
            let slot = self.next_slot();
            let (near, far) = self.rows.split_at_mut(4 * self.row_len);
            let stretch = Stretch {
                visit: self.visit,
                near: &mut near[slot - 1..slot + count],
                far: &mut far[slot..slot + count],
            };
            self.carry = cells.scatter(stretch, self.carry);
            self.carry.ahead[0] = self.carry.ahead[0].minus(self.carry.sideways);
            self.carry.sideways = self.zero;
            self.visit += count;
            self.done_in_leg += count;
            if is_last {
                return;
            }
            self.turn();
        }
    }

    /// Amounts that add up to the sand outside the grid that the walk has just finished.
    #[inline(always)]
    pub fn spill(&mut self) -> (&[S], [S; 4]) {
        let Carry { ahead, beside, scattered, .. } = self.carry;
        // The last cell's slot still holds sand that has been scattered.
        let last = self.next_slot() - 1;
        self.rows[last] = beside[0];
        (&self.rows, [ahead[0], ahead[1], beside[1], scattered[0].shares().ten])
    }

    #[inline(always)]
    fn next_slot(&self) -> usize {
        self.leg % 4 * self.row_len + self.origin - self.leg / 4 + self.done_in_leg
    }

    /// Turns left. What went ahead is now outward, and what went inward is now ahead.
    #[inline(always)]
    fn turn(&mut self) {
        let Carry { ahead, beside, scattered, .. } = self.carry;
        let (corner, before_corner) = (scattered[0].shares(), scattered[1].shares());
        let end = self.next_slot();
        self.rows[end - 1..=end].copy_from_slice(&beside);
        // The first ring is so tight that two inward shares reach cells of later legs.
        match self.leg {
            0 => self.rows[2 * self.row_len + self.origin] = corner.one,
            2 => self.rows[self.origin - 1] = self.rows[self.origin - 1].plus(before_corner.two),
            _ => {}
        }
        (self.leg, self.done_in_leg) = (self.leg + 1, 0);
        let far_before_start = 4 * self.row_len + self.next_slot() - 1;
        self.rows[far_before_start] = ahead[1];
        self.carry = Carry {
            ahead: [corner.seven.plus(before_corner.ten), corner.two],
            sideways: self.zero,
            beside: [ahead[0], corner.ten],
            scattered: [self.zero; 2],
        };
    }
}

/// The answer to one puzzle.
#[inline(always)]
pub fn walk_alone<S: Sand + Default + Into<u64>>(size: usize, cells: &mut impl Scatter<S>) -> u64 {
    let mut walk = Walk::new(size, S::default());
    walk.advance_to(size, cells);
    let (rows, carried) = walk.spill();
    rows.iter().chain(&carried).map(|&sand| sand.into()).sum()
}
