//! ChaCha8 with a block in each lane: the same bytes as `rand_chacha`, for long runs.
//!
//! It exists because generating is the largest part of `run`. `benches/kernels.rs` times both.

use crate::simd::{MOST_U32_LANES, Task, U32Lanes, Vectors};

pub const BLOCK_BYTES: u64 = 64;
/// A whole number of vector steps on every back end.
pub const STRIDE_BYTES: usize = BLOCK_BYTES as usize * MOST_U32_LANES;

const LANE_NUMBERS: [u32; MOST_U32_LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Fills `values`, a multiple of [`STRIDE_BYTES`], with the stream's `u16` scaled below `limit`.
/// Blocks are counted in 32 bits, which is 256 GiB; the largest puzzle takes 50 MB.
pub struct Keystream<'a> {
    pub key: [u8; 32],
    pub stream: u64,
    pub first_block: u64,
    pub limit: u16,
    pub values: &'a mut [u16],
}

impl Task for Keystream<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        let mut start = [vectors.splat(0); 16];
        let words = b"expand 32-byte k".as_chunks().0.iter().chain(self.key.as_chunks().0);
        for (word, &bytes) in start.iter_mut().zip(words) {
            *word = vectors.splat(u32::from_le_bytes(bytes));
        }
        start[12] = vectors.splat(self.first_block as u32).add(vectors.load(&LANE_NUMBERS));
        start[14] = vectors.splat(self.stream as u32);
        start[15] = vectors.splat((self.stream >> 32) as u32);

        let limit = vectors.splat(u32::from(self.limit) * 0x1_0001);
        for values in self.values.chunks_exact_mut(32 * V::U32_LANES) {
            let mut state = start;
            for _ in 0..4 {
                quarter_round(&mut state, [0, 4, 8, 12]);
                quarter_round(&mut state, [1, 5, 9, 13]);
                quarter_round(&mut state, [2, 6, 10, 14]);
                quarter_round(&mut state, [3, 7, 11, 15]);
                quarter_round(&mut state, [0, 5, 10, 15]);
                quarter_round(&mut state, [1, 6, 11, 12]);
                quarter_round(&mut state, [2, 7, 8, 13]);
                quarter_round(&mut state, [3, 4, 9, 14]);
            }
            for word in 0..16 {
                state[word] = state[word].add(start[word]).mul_high_pairs(limit);
            }
            vectors.store_transposed(state, values);
            start[12] = start[12].add(vectors.splat(V::U32_LANES as u32));
        }
    }
}

#[inline(always)]
fn quarter_round<W: U32Lanes>(state: &mut [W; 16], [a, b, c, d]: [usize; 4]) {
    for (first, second) in [(16, 12), (8, 7)] {
        state[a] = state[a].add(state[b]);
        state[d] = state[d].xor(state[a]).rotate_left(first);
        state[c] = state[c].add(state[d]);
        state[b] = state[b].xor(state[c]).rotate_left(second);
    }
}
