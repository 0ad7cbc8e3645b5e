//! The five percentages of an amount of sand, in each width that the kernels work in.
//!
//! No cell receives shares that add up to more than 80%, nor more than one remainder, which
//! rounding makes at most 9 grains larger. So if no cell starts above `c`, none is scattered
//! with more than `5c + 45`. The limits below follow from that; nothing is checked at run time.

use crate::simd::{U16_LANES, U16Lanes};

/// The largest starting cell for 16-bit lanes.
pub const NARROW_MAX_CELL: u16 = 1_242;
/// The most that such a puzzle scatters at once. The 16-bit 7% is exact up to 6,256.
pub const NARROW_MAX_SAND: u16 = 5 * NARROW_MAX_CELL + 45;
/// The largest starting cell for 32-bit lanes, in which seven times the sand must fit.
pub const WIDE_MAX_CELL: u32 = 100_000_000;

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
    fn shares(self) -> Shares<Self>;
}

impl<S: Sand> Shares<S> {
    /// The eight shares that go to the two sides.
    #[inline(always)]
    pub fn sideways(self) -> S {
        let one_side = self.one.plus(self.two).plus(self.seven.plus(self.ten));
        one_side.plus(one_side)
    }
}

macro_rules! sand_by_division {
    ($($type:ty),+) => {$(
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
            fn shares(self) -> Shares<Self> {
                let (two, ten) = (self / 50, self / 10);
                Shares { one: two / 2, two, five: ten / 2, seven: self * 7 / 100, ten }
            }
        }
    )+};
}

sand_by_division!(u16, u32, u64);

/// 16-bit lanes, exact up to [`NARROW_MAX_SAND`].
#[derive(Clone, Copy)]
pub struct NarrowLanes<S>(pub S);

impl<S: U16Lanes> Sand for NarrowLanes<S> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0.add(other.0))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(self.0.sub(other.0))
    }

    #[inline(always)]
    fn shares(self) -> Shares<Self> {
        let (sixteen, ten) = (self.0.mul_high(10_486), self.0.mul_high(6_554));
        Shares {
            one: Self(sixteen.shr(4)),
            two: Self(sixteen.shr(3)),
            five: Self(ten.shr(1)),
            seven: Self(self.0.mul_high(36_701).shr(3)),
            ten: Self(ten),
        }
    }
}

/// 32-bit lanes, which the compiler turns into the back end's vectors.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct WideLanes(pub [u32; U16_LANES]);

impl Sand for WideLanes {
    #[inline(always)]
    fn plus(mut self, other: Self) -> Self {
        for lane in 0..U16_LANES {
            self.0[lane] += other.0[lane];
        }
        self
    }

    #[inline(always)]
    fn minus(mut self, other: Self) -> Self {
        for lane in 0..U16_LANES {
            self.0[lane] -= other.0[lane];
        }
        self
    }

    #[inline(always)]
    fn shares(self) -> Shares<Self> {
        let mut all = Shares { one: self, two: self, five: self, seven: self, ten: self };
        for (lane, sand) in self.0.iter().enumerate() {
            let Shares { one, two, five, seven, ten } = sand.shares();
            (all.one.0[lane], all.two.0[lane], all.five.0[lane]) = (one, two, five);
            (all.seven.0[lane], all.ten.0[lane]) = (seven, ten);
        }
        all
    }
}
