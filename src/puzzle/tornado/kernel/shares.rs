//! The five percentages of an amount of sand, and the most sand that can gather in a cell.

use super::fraction::Fraction;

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
