//! The back end for any CPU: plain arrays, which the compiler turns into the vectors it has.

use std::array::from_fn;

use super::lanes::{Element, FixedLanes, U32Lanes, Vectors};
use super::streams::Streams;

/// `LANES` is 4 outside the tests: 128 bits, which is the register that nearly every CPU has.
#[derive(Clone, Copy, Debug)]
pub struct Portable<const LANES: usize>;

impl<const LANES: usize> Vectors for Portable<LANES> {
    type U16x32 = [u16; 32];
    type U32x16 = [u32; 16];
    type U32Lanes = [u32; LANES];
    const U32_LANES: usize = LANES;

    #[inline(always)]
    fn zero_u16x32(self) -> [u16; 32] {
        [0; 32]
    }

    #[inline(always)]
    fn zero_u32x16(self) -> [u32; 16] {
        [0; 16]
    }

    #[inline(always)]
    fn transpose_u16(self, streams: &Streams<'_, u16>, at: usize) -> [[u16; 32]; 8] {
        transpose(streams, at)
    }

    #[inline(always)]
    fn transpose_u32(self, streams: &Streams<'_, u32>, at: usize) -> [[u32; 16]; 8] {
        transpose(streams, at)
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Self::U32Lanes {
        [value; LANES]
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Self::U32Lanes {
        from_fn(|lane| from[lane])
    }

    #[inline(always)]
    fn load_pairs(self, from: &[u16]) -> Self::U32Lanes {
        from_fn(|lane| u32::from(from[2 * lane + 1]) << 16 | u32::from(from[2 * lane]))
    }

    #[inline(always)]
    fn load_halves(self, from: &[u64]) -> (Self::U32Lanes, Self::U32Lanes) {
        let low = from_fn(|lane| from[lane] as u32);
        let high = from_fn(|lane| (from[lane] >> 32) as u32);
        (low, high)
    }

    #[inline(always)]
    fn store_transposed(self, vectors: [Self::U32Lanes; 16], to: &mut [u8]) {
        for (index, bytes) in to[..64 * LANES].as_chunks_mut().0.iter_mut().enumerate() {
            *bytes = vectors[index % 16][index / 16].to_le_bytes();
        }
    }
}

#[inline(always)]
fn transpose<T: Element, const N: usize>(streams: &Streams<'_, T>, at: usize) -> [[T; N]; 8] {
    let mut vectors = [[T::zeroed(); N]; 8];
    for lane in 0..N {
        for (vector, &element) in vectors.iter_mut().zip(streams.eight(lane, at)) {
            vector[lane] = element;
        }
    }
    vectors
}

#[inline(always)]
fn each_lane<T: Copy, const N: usize>(mut lanes: [T; N], operation: impl Fn(T) -> T) -> [T; N] {
    for lane in &mut lanes {
        *lane = operation(*lane);
    }
    lanes
}

/// Defines operations on two vectors by what they do to one lane of each.
macro_rules! lane_wise {
    ($($name:ident: $operation:expr;)+) => {$(
        #[inline(always)]
        fn $name(mut self, other: Self) -> Self {
            for (lane, other) in self.iter_mut().zip(other) {
                *lane = $operation(*lane, other);
            }
            self
        }
    )+};
}

/// Applies `operation` to the low halves and to the high halves.
#[inline(always)]
fn pair_wise(a: u32, b: u32, operation: impl Fn(u16, u16) -> u16) -> u32 {
    let high = operation((a >> 16) as u16, (b >> 16) as u16);
    u32::from(high) << 16 | u32::from(operation(a as u16, b as u16))
}

impl FixedLanes<u16> for [u16; 32] {
    lane_wise! {
        add: u16::saturating_add;
        sub: u16::saturating_sub;
    }

    #[inline(always)]
    fn mul_low(self, factor: u16) -> Self {
        each_lane(self, |lane| lane.wrapping_mul(factor))
    }

    #[inline(always)]
    fn mul_high(self, factor: u16) -> Self {
        each_lane(self, |lane| ((u32::from(lane) * u32::from(factor)) >> 16) as u16)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        each_lane(self, |lane| lane >> bits)
    }

    #[inline(always)]
    fn as_slice(&self) -> &[u16] {
        self
    }
}

impl FixedLanes<u32> for [u32; 16] {
    lane_wise! {
        add: u32::wrapping_add;
        sub: u32::wrapping_sub;
    }

    #[inline(always)]
    fn mul_low(self, factor: u32) -> Self {
        each_lane(self, |lane| lane.wrapping_mul(factor))
    }

    #[inline(always)]
    fn mul_high(self, factor: u32) -> Self {
        each_lane(self, |lane| ((u64::from(lane) * u64::from(factor)) >> 32) as u32)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        each_lane(self, |lane| lane >> bits)
    }

    #[inline(always)]
    fn as_slice(&self) -> &[u32] {
        self
    }
}

impl<const LANES: usize> U32Lanes for [u32; LANES] {
    lane_wise! {
        add: u32::wrapping_add;
        sub: u32::wrapping_sub;
        mul: u32::wrapping_mul;
        and: |a, b| a & b;
        or: |a, b| a | b;
        xor: |a, b| a ^ b;
        min: u32::min;
        max: u32::max;
        div: |a, b| (a as f32 / b as f32) as u32;
        add_pairs: |a, b| pair_wise(a, b, u16::wrapping_add);
        sub_pairs: |a, b| pair_wise(a, b, u16::wrapping_sub);
        mul_pairs: |a, b| pair_wise(a, b, u16::wrapping_mul);
        mul_high_pairs: |a, b| pair_wise(a, b, |a, b| ((u32::from(a) * u32::from(b)) >> 16) as u16);
        min_pairs: |a, b| pair_wise(a, b, u16::min);
        dot_pairs: |a: u32, b: u32| ((a & 0xffff) * (b & 0xffff)).wrapping_add((a >> 16) * (b >> 16));
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.map(|lane| lane << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.map(|lane| lane >> bits)
    }

    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        self.map(|lane| lane.rotate_left(bits))
    }

    #[inline(always)]
    fn select(self, if_set: Self, if_clear: Self) -> Self {
        from_fn(|lane| if self[lane] >> 31 == 1 { if_set[lane] } else { if_clear[lane] })
    }

    #[inline(always)]
    fn greater(self, other: Self) -> u32 {
        (0..LANES).map(|lane| u32::from(self[lane] > other[lane]) << lane).sum()
    }

    #[inline(always)]
    fn compress(mut self, keep: u32) -> Self {
        let mut kept = 0;
        for lane in 0..LANES {
            // A lane that is not kept is overwritten by the next, which saves a branch.
            self[kept] = self[lane];
            kept += (keep >> lane & 1) as usize;
        }
        self
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        to[..LANES].copy_from_slice(&self);
    }

    #[inline(always)]
    fn store_halves(self, high: Self, to: &mut [u64]) {
        for (lane, joined) in to[..LANES].iter_mut().enumerate() {
            *joined = u64::from(high[lane]) << 32 | u64::from(self[lane]);
        }
    }

    #[inline(always)]
    fn store_digits(self, back: Self, to: &mut [u8]) -> usize {
        let mut len = 0;
        for lane in 0..LANES {
            let [a, b, e, f] = self[lane].to_le_bytes();
            let [c, d, g, h] = back[lane].to_le_bytes();
            for byte in [a, b, c, d, e, f, g, h] {
                to[len] = byte;
                len += usize::from(byte != 0);
            }
        }
        len
    }
}
