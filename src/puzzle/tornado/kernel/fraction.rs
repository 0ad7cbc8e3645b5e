//! Division by a constant, as a multiplication and a shift, with the proof that it is exact.
//!
//! To take 7% of a 16-bit `x`, multiply by 0.07 · 2¹⁹ = 36,700.16 rounded up, keep the high 16
//! bits of the product, and shift out 3 more. Rounding up adds `x` · 0.84 / 2¹⁹ to the true value.
//! That is a whole number of hundredths, so it rounds down the same while the error stays under a
//! hundredth: for `x` up to 6,241. [`Fraction::exact`] does this sum when the crate is compiled.

use crate::simd::{Element, FixedLanes};

#[derive(Clone, Copy)]
pub struct Fraction {
    factor: u32,
    /// The bits to shift out of the product's high half.
    shift: u32,
}

impl Fraction {
    /// `numerator / denominator` of any `T` up to `largest`, with the least shift that is exact.
    /// A constant that asks for more than a `T` can give fails to compile.
    pub const fn exact<T: Element>(numerator: u64, denominator: u64, largest: u64) -> Self {
        assert!(largest < 1 << T::BITS, "the largest value must fit a lane");
        let mut shift = 0;
        loop {
            let scale: u64 = 1 << (T::BITS + shift);
            let factor = (numerator * scale).div_ceil(denominator);
            assert!(factor < 1 << T::BITS, "no factor that fits a lane is exact");
            // The error for `x` is x · excess / (denominator · scale), and it must stay under
            // 1 / denominator.
            let excess = factor * denominator - numerator * scale;
            if largest * excess < scale {
                return Self { factor: factor as u32, shift };
            }
            shift += 1;
        }
    }

    /// This fraction of each lane, rounded down.
    #[inline(always)]
    pub fn of<T: Element, L: FixedLanes<T>>(self, lanes: L) -> L {
        lanes.mul_high(T::truncate(self.factor)).shr(self.shift)
    }

    /// This fraction of one value, if it was made for `u32`.
    #[inline(always)]
    pub fn of_u32(self, value: u32) -> u32 {
        ((u64::from(value) * u64::from(self.factor)) >> (u32::BITS + self.shift)) as u32
    }
}
