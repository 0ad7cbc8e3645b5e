//! Balls in a list: the fast way to step while few of them meet, and exact for every puzzle.
//!
//! Places and velocities lie in arrays of their own, so a step moves whole vectors of balls. To
//! find those that meet, each ball writes its index in its cell, and then reads the cell back. The
//! last to write is the cell's *host*, and any other is a *guest*, which is added to its host.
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
use super::bits::{WORD_BITS, set_bits};
use super::sums::Sums;
use super::torus::Torus;
use super::vector_torus::VectorTorus;
use crate::simd::{MOST_U32_LANES, U32Lanes, Vectors};

/// On a sparser grid, counting the occupied cells saves nothing over finding the hosts.
const MOST_CELLS_PER_BALL_TO_COUNT: usize = 8;

#[derive(Default)]
pub struct BallList {
    torus: Torus,
    len: usize,
    // The next five arrays have room for at least `WORD_BITS` more than `len` balls.
    balls: Vec<Sums>,
    places: Aligned<u32>,
    velocities: Aligned<u32>,
    /// Only meaningful from a step's move until its balls have merged.
    cells: Aligned<u32>,
    /// The index of each ball's host, which is its own unless it is a guest.
    own_hosts: Aligned<u32>,
    /// For each cell, the index of the last ball that landed in it.
    hosts: Vec<u32>,
    /// A bit for each ball, set if it has met another in this step.
    merged: Vec<u64>,
    /// Whether no balls met in the last step.
    was_quiet: bool,
    /// A byte for each cell, eight to a word. All are zero between steps.
    landed_in: Aligned<u64>,
}

impl BallList {
    /// Empties the list for another puzzle.
    pub fn reset(&mut self, torus: Torus) {
        self.torus = torus;
        self.len = 0;
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn balls(&self) -> &[Sums] {
        &self.balls[..self.len]
    }

    /// A ball that is still to move must keep its speed and its direction.
    pub fn balls_mut(&mut self) -> &mut [Sums] {
        &mut self.balls[..self.len]
    }

    pub fn places(&self) -> &[u32] {
        &self.places[..self.len]
    }

    pub fn velocities(&self) -> &[u32] {
        &self.velocities[..self.len]
    }

    /// Each ball, with its place.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (u32, Sums)> + Clone {
        self.places().iter().copied().zip(self.balls().iter().copied())
    }

    pub fn mass(&self) -> u64 {
        self.balls().iter().map(|ball| ball.mass).sum()
    }

    /// Adds balls, each with its place.
    #[inline(always)]
    pub fn extend(&mut self, balls: impl ExactSizeIterator<Item = (u32, Sums)>) {
        let torus = self.torus;
        let added = self.reserve(balls.len())..self.len + balls.len();
        self.len = added.end;
        let new_balls = &mut self.balls[added.clone()];
        let new_places = &mut self.places[added.clone()];
        let new_velocities = &mut self.velocities[added];
        for (index, (place, ball)) in (0..new_balls.len()).zip(balls) {
            new_balls[index] = ball;
            new_places[index] = place;
            new_velocities[index] = torus.velocity(ball);
        }
    }

    #[cold]
    fn grow(&mut self, least_len: usize) {
        let len = least_len.max(self.balls.len() * 5 / 4);
        self.balls.resize(len, Sums::default());
        for array in [&mut self.places, &mut self.velocities, &mut self.cells, &mut self.own_hosts]
        {
            array.grow_to(len);
        }
    }

    /// Between [`Self::advance`] and [`Self::merge`], the ball counts as one that has just landed.
    #[inline(always)]
    pub fn push(&mut self, place: u32, ball: Sums) {
        self.extend(std::iter::once((place, ball)));
        self.cells[self.len - 1] = self.torus.cell(place) as u32;
    }

    /// Adds the four balls that a meeting splits into, unless they vanish.
    #[inline(always)]
    pub fn push_pieces(&mut self, place: u32, meeting: Sums) {
        let first = meeting.first_piece();
        let at = self.reserve(4);
        self.balls[at..][..4].copy_from_slice(&[0, 1, 2, 3].map(|turns| first.turned(turns)));
        self.places[at..][..4].fill(place);
        self.velocities[at..][..4].copy_from_slice(&self.torus.piece_velocities(first));
        self.len += 4 * usize::from(first.mass > 0);
    }

    /// Makes room for more balls, and returns where it starts.
    #[inline(always)]
    fn reserve(&mut self, count: usize) -> usize {
        if self.balls.len() < self.len + count + WORD_BITS {
            self.grow(self.len + count + WORD_BITS);
        }
        self.len
    }

    /// The first half of a step: moves every ball.
    #[inline(always)]
    pub fn advance<V: Vectors>(&mut self, vectors: V, torus: VectorTorus<V>) {
        let end = self.len.next_multiple_of(V::U32_LANES);
        let places = self.places[..end].chunks_exact_mut(V::U32_LANES);
        let velocities = self.velocities[..end].chunks_exact(V::U32_LANES);
        let cells = self.cells[..end].chunks_exact_mut(V::U32_LANES);
        for ((places, velocities), cells) in places.zip(velocities).zip(cells) {
            let moved = torus.moved(vectors.load(places), vectors.load(velocities));
            moved.store(places);
            torus.cells(moved).store(cells);
        }
    }

    /// The second half of a step: replaces the balls that share a cell. Returns how many did.
    #[inline(always)]
    pub fn merge<V: Vectors>(&mut self, vectors: V) -> usize {
        let is_dense = self.len * MOST_CELLS_PER_BALL_TO_COUNT >= self.torus.cell_count();
        if self.was_quiet && is_dense && self.count_occupied_cells() == self.len {
            return 0;
        }
        self.find_hosts();
        let guest_count = self.mark_guests(vectors);
        self.was_quiet = guest_count == 0;
        if self.was_quiet {
            return 0;
        }
        let host_count = self.add_guests_to_hosts();
        for position in 0..host_count {
            let host = self.cells[position] as usize;
            self.push_pieces(self.places[host], self.balls[host]);
        }
        self.remove_merged();
        guest_count + host_count
    }

    /// Lists the hosts that have guests at the start of `cells`, sets their bits, and returns their number.
    #[inline(always)]
    fn add_guests_to_hosts(&mut self) -> usize {
        let balls = &mut self.balls[..self.len];
        let own_hosts = &self.own_hosts[..self.len];
        // The cells have served, so their room is free to list hosts.
        let listed_hosts = &mut self.cells[..];
        let merged = &mut self.merged[..];
        let mut host_count = 0;
        // A host comes after its guests, so from the back no host is taken for a guest.
        for word in (0..merged.len()).rev() {
            for bit in set_bits(merged[word]) {
                let guest = WORD_BITS * word + bit;
                let host = own_hosts[guest] as usize;
                listed_hosts[host_count] = host as u32;
                host_count += usize::from(balls[host].count() == 1);
                let ball = balls[guest];
                balls[host].add(ball);
                merged[host / WORD_BITS] |= 1 << (host % WORD_BITS);
            }
        }
        host_count
    }

    #[inline(always)]
    fn remove_merged(&mut self) {
        let mut len = self.len;
        let balls = &mut self.balls[..len];
        let places = &mut self.places[..len];
        let velocities = &mut self.velocities[..len];
        // From the back, so that no ball that is still to be removed changes its index.
        for (word, &bits) in self.merged.iter().enumerate().rev() {
            for bit in set_bits(bits) {
                let index = WORD_BITS * word + bit;
                len -= 1;
                balls[index] = balls[len];
                places[index] = places[len];
                velocities[index] = velocities[len];
            }
        }
        self.len = len;
    }

    /// Tells whether any balls meet, though not which, in half the time of finding their hosts.
    #[inline(always)]
    fn count_occupied_cells(&mut self) -> usize {
        let mask = self.torus.cell_mask();
        self.landed_in.grow_to(mask / 8 + 1);
        let bytes = &mut bytemuck::cast_slice_mut::<u64, u8>(&mut self.landed_in)[..=mask];
        for &cell in &self.cells[..self.len] {
            bytes[cell as usize & mask] = 1;
        }
        let words = &mut self.landed_in[..self.torus.cell_count().div_ceil(8)];
        words.iter_mut().map(|word| take(word).count_ones() as usize).sum()
    }

    /// Fills in `own_hosts`.
    #[inline(always)]
    fn find_hosts(&mut self) {
        let cells = &self.cells[..self.len];
        let mask = self.torus.cell_mask();
        if self.hosts.len() <= mask {
            self.hosts = vec![0; mask + 1];
        }
        let hosts = &mut self.hosts[..=mask];
        for (index, &cell) in cells.iter().enumerate() {
            hosts[cell as usize & mask] = index as u32;
        }
        for (host, &cell) in self.own_hosts.iter_mut().zip(cells) {
            *host = hosts[cell as usize & mask];
        }
    }

    /// Sets the guests' bits in `merged`, and returns how many there are.
    #[inline(always)]
    fn mark_guests<V: Vectors>(&mut self, vectors: V) -> usize {
        // A guest's host has a greater index than its own, and 0 is greater than none.
        self.own_hosts[self.len..][..WORD_BITS].fill(0);
        let mut indexes = vectors.load(&from_fn::<_, MOST_U32_LANES, _>(|lane| lane as u32));
        let mut guest_count = 0;
        self.merged.clear();
        for hosts in &self.own_hosts.as_chunks::<WORD_BITS>().0[..self.len.div_ceil(WORD_BITS)] {
            let mut guests = 0;
            for bit in (0..WORD_BITS).step_by(V::U32_LANES) {
                guests |= u64::from(vectors.load(&hosts[bit..]).greater(indexes)) << bit;
                indexes = indexes.add(vectors.splat(V::U32_LANES as u32));
            }
            self.merged.push(guests);
            guest_count += guests.count_ones() as usize;
        }
        guest_count
    }
}
