//! A ball, or the sum of all the balls in a cell, packed so that landing is a plain addition.
//!
//! ```text
//!  high half                                    low half
//!  direction / 2 (2) | speed (24) | odd (6)     mass (26) | count (6)
//! ```
//!
//! One ball has a count of 1, and `odd` is 1 if its direction is odd. In a sum, `direction / 2`
//! means nothing, and its carry falls off the top.
//!
//! No field overflows while a cell holds at most [`MAX_COUNT`] balls, each with a mass and a speed
//! below [`LIMB_LIMIT`]. Larger values are cut in two parts, or *limbs*, which are summed apart.
//! The word above then holds their low 16 bits, and a second word holds the rest:
//!
//! ```text
//!  speed / 2¹⁶ (32)                             mass / 2¹⁶ (32)
//! ```

use super::sums::Sums;

pub const COUNT_BITS: u32 = 6;
/// Vector division is exact up to this width, so no sum may be wider.
const SUM_BITS: u32 = 24;
pub const SUM_MASK: u32 = (1 << SUM_BITS) - 1;
/// Where `direction / 2` starts in the high half.
pub const TURNS_SHIFT: u32 = COUNT_BITS + SUM_BITS;
/// The bits that the first of two limbs takes from a value.
pub const LOW_BITS: u32 = 16;
pub const LOW_MASK: u32 = (1 << LOW_BITS) - 1;

pub const MAX_COUNT: u32 = (1 << COUNT_BITS) - 1;
/// 2¹⁸: a sum of [`MAX_COUNT`] limbs below this has at most [`SUM_BITS`] bits.
pub const LIMB_LIMIT: u32 = 1 << (SUM_BITS - COUNT_BITS);

/// The least mass or speed that does not fit in this many limbs: 2¹⁸ for one, and 2³⁴ for two.
pub const fn value_limit(limbs: usize) -> u64 {
    (LIMB_LIMIT as u64) << (LOW_BITS * (limbs as u32 - 1))
}

/// A ball or a cell's sums.
pub type Packed<const LIMBS: usize> = [u64; LIMBS];

#[inline(always)]
pub fn pack<const LIMBS: usize>(ball: Sums) -> Packed<LIMBS> {
    let join = |low: u64, high: u64| high << 32 | low;
    let mut words = [0; LIMBS];
    let mut mass = ball.mass;
    let mut speed = ball.speed;
    if LIMBS == 2 {
        words[1] = join(mass >> LOW_BITS, speed >> LOW_BITS);
        mass &= u64::from(LOW_MASK);
        speed &= u64::from(LOW_MASK);
    }
    let turns = u32::from(ball.direction() / 2);
    let odd = u32::from(ball.direction() % 2);
    let low = (mass as u32) << COUNT_BITS | 1;
    let high = turns << TURNS_SHIFT | (speed as u32) << COUNT_BITS | odd;
    words[0] = join(low.into(), high.into());
    words
}

#[inline(always)]
pub fn unpack<const LIMBS: usize>(words: Packed<LIMBS>) -> Sums {
    let low = words[0] as u32;
    let high = (words[0] >> 32) as u32;
    let mut mass = u64::from(low >> COUNT_BITS);
    let mut speed = u64::from(high >> COUNT_BITS & SUM_MASK);
    if LIMBS == 2 {
        mass += u64::from(words[1] as u32) << LOW_BITS;
        speed += (words[1] >> 32) << LOW_BITS;
    }
    let odd_count = high & MAX_COUNT;
    let direction = 2 * (high >> TURNS_SHIFT) + odd_count % 2;
    Sums::new(mass, speed, low & MAX_COUNT, odd_count, direction as u8)
}

/// Adds a ball to a cell, after turning it clockwise by a number of right angles.
#[inline(always)]
pub fn land<const LIMBS: usize>(
    cell: &mut Packed<LIMBS>,
    ball: Packed<LIMBS>,
    right_angles: usize,
) {
    let mut turn = [0; LIMBS];
    turn[0] = (right_angles as u64) << (32 + TURNS_SHIFT);
    // Adding to a copy lets the compiler add both limbs in one instruction.
    let mut sums = *cell;
    for limb in 0..LIMBS {
        sums[limb] = sums[limb].wrapping_add(ball[limb].wrapping_add(turn[limb]));
    }
    *cell = sums;
}
