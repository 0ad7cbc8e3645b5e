//! ChaCha8 with a block in each lane: the same bytes as `rand_chacha`, several times as fast.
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

use crate::simd::{Backend, MOST_U32_LANES, Task, U32Lanes, Vectors};

const BLOCK_BYTES: usize = 64;
/// A whole number of vector steps on every back end.
pub const STRIDE_BYTES: usize = BLOCK_BYTES * MOST_U32_LANES;

const ROUNDS: usize = 8;
/// The word with the low half of the block's number. The high half stays 0: 2³² blocks are
/// 256 GiB, and the largest puzzle takes 400 MB.
const COUNTER: usize = 12;
const LANE_NUMBERS: [u32; MOST_U32_LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// The words of the next block, before they are scrambled.
pub struct ChaCha([u32; 16]);

impl ChaCha {
    pub fn new(key: [u32; 8], stream: u64) -> Self {
        let mut words = [0; 16];
        words[..4].copy_from_slice(
            &[b"expa", b"nd 3", b"2-by", b"te k"].map(|&word| u32::from_le_bytes(word)),
        );
        words[4..COUNTER].copy_from_slice(&key);
        words[14..].copy_from_slice(&[stream as u32, (stream >> 32) as u32]);
        Self(words)
    }

    /// Fills `bytes`, a multiple of [`STRIDE_BYTES`], with the next ones of the stream.
    pub fn fill(&mut self, bytes: &mut [u8], backend: Backend) {
        let blocks = (bytes.len() / BLOCK_BYTES) as u32;
        backend.run(Blocks { first: &self.0, bytes });
        self.0[COUNTER] += blocks;
    }
}

struct Blocks<'a> {
    first: &'a [u32; 16],
    bytes: &'a mut [u8],
}

impl Task for Blocks<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        let mut start = [vectors.splat(0); 16];
        for (lanes, &word) in start.iter_mut().zip(self.first) {
            *lanes = vectors.splat(word);
        }
        start[COUNTER] = start[COUNTER].add(vectors.load(&LANE_NUMBERS));

        for bytes in self.bytes.chunks_exact_mut(BLOCK_BYTES * V::U32_LANES) {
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
            for word in 0..16 {
                state[word] = state[word].add(start[word]);
            }
            vectors.store_transposed(state, bytes);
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
