//! One case's ChaCha8 stream, and the mapping from its bytes to ranges.
//!
//! `rand`'s distributions change between releases, so the mapping is our own.

use std::ops::RangeInclusive;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::chacha::{ChaCha, STRIDE_BYTES};
use crate::simd::Backend;

const DRAWS_IN_BUFFER: usize = STRIDE_BYTES / size_of::<Draw>();

pub struct CaseRng {
    stream: ChaCha,
    /// The latest stride of the stream, of which `used` draws have been given out.
    buffer: [Draw; DRAWS_IN_BUFFER],
    used: usize,
}

/// Eight bytes of the stream, the lowest first, seen as a fraction between 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Draw(u64);

impl Draw {
    /// Multiplies the fraction by `limit`. Returns the whole part, which is a number below `limit`,
    /// and the fraction that is left over, which serves as another draw.
    #[inline(always)]
    pub fn split(self, limit: u64) -> (u64, Self) {
        let product = u128::from(u64::from_le(self.0)) * u128::from(limit);
        ((product >> 64) as u64, Self((product as u64).to_le()))
    }

    /// The same as [`Self::split`], from products of 32 bits, which vectors have.
    #[inline(always)]
    pub fn split_in_halves(self, limit: u32) -> (u32, Self) {
        let (fraction, limit) = (u64::from_le(self.0), u64::from(limit));
        let low = u64::from(fraction as u32) * limit;
        let high = (fraction >> 32) * limit + (low >> 32);
        ((high >> 32) as u32, Self((high << 32 | u64::from(low as u32)).to_le()))
    }
}

impl CaseRng {
    /// The key is `seed`, then `domain`, then zeros. The stream is `number`.
    pub fn new(seed: u64, domain: u32, number: u64) -> Self {
        let key = [seed as u32, (seed >> 32) as u32, domain, 0, 0, 0, 0, 0];
        let stream = ChaCha::new(key, number);
        Self { stream, buffer: [Draw(0); DRAWS_IN_BUFFER], used: DRAWS_IN_BUFFER }
    }

    #[inline]
    fn draw(&mut self) -> Draw {
        if self.used >= DRAWS_IN_BUFFER {
            self.refill();
        }
        self.used += 1;
        self.buffer[(self.used - 1) % DRAWS_IN_BUFFER]
    }

    #[inline(never)]
    fn refill(&mut self) {
        self.stream.fill(cast_slice_mut(&mut self.buffer), Backend::chosen());
        self.used = 0;
    }

    #[inline]
    pub fn below(&mut self, limit: u64) -> u64 {
        self.draw().split(limit).0
    }

    /// Two numbers from one draw.
    #[inline]
    pub fn two_below(&mut self, first_limit: u64, second_limit: u64) -> (u64, u64) {
        let (first, rest) = self.draw().split(first_limit);
        (first, rest.split(second_limit).0)
    }

    #[inline]
    pub fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// Draws until one is wanted, at most `TRIES` times, which is below 32.
    #[inline(always)]
    pub fn find<const TRIES: usize>(&mut self, is_wanted: impl Fn(Draw) -> bool) -> Option<Draw> {
        let Some(draws) = self.buffer[self.used..].first_chunk::<TRIES>() else {
            return (0..TRIES).map(|_| self.draw()).find(|&draw| is_wanted(draw));
        };
        // Looking at them all costs less than a branch on each, which could not be predicted.
        let mut wanted = 1_u32 << TRIES;
        for (index, &draw) in draws.iter().enumerate() {
            wanted |= u32::from(is_wanted(draw)) << index;
        }
        let first = wanted.trailing_zeros() as usize;
        self.used += TRIES.min(first + 1);
        draws.get(first).copied()
    }

    /// One of `choices`, which must not be empty.
    #[cfg(feature = "cli")]
    pub fn choose<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len() as u64) as usize]
    }

    /// Fills `values` with the next bytes of the stream, and drops the rest of a draw that they end in.
    pub fn fill<T: Pod>(&mut self, values: &mut [T]) {
        let bytes: &mut [u8] = cast_slice_mut(values);
        let rest = self.take_buffered(bytes);
        let (strides, tail) = rest.split_at_mut(rest.len() / STRIDE_BYTES * STRIDE_BYTES);
        if !strides.is_empty() {
            self.stream.fill(strides, Backend::chosen());
        }
        if !tail.is_empty() {
            self.refill();
            self.take_buffered(tail);
        }
    }

    /// Fills the start of `bytes` from the buffer, and returns what is left to fill.
    fn take_buffered<'a>(&mut self, bytes: &'a mut [u8]) -> &'a mut [u8] {
        let buffered: &[u8] = cast_slice(&self.buffer[self.used..]);
        let (start, rest) = bytes.split_at_mut(bytes.len().min(buffered.len()));
        start.copy_from_slice(&buffered[..start.len()]);
        self.used += start.len().div_ceil(size_of::<Draw>());
        rest
    }
}
