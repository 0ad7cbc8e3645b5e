//! One case's ChaCha8 stream, and the mapping from its bytes to ranges.
//!
//! `rand`'s distributions change between releases, so the mapping is our own.

use std::ops::RangeInclusive;

use bytemuck::cast_slice_mut;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::chacha::{BLOCK_BYTES, Keystream, STRIDE_BYTES};
use crate::simd::Backend;

/// `rand_chacha` counts its position in words of this many bytes.
const WORD_BYTES: u64 = 4;

pub struct CaseRng(ChaCha8Rng);

/// Eight bytes of the stream, seen as a fraction between 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Draw(u64);

impl Draw {
    /// A number below `limit`: the whole part of the fraction times `limit`.
    #[inline]
    pub fn below(self, limit: u64) -> u64 {
        self.two_below(limit, 1).0
    }

    /// Two numbers: the second comes from the fraction that the first left over.
    #[inline]
    pub fn two_below(self, first_limit: u64, second_limit: u64) -> (u64, u64) {
        let first = u128::from(self.0) * u128::from(first_limit);
        let second = u128::from(first as u64) * u128::from(second_limit);
        ((first >> 64) as u64, (second >> 64) as u64)
    }
}

impl CaseRng {
    /// The key is `seed`, then `domain`, then zeros. The stream is `number`.
    pub fn new(seed: u64, domain: u32, number: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..12].copy_from_slice(&domain.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(number);
        Self(stream)
    }

    /// [`Draw::below`] of the next draw.
    #[inline]
    pub fn below(&mut self, limit: u64) -> u64 {
        Draw(self.0.next_u64()).below(limit)
    }

    /// [`Draw::two_below`] of the next draw.
    #[inline]
    pub fn two_below(&mut self, first_limit: u64, second_limit: u64) -> (u64, u64) {
        Draw(self.0.next_u64()).two_below(first_limit, second_limit)
    }

    #[inline]
    pub fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// One of `choices`, which must not be empty.
    #[cfg(feature = "cli")]
    pub fn choose<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len() as u64) as usize]
    }

    /// Fills `draws` with the next ones, which is faster than taking them singly.
    pub fn fill_draws(&mut self, draws: &mut [Draw]) {
        self.0.fill_bytes(cast_slice_mut(draws));
        for draw in draws {
            draw.0 = u64::from_le(draw.0);
        }
    }

    /// Fills `values` with numbers below `limit`, from two bytes each.
    pub fn fill_below(&mut self, limit: u16, values: &mut [u16], backend: Backend) {
        // Without vectors of our own, `rand_chacha` is the faster.
        if size_of_val(values) < 2 * STRIDE_BYTES || backend.is_portable() {
            return self.fill_below_plainly(limit, values);
        }
        // The vector stream makes whole strides from the start of a block. So the rest of the
        // current block comes before it, and what is left of a stride comes after.
        let position = WORD_BYTES * self.0.get_word_pos() as u64;
        let first_block = position.div_ceil(BLOCK_BYTES);
        let head_len = (first_block * BLOCK_BYTES - position) as usize / size_of::<u16>();
        let (head, rest) = values.split_at_mut(head_len);
        let tail_len = rest.len() % (STRIDE_BYTES / size_of::<u16>());
        let (strides, tail) = rest.split_at_mut(rest.len() - tail_len);
        let tail_position = first_block * BLOCK_BYTES + size_of_val(strides) as u64;

        self.fill_below_plainly(limit, head);
        backend.run(Keystream {
            key: self.0.get_seed(),
            stream: self.0.get_stream(),
            first_block,
            limit,
            values: strides,
        });
        self.0.set_word_pos(u128::from(tail_position / WORD_BYTES));
        self.fill_below_plainly(limit, tail);
    }

    fn fill_below_plainly(&mut self, limit: u16, values: &mut [u16]) {
        self.0.fill_bytes(cast_slice_mut(values));
        for value in values {
            *value = ((u32::from(u16::from_le(*value)) * u32::from(limit)) >> 16) as u16;
        }
    }
}
