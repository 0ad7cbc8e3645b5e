//! A ball, or the sum of all the balls in a cell, as one `u64`: landing is a single addition.
//!
//! ```text
//!   high half                                    low half
//!   direction / 2 (2) | count (9) | speed (21)   odd directions (9) | mass (23)
//! ```
//!
//! The direction means something only when the count is 1; its overflow falls off the top.
//! Mass never grows, so the puzzle's total bounds it. Balls in one cell differ in direction, so
//! at most one can arrive from each of 8 directions and `N` distances, which bounds the count.

use crate::puzzle::fireball::instance::DIRECTIONS;
use crate::puzzle::fireball::{Ball, Fireball};
use crate::simd::{U32Lanes, Vectors};

const MASS_BITS: u32 = 23;
const SPEED_BITS: u32 = 21;
const MAX_COUNT: u32 = 511;

pub const MAX_SIZE: u16 = (MAX_COUNT / 8) as u16;
pub const MAX_TOTAL_MASS: u64 = (1 << MASS_BITS) - 1;
pub const MAX_SPEED: u32 = 4_095;
/// What to add to a packed ball to turn it by two directions.
pub const QUARTER_TURN: u64 = 1 << 62;

/// For each direction, its steps in rows and in columns, as a pair of `i16`.
const UNIT_STEPS: [u32; 8] = {
    let mut steps = [0; 8];
    let mut direction = 0;
    while direction < 8 {
        steps[direction] = pair(DIRECTIONS[direction].0 as u16, DIRECTIONS[direction].1 as u16);
        direction += 1;
    }
    steps
};

/// A row and a column in one word, so that one vector operation moves both.
pub const fn pair(row: u16, column: u16) -> u32 {
    (row as u32) << 16 | column as u32
}

/// Whether no field can ever overflow.
pub fn fits(puzzle: &Fireball) -> bool {
    let balls = puzzle.balls();
    puzzle.size() <= MAX_SIZE
        && balls.iter().map(|ball| u64::from(ball.mass)).sum::<u64>() <= MAX_TOTAL_MASS
        && balls.iter().all(|ball| ball.speed <= MAX_SPEED)
        && (balls.len() <= MAX_COUNT as usize || puzzle.first_to_share_a_cell().is_none())
}

/// The low and the high half.
pub fn pack(ball: &Ball) -> (u32, u32) {
    let direction = u32::from(ball.direction);
    ((direction & 1) << MASS_BITS | ball.mass, (direction / 2) << 30 | 1 << SPEED_BITS | ball.speed)
}

pub fn mass_of(low: u32) -> u64 {
    u64::from(low) & MAX_TOTAL_MASS
}

/// A packed value in each lane.
#[derive(Clone, Copy)]
pub struct Packed<V: Vectors> {
    pub low: V::U32Lanes,
    pub high: V::U32Lanes,
}

impl<V: Vectors> Packed<V> {
    #[inline(always)]
    pub fn mass(self, vectors: V) -> V::U32Lanes {
        self.low.and(vectors.splat(MAX_TOTAL_MASS as u32))
    }

    #[inline(always)]
    pub fn speed(self, vectors: V) -> V::U32Lanes {
        self.high.and(vectors.splat((1 << SPEED_BITS) - 1))
    }

    #[inline(always)]
    pub fn count(self, vectors: V) -> V::U32Lanes {
        self.high.shr(SPEED_BITS).and(vectors.splat(MAX_COUNT))
    }

    /// Of single balls.
    #[inline(always)]
    pub fn direction(self) -> V::U32Lanes {
        self.high.shr(30).shl(1).add(self.low.shr(MASS_BITS))
    }

    /// The first of the four balls that these sums split into.
    #[inline(always)]
    pub fn split(self, vectors: V) -> Self {
        let (count, odd) = (self.count(vectors), self.low.shr(MASS_BITS));
        let mixed = odd.min(count.sub(odd)).min(vectors.splat(1));
        Self {
            low: self.mass(vectors).div(vectors.splat(5)).add(mixed.shl(MASS_BITS)),
            high: self.speed(vectors).div(count).add(vectors.splat(1 << SPEED_BITS)),
        }
    }
}

/// Moves [`pair`]s on the wrapping grid.
#[derive(Clone, Copy)]
pub struct Torus<V: Vectors> {
    size: V::U32Lanes,
    size_twice: V::U32Lanes,
    row_stride: V::U32Lanes,
}

impl<V: Vectors> Torus<V> {
    #[inline(always)]
    pub fn new(vectors: V, size: u16) -> Self {
        Self {
            size: vectors.splat(size.into()),
            size_twice: vectors.splat(pair(size, size)),
            row_stride: vectors.splat(pair(size, 1)),
        }
    }

    /// `speed % size`, in both halves.
    #[inline(always)]
    pub fn distance(self, speed: V::U32Lanes) -> V::U32Lanes {
        let distance = speed.sub(speed.div(self.size).mul_pairs(self.size));
        distance.add(distance.shl(16))
    }

    #[inline(always)]
    pub fn velocity(self, distance: V::U32Lanes, direction: V::U32Lanes) -> V::U32Lanes {
        distance.mul_pairs(direction.look_up(&UNIT_STEPS))
    }

    /// For coordinates that are less than one size off the grid. As `u16`, of a coordinate and
    /// its neighbours a size away, the one on the grid is the least.
    #[inline(always)]
    pub fn wrap(self, place: V::U32Lanes) -> V::U32Lanes {
        place
            .min_pairs(place.add_pairs(self.size_twice))
            .min_pairs(place.sub_pairs(self.size_twice))
    }

    #[inline(always)]
    pub fn cell(self, place: V::U32Lanes) -> V::U32Lanes {
        place.dot_pairs(self.row_stride)
    }
}
