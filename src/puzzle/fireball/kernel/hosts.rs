//! Finds the balls of a [list](super::list) that have landed in the same cell.
//!
//! Each ball writes its index in its cell, and then reads the cell back. The last to write is the
//! cell's *host*, and any other is a *guest*, which is added to its host.
//!
//! ```text
//! ball    0  1  2  3
//! cell    7  4  7  9
//! reads   2  1  2  3     ball 0 is a guest of ball 2
//! ```
//!
//! A cell is always written before it is read, so the grid never needs clearing. Which balls meet
//! cannot be predicted, so no loop branches on it: they collect bits, or write an entry in any
//! case and then count it or not.

use std::array::from_fn;
use std::mem::take;

use super::aligned::Aligned;
use super::sums::Sums;
use super::torus::Torus;
use crate::simd::{MOST_U32_LANES, U32Lanes, Vectors};

/// On a sparser grid, counting the occupied cells saves nothing over finding the hosts.
const MOST_CELLS_PER_BALL_TO_COUNT: usize = 8;

/// Up to here, flagging guests one by one beats waiting until their hosts can be loaded as vectors.
const SHORT_LIST: usize = 48;
pub const WORD_BITS: usize = u64::BITS as usize;

#[derive(Default)]
pub struct Hosts {
    /// For each cell, the index of the last ball that landed in it.
    of_cells: Vec<u32>,
    /// For each ball, the index of its host, which is its own unless it is a guest.
    of_balls: Aligned<u32>,
    /// A bit for each ball, set if it is known to have met another in this step.
    met: Vec<u64>,
    /// Whether no balls met in the last step.
    was_quiet: bool,
    /// A byte for each cell, eight to a word. All are zero between steps.
    landed_in: Aligned<u64>,
}

impl Hosts {
    /// Finds the guests among balls that have landed in these cells, and returns how many there are.
    #[inline(always)]
    pub fn find_guests<V: Vectors>(&mut self, vectors: V, torus: Torus, cells: &[u32]) -> usize {
        let is_dense = cells.len() * MOST_CELLS_PER_BALL_TO_COUNT >= torus.cell_count();
        if self.was_quiet && is_dense && self.count_occupied(torus, cells) == cells.len() {
            return 0;
        }
        let first_word = self.write_and_read_back(torus, cells);
        let guest_count = if cells.len() <= SHORT_LIST {
            self.met.clear();
            self.met.push(first_word);
            first_word.count_ones() as usize
        } else {
            self.flag_guests(vectors, cells.len())
        };
        self.was_quiet = guest_count == 0;
        guest_count
    }

    /// Adds each guest that was found to its host. Lists the hosts that have guests at the start of
    /// `listed`, and returns their number.
    #[inline(always)]
    pub fn add_guests(&mut self, balls: &mut [Sums], listed: &mut [u32]) -> usize {
        let hosts = &self.of_balls[..balls.len()];
        let met = &mut self.met[..];
        let mut host_count = 0;
        // A host comes after its guests, so from the back no host is taken for a guest.
        for word in (0..met.len()).rev() {
            for bit in set_bits(met[word]) {
                let guest = WORD_BITS * word + bit;
                let host = hosts[guest] as usize;
                listed[host_count] = host as u32;
                host_count += usize::from(balls[host].count() == 1);
                let ball = balls[guest];
                balls[host].add(ball);
                met[host / WORD_BITS] |= 1 << (host % WORD_BITS);
            }
        }
        host_count
    }

    /// After [`Self::add_guests`], a bit for each ball, set for the guests and their hosts.
    #[inline(always)]
    pub fn met(&self) -> &[u64] {
        &self.met
    }

    /// Tells whether any balls meet, though not which, in half the time of finding their hosts.
    #[inline(always)]
    fn count_occupied(&mut self, torus: Torus, cells: &[u32]) -> usize {
        let mask = torus.cell_mask();
        self.landed_in.grow_to(mask / 8 + 1);
        let bytes = &mut bytemuck::cast_slice_mut::<u64, u8>(&mut self.landed_in)[..=mask];
        for &cell in cells {
            bytes[cell as usize & mask] = 1;
        }
        let words = &mut self.landed_in[..torus.cell_count().div_ceil(8)];
        words.iter_mut().map(|word| take(word).count_ones() as usize).sum()
    }

    /// Fills in `of_balls`. For a short list, it returns the guests' bits.
    #[inline(always)]
    fn write_and_read_back(&mut self, torus: Torus, cells: &[u32]) -> u64 {
        let mask = torus.cell_mask();
        if self.of_cells.len() <= mask {
            self.of_cells = vec![0; mask + 1];
        }
        self.of_balls.grow_to(cells.len() + WORD_BITS);
        let of_cells = &mut self.of_cells[..=mask];
        for (index, &cell) in cells.iter().enumerate() {
            of_cells[cell as usize & mask] = index as u32;
        }
        let balls = self.of_balls.iter_mut().zip(cells);
        let mut guests = 0;
        if cells.len() <= SHORT_LIST {
            for (index, (host, &cell)) in balls.enumerate().rev() {
                *host = of_cells[cell as usize & mask];
                guests = 2 * guests + u64::from(*host > index as u32);
            }
        } else {
            balls.for_each(|(host, &cell)| *host = of_cells[cell as usize & mask]);
        }
        guests
    }

    /// Sets the guests' bits in `met`, and returns how many there are.
    #[inline(always)]
    fn flag_guests<V: Vectors>(&mut self, vectors: V, ball_count: usize) -> usize {
        // A guest's host has a greater index than its own. So 0 fills the last word with non-guests.
        self.of_balls[ball_count..][..WORD_BITS].fill(0);
        let words = &self.of_balls.as_chunks::<WORD_BITS>().0[..ball_count.div_ceil(WORD_BITS)];
        let mut indexes = vectors.load(&from_fn::<_, MOST_U32_LANES, _>(|lane| lane as u32));
        let mut guest_count = 0;
        self.met.clear();
        for hosts in words {
            let mut guests = 0;
            for bit in (0..WORD_BITS).step_by(V::U32_LANES) {
                guests |= u64::from(vectors.load(&hosts[bit..]).greater(indexes)) << bit;
                indexes = indexes.add(vectors.splat(V::U32_LANES as u32));
            }
            self.met.push(guests);
            guest_count += guests.count_ones() as usize;
        }
        guest_count
    }
}

/// The positions of the bits that are set, from the highest down.
#[inline(always)]
pub fn set_bits(bits: u64) -> impl Iterator<Item = usize> {
    // Clearing the lowest bit is quicker than clearing the highest.
    let mut reversed = bits.reverse_bits();
    std::iter::from_fn(move || {
        let position = (reversed != 0).then(|| WORD_BITS - 1 - reversed.trailing_zeros() as usize);
        reversed &= reversed.wrapping_sub(1);
        position
    })
}
