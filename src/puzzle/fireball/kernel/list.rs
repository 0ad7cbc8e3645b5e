//! Balls in a list: the fast way to step while few of them meet, and exact for every puzzle.
//!
//! Places and velocities lie in arrays of their own, so a step moves whole vectors of balls. Only
//! those that [meet](super::hosts) are then handled one by one: their pieces are added at the end,
//! and the last balls of the list fill the gaps that they leave.

use super::aligned::Aligned;
use super::hosts::{Hosts, WORD_BITS, set_bits};
use super::sums::Sums;
use super::torus::Torus;
use super::vector_torus::VectorTorus;
use crate::simd::{MOST_U32_LANES, U32Lanes, Vectors};

#[derive(Default)]
pub struct BallList {
    torus: Torus,
    len: usize,
    // The next four arrays have room for at least a vector more than `len` balls.
    balls: Vec<Sums>,
    places: Aligned<u32>,
    velocities: Aligned<u32>,
    /// Only meaningful from a step's move until its balls have merged.
    cells: Aligned<u32>,
    hosts: Hosts,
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
        let start = self.reserve(balls.len());
        let added = start..start + balls.len();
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
        for array in [&mut self.places, &mut self.velocities, &mut self.cells] {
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
        if self.balls.len() < self.len + count + MOST_U32_LANES {
            self.grow(self.len + count + MOST_U32_LANES);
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
        let guest_count = self.hosts.find_guests(vectors, self.torus, &self.cells[..self.len]);
        if guest_count == 0 {
            return 0;
        }
        // The cells have served, so their room is free to list the hosts.
        let host_count = self.hosts.add_guests(&mut self.balls[..self.len], &mut self.cells);
        for position in 0..host_count {
            let host = self.cells[position] as usize;
            self.push_pieces(self.places[host], self.balls[host]);
        }
        self.remove_merged();
        guest_count + host_count
    }

    #[inline(always)]
    fn remove_merged(&mut self) {
        let mut len = self.len;
        let balls = &mut self.balls[..len];
        let places = &mut self.places[..len];
        let velocities = &mut self.velocities[..len];
        // From the back, so that no ball that is still to be removed changes its index.
        for (word, &bits) in self.hosts.met().iter().enumerate().rev() {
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
}
