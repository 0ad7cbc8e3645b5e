//! The sums over the balls in one cell, wide enough for every puzzle. A ball is a sum of one.

use crate::puzzle::fireball::instance::Ball;

/// The width of each count in [`Sums::tally`]. There are never more than 4 × 10⁶ balls.
const COUNT_BITS: u32 = 24;
const COUNT_MASK: u64 = (1 << COUNT_BITS) - 1;
const DIRECTION_SHIFT: u32 = 2 * COUNT_BITS;
/// The top bit of [`Sums::tally`], which one ball's direction does not reach.
const MARK: u64 = 1 << 63;

#[derive(Clone, Copy, Default)]
pub struct Sums {
    pub mass: u64,
    pub speed: u64,
    /// From the lowest bits up: the balls, those of them with an odd direction, and the sum of
    /// their directions. One addition sums all three.
    tally: u64,
}

impl From<Ball> for Sums {
    #[inline(always)]
    fn from(ball: Ball) -> Self {
        Self::ball(ball.mass.into(), ball.speed.into(), ball.direction)
    }
}

impl Sums {
    #[inline(always)]
    pub fn ball(mass: u64, speed: u64, direction: u8) -> Self {
        Self::new(mass, speed, 1, u32::from(direction % 2), direction)
    }

    /// `direction` matters only if `count` is 1.
    #[inline(always)]
    pub fn new(mass: u64, speed: u64, count: u32, odd_count: u32, direction: u8) -> Self {
        let counts = u64::from(odd_count) << COUNT_BITS | u64::from(count);
        Self { mass, speed, tally: u64::from(direction) << DIRECTION_SHIFT | counts }
    }

    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        self.mass += other.mass;
        self.speed += other.speed;
        // Only the sum of the directions can overflow, and it means nothing by then.
        self.tally = self.tally.wrapping_add(other.tally);
    }

    #[inline(always)]
    pub fn count(self) -> u64 {
        self.tally & COUNT_MASK
    }

    /// Only meaningful for one ball.
    #[inline(always)]
    pub fn direction(self) -> u8 {
        (self.tally >> DIRECTION_SHIFT) as u8 % 8
    }

    /// This ball with a mark, which the pieces of its next meeting will not have.
    #[inline(always)]
    pub fn marked(self) -> Self {
        Self { tally: self.tally | MARK, ..self }
    }

    /// Only meaningful for one ball.
    #[inline(always)]
    pub fn is_marked(self) -> bool {
        self.tally & MARK != 0
    }

    /// The first of the four balls that two or more split into. It has no mass if they vanish.
    #[inline(always)]
    pub fn first_piece(self) -> Self {
        let odd_count = self.tally >> COUNT_BITS & COUNT_MASK;
        let is_mixed = (odd_count != 0) & (odd_count != self.count());
        Self::ball(self.mass / 5, self.speed / self.count(), is_mixed.into())
    }

    /// This ball, turned clockwise by a number of right angles.
    #[inline(always)]
    pub fn turned(self, right_angles: usize) -> Self {
        Self { tally: self.tally + ((2 * right_angles as u64) << DIRECTION_SHIFT), ..self }
    }

    /// The mass that the cell holds once its balls have merged and split.
    #[inline(always)]
    pub fn mass_left(self) -> u64 {
        if self.count() == 1 { self.mass } else { self.mass / 5 * 4 }
    }
}
