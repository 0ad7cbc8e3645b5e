//! The walk that every fast kernel takes, which needs no grid.
//!
//! Sand that lands on a cell already passed never moves again. On a straight leg that is all the
//! sand that goes inward, so only two kinds matter: what goes ahead along the leg, which stays in
//! registers, and what goes outward, to the next two legs of the same heading. That waits in two
//! rows for each heading, with a *slot* for each cell. For a move from `x` to `y`:
//!
//! ```text
//!   far      .    2%   .          two rings out
//!   near    1%    7%  10%         one ring out
//!   leg      x    y    α    5%    → heading; α is the remainder
//! ```
//!
//! A slot keeps its place along the heading from ring to ring, so the rows are updated in place:
//! a cell takes up its near slot, the far slot moves in to replace it, and the 2% starts a new far
//! slot. When the walk ends, all that still waits is outside the grid, and its sum is the answer.

use super::shares::{Sand, Shares};

const HEADINGS: usize = 4;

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
    /// The last two moves of this leg, the latest first. Their inward shares matter after a turn.
    pub scattered: [Scattered<S>; 2],
}

/// What a move scattered. Its shares are worked out again at a turn, which is rare, so that they
/// need not be kept in registers.
#[derive(Clone, Copy)]
pub struct Scattered<S> {
    pub sand: S,
    /// The part of it that the cell began with.
    pub start: S,
}

impl<S: Sand> Scattered<S> {
    #[inline(always)]
    fn shares(self) -> Shares<S> {
        self.sand.shares(self.start)
    }
}

impl<S: Sand> Carry<S> {
    #[inline(always)]
    fn empty(zero: S) -> Self {
        let nothing = Scattered { sand: zero, start: zero };
        Self { ahead: [zero; 2], sideways: zero, beside: [zero; 2], scattered: [nothing; 2] }
    }

    /// Scatters a cell that began with `start`, given its two slots. Returns the new content of
    /// the near slot before it, which this move's 1% is the last to reach.
    #[inline(always)]
    pub fn scatter(&mut self, start: S, near: S, far: &mut S) -> S {
        let sand = start.plus(near).plus(self.ahead[0]).minus(self.sideways);
        let shares = sand.shares(start);
        let behind = self.beside[0].plus(shares.one);
        // The next cell gets the 5% of the move before, and the remainder: the sand less all nine
        // shares, of which the eight sideways are taken off when that cell's turn comes.
        self.ahead = [sand.plus(self.ahead[1]).minus(shares.five), shares.five];
        self.sideways = shares.sideways();
        self.beside = [self.beside[1].plus(*far).plus(shares.seven), shares.ten];
        self.scattered = [Scattered { sand, start }, self.scattered[0]];
        *far = shares.two;
        behind
    }
}

/// Some consecutive cells of one leg: all of it, unless a puzzle ends there.
pub struct Stretch<'a, S> {
    /// The number of the first in spiral order.
    pub visit: usize,
    /// The slot before the first cell, then one for each cell.
    pub near: &'a mut [S],
    /// A slot for each cell.
    pub far: &'a mut [S],
}

/// What the kernels differ in: how they get a stretch's cells to [`Carry::scatter`].
pub trait Scatter<S> {
    fn scatter(&mut self, stretch: Stretch<'_, S>, carry: Carry<S>) -> Carry<S>;
}

pub struct Walk<S> {
    zero: S,
    /// The near rows of the four headings, then their far rows.
    rows: Vec<S>,
    row_len: usize,
    /// The slot in its row of the first cell in the innermost ring's legs. With each ring, a leg
    /// starts one slot earlier and ends one later.
    origin: usize,
    /// Legs count from 0: west, south, east, north, and west again. Leg `i` has `i / 2 + 1` cells.
    leg: usize,
    done_in_leg: usize,
    /// The number in spiral order of the next cell.
    visit: usize,
    carry: Carry<S>,
}

impl<S: Sand> Walk<S> {
    #[inline(always)]
    pub fn new(largest_size: usize, zero: S) -> Self {
        // Sand lands up to a slot before a leg's first cell and after its last.
        let row_len = largest_size + 3;
        Self {
            zero,
            rows: vec![zero; 2 * HEADINGS * row_len],
            row_len,
            origin: largest_size / 2 + 1,
            leg: 0,
            done_in_leg: 0,
            visit: 1,
            carry: Carry::empty(zero),
        }
    }

    /// Walks on to the top-left cell of a grid of `size`, which is larger than the one before.
    #[inline(always)]
    pub fn advance_to(&mut self, size: usize, cells: &mut impl Scatter<S>) {
        loop {
            // The grid's last leg stops a cell short of where a larger grid's would turn.
            let is_last = self.leg == 2 * size - 2;
            let leg_len = self.leg / 2 + 1 - usize::from(is_last);
            let count = leg_len - self.done_in_leg;
            let slot = self.next_slot();
            let (near, far) = self.rows.split_at_mut(HEADINGS * self.row_len);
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

    /// Amounts that add up to the sand outside the grid that the walk has just finished: those in
    /// the rows, and those still carried.
    #[inline(always)]
    pub fn spill(&mut self) -> (&[S], [S; 4]) {
        let Carry { ahead, beside, scattered, .. } = self.carry;
        // The last cell's near slot still holds the sand that the cell took up.
        let last = self.next_slot() - 1;
        self.rows[last] = beside[0];
        // From the corner of the grid, even the inward 10% lands outside.
        let inward = scattered[0].shares().ten;
        (&self.rows, [ahead[0], ahead[1], beside[1], inward])
    }

    /// The index in `rows` of the next cell's near slot.
    #[inline(always)]
    fn next_slot(&self) -> usize {
        let heading = self.leg % HEADINGS;
        let ring = self.leg / HEADINGS;
        heading * self.row_len + self.origin - ring + self.done_in_leg
    }

    /// Turns left. What went ahead is now outward, and what went inward is now ahead. Here the
    /// tornado has come west from `b` to the corner `c`, and goes on south:
    ///
    /// ```text
    ///               beside[1]  beside[0]           the old leg's near row
    ///   ahead[1]    ahead[0]   c               b
    ///               10% of c   7% c + 10% b
    ///                          2% of c
    ///   new far     new near   the new leg
    /// ```
    #[inline(always)]
    fn turn(&mut self) {
        let Carry { ahead, beside, scattered, .. } = self.carry;
        let corner = scattered[0].shares();
        let before_corner = scattered[1].shares();
        let end = self.next_slot();
        self.rows[end - 1..=end].copy_from_slice(&beside);
        // The first ring is so tight that two inward shares reach cells of later legs: the first
        // cell of the leg to the east, and the first of the second ring's leg to the west.
        match self.leg {
            0 => self.rows[2 * self.row_len + self.origin] = corner.one,
            2 => self.rows[self.origin - 1] = self.rows[self.origin - 1].plus(before_corner.two),
            _ => {}
        }

        self.leg += 1;
        self.done_in_leg = 0;
        let far_before_start = HEADINGS * self.row_len + self.next_slot() - 1;
        self.rows[far_before_start] = ahead[1];
        self.carry = Carry {
            ahead: [corner.seven.plus(before_corner.ten), corner.two],
            beside: [ahead[0], corner.ten],
            ..Carry::empty(self.zero)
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
