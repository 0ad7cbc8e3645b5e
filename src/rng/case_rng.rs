//! One case's ChaCha8 stream, and the mapping from its bytes to ranges.
//!
//! `rand`'s distributions change between releases, so the mapping is our own.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::chacha::{BLOCK_BYTES, Keystream, STRIDE_BYTES};
use crate::simd::Backend;

pub struct CaseRng(ChaCha8Rng);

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

    /// A number below `limit`, from the next eight bytes.
    #[inline]
    pub fn below(&mut self, limit: u64) -> u64 {
        self.two_below(limit, 1).0
    }

    /// Two numbers from the next eight bytes: the second from the fraction that the first left.
    #[inline]
    pub fn two_below(&mut self, first_limit: u64, second_limit: u64) -> (u64, u64) {
        let first = u128::from(self.0.next_u64()) * u128::from(first_limit);
        let second = u128::from(first as u64) * u128::from(second_limit);
        ((first >> 64) as u64, (second >> 64) as u64)
    }

    #[inline]
    pub fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// Fills `values` with numbers below `limit`, from two bytes each.
    pub fn fill_below(&mut self, limit: u16, values: &mut [u16], backend: Backend) {
        let scale = |values: &mut [u16]| {
            for value in values {
                *value = ((u32::from(u16::from_le(*value)) * u32::from(limit)) >> 16) as u16;
            }
        };
        let mut rest = values;
        if 2 * rest.len() >= 2 * STRIDE_BYTES && !backend.is_portable() {
            let position = 4 * self.0.get_word_pos() as u64;
            let first_block = position.div_ceil(BLOCK_BYTES);
            let (head, aligned) =
                rest.split_at_mut((first_block * BLOCK_BYTES - position) as usize / 2);
            self.0.fill_bytes(bytemuck::cast_slice_mut(head));
            scale(head);
            let (bulk, tail) =
                aligned.split_at_mut(aligned.len() - aligned.len() % (STRIDE_BYTES / 2));
            let end = first_block * BLOCK_BYTES + 2 * bulk.len() as u64;
            let (key, stream) = (self.0.get_seed(), self.0.get_stream());
            backend.run(Keystream { key, stream, first_block, limit, values: bulk });
            self.0.set_word_pos(u128::from(end / 4));
            rest = tail;
        }
        self.0.fill_bytes(bytemuck::cast_slice_mut(rest));
        scale(rest);
    }
}
