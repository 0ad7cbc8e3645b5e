//! The operations that every back end provides.
//!
//! There are two kinds of vector. [`U32Lanes`] is one register, so its number of lanes depends on
//! the CPU; it suits a loop over a long list. [`FixedLanes`] is 64 bytes on every CPU, in as many
//! registers as that takes; it suits a serial chain in each lane, as the registers' chains overlap.

use bytemuck::Pod;

use super::streams::Streams;

/// The most lanes that a [`U32Lanes`] vector has on any back end.
pub const MOST_U32_LANES: usize = 16;

/// Work that is compiled once for each back end.
pub trait Task {
    type Output;
    fn run<V: Vectors>(self, vectors: V) -> Self::Output;
}

/// Makes a back end's vectors. An operation panics if its slice is too short.
pub trait Vectors: Copy {
    type U16x32: FixedLanes<u16>;
    type U32x16: FixedLanes<u32>;
    type U32Lanes: U32Lanes;
    /// The lanes in a [`U32Lanes`] vector.
    const U32_LANES: usize;

    fn zero_u16x32(self) -> Self::U16x32;
    fn zero_u32x16(self) -> Self::U32x16;
    /// Vector `i` holds element `at + i` of each of the 32 streams.
    fn transpose_u16(self, streams: &Streams<'_, u16>, at: usize) -> [Self::U16x32; 8];
    /// Vector `i` holds element `at + i` of each of the first 16 streams.
    fn transpose_u32(self, streams: &Streams<'_, u32>, at: usize) -> [Self::U32x16; 8];

    /// `value` in every lane.
    fn splat(self, value: u32) -> Self::U32Lanes;
    /// The first `U32_LANES` values.
    fn load(self, from: &[u32]) -> Self::U32Lanes;
    /// `value` in both halves of every lane.
    #[inline(always)]
    fn splat_pairs(self, value: u16) -> Self::U32Lanes {
        self.splat(u32::from(value) << 16 | u32::from(value))
    }
    /// The first `2 * U32_LANES` values, two to a lane and the low half first.
    fn load_pairs(self, from: &[u16]) -> Self::U32Lanes;
    /// The low and the high halves of the first `U32_LANES` values.
    fn load_halves(self, from: &[u64]) -> (Self::U32Lanes, Self::U32Lanes);
    /// Writes lane 0 of all sixteen vectors, then lane 1, and so on, each low byte first.
    fn store_transposed(self, vectors: [Self::U32Lanes; 16], to: &mut [u8]);
    /// [`store_word`] for each lane, with that of `high` as its high half. It needs room for all the
    /// bytes of both vectors.
    #[inline(always)]
    fn store_words(self, low: Self::U32Lanes, high: Self::U32Lanes, to: &mut [u8]) -> usize {
        let mut words = [0; MOST_U32_LANES];
        low.store_halves(high, &mut words);
        let mut len = 0;
        for &word in &words[..Self::U32_LANES] {
            len += store_word(word, &mut to[len..]);
        }
        len
    }
}

/// Writes the bytes of `word` that are not 0, which must be its highest ones, and returns how many
/// they are. It overwrites eight bytes.
#[inline(always)]
pub fn store_word(word: u64, to: &mut [u8]) -> usize {
    let zeros = word.trailing_zeros() / 8;
    to[..8].copy_from_slice(&word.wrapping_shr(8 * zeros).to_le_bytes());
    8 - zeros as usize
}

/// 32 lanes of `u16`, or 16 of `u32`.
///
/// Sums and differences of `u32` wrap. Those of `u16` saturate, which keeps the compiler from
/// regrouping them into a longer serial chain.
pub trait FixedLanes<T>: Copy {
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// The low half of each product.
    fn mul_low(self, factor: T) -> Self;
    /// The high half of each product.
    fn mul_high(self, factor: T) -> Self;
    /// Shifts right, by fewer bits than a lane has.
    fn shr(self, bits: u32) -> Self;
    fn as_slice(&self) -> &[T];
}

/// What a lane of [`FixedLanes`] can hold, so that one routine serves both `u16` and `u32`.
pub trait Element: Pod + Ord + Into<u32> {
    type Lanes<V: Vectors>: FixedLanes<Self>;
    const BITS: u32 = 8 * size_of::<Self>() as u32;
    const LANES: usize = 64 / size_of::<Self>();

    /// The low bits of `value`.
    fn truncate(value: u32) -> Self;
    fn zero<V: Vectors>(vectors: V) -> Self::Lanes<V>;
    /// Vector `i` holds element `at + i` of each of the first `LANES` streams.
    fn transpose<V: Vectors>(
        vectors: V,
        streams: &Streams<'_, Self>,
        at: usize,
    ) -> [Self::Lanes<V>; 8];
}

impl Element for u16 {
    type Lanes<V: Vectors> = V::U16x32;

    #[inline(always)]
    fn truncate(value: u32) -> u16 {
        value as u16
    }

    #[inline(always)]
    fn zero<V: Vectors>(vectors: V) -> V::U16x32 {
        vectors.zero_u16x32()
    }

    #[inline(always)]
    fn transpose<V: Vectors>(vectors: V, streams: &Streams<'_, u16>, at: usize) -> [V::U16x32; 8] {
        vectors.transpose_u16(streams, at)
    }
}

impl Element for u32 {
    type Lanes<V: Vectors> = V::U32x16;

    #[inline(always)]
    fn truncate(value: u32) -> u32 {
        value
    }

    #[inline(always)]
    fn zero<V: Vectors>(vectors: V) -> V::U32x16 {
        vectors.zero_u32x16()
    }

    #[inline(always)]
    fn transpose<V: Vectors>(vectors: V, streams: &Streams<'_, u32>, at: usize) -> [V::U32x16; 8] {
        vectors.transpose_u32(streams, at)
    }
}

/// One register of `u32` lanes, with wrapping arithmetic.
///
/// The `_pairs` operations see each lane as two `u16`, which never carry into each other.
pub trait U32Lanes: Copy {
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// The low 32 bits of each product.
    fn mul(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// Shifts left by 0 to 31 bits.
    fn shl(self, bits: u32) -> Self;
    /// Shifts right by 0 to 31 bits.
    fn shr(self, bits: u32) -> Self;
    /// Rotates by 1 to 31 bits.
    fn rotate_left(self, bits: u32) -> Self;
    /// Rounds down. It goes through `f32`, so it is exact only for numbers below 2²⁴. A lane that
    /// is divided by 0 holds no particular value.
    fn div(self, divisor: Self) -> Self;

    fn add_pairs(self, other: Self) -> Self;
    fn sub_pairs(self, other: Self) -> Self;
    /// The low 16 bits of each product.
    fn mul_pairs(self, other: Self) -> Self;
    /// The high 16 bits of each product.
    fn mul_high_pairs(self, other: Self) -> Self;
    fn min_pairs(self, other: Self) -> Self;
    /// `low × low + high × high`, for halves below 2¹⁵.
    fn dot_pairs(self, other: Self) -> Self;

    /// The lane of `if_set` where this lane's top bit is set, and else that of `if_clear`.
    fn select(self, if_set: Self, if_clear: Self) -> Self;
    /// Sets bit `i` if lane `i` is greater than `other`'s, for lanes below 2³¹.
    fn greater(self, other: Self) -> u32;
    /// Moves the lanes whose bits are set in `keep` to the front, in order: `[a, b, c, d]` and
    /// `0b1010` give `[b, d, ..]`. The rest hold no particular value.
    fn compress(self, keep: u32) -> Self;

    /// Writes the lanes to the start of `to`.
    fn store(self, to: &mut [u32]);
    /// Joins each lane, as the low half, with that of `high`, and writes them to the start of `to`.
    fn store_halves(self, high: Self, to: &mut [u64]);
    /// Writes the bytes of each half of a lane, but for any that is 0, and then the two bytes of
    /// the same half in `back`, which are never 0. Returns how many it wrote.
    ///
    /// It needs room for all the bytes of both vectors, and may overwrite any of that room.
    fn store_digits(self, back: Self, to: &mut [u8]) -> usize;
}
