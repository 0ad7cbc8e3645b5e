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

        // The chains of two sets of blocks overlap, where one alone would leave the CPU waiting.
        let twin_bytes = 2 * BLOCK_BYTES * V::U32_LANES;
        let (twins, rest) = self.bytes.split_at_mut(self.bytes.len() / twin_bytes * twin_bytes);
        fill::<V, 2>(vectors, &mut start, twins);
        fill::<V, 1>(vectors, &mut start, rest);
    }
}

/// Makes `SETS` vectors of blocks at a time, and moves `start` on.
#[inline(always)]
fn fill<V: Vectors, const SETS: usize>(
    vectors: V,
    start: &mut [V::U32Lanes; 16],
    bytes: &mut [u8],
) {
    let set_bytes = BLOCK_BYTES * V::U32_LANES;
    let lanes = vectors.splat(V::U32_LANES as u32);
    for bytes in bytes.chunks_exact_mut(SETS * set_bytes) {
        let mut sets = [*start; SETS];
        for set in 1..SETS {
            sets[set][COUNTER] = sets[set - 1][COUNTER].add(lanes);
        }
        for _ in 0..ROUNDS / 2 {
            // Seen as a 4 × 4 square, one round mixes its columns and the next its diagonals.
            round(&mut sets, 0);
            round(&mut sets, 1);
        }
        for set in 0..SETS {
            for word in 0..16 {
                sets[set][word] = sets[set][word].add(start[word]);
            }
            vectors.store_transposed(sets[set], &mut bytes[set * set_bytes..]);
            start[COUNTER] = start[COUNTER].add(lanes);
        }
    }
}

/// Mixes four lines of the square, each of which goes `slant` words right with each row. The rotations
/// are those of ChaCha's specification.
#[inline(always)]
fn round<W: U32Lanes, const SETS: usize>(sets: &mut [[W; 16]; SETS], slant: usize) {
    mix(sets, slant, [0, 1, 3], 16);
    mix(sets, slant, [2, 3, 1], 12);
    mix(sets, slant, [0, 1, 3], 8);
    mix(sets, slant, [2, 3, 1], 7);
}

#[inline(always)]
fn mix<W: U32Lanes, const SETS: usize>(
    sets: &mut [[W; 16]; SETS],
    slant: usize,
    rows: [usize; 3],
    bits: u32,
) {
    for state in sets {
        for line in 0..4 {
            let word = |row: usize| 4 * row + (line + slant * row) % 4;
            let (sum, added, rotated) = (word(rows[0]), word(rows[1]), word(rows[2]));
            state[sum] = state[sum].add(state[added]);
            state[rotated] = state[rotated].xor(state[sum]).rotate_left(bits);
        }
    }
}
