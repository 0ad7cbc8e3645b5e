//! Moves on the wrapping grid.
//!
//! A row and a column share one `u32`, a *pair*, so one addition moves both. A *place* is the
//! pair that says where a ball is. A *velocity* is the pair that a step adds to it. A *cell* is a
//! place as an index: `row × N + column`.

use std::hint::select_unpredictable;

use super::sums::Sums;
use crate::puzzle::fireball::instance::{DIRECTIONS, Fireball};

/// The column is the high half, so that comparing two pairs compares their columns first.
pub const fn pair(row: u16, column: u16) -> u32 {
    (column as u32) << 16 | row as u32
}

pub fn row_of(place: u32) -> u16 {
    place as u16
}

pub fn column_of(place: u32) -> u16 {
    (place >> 16) as u16
}

/// A puzzle's balls, each with its place.
pub fn launch(puzzle: &Fireball) -> impl ExactSizeIterator<Item = (u32, Sums)> + Clone {
    puzzle.balls().iter().map(|&ball| (pair(ball.row, ball.column), ball.into()))
}

/// For each direction, a pair that holds 1 where the direction's step is `sign`, and else 0.
const fn axes_with_sign(sign: i32) -> [u32; 8] {
    let mut axes = [0; 8];
    let mut direction = 0;
    while direction < 8 {
        let (down, right) = DIRECTIONS[direction];
        axes[direction] = pair((down == sign) as u16, (right == sign) as u16);
        direction += 1;
    }
    axes
}

const FORWARD_AXES: [u32; 8] = axes_with_sign(1);
const BACKWARD_AXES: [u32; 8] = axes_with_sign(-1);

#[derive(Clone, Copy, Default)]
pub struct Torus {
    pub size: u16,
    /// 1 / `N`, rounded up to 64 binary places, without its whole part.
    reciprocal: u64,
}

impl Torus {
    pub fn new(size: u16) -> Self {
        Self { size, reciprocal: (u64::MAX / u64::from(size)).wrapping_add(1) }
    }

    /// `speed % N`, without a division. The wrapping product is the fraction of a lap that is left
    /// over, and `N` times that is the cells. It is exact for speeds below 2³².
    #[inline(always)]
    pub fn distance(self, speed: u64) -> u32 {
        let fraction = self.reciprocal.wrapping_mul(speed);
        ((u128::from(fraction) * u128::from(self.size)) >> 64) as u32
    }

    #[inline(always)]
    pub fn cell_count(self) -> usize {
        usize::from(self.size).pow(2)
    }

    /// A mask that changes no cell. Indexing with it spares a loop the bounds check, so that the
    /// compiler unrolls it.
    #[inline(always)]
    pub fn cell_mask(self) -> usize {
        (u32::MAX >> (self.cell_count() as u32 | 1).leading_zeros()) as usize
    }

    #[inline(always)]
    pub fn cell(self, place: u32) -> usize {
        usize::from(row_of(place)) * usize::from(self.size) + usize::from(column_of(place))
    }

    #[inline(always)]
    pub fn place(self, cell: usize) -> u32 {
        let size = u32::from(self.size);
        pair((cell as u32 / size) as u16, (cell as u32 % size) as u16)
    }

    /// Both halves are below `N`: a move backward counts as the rest of a lap forward. So balls that
    /// move alike have equal velocities.
    #[inline(always)]
    pub fn velocity(self, ball: Sums) -> u32 {
        let forward = self.distance(ball.speed);
        let backward = if forward == 0 { 0 } else { u32::from(self.size) - forward };
        let direction = usize::from(ball.direction());
        forward * FORWARD_AXES[direction] + backward * BACKWARD_AXES[direction]
    }

    /// The velocities of the four balls that a meeting splits into, given the first.
    #[inline(always)]
    pub fn piece_velocities(self, first: Sums) -> [u32; 4] {
        self.piece_landings(pair(0, 0), first)
    }

    /// Where the four balls that a meeting splits into land, given the first.
    #[inline(always)]
    pub fn piece_landings(self, place: u32, first: Sums) -> [u32; 4] {
        let distance = self.distance(first.speed) as u16;
        let rest_of_lap = self.size - distance;
        let south_east = self.moved(place, pair(distance, distance));
        let north_west = self.moved(place, pair(rest_of_lap, rest_of_lap));
        // A diagonal is the straight move before it, and then the same distance to the right.
        let is_diagonal = first.direction() % 2 == 1;
        let south_east_if_diagonal = select_unpredictable(is_diagonal, south_east, place);
        let north_west_if_diagonal = select_unpredictable(is_diagonal, north_west, place);
        [
            pair(row_of(north_west), column_of(south_east_if_diagonal)),
            pair(row_of(south_east_if_diagonal), column_of(south_east)),
            pair(row_of(south_east), column_of(north_west_if_diagonal)),
            pair(row_of(north_west_if_diagonal), column_of(north_west)),
        ]
    }

    /// Where a ball is after one step.
    #[inline(always)]
    pub fn moved(self, place: u32, velocity: u32) -> u32 {
        const ONES: u32 = pair(1, 1);
        let size = u32::from(self.size);
        let further = place + velocity;
        // Adding 2¹⁵ − N carries into the top bit of each half that has left the grid.
        let has_left = (further + ONES * ((1 << 15) - size)) >> 15 & ONES;
        further - has_left * size
    }

    /// The velocity that undoes this one.
    #[inline(always)]
    pub fn reversed(self, velocity: u32) -> u32 {
        self.moved(0, pair(self.size, self.size) - velocity)
    }

    /// Where a ball is after any number of steps.
    pub fn after_steps(self, place: u32, velocity: u32, steps: u64) -> u32 {
        let steps = steps % u64::from(self.size);
        let travelled = |per_step: u16| self.distance(u64::from(per_step) * steps) as u16;
        self.moved(place, pair(travelled(row_of(velocity)), travelled(column_of(velocity))))
    }
}
