//! Fireball on [packed](super::packed) cells, with every move, split and scan in vectors.
//!
//! A step works out in vectors where each ball lands, adds it to that cell, and then scans the
//! cells back into a list of lone balls and a list of splits: all cells while the grid is
//! crowded, and only those landed in after that. Only the addition is scalar. Puzzles that do
//! not [fit](packed::fits) go to the scalar kernel.

use std::cell::RefCell;

use super::packed::{self, Packed, QUARTER_TURN, Torus};
use super::scalar;
use crate::puzzle::fireball::Fireball;
use crate::puzzle::{Kernel, Solution, nanoseconds_since};
use crate::simd::{Backend, MOST_U32_LANES, Task, U32Lanes, Vectors};

/// Room for an entry for each cell, and for a vector stored past the last. A power of two, so
/// that a mask can stand in for a bounds check.
const ROOM: usize = 4_096;
const _: () = assert!((packed::MAX_SIZE as usize).pow(2) + MOST_U32_LANES <= ROOM);
/// Arrays that are walked together would compete for cache sets if they were whole pages apart.
const STAGGERED: usize = ROOM + 80;
/// A scan of every cell beats visiting the balls' cells once there is a ball in this many.
const CELLS_PER_BALL_WHEN_CROWDED: usize = 8;

thread_local! {
    static BUFFERS: RefCell<Box<Buffers>> = RefCell::new(bytemuck::zeroed_box());
}

#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Buffers {
    /// All zero between steps.
    grid: [u64; ROOM],
    /// Each cell's row and column.
    places: [u32; STAGGERED],
    lone: List,
    splits: List,
    /// Where the lone balls land, then where each quarter of the splits does.
    landings: [[u32; STAGGERED]; 5],
    /// The lone balls, then the first ball of each split.
    balls: [[u64; STAGGERED]; 2],
    last_visits: [u8; ROOM],
    /// The size that `places` was filled in for.
    size: u16,
}

/// Packed values, and the places that they are in.
#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
struct List {
    places: [u32; STAGGERED],
    low: [u32; STAGGERED],
    high: [u32; STAGGERED],
    len: usize,
}

impl List {
    #[inline(always)]
    fn get<V: Vectors>(&self, vectors: V, at: usize) -> (V::U32Lanes, Packed<V>) {
        (
            vectors.load(&self.places[at..]),
            Packed { low: vectors.load(&self.low[at..]), high: vectors.load(&self.high[at..]) },
        )
    }

    /// Writes the lanes in `keep` from `at` on, and returns where they end.
    #[inline(always)]
    fn put<V: Vectors>(
        &mut self,
        at: usize,
        keep: u32,
        places: V::U32Lanes,
        sums: Packed<V>,
    ) -> usize {
        places.compress(keep).store(&mut self.places[at..]);
        sums.low.compress(keep).store(&mut self.low[at..]);
        sums.high.compress(keep).store(&mut self.high[at..]);
        at + keep.count_ones() as usize
    }

    fn masses(&self) -> impl Iterator<Item = u64> {
        self.low[..self.len].iter().map(|&low| packed::mass_of(low))
    }
}

pub fn solve(puzzle: &Fireball, backend: Backend) -> Solution {
    let start = std::time::Instant::now();
    let (kernel, answer) = if packed::fits(puzzle) {
        (
            Kernel::Simd,
            BUFFERS.with_borrow_mut(|buffers| backend.run(Simulation { puzzle, buffers })),
        )
    } else {
        (Kernel::Scalar, scalar::simulate(puzzle).mass)
    };
    Solution { answer, kernel, lanes: 1, nanoseconds: nanoseconds_since(start) }
}

struct Simulation<'a> {
    puzzle: &'a Fireball,
    buffers: &'a mut Buffers,
}

impl Task for Simulation<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> u64 {
        let Self { puzzle, buffers } = self;
        let (torus, cells) =
            (Torus::new(vectors, puzzle.size()), usize::from(puzzle.size()).pow(2));
        buffers.load(puzzle);
        let mut steps_left = puzzle.steps();
        while steps_left > 0 {
            steps_left -= 1;
            let ball_count = buffers.lone.len + 4 * buffers.splits.len;
            buffers.aim(vectors, torus);
            buffers.land();
            if ball_count * CELLS_PER_BALL_WHEN_CROWDED >= cells {
                buffers.collect_every_cell(vectors, cells);
            } else {
                buffers.collect_landings(vectors);
            }
            if buffers.lone.len == ball_count {
                let horizon = steps_left.min(u64::from(puzzle.size()) - 1);
                let quiet_steps = buffers.coast(vectors, torus, horizon as u8);
                if quiet_steps == horizon {
                    break;
                }
                steps_left -= quiet_steps;
            }
        }
        buffers.lone.masses().chain(buffers.splits.masses().map(|mass| mass / 5 * 4)).sum()
    }
}

impl Buffers {
    #[inline(always)]
    fn load(&mut self, puzzle: &Fireball) {
        let size = puzzle.size();
        if std::mem::replace(&mut self.size, size) != size {
            for (row, places) in (0..size).zip(self.places.chunks_exact_mut(size.into())) {
                (0..size)
                    .zip(places)
                    .for_each(|(column, place)| *place = packed::pair(row, column));
            }
        }
        for (index, ball) in puzzle.balls().iter().enumerate() {
            self.lone.places[index] = packed::pair(ball.row, ball.column);
            (self.lone.low[index], self.lone.high[index]) = packed::pack(ball);
        }
        (self.lone.len, self.splits.len) = (puzzle.balls().len(), 0);
    }

    /// Fills in `balls` and `landings`.
    #[inline(always)]
    fn aim<V: Vectors>(&mut self, vectors: V, torus: Torus<V>) {
        for at in (0..self.lone.len).step_by(V::U32_LANES) {
            let (places, balls) = self.lone.get(vectors, at);
            let velocity = torus.velocity(torus.distance(balls.speed(vectors)), balls.direction());
            torus.cell(torus.wrap(places.add_pairs(velocity))).store(&mut self.landings[0][at..]);
            balls.low.store_halves(balls.high, &mut self.balls[0][at..]);
        }
        for at in (0..self.splits.len).step_by(V::U32_LANES) {
            let (places, sums) = self.splits.get(vectors, at);
            let balls = sums.split(vectors);
            let (distance, direction) = (torus.distance(balls.speed(vectors)), balls.direction());
            for quarter in 0..2 {
                let velocity =
                    torus.velocity(distance, direction.add(vectors.splat(2 * quarter as u32)));
                torus
                    .cell(torus.wrap(places.add_pairs(velocity)))
                    .store(&mut self.landings[1 + quarter][at..]);
                torus
                    .cell(torus.wrap(places.sub_pairs(velocity)))
                    .store(&mut self.landings[3 + quarter][at..]);
            }
            balls.low.store_halves(balls.high, &mut self.balls[1][at..]);
        }
    }

    #[inline(always)]
    fn land(&mut self) {
        for (&ball, &cell) in self.balls[0][..self.lone.len].iter().zip(&self.landings[0]) {
            let sums = &mut self.grid[cell as usize % ROOM];
            *sums = sums.wrapping_add(ball);
        }
        for (index, &ball) in self.balls[1][..self.splits.len].iter().enumerate() {
            for quarter in 0..4 {
                let sums = &mut self.grid[self.landings[1 + quarter][index] as usize % ROOM];
                *sums = sums.wrapping_add(ball + quarter as u64 * QUARTER_TURN);
            }
        }
    }

    #[inline(always)]
    fn collect_every_cell<V: Vectors>(&mut self, vectors: V, cells: usize) {
        let lists = [&mut self.lone, &mut self.splits];
        sort_into(
            vectors,
            &mut self.grid[..cells.next_multiple_of(V::U32_LANES)],
            &self.places,
            lists,
        );
    }

    /// Takes each ball's cell off the grid. All but the first ball in a cell find it empty.
    #[inline(always)]
    fn collect_landings<V: Vectors>(&mut self, vectors: V) {
        let (lone, splits) = (self.lone.len, self.splits.len);
        let ([lone_landings, split_landings @ ..], sums) = (&mut self.landings, &mut self.balls[0]);
        for (quarter, landings) in split_landings.iter().enumerate() {
            for (index, &cell) in landings[..splits].iter().enumerate() {
                lone_landings[(lone + 4 * index + quarter) % ROOM] = cell;
            }
        }
        let count = lone + 4 * splits;
        for (cell_then_place, sums) in lone_landings[..count].iter_mut().zip(sums.iter_mut()) {
            let cell = *cell_then_place as usize % ROOM;
            (*cell_then_place, *sums) = (self.places[cell], std::mem::take(&mut self.grid[cell]));
        }
        sums[count..count + V::U32_LANES].fill(0);
        sort_into(
            vectors,
            &mut sums[..count.next_multiple_of(V::U32_LANES)],
            lone_landings,
            [&mut self.lone, &mut self.splits],
        );
    }

    /// Moves the lone balls for up to `horizon` steps, and stops before one in which some meet.
    /// Returns the steps made.
    #[inline(always)]
    fn coast<V: Vectors>(&mut self, vectors: V, torus: Torus<V>, horizon: u8) -> u64 {
        let ([cells, velocities, ..], count) = (&mut self.landings, self.lone.len);
        for at in (0..count).step_by(V::U32_LANES) {
            let (_, balls) = self.lone.get(vectors, at);
            torus
                .velocity(torus.distance(balls.speed(vectors)), balls.direction())
                .store(&mut velocities[at..]);
        }
        let grid_len = usize::from(self.size).pow(2).next_multiple_of(64);
        self.last_visits[..grid_len].fill(0);
        let places = &mut self.lone.places;
        for step in 1..=horizon {
            for at in (0..count).step_by(V::U32_LANES) {
                let moved = torus
                    .wrap(vectors.load(&places[at..]).add_pairs(vectors.load(&velocities[at..])));
                moved.store(&mut places[at..]);
                torus.cell(moved).store(&mut cells[at..]);
            }
            // Marking and then counting needs no load to wait for a store.
            for &cell in &cells[..count] {
                self.last_visits[cell as usize % ROOM] = step;
            }
            if count_equal(&self.last_visits[..grid_len], step) < count {
                for at in (0..count).step_by(V::U32_LANES) {
                    torus
                        .wrap(
                            vectors.load(&places[at..]).sub_pairs(vectors.load(&velocities[at..])),
                        )
                        .store(&mut places[at..]);
                }
                return u64::from(step) - 1;
            }
        }
        horizon.into()
    }
}

/// For a multiple of 64 bytes, up to [`ROOM`].
#[inline(always)]
fn count_equal(bytes: &[u8], wanted: u8) -> usize {
    let mut counts = [0_u8; 64];
    for line in bytes.as_chunks::<64>().0 {
        for index in 0..64 {
            counts[index] += u8::from(line[index] == wanted);
        }
    }
    counts.iter().map(|&count| usize::from(count)).sum()
}

/// Empties `cells` into the list of lone balls and the list of splits that keep any mass.
#[inline(always)]
fn sort_into<V: Vectors>(
    vectors: V,
    cells: &mut [u64],
    places: &[u32; STAGGERED],
    [lone, splits]: [&mut List; 2],
) {
    let (mut lone_len, mut splits_len) = (0, 0);
    for (cells, places) in
        cells.chunks_exact_mut(V::U32_LANES).zip(places.chunks_exact(V::U32_LANES))
    {
        let (low, high) = vectors.load_halves(cells);
        cells.fill(0);
        let (sums, places) = (Packed::<V> { low, high }, vectors.load(places));
        let count = sums.count(vectors);
        let (occupied, merged) = (count.greater(vectors.splat(0)), count.greater(vectors.splat(1)));
        lone_len = lone.put(lone_len, occupied & !merged, places, sums);
        splits_len = splits.put(
            splits_len,
            merged & sums.mass(vectors).greater(vectors.splat(4)),
            places,
            sums,
        );
    }
    (lone.len, splits.len) = (lone_len, splits_len);
}
