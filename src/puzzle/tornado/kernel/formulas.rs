//! The shares of the sand in each lane of a vector, which has no division.
//!
//! There are two ways to find them, and two lane widths. A group of puzzles takes the first of
//! these that its largest cell allows:
//!
//! | Cells up to | Lanes       | Formula    |
//! | ----------- | ----------- | ---------- |
//! | 1,200       | 32 of `u16` | [`Direct`] |
//! | 9,000       | 32 of `u16` | [`Staged`] |
//! | 2 · 10⁸     | 16 of `u32` | [`Direct`] |
//! | 10⁹         | 16 of `u32` | [`Staged`] |

use std::marker::PhantomData;

use super::shares::{Fraction, Shares, U32_MAX_CELL, most_sand};
use crate::puzzle::SUPPORTED_MAX_VALUE;
use crate::puzzle::tornado::instance::NARROW_MAX_CELL;
use crate::simd::{Element, FixedLanes};

/// It takes every official puzzle. The 7% in [`Fraction`]'s example is what limits it.
pub type NarrowDirect = Direct<u16, 1_200>;
pub type NarrowStaged = Staged<u16, NARROW_MAX_CELL>;
pub type WideDirect = Direct<u32, U32_MAX_CELL>;
pub type WideStaged = Staged<u32, { SUPPORTED_MAX_VALUE as u32 }>;

// 16-bit sums saturate, so they must fit even on the way. The largest is a cell's sand before the
// last move's sideways shares are taken off, and those are 40% of a cell's sand.
const _: () = assert!(most_sand(NARROW_MAX_CELL) * 140 / 100 <= u16::MAX as u64);
// 32-bit sums wrap, so only what is kept must fit: all that one cell receives.
const _: () = assert!(most_sand(WideStaged::MAX_CELL) - SUPPORTED_MAX_VALUE < u32::MAX as u64);

pub trait Formula: Copy {
    type Cell: Element;
    /// It is exact for puzzles that have no larger cell.
    const MAX_CELL: u32;
    const MOST_SAND: u64 = most_sand(Self::MAX_CELL);

    /// The shares of `sand`, of which `start` is what the cell began with.
    fn shares<L: FixedLanes<Self::Cell>>(sand: L, start: L) -> Shares<L>;
}

/// Three multiplications, none of which waits for another.
#[derive(Clone, Copy)]
pub struct Direct<T, const MAX_CELL: u32>(PhantomData<T>);

impl<T: Element, const MAX_CELL: u32> Formula for Direct<T, MAX_CELL> {
    type Cell = T;
    const MAX_CELL: u32 = MAX_CELL;

    #[inline(always)]
    fn shares<L: FixedLanes<T>>(sand: L, _: L) -> Shares<L> {
        let two = const { Fraction::exact::<T>(1, 50, Self::MOST_SAND) }.of(sand);
        let seven = const { Fraction::exact::<T>(7, 100, Self::MOST_SAND) }.of(sand);
        let ten = const { Fraction::exact::<T>(1, 10, Self::MOST_SAND) }.of(sand);
        Shares { one: two.shr(1), two, five: ten.shr(1), seven, ten }
    }
}

/// Slower, but exact for more sand, as it multiplies only parts of it. For 45,045 grains:
///
/// ```text
///   half  = 22,522      ten = half / 5 = 4,504      two = half / 25 = 900      one = 450
///   rest  = 45,045 − 100 · one = 45
///   seven = 7 · one + 7% of rest = 3,150 + 3
/// ```
#[derive(Clone, Copy)]
pub struct Staged<T, const MAX_CELL: u32>(PhantomData<T>);

impl<T: Element, const MAX_CELL: u32> Formula for Staged<T, MAX_CELL> {
    type Cell = T;
    const MAX_CELL: u32 = MAX_CELL;

    #[inline(always)]
    fn shares<L: FixedLanes<T>>(sand: L, start: L) -> Shares<L> {
        let half = if Self::MOST_SAND < 1 << T::BITS {
            sand.shr(1)
        } else {
            // Five times 10⁹ takes 33 bits, so `sand` may have wrapped. What the cell received
            // does fit. So take off an even part of `start`, and halve the two parts apart.
            let half_start = start.shr(1);
            sand.sub(half_start.add(half_start)).shr(1).add(half_start)
        };
        let ten = const { Fraction::exact::<T>(1, 5, Self::MOST_SAND / 2) }.of(half);
        let two = const { Fraction::exact::<T>(1, 25, Self::MOST_SAND / 2) }.of(half);
        let one = two.shr(1);
        // Where `sand` has wrapped, so does this product, and their difference is right.
        let rest = sand.sub(one.mul_low(T::truncate(100)));
        let seven_of_rest = const { Fraction::exact::<T>(7, 100, 99) }.of(rest);
        let seven = one.mul_low(T::truncate(7)).add(seven_of_rest);
        Shares { one, two, five: ten.shr(1), seven, ten }
    }
}
