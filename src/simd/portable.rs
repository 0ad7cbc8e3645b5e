//! The back end for any CPU: plain arrays, which the compiler turns into the vectors it has.

use std::array::from_fn;

use super::{Streams, U16_LANES, U16Lanes, U32Lanes, Vectors};

const LANES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Vectors for Portable {
    type U16Lanes = [u16; U16_LANES];
    type U32Lanes = [u32; LANES];
    const U32_LANES: usize = LANES;

    #[inline(always)]
    fn zero_shorts(self) -> Self::U16Lanes {
        [0; U16_LANES]
    }

    #[inline(always)]
    fn transpose(self, streams: &Streams<'_, u16>, at: usize) -> [Self::U16Lanes; 8] {
        let mut vectors = [[0; U16_LANES]; 8];
        for lane in 0..U16_LANES {
            for (vector, &element) in vectors.iter_mut().zip(streams.eight(lane, at)) {
                vector[lane] = element;
            }
        }
        vectors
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
    fn load_halves(self, from: &[u64]) -> (Self::U32Lanes, Self::U32Lanes) {
        (from_fn(|lane| from[lane] as u32), from_fn(|lane| (from[lane] >> 32) as u32))
    }

    #[inline(always)]
    fn store_transposed(self, words: [Self::U32Lanes; 16], to: &mut [u16]) {
        for (index, halves) in to[..32 * LANES].chunks_exact_mut(2).enumerate() {
            let word = words[index % 16][index / 16];
            halves.copy_from_slice(&[word as u16, (word >> 16) as u16]);
        }
    }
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

#[inline(always)]
fn pair_wise(a: u32, b: u32, operation: impl Fn(u16, u16) -> u16) -> u32 {
    let high = operation((a >> 16) as u16, (b >> 16) as u16);
    u32::from(high) << 16 | u32::from(operation(a as u16, b as u16))
}

impl U16Lanes for [u16; U16_LANES] {
    lane_wise! {
        add: u16::saturating_add;
        sub: u16::saturating_sub;
    }

    #[inline(always)]
    fn mul_high(mut self, factor: u16) -> Self {
        for lane in &mut self {
            *lane = ((u32::from(*lane) * u32::from(factor)) >> 16) as u16;
        }
        self
    }

    #[inline(always)]
    fn shr(mut self, bits: u32) -> Self {
        for lane in &mut self {
            *lane >>= bits;
        }
        self
    }

    #[inline(always)]
    fn to_array(self) -> Self {
        self
    }
}

impl U32Lanes for [u32; LANES] {
    lane_wise! {
        add: u32::wrapping_add;
        sub: u32::wrapping_sub;
        and: |a, b| a & b;
        xor: |a, b| a ^ b;
        min: u32::min;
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
    fn look_up(self, table: &[u32; 8]) -> Self {
        self.map(|lane| table[lane as usize % 8])
    }

    #[inline(always)]
    fn greater(self, other: Self) -> u32 {
        (0..LANES).map(|lane| u32::from(self[lane] > other[lane]) << lane).sum()
    }

    #[inline(always)]
    fn compress(mut self, keep: u32) -> Self {
        let mut kept = 0;
        for lane in 0..LANES {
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
}
