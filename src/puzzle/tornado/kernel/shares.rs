//! The five percentages of an amount of sand, and the most sand that can gather in a cell.

use crate::simd::{Element, FixedLanes};

/// The most sand that is ever scattered at once, if no cell starts above `max_cell`.
///
/// Before its turn, a cell receives shares that add up to at most 80% of what other cells
/// scattered; a test checks this. At most one of them is a remainder, which the rounding of nine
/// shares makes up to 9 grains larger. So if no cell has scattered more than `s` = 5c + 45, the
/// next scatters at most c + 0.8s + 9, which is `s` again.
///
/// Every lane width rests on this bound, so no kernel checks for overflow.
pub const fn most_sand(max_cell: u32) -> u64 {
    5 * max_cell as u64 + 45
}

/// The largest cell whose shares a single multiplication in 32 bits gives exactly.
pub const U32_MAX_CELL: u32 = 200_000_000;

/// Each named after its percentage.
#[derive(Clone, Copy)]
pub struct Shares<S> {
    pub one: S,
    pub two: S,
    pub five: S,
    pub seven: S,
    pub ten: S,
}

/// An amount of sand in one puzzle, or in each of several.
pub trait Sand: Copy {
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// The shares of all the sand in a cell. `start` is the part of it that the cell began with,
    /// which only sand that can outgrow its lane has a use for.
    fn shares(self, start: Self) -> Shares<Self>;
}

impl<S: Sand> Shares<S> {
    /// The sum of the eight shares that go to the two sides.
    #[inline(always)]
    pub fn sideways(self) -> S {
        let one_side = self.one.plus(self.two).plus(self.seven.plus(self.ten));
        one_side.plus(one_side)
    }
}

/// Implements [`Sand`] for an integer, given its 2%, 7% and 10%. Halving a share that was rounded
/// down is the same as rounding down half the share, which gives the other two.
macro_rules! integer_sand {
    ($type:ty, |$sand:ident| $two:expr, $seven:expr, $ten:expr) => {
        impl Sand for $type {
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self + other
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self - other
            }

            #[inline(always)]
            fn shares(self, _: Self) -> Shares<Self> {
                let $sand = self;
                Shares { one: $two / 2, two: $two, five: $ten / 2, seven: $seven, ten: $ten }
            }
        }
    };
}

// The compiler would multiply by 7 and then divide. One multiplication is a shorter serial chain.
const SEVEN_PERCENT: Fraction = Fraction::exact::<u32>(7, 100, most_sand(U32_MAX_CELL));

integer_sand!(u16, |sand| sand / 50, sand * 7 / 100, sand / 10);
integer_sand!(u32, |sand| sand / 50, SEVEN_PERCENT.of_u32(sand), sand / 10);
integer_sand!(u64, |sand| sand / 50, sand * 7 / 100, sand / 10);

/// Division by a constant, as a multiplication and a shift, with the proof that it is exact.
///
/// To take 7% of a 16-bit `x`, multiply by 0.07 · 2¹⁹ = 36,700.16 rounded up, keep the high 16
/// bits of the product, and shift out 3 more. Rounding up adds `x` · 0.84 / 2¹⁹ to the true value.
/// That is a whole number of hundredths, so it rounds down the same while the error stays under a
/// hundredth: for `x` up to 6,241. [`Fraction::exact`] does this sum when the crate is compiled.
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
