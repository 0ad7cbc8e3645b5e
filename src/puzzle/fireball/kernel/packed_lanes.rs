//! A [packed](super::packed) ball or cell in each lane.

use super::packed::{COUNT_BITS, LOW_BITS, LOW_MASK, MAX_COUNT, Packed, SUM_MASK, TURNS_SHIFT};
use super::torus::Torus;
use crate::simd::{MOST_U32_LANES, U32Lanes, Vectors};

/// The low and the high halves of each limb's words.
#[derive(Clone, Copy)]
pub struct PackedLanes<V: Vectors, const LIMBS: usize> {
    pub low: [V::U32Lanes; LIMBS],
    pub high: [V::U32Lanes; LIMBS],
}

impl<V: Vectors, const LIMBS: usize> PackedLanes<V, LIMBS> {
    #[inline(always)]
    pub fn load(vectors: V, cells: &[Packed<LIMBS>]) -> Self {
        let mut lanes = Self { low: [vectors.splat(0); LIMBS], high: [vectors.splat(0); LIMBS] };
        for limb in 0..LIMBS {
            let mut words = [0; MOST_U32_LANES];
            for (word, cell) in words.iter_mut().zip(&cells[..V::U32_LANES]) {
                *word = cell[limb];
            }
            (lanes.low[limb], lanes.high[limb]) = vectors.load_halves(&words);
        }
        lanes
    }

    #[inline(always)]
    pub fn store(self, balls: &mut [Packed<LIMBS>]) {
        for limb in 0..LIMBS {
            let mut words = [0; MOST_U32_LANES];
            self.low[limb].store_halves(self.high[limb], &mut words);
            for (ball, word) in balls[..V::U32_LANES].iter_mut().zip(words) {
                ball[limb] = word;
            }
        }
    }

    #[inline(always)]
    pub fn count(self, vectors: V) -> V::U32Lanes {
        self.low[0].and(vectors.splat(MAX_COUNT))
    }

    /// Its limbs, lowest first.
    #[inline(always)]
    pub fn mass(self) -> [V::U32Lanes; LIMBS] {
        let mut mass = self.low;
        mass[0] = mass[0].shr(COUNT_BITS);
        mass
    }

    /// Its limbs, lowest first.
    #[inline(always)]
    fn speed(self, vectors: V) -> [V::U32Lanes; LIMBS] {
        let mut speed = self.high;
        speed[0] = speed[0].shr(COUNT_BITS).and(vectors.splat(SUM_MASK));
        speed
    }

    /// A bit for each lane with a mass of 5 or more, so that its pieces would not vanish.
    #[inline(always)]
    pub fn can_split(self, vectors: V) -> u32 {
        let mass = self.mass();
        let is_heavy = if LIMBS == 2 { mass[1].greater(vectors.splat(0)) } else { 0 };
        is_heavy | mass[0].greater(vectors.splat(4))
    }

    /// The first of the four balls that the meeting in each lane splits into.
    ///
    /// ```text
    /// count   odd   mass   speed         count   odd   mass   speed
    ///     3     1     23      10    ->       1     1      4       3
    ///     2     2     23      10    ->       1     0      4       5
    /// ```
    #[inline(always)]
    pub fn first_pieces(self, vectors: V) -> Self {
        let one = vectors.splat(1);
        let count = self.count(vectors);
        let odd_count = self.high[0].and(vectors.splat(MAX_COUNT));
        let even_count = count.sub(odd_count);
        let is_mixed = odd_count.min(even_count).min(one);
        let mut low = divide(vectors, self.mass(), vectors.splat(5));
        let mut high = divide(vectors, self.speed(vectors), count);
        low[0] = low[0].shl(COUNT_BITS).or(one);
        high[0] = high[0].shl(COUNT_BITS).or(is_mixed);
        Self { low, high }
    }

    /// A number below 2²⁴ that is a whole number of laps away from the speed. Only meaningful in
    /// lanes that hold one ball.
    #[inline(always)]
    pub fn short_speed(self, vectors: V, torus: Torus) -> V::U32Lanes {
        let speed = self.speed(vectors);
        if LIMBS == 1 {
            return speed[0];
        }
        // The second limb weighs 2¹⁶ % N instead of 2¹⁶. A speed of up to 10⁹ has at most 15,258
        // there, and 15,258 × 999 + 2¹⁶ is below 2²⁴.
        let weight = vectors.splat(torus.distance(1 << LOW_BITS));
        speed[0].add(speed[1].mul(weight))
    }
}

/// Of four values, the one that `direction / 2` names, given the high halves of single balls.
#[inline(always)]
pub fn by_turns<L: U32Lanes>(high: L, values: [L; 4]) -> L {
    // `select` looks at a lane's top bit, and `direction / 2` is the top two.
    const _: () = assert!(TURNS_SHIFT == 30);
    let lower_bit = high.shl(1);
    high.select(lower_bit.select(values[3], values[2]), lower_bit.select(values[1], values[0]))
}

/// Long division of a sum, by at most [`MAX_COUNT`]. The first of two limbs comes out with 16 bits.
#[inline(always)]
fn divide<V: Vectors, const LIMBS: usize>(
    vectors: V,
    sum: [V::U32Lanes; LIMBS],
    divisor: V::U32Lanes,
) -> [V::U32Lanes; LIMBS] {
    let mut quotient = sum;
    if LIMBS == 1 {
        quotient[0] = sum[0].div(divisor);
    } else {
        let high = sum[1].div(divisor);
        let remainder = sum[1].sub(high.mul(divisor));
        // Each term is below 64 × 2¹⁶, so their sum is still narrow enough to divide.
        let low = remainder.shl(LOW_BITS).add(sum[0]).div(divisor);
        quotient[0] = low.and(vectors.splat(LOW_MASK));
        quotient[1] = high.add(low.shr(LOW_BITS));
    }
    quotient
}
