//! ChaCha8 with a block in each lane: the same bytes as `rand_chacha`, for long runs.
//!
//! It exists because generating is the largest part of `run`. `benches/kernels.rs` times both.
//!
//! A block is sixteen words, scrambled and then added to what they were. Blocks differ only in
//! their counter, so one vector for each word makes as many blocks as it has lanes:
//!
//! ```text
//!   words 0–3   "expand 32-byte k"      words 12–13   the block's number
//!   words 4–11  the key                 words 14–15   the stream's number
//! ```

use std::hint::black_box;

use crate::simd::{MOST_U32_LANES, Task, U32Lanes, Vectors};

pub const BLOCK_BYTES: u64 = 64;
/// A whole number of vector steps on every back end.
pub const STRIDE_BYTES: usize = BLOCK_BYTES as usize * MOST_U32_LANES;

const ROUNDS: usize = 8;
/// The word with the low half of the block's number. The high half stays 0: 2³² blocks are
/// 256 GiB, and the largest puzzle takes 50 MB.
const COUNTER: usize = 12;
const LANE_NUMBERS: [u32; MOST_U32_LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Fills `values`, a multiple of [`STRIDE_BYTES`], with the stream's `u16` scaled below `limit`.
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
        start[COUNTER] = vectors.splat(self.first_block as u32).add(vectors.load(&LANE_NUMBERS));
        start[14] = vectors.splat(self.stream as u32);
        start[15] = vectors.splat((self.stream >> 32) as u32);

        let values_in_a_block = BLOCK_BYTES as usize / size_of::<u16>();
        for values in self.values.chunks_exact_mut(values_in_a_block * V::U32_LANES) {
            let mut state = start;
            for _ in 0..ROUNDS / 2 {
                // Seen as a 4 × 4 square, one round mixes its columns and the next its diagonals.
                quarter_round(&mut state, [0, 4, 8, 12]);
                quarter_round(&mut state, [1, 5, 9, 13]);
                quarter_round(&mut state, [2, 6, 10, 14]);
                quarter_round(&mut state, [3, 7, 11, 15]);
                quarter_round(&mut state, [0, 5, 10, 15]);
                quarter_round(&mut state, [1, 6, 11, 12]);
                quarter_round(&mut state, [2, 7, 8, 13]);
                quarter_round(&mut state, [3, 4, 9, 14]);
            }
            // If the compiler sees that this never changes, it widens it before the loop, and then
            // takes six instructions for each multiplication in place of one.
            let limit = vectors.splat_pairs(black_box(self.limit));
            for word in 0..16 {
                state[word] = state[word].add(start[word]).mul_high_pairs(limit);
            }
            vectors.store_transposed(state, values);
            start[COUNTER] = start[COUNTER].add(vectors.splat(V::U32_LANES as u32));
        }
    }
}

/// ChaCha's mixing of four words. The rotations are those of its specification.
#[inline(always)]
fn quarter_round<W: U32Lanes>(state: &mut [W; 16], [a, b, c, d]: [usize; 4]) {
    for (first, second) in [(16, 12), (8, 7)] {
        state[a] = state[a].add(state[b]);
        state[d] = state[d].xor(state[a]).rotate_left(first);
        state[c] = state[c].add(state[d]);
        state[b] = state[b].xor(state[c]).rotate_left(second);
    }
}
